// Explicit one-step methods. The input is held over the step.
#pragma once

#include "plants/plant.hpp"

namespace furiko {

template <Plant P>
State<P> euler(const P& plant, const State<P>& state, const Input<P>& input, double step) {
  return state + step * derivative(plant, state, input);
}

template <Plant P>
State<P> midpoint(const P& plant, const State<P>& state, const Input<P>& input, double step) {
  return state + step * derivative(plant, euler(plant, state, input, step / 2), input);
}

template <Plant P>
State<P> rk4(const P& plant, const State<P>& state, const Input<P>& input, double step) {
  const State<P> k1 = derivative(plant, state, input);
  const State<P> k2 = derivative<P>(plant, state + step / 2 * k1, input);
  const State<P> k3 = derivative<P>(plant, state + step / 2 * k2, input);
  const State<P> k4 = derivative<P>(plant, state + step * k3, input);
  return state + step / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
}

/// The textbook "update the rate first" Euler. Symplectic only where the mass matrix is constant;
/// it is here to show what goes wrong elsewhere.
template <Plant P>
State<P> rateFirstEuler(const P& plant, const State<P>& state, const Input<P>& input, double step) {
  const Coordinates<P> rates = ratesOf(state) + step * plant.accelerations(state, input);
  return joined(Coordinates<P>(positionsOf(state) + step * rates), rates);
}

/// The textbook velocity Verlet, with the same flaw. It also drops to first order where
/// accelerations depend on rates.
template <Plant P>
State<P> rateFirstVerlet(const P& plant, const State<P>& state, const Input<P>& input,
                         double step) {
  const Coordinates<P> halfway = ratesOf(state) + step / 2 * plant.accelerations(state, input);
  const Coordinates<P> positions = positionsOf(state) + step * halfway;
  const Coordinates<P> change = step / 2 * plant.accelerations(joined(positions, halfway), input);
  return joined(positions, Coordinates<P>(halfway + change));
}

}  // namespace furiko
