#pragma once

#include <optional>

#include "plants/any_plant.hpp"
#include "simulation/hand.hpp"

namespace furiko {

/// How a state moves on: a plant, a method, a step and a visitor's hand. A run steps one state with
/// it, and the lessons step many side by side. `Held` is a plant, or a reference to one.
template <class Held>
struct Course {
  using P = std::remove_cvref_t<Held>;

  Held plant;
  Integrator method;
  double timeStep;  ///< s
  std::optional<Grip> grip{};

  /// Returns false, and leaves the state as it was, if the step blows up.
  bool step(State<P>& state, const Input<P>& input = {}) const {
    constexpr double kBlownUpRate = 1e6;  // rad/s or m/s: past all physics, far short of overflow
    State<P> next = state;
    if (grip) kick(next, springKick(plant, next, *grip, timeStep));
    next = integrate(method, plant, next, input, timeStep);
    if (!std::isfinite(next.sum()) || ratesOf(next).squaredNorm() >= square(kBlownUpRate)) {
      return false;
    }
    state = next;
    return true;
  }

  bool advance(State<P>& state, int steps) const {
    for (int i = 0; i < steps; ++i) {
      if (!step(state)) return false;
    }
    return true;
  }

  void poke(State<P>& state, int link, double impulse, double fraction) const {
    kick(state, impulse * pokeResponse(plant, positionsOf(state), link, fraction));
  }

  Vector<3> tip(const State<P>& state) const {
    return plant.pointOn(positionsOf(state), P::kLinks - 1, 1);
  }

  static void kick(State<P>& state, const Coordinates<P>& change) {
    for (int i = 0; i < change.size(); ++i) state[change.size() + i] += change[i];
  }
};

}  // namespace furiko
