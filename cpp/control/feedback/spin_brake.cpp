#include "control/feedback/spin_brake.hpp"

namespace furiko {

SpinBrake::SpinBrake(std::unique_ptr<AnyPlant> model, const VectorN& spin,
                     std::unique_ptr<Brake> slow)
    : model_(std::move(model)),
      slow_(std::move(slow)),
      spin_(joined(VectorN::Zero(spin.size()), spin)) {
  const VectorN upright = Goal(*model_, kAllUp).state;
  inertia_ = momentum(upright + spin_);
  leastMomentum_ = std::sqrt(3.5 * inertia_ * std::abs(model_->energy(upright)));
}

/// The energy's slope along the spin. It is quadratic in the rates, so this is exact.
double SpinBrake::momentum(const VectorN& state) const {
  return (model_->energy(state + spin_) - model_->energy(state - spin_)) / 2;
}

bool SpinBrake::isBeyondPlans(const VectorN& state) const {
  return leastMomentum_ > 0 && std::abs(momentum(state)) > leastMomentum_;
}

/// J. A swinging elbow is what gives gravity its grip, so some energy beyond the spin's is wanted.
double SpinBrake::wantedEnergy(double rate) const {
  return 0.8 * inertia_ * square(rate) + 0.2 * square(leastMomentum_) / inertia_;
}

/// Less is better: the momentum over the next turn and a quarter of coasting, and the gap to the
/// wanted energy. The weights come from a random search on the default acrobot's spin.
double SpinBrake::outlook(VectorN state, double rate) const {
  constexpr int kStepsATurn = 14;
  constexpr int kStepsAWeight = 3;
  constexpr std::array kWeights{0.36, 0.0, 0.8, 1.6, -0.2, 0.2, 1.45};
  constexpr double kEnergyWeight = 0.21;
  const VectorN none = VectorN::Zero(model_->layout().motors);
  double total = kEnergyWeight * std::abs(model_->energy(state) - wantedEnergy(rate)) / rate;
  for (std::size_t k = 0; k + 1 < kWeights.size(); ++k) {
    for (int i = 0; i < kStepsAWeight; ++i) {
      state = model_->step(Integrator::kRk4, state, none, 2 * kPi / (rate * kStepsATurn));
      const double weight = kWeights[k] + (kWeights[k + 1] - kWeights[k]) * i / kStepsAWeight;
      total += weight * std::abs(momentum(state));
    }
  }
  return total;
}

VectorN SpinBrake::inputs(const VectorN& state, double share) const {
  constexpr double kPush = 0.06;  // rad of the spin, for which an input is tried
  if (share == 0 || !isBeyondPlans(state)) return slow_->inputs(state, share);
  const Layout& layout = model_->layout();
  const double rate = std::abs(momentum(state)) / inertia_;
  // A wildly swinging elbow is past foreseeing.
  if (model_->energy(state) > wantedEnergy(rate)) return slow_->inputs(state, share);
  VectorN inputs(layout.motors);
  for (int m = 0; m < layout.motors; ++m) {
    const auto after = [&](double input) {
      const VectorN push = input * VectorN::Unit(layout.motors, m);
      return outlook(model_->step(Integrator::kRk4, state, push, kPush / rate), rate);
    };
    const double limit = share * layout.motor[m].limit;
    inputs[m] = after(limit) < after(-limit) ? limit : -limit;
  }
  return inputs;
}

}  // namespace furiko
