#include "control/feedback/brake.hpp"

namespace furiko {
namespace {

// Rates, over the falling time.
constexpr double kDrag = 2.5;
constexpr double kHoming = 0.5;
constexpr double kFlywheelHoming = 0.2;
constexpr double kGuard = 2.5;

constexpr double kGuardedShare = 0.8;  // Of a range
constexpr double kWhirlEnergy = 1.75;  // Of upright, in a rigid turn: more than a plan can shed

VectorN coastingOf(const AnyPlant& plant, const VectorN& state) {
  return plant.smoothAccelerations(state, VectorN::Zero(plant.layout().motors));
}

/// The accelerations that a unit of one input adds to those of coasting.
VectorN responseTo(int motor, const AnyPlant& plant, const VectorN& state) {
  return plant.smoothAccelerations(state, VectorN::Unit(plant.layout().motors, motor)) -
         coastingOf(plant, state);
}

}  // namespace

double inputFor(double acceleration, const AnyPlant& plant, int motor, const VectorN& state) {
  const int joint = plant.layout().motor[motor].joint;
  return (acceleration - coastingOf(plant, state)[joint]) / responseTo(motor, plant, state)[joint];
}

StandBrake::StandBrake(const AnyPlant& model, double spinRate, const VectorN& rigidTurn)
    : model_(model.clone()),
      scales_(model),
      spinRate_((spinRate + std::max(0, model.layout().links - 1)) / scales_.fallingTime),
      usualSwings_(VectorN::Constant(model.layout().motors, 1e-12)),
      rigidTurn_(rigidTurn) {
  const Layout& layout = model.layout();
  for (int link = 0; link < layout.links; ++link) {
    const VectorN rates = VectorN::Unit(layout.joints, layout.jointOfLink[link]);
    const VectorN swinging = joined(model.posed(VectorN::Zero(layout.links)), rates);
    for (int m = 0; m < layout.motors; ++m) {
      usualSwings_[m] =
          std::max(usualSwings_[m], std::abs(swingAt(m, swinging)) / scales_.fallingTime);
    }
  }
  const Joint& first = layout.joint[0];
  if (first.role != Joint::Role::kLink || first.hasRange() || layout.motorAt(0) >= 0) return;
  for (int m = 0; m < layout.motors; ++m) {
    if (layout.joint[layout.motor[m].joint].role == Joint::Role::kFlywheel) return;
  }
  const VectorN upright = Goal(model, kAllUp).state;
  turnInertia_ = momentumAlong(rigidTurn, joined(positionsOf(upright), rigidTurn));
  const double squared = 2 * turnInertia_ * kWhirlEnergy * model.energy(upright);
  if (squared > 0) whirlMomentum_ = std::sqrt(squared);
}

/// The energy's derivative along these rates. It is quadratic in them, so this is exact.
double StandBrake::momentumAlong(const VectorN& rates, const VectorN& state) const {
  const VectorN change = joined(VectorN::Zero(rates.size()), rates);
  return (model_->energy(state + change) - model_->energy(state - change)) / 2;
}

/// The links' momentum along a motor's joint. They lose energy at this times its acceleration.
double StandBrake::swingAt(int motor, VectorN state) const {
  const Layout& layout = model_->layout();
  for (int j = 0; j < layout.joints; ++j) {
    if (layout.joint[j].role != Joint::Role::kLink) state[layout.joints + j] = 0;
  }
  return momentumAlong(VectorN::Unit(layout.joints, layout.motor[motor].joint), state);
}

VectorN StandBrake::damping(const VectorN& state, double share) const {
  const Layout& layout = model_->layout();
  const double tau = scales_.fallingTime;
  const VectorN coasting = coastingOf(*model_, state);
  VectorN inputs(layout.motors);
  for (int m = 0; m < layout.motors; ++m) {
    const int j = layout.motor[m].joint;
    const Joint& joint = layout.joint[j];
    const double offset = joint.isCyclic ? 0 : state[j] - joint.middle();
    const double rate = state[layout.joints + j];
    const VectorN response = responseTo(m, *model_, state);
    if (joint.role == Joint::Role::kLink) {
      // The motor's own rate, over that rate's response to the input.
      const VectorN pushed = joined(positionsOf(state), response);
      inputs[m] = -kDrag / tau * momentumAlong(response, state) / momentumAlong(response, pushed);
    } else {
      const double stroke = std::min(scales_.travels[j], 2 * joint.halfRange());
      const double homing = joint.role == Joint::Role::kFlywheel ? kFlywheelHoming : kHoming;
      const double travel = stroke * clipped(swingAt(m, state) / usualSwings_[m], 1) -
                            homing * (homing * offset + 1.5 * tau * rate);
      inputs[m] = (travel / square(tau) - coasting[j]) / response[j];
    }
    inputs[m] *= share;
    if (joint.hasRange()) {
      // No faster than a critically damped approach to just short of either stop.
      const double pace = kGuard / tau;
      const double drift = -pace * (pace * offset + 2 * rate) - coasting[j];
      const double room = square(pace) * kGuardedShare * joint.halfRange();
      inputs[m] = std::clamp(inputs[m] * response[j], drift - room, drift + room) / response[j];
    }
  }
  return layout.clipped(inputs);
}

bool StandBrake::isSpinning(const VectorN& state) const {
  const Layout& layout = model_->layout();
  for (int j = 0; j < layout.joints; ++j) {
    const double rate = std::abs(state[layout.joints + j]);
    if (rate > spinRate_ * std::max(1.0, scales_.travels[j])) return true;
  }
  // The energy of a whirl over the top is as far beyond a plan when it is in the outer joints.
  const double whirling = square(whirlMomentum_) / (2 * turnInertia_) * (1 + 1 / kWhirlEnergy);
  return isWhirling(state) || model_->energy(state) > whirling;
}

bool StandBrake::isWhirling(const VectorN& state) const {
  return whirlMomentum_ < kInfinity && std::abs(momentumAlong(rigidTurn_, state)) > whirlMomentum_;
}

/// Summed over a turn, since gravity makes it rise and fall within one.
double StandBrake::momentumAfter(const VectorN& push, VectorN state) const {
  constexpr int kSteps = 14;  // Enough for RK4 to follow a turn
  const double step = 2 * kPi / kSteps * turnInertia_ / std::abs(momentumAlong(rigidTurn_, state));
  // A short push, so that the two outcomes differ by the gradient.
  state = model_->step(Integrator::kRk4, state, push, step / 8);
  double total = 0;
  for (int i = 0; i < kSteps; ++i) {
    state = model_->step(Integrator::kRk4, state, damping(state, 1), step);
    total += std::abs(momentumAlong(rigidTurn_, state));
  }
  return total;
}

VectorN StandBrake::inputs(const VectorN& state, double share) const {
  if (share == 0 || !isWhirling(state)) return damping(state, share);
  const Layout& layout = model_->layout();
  VectorN inputs(layout.motors);
  for (int m = 0; m < layout.motors; ++m) {
    const VectorN push = share * layout.motor[m].limit * VectorN::Unit(layout.motors, m);
    inputs[m] = momentumAfter(push, state) < momentumAfter(-push, state) ? push[m] : -push[m];
  }
  return inputs;
}

}  // namespace furiko
