// Symplectic methods. They advance positions and momenta, not positions and rates: where the mass
// matrix depends on the angles, the textbook forms lose most of the energy within minutes.
// The price is an implicit equation. A step too long to solve it returns NaN, which a run reports.
#pragma once

#include <limits>

#include "plants/plant.hpp"

namespace furiko {

/// Hamilton's equations of a plant. Where the plant names no momenta, its rates stand in for them.
template <Plant P>
class Canonical {
 public:
  using Values = Coordinates<P>;

  Canonical(const P& plant, const Input<P>& input) : plant_(plant), input_(input) {}

  Values momenta(const State<P>& state) const {
    if constexpr (HasMomenta<P>) return plant_.momenta(state);
    return ratesOf(state);
  }

  Values rates(const Values& positions, const Values& momenta) const {
    if constexpr (HasMomenta<P>) return plant_.ratesFrom(positions, momenta);
    return momenta;
  }

  Values forces(const Values& positions, const Values& momenta) const {
    if constexpr (HasMomenta<P>) return plant_.momentumRates(state(positions, momenta), input_);
    return plant_.accelerations(state(positions, momenta), input_);
  }

  State<P> state(const Values& positions, const Values& momenta) const {
    return joined(positions, rates(positions, momenta));
  }

  /// Solves p' = p + step × forces(q, p').
  Values kicked(const Values& positions, const Values& momenta, double step) const {
    if constexpr (Separable<P>) return momenta + step * forces(positions, momenta);
    return fixedPoint(momenta, [&](const Values& guess) -> Values {
      return momenta + step * forces(positions, guess);
    });
  }

  /// Solves q' = q + step × the mean of the rates at q and q'.
  Values drifted(const Values& positions, const Values& momenta, double step) const {
    const Values halfway = positions + step / 2 * rates(positions, momenta);
    return fixedPoint(halfway, [&](const Values& guess) -> Values {
      return halfway + step / 2 * rates(guess, momenta);
    });
  }

 private:
  template <class Map>
  static Values fixedPoint(Values value, const Map& map) {
    constexpr int kMostIterations = 200;
    constexpr double kTolerance = 1e-13;  // Relative: a few hundred roundings.
    for (int i = 0; i < kMostIterations; ++i) {
      const Values next = map(value);
      const bool settled =
          (next - value).squaredNorm() <= square(kTolerance) * (next.squaredNorm() + 1e-6);
      value = next;
      if (settled) return value;
    }
    return value * std::numeric_limits<double>::quiet_NaN();
  }

  const P& plant_;
  Input<P> input_;
};

template <Plant P>
State<P> symplecticEuler(const P& plant, const State<P>& state, const Input<P>& input,
                         double step) {
  const Canonical<P> system(plant, input);
  const Coordinates<P> positions = positionsOf(state);
  const Coordinates<P> momenta = system.kicked(positions, system.momenta(state), step);
  return system.state(positions + step * system.rates(positions, momenta), momenta);
}

template <Plant P>
State<P> stormerVerlet(const P& plant, const State<P>& state, const Input<P>& input, double step) {
  const Canonical<P> system(plant, input);
  const Coordinates<P> halfway = system.kicked(positionsOf(state), system.momenta(state), step / 2);
  const Coordinates<P> positions = system.drifted(positionsOf(state), halfway, step);
  return system.state(positions, halfway + step / 2 * system.forces(positions, halfway));
}

}  // namespace furiko
