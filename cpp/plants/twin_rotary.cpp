#include "plants/twin_rotary.hpp"

namespace furiko {

static_assert(Driven<TwinRotary>);

Vector<3> TwinRotary::accelerations(const Vector<6>& state, double input) const {
  return Vector<3>(equations_.accelerations(motionOf<TwinRotary>(state, input)).data());
}

double TwinRotary::energy(const Vector<6>& state) const {
  const double armRate = state[kArmRate];
  const double axleSpeed = p_.armRadius * armRate;
  double total = 0;
  for (int link = 0; link < kLinks; ++link) {
    const double swingSpeed = length(link) * state[kPositions + link] * std::cos(state[link]);
    total += linkEnergy(state, link) + mass(link) * axleSpeed * (axleSpeed + swingSpeed) / 2 +
             inertia(link) * square(armRate * std::sin(state[link])) / 2;
  }
  return total;
}

double TwinRotary::linkEnergy(const Vector<6>& state, int link) const {
  const double centreHeight = length(link) * (1 - std::cos(state[link])) / 2;
  return inertia(link) * square(state[kPositions + link]) / 2 +
         mass(link) * p_.gravity * centreHeight;
}

Geometry TwinRotary::geometry() const {
  constexpr double kRealAxleHeight = 0.66;  // m
  constexpr double kClearance = 0.08;       // m, between a hanging tip and the floor
  const double longest = std::max(p_.length1, p_.length2);
  return {std::max(kRealAxleHeight, longest + kClearance),
          std::sqrt(square(p_.armRadius) + square(longest))};
}

Points TwinRotary::reach() const {
  Points points{Vector<3>::Zero()};
  for (int step = 0; step < kStepsInTurn; ++step) {
    for (const double angle : {0.0, kPi / 4, kPi / 2, 3 * kPi / 4, kPi}) {
      const Vector<3> positions(angle, angle, 2 * kPi * step / kStepsInTurn);
      points.push_back(pointOn(positions, p_.length1 > p_.length2 ? 0 : 1, 1));
    }
  }
  return points;
}

std::vector<Frame> TwinRotary::poses(const Vector<3>& positions) const {
  const double heading = positions[kArm];
  return {{},
          Frame::at({0, 0, geometry().axleHeight}, heading, 0),
          Frame::at(pointOn(positions, 0, 0), heading + kPi / 2, positions[0]),
          Frame::at(pointOn(positions, 1, 0), heading - kPi / 2, positions[1])};
}

Vector<3> TwinRotary::pointOn(const Vector<3>& positions, int link, double fraction) const {
  const double side = link == 0 ? 1 : -1;
  const double distance = fraction * length(link);
  const double outward = side * p_.armRadius;
  const double forward = side * distance * std::sin(positions[link]);
  const double sine = std::sin(positions[kArm]);
  const double cosine = std::cos(positions[kArm]);
  return {outward * cosine - forward * sine, outward * sine + forward * cosine,
          geometry().axleHeight - distance * std::cos(positions[link])};
}

Vector<3> TwinRotary::pokeLevers(const Vector<3>& positions, int link, double fraction) const {
  Vector<3> levers(0, 0, p_.armRadius * std::cos(positions[link]));
  levers[link] = fraction * length(link);
  return levers;
}

Matrix<3> TwinRotary::inverseMass(const Vector<3>& /*positions*/) const {
  return Vector<3>(1 / inertia(0), 1 / inertia(1), 0).asDiagonal();
}

TwinRotary TwinRotary::varied(const Faults& faults) const {
  Parameters p = p_;
  p.length1 *= exponential(faults.scale[0]);
  p.length2 *= exponential(faults.scale[1]);
  p.damping1 += faults.damping[0] / inertia(0);
  p.damping2 += faults.damping[1] / inertia(1);
  return TwinRotary(p);
}

Vector<3> TwinRotary::tiltForces(const Vector<3>& positions, const Faults::Values& tilt) const {
  const double slope = tilt[1] * std::cos(positions[kArm]) - tilt[0] * std::sin(positions[kArm]);
  const auto torque = [&](int link) {
    return slope * mass(link) * p_.gravity * length(link) / 2 * std::cos(positions[link]);
  };
  return {torque(0), -torque(1), 0};
}

}  // namespace furiko
