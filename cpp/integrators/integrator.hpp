// The integrators by name.
#pragma once

#include <array>

#include "integrators/explicit.hpp"
#include "integrators/symplectic.hpp"

namespace furiko {

enum class Integrator {
  kEuler,
  kSymplecticEuler,
  kMidpoint,
  kVerlet,
  kRk4,
  kRateFirstEuler,
  kRateFirstVerlet,
};

/// In the order of the enumeration.
inline constexpr std::array kIntegratorNames{
    "euler", "symplectic-euler", "midpoint",          "verlet",
    "rk4",   "rate-first-euler", "rate-first-verlet",
};

template <Plant P>
State<P> integrate(Integrator method, const P& plant, const State<P>& state, const Input<P>& input,
                   double step) {
  switch (method) {
    case Integrator::kEuler:
      return euler(plant, state, input, step);
    case Integrator::kSymplecticEuler:
      return symplecticEuler(plant, state, input, step);
    case Integrator::kMidpoint:
      return midpoint(plant, state, input, step);
    case Integrator::kVerlet:
      return stormerVerlet(plant, state, input, step);
    case Integrator::kRateFirstEuler:
      return rateFirstEuler(plant, state, input, step);
    case Integrator::kRateFirstVerlet:
      return rateFirstVerlet(plant, state, input, step);
    case Integrator::kRk4:
      break;
  }
  return rk4(plant, state, input, step);
}

}  // namespace furiko
