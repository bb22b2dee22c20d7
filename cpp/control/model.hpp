// A plant as controllers see it.
//
// They work on a reduced state: the link angles, then all rates. Other positions, such as the angle
// of the twin rig's arm, neither enter the equations nor have a goal.
#pragma once

#include "control/riccati.hpp"
#include "integrators/explicit.hpp"
#include "plants/plant.hpp"

namespace furiko {

template <class P>
inline constexpr int kReducedSize = P::kLinks + P::kPositions;

template <class P>
using Reduced = Vector<kReducedSize<P>>;

template <Driven P>
Reduced<P> reduced(const State<P>& state) {
  Reduced<P> result;
  result.template head<P::kLinks>() = state.template head<P::kLinks>();
  result.template tail<P::kPositions>() = ratesOf(state);
  return result;
}

/// The other positions become zero.
template <Driven P>
State<P> expanded(const Reduced<P>& state) {
  State<P> result = State<P>::Zero();
  result.template head<P::kLinks>() = state.template head<P::kLinks>();
  result.template tail<P::kPositions>() = state.template tail<P::kPositions>();
  return result;
}

template <Driven P>
State<P> upright() {
  State<P> state = State<P>::Zero();
  state.template head<P::kLinks>().setConstant(kPi);
  return state;
}

/// state − reference, with each angle taken the short way round.
template <Driven P>
Reduced<P> deviation(const State<P>& state, const Reduced<P>& reference) {
  Reduced<P> error = reduced<P>(state) - reference;
  for (int i = 0; i < P::kLinks; ++i) error[i] = wrapped(error[i]);
  return error;
}

template <Driven P>
Reduced<P> errorFromUpright(const State<P>& state) {
  return deviation<P>(state, reduced<P>(upright<P>()));
}

/// rad, of the link that is furthest from upright.
template <Driven P>
double worstTilt(const State<P>& state) {
  return errorFromUpright<P>(state).template head<P::kLinks>().cwiseAbs().maxCoeff();
}

/// In continuous time, on the reduced state.
template <Driven P>
LinearSystem<kReducedSize<P>> linearised(const P& plant, const State<P>& state, double input) {
  constexpr int kSize = kReducedSize<P>;
  const auto jacobian = plant.equations().jacobian(motionOf<P>(state, input));
  LinearSystem<kSize> system{Matrix<kSize>::Zero(), Vector<kSize>::Zero()};
  for (int i = 0; i < P::kLinks; ++i) system.a(i, P::kLinks + i) = 1;
  for (int i = 0; i < P::kPositions; ++i) {
    for (int j = 0; j < kSize; ++j) system.a(P::kLinks + i, j) = jacobian[i][j];
    system.b[P::kLinks + i] = jacobian[i][kSize];
  }
  return system;
}

/// The state after `duration` under a held input, accurate however long that is.
template <Driven P>
State<P> predicted(const P& plant, State<P> state, double input, double duration) {
  constexpr double kLongestStep = 0.01;  // s
  const int steps = static_cast<int>(std::ceil(duration / kLongestStep));
  for (int i = 0; i < steps; ++i) state = rk4(plant, state, input, duration / steps);
  return state;
}

}  // namespace furiko
