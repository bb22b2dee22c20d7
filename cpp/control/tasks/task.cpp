#include "control/tasks/task.hpp"

namespace furiko {

Weights Weights::withTime(double price) const {
  Weights result = *this;
  if (price == 0) return result;
  const double scale = (1 + price / time) / 2;
  result.time = price;
  result.Qf = scale * Qf;
  result.costToGo *= scale;
  return result;
}

namespace {

/// Weights on errors in the plant's own units: a radian of tilt in the world, a joint's travel,
/// and either of those in a falling time.
struct Emphasis {
  double tilt;
  double tiltRate;
  double offset;  ///< Of a cart or an arm
  double speed;   ///< Of those, or of a flywheel
};

MatrixN onErrors(const Emphasis& emphasis, const Goal& goal, const Scales& scales) {
  const Layout& layout = goal.layout;
  const int n = layout.joints;
  const double tau = scales.fallingTime;
  const MatrixN tilts = goal.linkTurns.transpose() * goal.linkTurns;
  MatrixN weights = MatrixN::Zero(2 * n, 2 * n);
  for (int j = 0; j < n; ++j) {
    const Joint& joint = layout.joint[j];
    for (int i = 0; i < n; ++i) {
      if (!joint.isCyclic && !layout.joint[i].isCyclic) weights(i, j) = emphasis.tilt * tilts(i, j);
      weights(n + i, n + j) = emphasis.tiltRate * square(tau) * tilts(i, j);
    }
    if (joint.role == Joint::Role::kLink) continue;
    const double travel = scales.travels[j];
    if (!joint.isCyclic)
      weights(j, j) += emphasis.offset / square(std::min(travel, joint.halfRange()));
    weights(n + j, n + j) += emphasis.speed * square(tau / travel);
  }
  return weights;
}

}  // namespace

Task naturalTask(const AnyPlant& plant, const Scales& scales) {
  const Layout& layout = plant.layout();
  const double tau = scales.fallingTime;
  // A chain strays from its plan faster than one link, so its feedback needs more in reserve.
  // A motor that must pump has none to spare, and plans again instead.
  const double share = layout.links > 1 ? 0.9 : 0.97;
  Task task{Goal(plant, kAllUp), {}, {.input = scales.needsPumping ? 0.985 : share}};

  // In a good plan, effort and time cost about the same, at an input that the motor can spare.
  VectorN comfortable(layout.motors);
  for (int m = 0; m < layout.motors; ++m) {
    comfortable[m] = std::min(scales.naturalInputs[m], layout.motor[m].limit) / 2;
  }
  Weights& weights = task.weights;
  weights.time = square(comfortable[0]);
  weights.R = (weights.time / comfortable.array().square()).matrix().asDiagonal();
  weights.inputRate = square(0.1 * tau);
  weights.S =
      weights.time *
      onErrors({0, 0.01, 0, 0}, task.goal, scales).bottomRightCorner(layout.joints, layout.joints);
  weights.Q = weights.time * onErrors({1, 0.3, 0.3, 0.5}, task.goal, scales);

  // A tenth of a radian at the end costs 0.4 falling times.
  weights.Qf = 40 * tau * weights.time * onErrors({1, 1, 0.1, 0.3}, task.goal, scales);
  weights.costToGo = 4;
  return task;
}

void priceForCarrying(Task& task, const Scales& scales) {
  // Nothing can fall, so a weak motor need keep nothing in reserve.
  task.weights.R *= square(std::clamp(scales.strength, 0.25, 1.0));
  // A swing-up may end near its goal. Here the LQR would sway the load to make up the rest.
  task.weights.Qf *= 100;
  task.weights.costToGo *= 100;
  task.limits.range = task.limits.place;
}

}  // namespace furiko
