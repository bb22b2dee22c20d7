// A body of 1 kg on a spring in a plane: x'' = −ω² x. Started on the unit circle at speed ω, it
// stays on it, so every departure is the integrator's.
//
// State: x, y and their rates. In the world its plane stands upright: x along x, y along z. Its one
// link runs from the centre to the body.
#pragma once

#include "plants/plant.hpp"

namespace furiko {

class Orbit {
 public:
  static constexpr int kLinks = 1;
  static constexpr int kPositions = 2;
  static constexpr bool kSeparable = true;

  struct Parameters {
    double angularRate = 1;  ///< rad/s
  };

  explicit Orbit(const Parameters& parameters) : p_(parameters) {}

  const Parameters& parameters() const { return p_; }

  Vector<2> accelerations(const Vector<4>& state, double /*input*/) const {
    return -square(p_.angularRate) * positionsOf(state);
  }

  double energy(const Vector<4>& state) const {
    return (ratesOf(state).squaredNorm() + (p_.angularRate * positionsOf(state)).squaredNorm()) / 2;
  }

  double linkEnergy(const Vector<4>& state, int /*link*/) const { return energy(state); }

  static Geometry geometry() { return {1.25, 1}; }

  /// On its exact path.
  static Points reach() {
    Points points{Vector<3>::Zero()};
    addCircle({.origin = {0, 0, geometry().axleHeight}}, geometry().reach, points);
    return points;
  }

  /// The stand, and the body with its −z away from the centre.
  static std::vector<Frame> poses(const Vector<2>& position) {
    return {{}, Frame::at(pointOn(position, 0, 1), 0, std::atan2(position[0], -position[1]))};
  }

  static Vector<3> pointOn(const Vector<2>& position, int /*link*/, double fraction) {
    return {fraction * position[0], 0, geometry().axleHeight + fraction * position[1]};
  }

  static Vector<2> pokeLevers(const Vector<2>& position, int /*link*/, double fraction) {
    const double radius = position.norm();
    if (radius == 0) return {fraction, 0};
    return fraction / radius * Vector<2>(-position[1], position[0]);
  }

  static Matrix<2> inverseMass(const Vector<2>& /*position*/) { return Matrix<2>::Identity(); }

 private:
  Parameters p_;
};

static_assert(Plant<Orbit>);

}  // namespace furiko
