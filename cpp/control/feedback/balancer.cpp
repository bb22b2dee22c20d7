#include "control/feedback/balancer.hpp"

namespace furiko {
namespace {

constexpr double kLinearTilt = 0.1;  // rad

constexpr int kMostStuck = 3;

Regulator regulatorOf(const LinearSystem& continuous, const Weights& weights, double period) {
  return solveRiccati(discretised(continuous, period), period * weights.Q, period * weights.R);
}

/// Enough weight on the placed joint for the LQR to get there soon. Otherwise it would ignore a
/// cyclic position, and crawl against a strong drag.
void weighPlace(Weights& weights, const Layout& layout, const Scales& scales) {
  constexpr double kHomingTime = 4;  // Falling times
  const int j = placedJoint(layout);
  const int m = layout.motorAt(j);
  double onSpeed = weights.Q(layout.joints + j, layout.joints + j);
  if (m >= 0) onSpeed += weights.R(m, m) * square(scales.drags[m]);
  weights.Q(j, j) = std::max(weights.Q(j, j), onSpeed / square(kHomingTime * scales.fallingTime));
}

/// The passive joint whose dry friction does most harm: whose impulse adds most to the cost-to-go.
/// `response` has the accelerations for a unit of force at each joint. −1 where there is none.
int stickiest(const Layout& layout, const MatrixN& response, const MatrixN& P) {
  int worst = -1;
  double most = 0;
  for (int j = 0; j < layout.joints; ++j) {
    const VectorN kick = joined(VectorN::Zero(layout.joints), VectorN(response.col(j)));
    const double harm = square(layout.joint[j].friction) * kick.dot(P * kick);
    if (layout.motorAt(j) >= 0 || !(harm > most)) continue;
    most = harm;
    worst = j;
  }
  return worst;
}

/// A force at that joint cancels its own acceleration, and acts on the others too. The joint is
/// taken to creep back by itself, very slowly, which keeps the cost-to-go finite.
void lock(int j, const Layout& layout, double fallingTime, LinearSystem& system,
          MatrixN& response) {
  const int n = layout.joints;
  const VectorN own = layout.ownRates().row(j);
  const VectorN yielding = response.col(j) / own.dot(response.col(j));
  const MatrixN locking = MatrixN::Identity(n, n) - MatrixN(yielding) * MatrixN(own.transpose());
  response = locking * response;
  response.col(j).setZero();
  for (MatrixN* part : {&system.A, &system.B}) {
    part->bottomRows(n) = MatrixN(locking * MatrixN(part->bottomRows(n)));
  }
  // Nothing feels its own rate, which dies away.
  const VectorN felt = system.A.col(n + j);
  for (int i = 0; i < n; ++i) {
    system.A.col(n + i) -= own[i] * felt;
    system.A(j, i) -= own[i] * 0.01 / fallingTime;
    system.A(n + j, n + i) -= own[i] / fallingTime;
  }
}

}  // namespace

Balancer::Balancer(const AnyPlant& plant, const Task& task, const Scales& scales, double period,
                   std::optional<double> place)
    : plant_(&plant),
      goal_(task.goal),
      period_(period),
      trialStep_(std::max(period, std::min(0.01, 0.12 / scales.fastestPole))),
      trialSteps_(std::min(400, static_cast<int>(16 * scales.fallingTime / trialStep_) + 1)),
      nearestStop_(task.limits.stop),
      creepingRates_(0.01 / scales.fallingTime * scales.travels) {
  const Layout& layout = plant.layout();
  if (place) moveTo(*place);
  Weights weights = task.weights;
  if (goal_.place) weighPlace(weights, layout, scales);
  const LinearSystem system = plant.linearised(goal_.state, goal_.inputs);
  regulator_ = regulatorOf(system, weights, period);
  hasFriction_ = layout.hasDryFriction();
  designStances(system, weights, scales.fallingTime);

  // All the cost to come is that of a moment at a small share of a motor's strength.
  for (int m = 0; m < layout.motors; ++m) {
    const double input = 0.1 * std::min(layout.motor[m].limit, 2 * scales.naturalInputs[m]);
    safeCost_ = std::min(safeCost_, scales.fallingTime / 2 * task.weights.R(m, m) * square(input));
  }
}

void Balancer::designStances(LinearSystem system, const Weights& weights, double fallingTime) {
  const Layout& layout = plant_->layout();
  gains_ = MatrixN::Zero((1 + kMostStuck) * layout.motors, layout.states());
  gains_.topRows(layout.motors) = regulator_.K;
  // A ball that sticks short of its place must be got moving again.
  if (!layout.canStick() || ballOf(layout) >= 0) return;
  MatrixN response =
      plant_->inverseMass(positionsOf(goal_.state)) * MatrixN(layout.ownRates().transpose());
  while (mostStuck_ < kMostStuck) {
    const int joint = stickiest(layout, response, regulator_.P);
    if (joint < 0) return;
    lock(joint, layout, fallingTime, system, response);
    gains_.middleRows(++mostStuck_ * layout.motors, layout.motors) =
        regulatorOf(system, weights, period_).K;
  }
}

VectorN Balancer::inputs(const VectorN& state, Stance stance) const {
  constexpr double kCompensation = 0.9;  // More than all of the friction would make it hunt.
  const Layout& layout = goal_.layout;
  const MatrixN K = gains_.middleRows(std::min(stance, mostStuck_) * layout.motors, layout.motors);
  VectorN wanted = goal_.inputs - K * goal_.error(state);
  for (int m = 0; m < layout.motors; ++m) {
    const int j = layout.motor[m].joint;
    const double friction = layout.joint[j].friction / layout.motor[m].gain();
    if (friction == 0) continue;
    // Friction opposes the motion or, at rest, the push.
    const double rate = layout.ownRates().row(j).dot(ratesOf(state));
    const double way = rate / creepingRates_[j] + clipped(4 * wanted[m] / friction, 1);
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
  for (Stance stance = 0; stance <= mostStuck_; ++stance) {
    if (trial(plant, state, stance) != Outcome::kFalls) return true;
  }
  return false;
}

/// The free gains come last, since under dry friction they hunt even where they stay near.
Balancer::Hold Balancer::bestHold(const VectorN& state) const {
  if (isSafe(state)) return {Outcome::kSettles};
  Hold best;
  for (int i = 1; i <= mostStuck_ + 1 && !best.settles(); ++i) {
    const Stance stance = i % (mostStuck_ + 1);
    const Outcome outcome = trial(*plant_, state, stance);
    if (outcome >= best.outcome) best = {outcome, stance};
  }
  return best;
}

bool Balancer::isSafe(const VectorN& state) const {
  if (hasFriction_ || !(goal_.worstTilt(state) < kLinearTilt)) return false;
  const VectorN e = goal_.error(state);
  return e.dot(regulator_.P * e) < safeCost_;
}

}  // namespace furiko
