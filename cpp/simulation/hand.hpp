// What a visitor's hand does to a plant: a closed form, or an AnyPlant.
#pragma once

#include "plants/plant.hpp"

namespace furiko {

/// The change of rates from an impulse of 1 N·s, square to a link.
template <Plant P>
Coordinates<P> pokeResponse(const P& plant, const Coordinates<P>& positions, int link,
                            double fraction) {
  return plant.inverseMass(positions) * plant.pokeLevers(positions, link, fraction);
}

struct Grip {
  int link;
  double fraction;
  Vector<3> target;                   ///< World point
  const VectorN* topRates = nullptr;  ///< For shareWithin, where the hand has a top speed
};

/// The largest share of a change that speeds up no rate past its top, in either direction.
inline double shareWithin(const VectorN& topRates, const VectorN& rates, const VectorN& change) {
  double share = 1;
  for (int j = 0; j < change.size(); ++j) {
    if (change[j] == 0) continue;
    share = std::min(share, (std::copysign(topRates[j], change[j]) - rates[j]) / change[j]);
  }
  return std::max(share, 0.0);
}

/// rad/s, of a hand's spring: firm, but never too stiff for the step.
inline double handFrequency(double step) { return std::min(25.0, 0.4 / step); }

/// The change of rates over one step from a damped spring between the grip and its target.
template <Plant P>
Coordinates<P> springKick(const P& plant, const State<P>& state, const Grip& grip, double step) {
  constexpr double kNudge = 1e-6;
  constexpr double kDampingRatio = 0.6;
  constexpr double kLeastFraction = 0.2;  // At the pivot itself a spring has no lever.
  const double fraction = std::max(grip.fraction, kLeastFraction);
  const Coordinates<P> positions = positionsOf(state);
  const Vector<3> point = plant.pointOn(positions, grip.link, fraction);

  MatrixN levers(3, positions.size());
  for (int i = 0; i < positions.size(); ++i) {
    Coordinates<P> moved = positions;
    moved[i] += kNudge;
    levers.col(i) = (plant.pointOn(moved, grip.link, fraction) - point) / kNudge;
  }
  const MatrixN response = MatrixN(plant.inverseMass(positions)) * levers.transpose();

  // The spring is sized to the mass that the hand feels, so that every rig feels alike.
  const double mobility = (levers * response).trace();
  const double mass = mobility > 0 ? 1 / mobility : 0;  // A link that a stepper turns stays put.
  const double frequency = handFrequency(step);
  Vector<3> stretch = grip.target - point;
  stretch /= std::max(1.0, stretch.norm() / (plant.geometry().reach / 2));
  const Vector<3> velocity = levers * VectorN(ratesOf(state));
  const Vector<3> impulse =
      step * mass * frequency * (frequency * stretch - 2 * kDampingRatio * velocity);
  VectorN change = response * VectorN(impulse);
  if (grip.topRates == nullptr) return change;
  return shareWithin(*grip.topRates, ratesOf(state), change) * change;
}

/// The acceleration with which a hand leads an arm or a cart to `target`, critically damped.
inline double steeringAcceleration(double target, double position, double rate, double step) {
  const double frequency = handFrequency(step) / 3;
  return frequency * (frequency * (target - position) - 2 * rate);
}

}  // namespace furiko
