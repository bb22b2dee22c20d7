// What integrators and the lessons ask of a mechanism. Runs and controllers see it as an AnyPlant.
//
// A state is the positions, then their rates. In a closed form the link angles come first: radians,
// absolute, from straight down. Links are numbered from 0 here, and from 1 in the public interface.
#pragma once

#include <array>
#include <concepts>

#include "maths/lanes.hpp"  // Equations must see its overloads before they are defined.
#include "maths/matrix.hpp"
#include "maths/scalar.hpp"
#include "plants/faults.hpp"
#include "plants/frame.hpp"

namespace furiko {

/// A closed form's size is known to the compiler, and a tree's is Eigen::Dynamic.
template <int Positions, int Each>
using PerPosition =
    std::conditional_t<Positions == Eigen::Dynamic, VectorN, Vector<std::max(Each* Positions, 1)>>;

template <class P>
using State = PerPosition<P::kPositions, 2>;

/// One value for each position: the positions themselves, or rates, momenta or forces.
template <class P>
using Coordinates = PerPosition<P::kPositions, 1>;

/// A closed form has at most one motor.
template <class P>
using Input = std::conditional_t<P::kPositions == Eigen::Dynamic, VectorN, double>;

struct Geometry {
  double axleHeight;  ///< m, of the first pivot above the floor
  double reach;       ///< m, radius of the ball about (0, 0, axleHeight) that the links sweep
};

template <class P>
concept Plant = requires(const P plant, const State<P> state, const Coordinates<P> positions,
                         const Input<P> input, int link, double number) {
  { plant.accelerations(state, input) } -> std::same_as<Coordinates<P>>;
  { plant.energy(state) } -> std::same_as<double>;
  { plant.linkEnergy(state, link) } -> std::same_as<double>;
  { plant.geometry() } -> std::same_as<Geometry>;
  // The world frames of the stand, and then of each body.
  { plant.poses(positions) } -> std::same_as<std::vector<Frame>>;
  // World points round all that it can reach, with the floor under its pivot.
  { plant.reach() } -> std::same_as<Points>;
  // The world position of the point at a fraction of a link's length.
  { plant.pointOn(positions, link, number) } -> std::same_as<Vector<3>>;
  // The generalised impulse of 1 N·s at that point, square to the link, towards a larger angle.
  { plant.pokeLevers(positions, link, number) } -> std::same_as<Coordinates<P>>;
  // Turns a generalised impulse into a change of rates.
  plant.inverseMass(positions);
};

/// A plant whose mass matrix varies, so that a symplectic method must step its momenta.
template <class P>
concept HasMomenta = Plant<P> &&
    requires(const P plant, const State<P> state, Input<P> input, const Coordinates<P> positions,
             const Coordinates<P> momenta) {
  { plant.momenta(state) } -> std::same_as<Coordinates<P>>;
  { plant.ratesFrom(positions, momenta) } -> std::same_as<Coordinates<P>>;
  { plant.momentumRates(state, input) } -> std::same_as<Coordinates<P>>;
};

/// A plant whose forces depend on its positions alone, which makes symplectic methods explicit.
template <class P>
concept Separable = Plant<P> && P::kSeparable;

/// A plant whose input is the acceleration of an arm, which a hand can then steer.
template <class P>
concept HasArm = Plant<P> &&(P::kArm >= P::kLinks);

/// All that accelerations depend on, with each sine and cosine computed once. T is double, or
/// Lanes in the planner.
template <class T, int Links, int Positions>
struct Motion {
  std::array<T, Links> sine;
  std::array<T, Links> cosine;
  std::array<T, Positions> rates;
  T input;
};

/// Derivatives of each acceleration (rows) by the link angles, the rates and the input (columns).
template <class T, int Links, int Positions>
using Jacobian = std::array<std::array<T, Links + Positions + 1>, Positions>;

template <class P, class T = double>
using MotionOf = Motion<T, P::kLinks, P::kPositions>;

template <class P, class T = double>
using EquationsOf = typename P::template Equations<T>;

/// A closed form with one motor, which a controller can swing up.
template <class P>
concept Driven = Plant<P> &&
    requires(const P plant, const EquationsOf<P> equations, const MotionOf<P> motion,
             const Faults faults, const Coordinates<P> positions) {
  { equations.accelerations(motion) } -> std::same_as<std::array<double, P::kPositions>>;
  { equations.jacobian(motion) } -> std::same_as<Jacobian<double, P::kLinks, P::kPositions>>;
  { plant.equations() } -> std::same_as<const EquationsOf<P>&>;
  { plant.inputLimit() } -> std::same_as<double>;
  { plant.motorJoint() } -> std::same_as<int>;
  // The same plant with the faults' scales and damping.
  { plant.varied(faults) } -> std::same_as<P>;
  // The generalised forces of their tilt.
  { plant.tiltForces(positions, faults.tilt) } -> std::same_as<Coordinates<P>>;
};

template <int Size>
Vector<Size / 2> positionsOf(const Vector<Size>& state) {
  return state.template head<Size / 2>();
}

template <int Size>
Vector<Size / 2> ratesOf(const Vector<Size>& state) {
  return state.template tail<Size / 2>();
}

template <int Size>
Vector<2 * Size> joined(const Vector<Size>& positions, const Vector<Size>& rates) {
  Vector<2 * Size> state;
  state.template head<Size>() = positions;
  state.template tail<Size>() = rates;
  return state;
}

inline VectorN positionsOf(const VectorN& state) { return state.head(state.size() / 2); }
inline VectorN ratesOf(const VectorN& state) { return state.tail(state.size() / 2); }

inline VectorN joined(const VectorN& first, const VectorN& second) {
  VectorN state(first.size() + second.size());
  std::ranges::copy(second, std::ranges::copy(first, state.begin()).out);
  return state;
}

template <class P>
MotionOf<P> motionOf(const State<P>& state, double input) {
  MotionOf<P> motion{};
  for (int i = 0; i < P::kLinks; ++i) sineAndCosine(state[i], motion.sine[i], motion.cosine[i]);
  for (int i = 0; i < P::kPositions; ++i) motion.rates[i] = state[P::kPositions + i];
  motion.input = input;
  return motion;
}

template <Plant P>
State<P> derivative(const P& plant, const State<P>& state, const Input<P>& input) {
  return joined(ratesOf(state), plant.accelerations(state, input));
}

}  // namespace furiko
