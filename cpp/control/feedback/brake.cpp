#include "control/feedback/brake.hpp"

namespace furiko {
namespace {

// Rates, over the falling time.
constexpr double kDrag = 2.5;
constexpr double kHoming = 0.5;
constexpr double kFlywheelHoming = 0.2;
constexpr double kGuard = 2.5;

constexpr double kGuardedShare = 0.8;  // Of a range

}  // namespace

double inputFor(double acceleration, const AnyPlant& plant, int motor, const VectorN& state) {
  const Layout& layout = plant.layout();
  const int joint = layout.motor[motor].joint;
  VectorN inputs = VectorN::Zero(layout.motors);
  const double coasting = plant.smoothAccelerations(state, inputs)[joint];
  inputs[motor] = 1;
  return (acceleration - coasting) / (plant.smoothAccelerations(state, inputs)[joint] - coasting);
}

NaturalBrake::NaturalBrake(std::unique_ptr<AnyPlant> model, const Scales& scales)
    : model_(std::move(model)), scales_(scales), usualSwings_(model_->layout().motors) {
  const Layout& layout = model_->layout();
  const MatrixN mass = solve(model_->inverseMass(model_->posed(VectorN::Zero(layout.links))),
                             MatrixN::Identity(layout.joints, layout.joints));
  for (int m = 0; m < layout.motors; ++m) {
    const int joint = layout.motor[m].joint;
    usualSwings_[m] = 1e-6 * mass(joint, joint);
    for (int link = 0; link < layout.links; ++link) {
      const double coupling = std::abs(mass(joint, layout.jointOfLink[link]));
      usualSwings_[m] = std::max(usualSwings_[m], coupling / scales.fallingTime);
    }
  }
}

/// The links' momentum along a joint. They lose energy at this times the joint's acceleration.
double NaturalBrake::swingAt(int joint, const MatrixN& mass, const VectorN& rates) const {
  const Layout& layout = model_->layout();
  double swing = 0;
  for (int link = 0; link < layout.links; ++link) {
    swing += mass(joint, layout.jointOfLink[link]) * rates[layout.jointOfLink[link]];
  }
  return swing;
}

VectorN NaturalBrake::inputs(const VectorN& state, double share) const {
  const Layout& layout = model_->layout();
  const double tau = scales_.fallingTime;
  const VectorN rates = ratesOf(state);
  const MatrixN mobility = model_->inverseMass(positionsOf(state));
  const VectorN coasting = model_->smoothAccelerations(state, VectorN::Zero(layout.motors));
  VectorN inputs(layout.motors);
  for (int m = 0; m < layout.motors; ++m) {
    const int j = layout.motor[m].joint;
    const Joint& joint = layout.joint[j];
    const double offset = joint.isCyclic ? 0 : state[j] - joint.middle();
    double push = -kDrag / tau * rates[j];  // Of acceleration, beside coasting
    if (joint.role != Joint::Role::kLink) {
      const double swing =
          swingAt(j, solve(mobility, MatrixN::Identity(layout.joints, layout.joints)), rates);
      const double stroke = std::min(scales_.travels[j], 2 * joint.halfRange());
      const double homing = joint.role == Joint::Role::kFlywheel ? kFlywheelHoming : kHoming;
      push = (stroke * clipped(swing / usualSwings_[m], 1) -
              homing * (homing * offset + 1.5 * tau * rates[j])) /
                 square(tau) -
             coasting[j];
    }
    push *= share;
    if (joint.hasRange()) {
      // No faster than a critically damped approach to just short of either stop.
      const double rate = kGuard / tau;
      const double drift = -rate * (rate * offset + 2 * rates[j]) - coasting[j];
      const double room = square(rate) * kGuardedShare * joint.halfRange();
      push = std::clamp(push, drift - room, drift + room);
    }
    inputs[m] = push / mobility(j, j);
  }
  return layout.clipped(inputs);
}

}  // namespace furiko
