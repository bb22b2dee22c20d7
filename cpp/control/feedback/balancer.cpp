#include "control/feedback/balancer.hpp"

namespace furiko {
namespace {

constexpr double kLinearTilt = 0.1;  // rad

/// The same system with dry friction holding its passive joints, or nothing if it has no such.
/// Each is taken to creep back by itself, very slowly, which keeps the cost-to-go finite.
std::optional<LinearSystem> stuck(LinearSystem system, const AnyPlant& plant, const Goal& goal,
                                  double fallingTime) {
  const Layout& layout = plant.layout();
  MatrixN mobility = plant.inverseMass(positionsOf(goal.state));
  bool isAnyStuck = false;
  for (int j = 0; j < layout.joints; ++j) {
    if (layout.joint[j].friction == 0 || layout.motorAt(j) >= 0) continue;
    isAnyStuck = true;
    // A force at that joint cancels its acceleration, and acts on the others too.
    MatrixN locking = MatrixN::Identity(layout.joints, layout.joints);
    locking.col(j) -= mobility.col(j) / mobility(j, j);
    mobility = locking * mobility;
    for (MatrixN* part : {&system.A, &system.B}) {
      part->bottomRows(layout.joints) = MatrixN(locking * MatrixN(part->bottomRows(layout.joints)));
    }
    system.A.col(layout.joints + j).setZero();
    system.A(j, j) = -0.01 / fallingTime;
    system.A(layout.joints + j, layout.joints + j) = -1 / fallingTime;
  }
  if (!isAnyStuck) return {};
  return system;
}

}  // namespace

Balancer::Balancer(const AnyPlant& plant, const Task& task, const Scales& scales, double period)
    : plant_(&plant),
      goal_(task.goal),
      period_(period),
      trialStep_(std::max(period, std::min(0.01, 0.12 / scales.fastestPole))),
      trialSteps_(std::min(400, static_cast<int>(16 * scales.fallingTime / trialStep_) + 1)),
      nearestStop_(task.limits.stop),
      creepingRates_(0.01 / scales.fallingTime * scales.travels) {
  const Layout& layout = plant.layout();
  const LinearSystem system = plant.linearised(goal_.state, goal_.inputs);
  const auto regulatorOf = [&](const LinearSystem& continuous) {
    return solveRiccati(discretised(continuous, period), period * task.weights.Q,
                        period * task.weights.R);
  };
  regulator_ = regulatorOf(system);
  if (const auto locked = stuck(system, plant, goal_, scales.fallingTime)) {
    stuckGains_ = regulatorOf(*locked).K;
  }
  for (const Joint& joint : layout.joint) hasFriction_ = hasFriction_ || joint.friction > 0;

  // All the cost to come is that of a moment at a small share of a motor's strength.
  for (int m = 0; m < layout.motors; ++m) {
    const double input = 0.1 * std::min(layout.motor[m].limit, 2 * scales.naturalInputs[m]);
    safeCost_ = std::min(safeCost_, scales.fallingTime / 2 * task.weights.R(m, m) * square(input));
  }
}

VectorN Balancer::inputs(const VectorN& state, Stance stance) const {
  constexpr double kCompensation = 0.9;  // More than all of the friction would make it hunt.
  const Layout& layout = goal_.layout;
  const MatrixN& K = stance == Stance::kStuck && stuckGains_ ? *stuckGains_ : regulator_.K;
  VectorN wanted = goal_.inputs - K * goal_.error(state);
  for (int m = 0; m < layout.motors; ++m) {
    const int j = layout.motor[m].joint;
    const double friction = layout.joint[j].friction;
    if (friction == 0) continue;
    // Friction opposes the motion or, at rest, the push.
    const double way =
        state[layout.joints + j] / creepingRates_[j] + clipped(4 * wanted[m] / friction, 1);
    wanted[m] += kCompensation * friction * clipped(way, 1);
  }
  return layout.clipped(wanted);
}

Balancer::Outcome Balancer::trial(const AnyPlant& plant, VectorN state, Stance stance) const {
  constexpr double kFallen = 1.2;      // rad
  constexpr double kWidestHunt = 0.5;  // rad
  const Layout& layout = plant.layout();
  const double furthest = std::max(nearestStop_, layout.shareOfRange(state));
  double lateTilt = 0;
  for (int i = 0; i < trialSteps_; ++i) {
    const double tilt = goal_.worstTilt(state);
    if (!(tilt < kFallen) || layout.shareOfRange(state) > furthest) return Outcome::kFalls;
    if (i > 0 && isSafe(state)) return Outcome::kSettles;
    if (2 * i > trialSteps_) lateTilt = std::max(lateTilt, tilt);
    state = plant.predicted(state, inputs(state, stance), trialStep_);
  }
  // Dry friction stops it short of the goal, and a cart may still be on its way to the middle.
  const bool mayLinger = hasFriction_ || layout.joints > layout.links;
  if (mayLinger && lateTilt < 0.9 * kLinearTilt) return Outcome::kSettles;
  return hasFriction_ && lateTilt < kWidestHunt ? Outcome::kHunts : Outcome::kFalls;
}

bool Balancer::catches(const AnyPlant& plant, const VectorN& state) const {
  return trial(plant, state) != Outcome::kFalls ||
         (stuckGains_ && trial(plant, state, Stance::kStuck) != Outcome::kFalls);
}

Balancer::Hold Balancer::bestHold(const VectorN& state) const {
  if (isSafe(state)) return {Outcome::kSettles, Stance::kFree};
  Hold stuckHold{Outcome::kFalls, Stance::kStuck};
  if (stuckGains_) stuckHold.outcome = trial(*plant_, state, Stance::kStuck);
  if (stuckHold.settles()) return stuckHold;
  const Hold freeHold{trial(*plant_, state), Stance::kFree};
  return stuckHold.outcome > freeHold.outcome ? stuckHold : freeHold;
}

bool Balancer::isSafe(const VectorN& state) const {
  if (hasFriction_ || !(goal_.worstTilt(state) < kLinearTilt)) return false;
  const VectorN e = goal_.error(state);
  return e.dot(regulator_.P * e) < safeCost_;
}

}  // namespace furiko
