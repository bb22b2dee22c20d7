#include "plants/double_pendulum.hpp"

namespace furiko {

static_assert(Driven<DoublePendulum> && HasMomenta<DoublePendulum>);

Vector<2> DoublePendulum::accelerations(const Vector<4>& state, double input) const {
  return Vector<2>(equations_.accelerations(motionOf<DoublePendulum>(state, input)).data());
}

Vector<2> DoublePendulum::momenta(const Vector<4>& state) const {
  const double mixed = equations_.coupling * std::cos(state[0] - state[1]);
  return {equations_.inner * state[2] + mixed * state[3],
          equations_.outer * state[3] + mixed * state[2]};
}

Vector<2> DoublePendulum::momentumRates(const Vector<4>& state, double input) const {
  const auto motion = motionOf<DoublePendulum>(state, input);
  const double exchange = equations_.couplingSine(motion) * state[2] * state[3];
  const auto [first, second] = equations_.torques(motion);
  return {first - exchange, second + exchange};
}

double DoublePendulum::energy(const Vector<4>& state) const {
  return momenta(state).dot(ratesOf(state)) / 2 + equations_.weight[0] * (1 - std::cos(state[0])) +
         equations_.weight[1] * (1 - std::cos(state[1]));
}

double DoublePendulum::linkEnergy(const Vector<4>& state, int link) const {
  const double first = (p_.inertia1 + p_.mass1 * square(p_.centre1)) * square(state[2]) / 2 +
                       p_.mass1 * p_.gravity * p_.centre1 * (1 - std::cos(state[0]));
  return link == 0 ? first : energy(state) - first;
}

Geometry DoublePendulum::geometry() const {
  const double reach = p_.length1 + p_.length2;
  return {1.08 * reach + 0.08, reach};
}

Points DoublePendulum::reach() const {
  Points points{Vector<3>::Zero()};
  addCircle({.origin = {0, 0, geometry().axleHeight}}, geometry().reach, points);
  return points;
}

std::vector<Frame> DoublePendulum::poses(const Vector<2>& angles) const {
  return {{},
          Frame::at(pointOn(angles, 0, 0), 0, angles[0]),
          Frame::at(pointOn(angles, 1, 0), 0, angles[1])};
}

Vector<3> DoublePendulum::pointOn(const Vector<2>& angles, int link, double fraction) const {
  const double first = p_.length1 * (link == 0 ? fraction : 1);
  const double second = p_.length2 * (link == 0 ? 0 : fraction);
  return {first * std::sin(angles[0]) + second * std::sin(angles[1]), 0,
          geometry().axleHeight - first * std::cos(angles[0]) - second * std::cos(angles[1])};
}

Vector<2> DoublePendulum::pokeLevers(const Vector<2>& angles, int link, double fraction) const {
  if (link == 0) return {fraction * p_.length1, 0};
  return {p_.length1 * std::cos(angles[0] - angles[1]), fraction * p_.length2};
}

Matrix<2> DoublePendulum::inverseMass(const Vector<2>& angles) const {
  const double mixed = equations_.coupling * std::cos(angles[0] - angles[1]);
  Matrix<2> adjugate;
  adjugate << equations_.outer, -mixed, -mixed, equations_.inner;
  return adjugate / (equations_.inner * equations_.outer - square(mixed));
}

DoublePendulum DoublePendulum::varied(const Faults& faults) const {
  std::array<double, kUncertainties> factors{};
  for (int k = 0; k < kUncertainties; ++k) factors[k] = exponential(faults.scale[k]);
  Parameters p = p_;
  p.length1 *= factors[0];
  p.centre1 *= factors[0];
  p.length2 *= factors[1];
  p.centre2 *= factors[1];
  p.mass1 *= factors[2];
  p.mass2 *= factors[3];
  // An inertia about a centre may be zero, so the factor is on that about the joint.
  const double lump1 = p.mass1 * square(p.centre1);
  const double lump2 = p.mass2 * square(p.centre2);
  const double first = p.inertia1 + lump1;
  p.inertia1 += (factors[4] - 1) * first;
  p.inertia2 += (factors[5] - 1) * (p.inertia2 + lump2);
  // The mass matrix must stay well short of singular.
  p.inertia2 =
      std::max(p.inertia2, -lump2 / 2 / (1 + p.mass2 * square(p.length1) / (factors[4] * first)));
  p.friction1 += faults.damping[0];
  p.friction2 += faults.damping[1];
  return DoublePendulum(p);
}

Vector<2> DoublePendulum::tiltForces(const Vector<2>& angles, const Faults::Values& tilt) const {
  return {tilt[0] * equations_.weight[0] * std::cos(angles[0]),
          tilt[0] * equations_.weight[1] * std::cos(angles[1])};
}

}  // namespace furiko
