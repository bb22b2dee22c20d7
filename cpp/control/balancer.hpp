#pragma once

#include "control/model.hpp"

namespace furiko {

/// The LQR that holds every link upright. Its gains follow from the plant's parameters.
template <Driven P>
class Balancer {
 public:
  /// The cost is ∫ (xᵀ diag(weights) x + u²) dt, with the input held for `period` seconds.
  Balancer(const P& plant, const Reduced<P>& weights, double period)
      : plant_(plant),
        period_(period),
        regulator_(solveRiccati<kReducedSize<P>>(
            discretised(linearised(plant, upright<P>(), 0), period), period * weights, period)) {}

  const P& plant() const { return plant_; }
  double period() const { return period_; }
  const Regulator<kReducedSize<P>>& regulator() const { return regulator_; }

  double input(const State<P>& state) const {
    return clipped(-regulator_.gain.dot(errorFromUpright<P>(state)), plant_.inputLimit());
  }

  /// Whether these gains bring `state` to rest upright, found by trying it on `plant` with its
  /// limits. No ellipsoid comes near the true shape of that region.
  bool holds(const P& plant, State<P> state) const {
    constexpr double kFallen = 1.2;          // rad
    constexpr double kHorizon = 3;           // s
    constexpr double kCoarsestStep = 0.005;  // s
    const double step = std::max(period_, kCoarsestStep);
    const int steps = static_cast<int>(kHorizon / step);
    for (int i = 0; i < steps; ++i) {
      if (!(worstTilt<P>(state) < kFallen)) return false;
      if (i > 0 && isSafe(state)) return true;
      state = predicted(plant, state, input(state), step);
    }
    return false;
  }

  bool holds(const State<P>& state) const { return isSafe(state) || holds(plant_, state); }

  /// Whether the state is so near upright that the linear theory is beyond doubt: all the cost to
  /// come is that of a moment at a small share of the motor's limit.
  bool isSafe(const State<P>& state) const {
    constexpr double kShareOfLimit = 0.1;
    constexpr double kMoment = 0.1;      // s
    constexpr double kLinearTilt = 0.1;  // rad
    const Reduced<P> error = errorFromUpright<P>(state);
    return worstTilt<P>(state) < kLinearTilt &&
           error.dot(product(regulator_.costToGo, error)) <
               kMoment * square(kShareOfLimit * plant_.inputLimit());
  }

 private:
  P plant_;
  double period_;
  Regulator<kReducedSize<P>> regulator_;
};

}  // namespace furiko
