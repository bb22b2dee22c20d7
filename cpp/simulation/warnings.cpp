#include "simulation/warnings.hpp"

#include "control/estimation/estimator.hpp"
#include "control/feedback/stability.hpp"

namespace furiko {
namespace {

/// 1/s, of the quickest way of falling from the goal; 0 where it hangs.
double fastestFall(const Stability& stability) {
  double fastest = 0;
  for (const auto& pole : stability.openPoles) fastest = std::max(fastest, pole.real());
  return fastest;
}

Warnings aboutTheGoal(const Goal& goal) {
  const Layout& layout = goal.layout;
  if (layout.links == 0 && ballOf(layout) < 0) return bitOf(Warning::kNoLinks);
  if (layout.shareOfRange(goal.state) >= 1) return bitOf(Warning::kGoalOutOfRange);
  const bool canRest = goal.isEquilibrium && layout.clipped(goal.inputs) == goal.inputs;
  return bitOf(Warning::kNoEquilibrium, !canRest);
}

/// rad: the widest swing about hanging that the motors keep up against viscous friction, by pushing
/// at their limits in time with any one mode, were the rig linear.
double resonantSwing(const AnyPlant& plant) {
  const Goal hanging(plant, kAllDown);
  const int n = hanging.layout.joints;
  const auto [A, B] = plant.linearised(hanging.state, hanging.inputs);
  double widest = 0;
  for (const auto& pole : eigenvalues(A)) {
    // (−ω² − A_q − iω A_v) x = B, with the real parts of x first.
    const double omega = std::abs(pole);
    if (omega < 1e-3) continue;
    MatrixN system = -square(omega) * (1 + 1e-9) * MatrixN::Identity(2 * n, 2 * n);
    MatrixN pushes = MatrixN::Zero(2 * n, B.cols());
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < n; ++j) {
        system(n + i, n + j) = system(i, j) -= A(n + i, j);
        system(i, n + j) = omega * A(n + i, n + j);
        system(n + i, j) = -system(i, n + j);
      }
      for (int m = 0; m < B.cols(); ++m) pushes(i, m) = B(n + i, m);
    }
    const MatrixN x = solve(system, pushes);
    double swing = 0;
    for (int m = 0; m < B.cols(); ++m) {
      const VectorN response = x.col(m);
      const double tilts = (hanging.linkTurns * positionsOf(response)).squaredNorm() +
                           (hanging.linkTurns * ratesOf(response)).squaredNorm();
      const Motor& motor = hanging.layout.motor[m];
      const double force =
          std::max(0.0, motor.limit - hanging.layout.joint[motor.joint].friction / motor.gain());
      swing += 4 / kPi * force * std::sqrt(tilts);
    }
    widest = std::max(widest, swing);
  }
  return widest;
}

/// Whether friction takes more from a swing through the top than the motors can give.
bool isTooWeak(const AnyPlant& plant, const Scales& scales) {
  constexpr double kLeastStrength = 0.01;  // rad: hundreds of swings, even without friction
  constexpr double kLeastSwing = 1.2;      // rad; a lone pendulum needs 1.6
  const Layout& layout = plant.layout();
  if (scales.strength < kLeastStrength) return true;
  if (layout.joints > 1) return scales.strength < 1 && resonantSwing(plant) < kLeastSwing;

  // Swing a lone pendulum as hard as can be, and see whether it goes over the top.
  constexpr int kSteps = 20000;
  const VectorN hanging = Goal(plant, kAllDown).state;
  VectorN state = hanging;
  for (int i = 0; i < kSteps && std::abs(state[0] - hanging[0]) < kPi; ++i) {
    const double push = std::copysign(layout.motor[0].limit, state[1]);
    state = plant.predicted(state, VectorN::Constant(1, push), scales.fallingTime / 20);
  }
  return layout.joint[0].turnsFreely() && std::abs(state[0] - hanging[0]) < kPi;
}

/// Whether the gains hold the rig when they act on a state that is `delay` seconds old.
bool bearsDelay(const Balancer& balancer, double delay) {
  constexpr double kTrial = 10;  // s
  const Goal& goal = balancer.goal();
  const double period = balancer.period();
  std::vector<VectorN> inTransit(static_cast<std::size_t>(delay / period) + 1, goal.inputs);
  VectorN state = goal.state;
  state[goal.layout.jointOfLink[0]] += 0.01;
  for (std::size_t i = 0; static_cast<double>(i) * period < kTrial; ++i) {
    inTransit[i % inTransit.size()] = balancer.inputs(state);
    state = balancer.plant().predicted(state, inTransit[(i + 1) % inTransit.size()], period);
    if (!(goal.worstTilt(state) < 1)) return false;
  }
  return true;
}

/// Whether the gains would bring each link back from this tilt, were there no dry friction.
bool holdsWithoutFriction(const Balancer& balancer, double tilt) {
  const Goal& goal = balancer.goal();
  const auto [A, B] =
      discretised(balancer.plant().linearised(goal.state, goal.inputs), balancer.period());
  const double duration = balancer.trialSteps() * balancer.trialStep();
  for (int link = 0; link < goal.layout.links; ++link) {
    VectorN error = tilt * VectorN::Unit(goal.layout.states(), goal.layout.jointOfLink[link]);
    for (int i = 0; i * balancer.period() < duration; ++i) {
      const VectorN inputs = goal.layout.clipped(goal.inputs - balancer.regulator().K * error);
      error = A * error + B * VectorN(inputs - goal.inputs);
      const VectorN state = goal.state + error;
      if (!(goal.worstTilt(state) < 1) || goal.layout.shareOfRange(state) >= 1) return false;
    }
  }
  return true;
}

Warnings aboutTheLoop(const Balancer& balancer, const Stability& stability,
                      const Options& options) {
  // The filter's error is a few counts at times, and a delay lets that error grow.
  constexpr double kCountsToSave = 8;
  constexpr double kMargin = 1.3;  // On a delay: a catch needs more than bare stability.
  const double fall = fastestFall(stability);
  if (fall * balancer.period() > 1) return bitOf(Warning::kLongStep);
  // Past its longest hypothesis, the estimator takes a delay for a fault of the model.
  const double unforeseen = options.delay - (Estimator::kDelays - 1) * balancer.period();
  const bool isTooLate = options.driver == Driver::kOptimal
                             ? fall * unforeseen > 0.06
                             : options.delay > 0 && !bearsDelay(balancer, kMargin * options.delay);
  if (isTooLate) return bitOf(Warning::kLongDelay);
  if (options.encoderCounts == 0 || balancer.needsLongTrials()) return 0;
  const double doubt = kCountsToSave * 2 * kPi / options.encoderCounts;
  const double growth = exponential(fall * options.delay);
  return bitOf(Warning::kCoarseEncoders, doubt * growth > stability.recoverableTilt);
}

}  // namespace

Warnings whyItCannotStand(const AnyPlant& plant, const Task& task, std::optional<double> place,
                          const Options& options) {
  constexpr double kLeastTilt = 0.002;  // rad; a rig that cannot be caught from here never stands
  if (const Warnings warnings = aboutTheGoal(Goal(plant, task.goal.downLinks, place));
      warnings != 0)
    return warnings;
  const Scales scales(plant);
  const Goal upright(plant, kAllUp);
  if (const int ball = ballOf(upright.layout); ball >= 0) {
    const double rolling = plant.jacobian(upright.state, upright.inputs)(ball, ball - 1);
    return bitOf(Warning::kNoLinks, std::abs(rolling) < 1e-6);
  }
  if (plant.energy(upright.state) == 0) return bitOf(Warning::kNoGravity);
  if (task.goal.hangs()) return 0;
  bool canMove = false;
  for (int m = 0; m < task.goal.layout.motors; ++m) {
    const Motor& motor = task.goal.layout.motor[m];
    canMove = canMove || motor.gain() * motor.limit > task.goal.layout.joint[motor.joint].friction;
  }
  if (!canMove || isTooWeak(plant, scales)) return bitOf(Warning::kWeakMotor);

  const Balancer balancer(plant, task, scales, options.controlPeriod());
  const Stability stability = stabilityOf(balancer, plant);
  if (stability.recoverableTilt >= kLeastTilt) return aboutTheLoop(balancer, stability, options);
  if (balancer.needsLongTrials() && holdsWithoutFriction(balancer, kLeastTilt))
    return bitOf(Warning::kDryFriction);
  const Balancer quick(plant, task, scales,
                       std::min(Options{}.timeStep, 0.02 / scales.fastestPole));
  const bool isStepAtFault = stabilityOf(quick, plant).recoverableTilt >= kLeastTilt;
  return bitOf(isStepAtFault ? Warning::kLongStep : Warning::kUncontrollable);
}

bool driftsInEnergy(const AnyPlant& plant, const VectorN& start, const Options& options) {
  constexpr double kTrial = 20;  // s
  constexpr int kMostSteps = 10000;
  constexpr double kMostDrift = 0.05;
  const Layout& layout = plant.layout();
  const VectorN none = VectorN::Zero(layout.motors);
  const double energy = plant.energy(start);

  // Losses and imposed motions change the energy in truth, and show in its slope.
  VectorN state = start;
  double worst = 0;
  for (int i = 0; i < kMostSteps && i * options.timeStep < kTrial && energy > 0; ++i) {
    if (i % 100 == 50 || i == 1) {
      constexpr double kInstant = 1e-7;  // s
      const double change =
          plant.energy(plant.predicted(state, none, kInstant)) - plant.energy(state);
      if (std::abs(change) > 1e-6 * kInstant * plant.energy(state) * (1 + state.norm()))
        return false;
    }
    state = plant.step(options.integrator, state, none, options.timeStep);
    if (layout.shareOfRange(state) >= 1) return false;
    worst = std::max(worst, std::abs(plant.energy(state) / energy - 1));
    if (!(worst < kMostDrift)) return true;
  }
  return false;
}

}  // namespace furiko
