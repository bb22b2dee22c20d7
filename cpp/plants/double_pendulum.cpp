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

DoublePendulum DoublePendulum::stretched(const Vector<2>& factors) const {
  Parameters longer = p_;
  longer.length1 *= factors[0];
  longer.centre1 *= factors[0];
  longer.length2 *= factors[1];
  longer.centre2 *= factors[1];
  return DoublePendulum(longer);
}

}  // namespace furiko
