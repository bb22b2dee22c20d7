#include "control/tasks/goal.hpp"

namespace furiko {
namespace {

/// Moves the passive joints, and sets the inputs, until nothing accelerates. Most rigs need no
/// move at all. A ball stays where it is, and its beam moves instead. Levenberg's damping keeps it
/// from straying where there is no solution.
bool settle(const AnyPlant& plant, VectorN& state, VectorN& inputs) {
  constexpr int kMostSteps = 20;
  constexpr double kAtRest = 1e-9;   // rad/s² or m/s²
  constexpr double kFurthest = 0.5;  // rad or m
  const Layout& layout = plant.layout();
  const VectorN start = state;
  const int ball = ballOf(layout);
  const auto movedFor = [&](int joint) { return joint == ball ? ball - 1 : joint; };
  for (int step = 0; step < kMostSteps && (state - start).norm() < kFurthest; ++step) {
    const MatrixN residual = plant.smoothAccelerations(state, inputs);
    if (residual.norm() < kAtRest) return true;
    const MatrixN jacobian = plant.jacobian(state, inputs);
    MatrixN slopes(layout.joints, layout.joints);
    for (int j = 0; j < layout.joints; ++j) {
      const int motor = layout.motorAt(j);
      slopes.col(j) = jacobian.col(motor < 0 ? movedFor(j) : layout.states() + motor);
    }
    MatrixN normal = slopes.transpose() * slopes;
    for (int j = 0; j < layout.joints; ++j) normal(j, j) += 1e-9 * (normal(j, j) + 1e-3);
    const MatrixN change = solve(normal, slopes.transpose() * residual);
    for (int j = 0; j < layout.joints; ++j) {
      const int motor = layout.motorAt(j);
      (motor < 0 ? state[movedFor(j)] : inputs[motor]) -= change(j, 0);
    }
  }
  state = start;
  inputs.setZero();
  return false;
}

}  // namespace

int steerableMotor(const Layout& layout) {
  for (int m = 0; m < layout.motors; ++m) {
    if (layout.joint[layout.motor[m].joint].role == Joint::Role::kCarrier) return m;
  }
  return -1;
}

int ballOf(const Layout& layout) {
  for (int j = 1; j < layout.joints && layout.links == 0; ++j) {
    const Joint& joint = layout.joint[j];
    const bool isFreeSlide = !joint.isHinge && !joint.hasSpring && layout.motorAt(j) < 0;
    if (isFreeSlide && layout.joint[j - 1].isHinge && layout.motorAt(j - 1) >= 0) return j;
  }
  return -1;
}

int placedJoint(const Layout& layout) {
  const int ball = ballOf(layout);
  const int motor = steerableMotor(layout);
  return ball >= 0 || motor < 0 ? ball : layout.motor[motor].joint;
}

Goal::Goal(const AnyPlant& plant, DownLinks down, std::optional<double> position)
    : layout(plant.layout()),
      downLinks(down & ((1U << layout.links) - 1)),
      place(position),
      inputs(VectorN::Zero(layout.motors)) {
  VectorN angles(layout.links);
  for (int link = 0; link < layout.links; ++link) angles[link] = (down >> link & 1U) != 0 ? 0 : kPi;
  state = joined(plant.posed(angles), VectorN::Zero(layout.joints));
  if (place) {
    const int j = placedJoint(layout);
    state[j] = *place;
    layout.joint[j].isCyclic = false;
  }
  isEquilibrium = settle(plant, state, inputs);
  linkTurns = plant.linkTurns(positionsOf(state));
}

double Goal::worstTilt(const VectorN& from) const {
  if (const int ball = ballOf(layout); ball >= 0)
    return std::abs(wrapped(from[ball - 1] - state[ball - 1]));
  double worst = 0;
  for (int link = 0; link < layout.links; ++link) {
    double tilt = 0;
    for (int j = 0; j < layout.joints; ++j) tilt += linkTurns(link, j) * (from[j] - state[j]);
    // Written so that NaN comes through.
    if (!(std::abs(wrapped(tilt)) <= worst)) worst = std::abs(wrapped(tilt));
  }
  return worst;
}

}  // namespace furiko
