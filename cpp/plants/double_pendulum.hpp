// Two links in the x–z plane; positive angles lean towards +x. With a motor at the shoulder it is
// the pendubot, and with one at the elbow the acrobot.
//
//     o shoulder        State: θ1, θ2 and their rates. Input: the motor's torque, N·m.
//     :\ θ1
//     : o elbow         With Δ = θ1 − θ2, and τs, τe each joint's torque less its friction:
//       :`. θ2
//       :  `o
//
//     inner θ1'' + coupling (cos Δ θ2'' + sin Δ θ2'²) + weight1 sin θ1 = τs − τe
//     outer θ2'' + coupling (cos Δ θ1'' − sin Δ θ1'²) + weight2 sin θ2 = τe
#pragma once

#include "plants/plant.hpp"

namespace furiko {

class DoublePendulum {
 public:
  static constexpr int kLinks = 2;
  static constexpr int kPositions = 2;
  static constexpr int kUncertainties = 6;

  enum class Motor { kNone, kShoulder, kElbow };

  struct Parameters {
    double length1 = 1;    ///< m
    double length2 = 0.5;  ///< m
    double mass1 = 0.5;    ///< kg
    double mass2 = 0.2;    ///< kg
    double centre1 = 1;    ///< m, from the link's joint to its centre of mass
    double centre2 = 0.5;  ///< m
    double inertia1 = 0;   ///< kg·m², about that centre
    double inertia2 = 0;   ///< kg·m²
    double friction1 = 0;  ///< N·m·s, on the joint's own rate
    double friction2 = 0;  ///< N·m·s
    double gravity = 9.8;  ///< m/s²
    double maxTorque = 0;  ///< N·m
    Motor motor = Motor::kNone;
  };

  static double shareAt(const Parameters& p, Motor joint) { return p.motor == joint ? 1 : 0; }

  template <class T>
  struct Equations {
    explicit Equations(const Parameters& p)
        : inner(p.inertia1 + p.mass1 * square(p.centre1) + p.mass2 * square(p.length1)),
          outer(p.inertia2 + p.mass2 * square(p.centre2)),
          coupling(p.mass2 * p.length1 * p.centre2),
          weight{(p.mass1 * p.centre1 + p.mass2 * p.length1) * p.gravity,
                 p.mass2 * p.centre2 * p.gravity},
          friction{p.friction1, p.friction2},
          drive{shareAt(p, Motor::kShoulder) - shareAt(p, Motor::kElbow),
                shareAt(p, Motor::kElbow)} {}

    FURIKO_INLINE void addDamping(int joint, T damping) { friction[joint] += damping; }

    /// On each link, from gravity, friction and the motor.
    FURIKO_INLINE std::array<T, 2> torques(const Motion<T, 2, 2>& m) const {
      const T elbowDrag = friction[1] * (m.rates[1] - m.rates[0]);
      return {drive[0] * m.input - friction[0] * m.rates[0] + elbowDrag - weight[0] * m.sine[0],
              drive[1] * m.input - elbowDrag - weight[1] * m.sine[1]};
    }

    FURIKO_INLINE T couplingCosine(const Motion<T, 2, 2>& m) const {
      return coupling * (m.cosine[0] * m.cosine[1] + m.sine[0] * m.sine[1]);
    }

    FURIKO_INLINE T couplingSine(const Motion<T, 2, 2>& m) const {
      return coupling * (m.sine[0] * m.cosine[1] - m.cosine[0] * m.sine[1]);
    }

    /// Solves the mass matrix, whose off-diagonal term is `mixed`, for two torques.
    FURIKO_INLINE std::array<T, 2> solve(T mixed, T first, T second) const {
      const T scale = 1 / (inner * outer - square(mixed));
      return {scale * (outer * first - mixed * second), scale * (inner * second - mixed * first)};
    }

    FURIKO_INLINE std::array<T, 2> accelerations(const Motion<T, 2, 2>& m) const {
      const T sine = couplingSine(m);
      const auto [first, second] = torques(m);
      return solve(couplingCosine(m), first - sine * square(m.rates[1]),
                   second + sine * square(m.rates[0]));
    }

    FURIKO_INLINE Jacobian<T, 2, 2> jacobian(const Motion<T, 2, 2>& m) const {
      const T sine = couplingSine(m);
      const T cosine = couplingCosine(m);
      const std::array<T, 2> acceleration = accelerations(m);
      const T firstByBend = sine * acceleration[1] - cosine * square(m.rates[1]);
      const T secondByBend = sine * acceleration[0] + cosine * square(m.rates[0]);
      const Jacobian<T, 2, 2> forces{{
          {firstByBend - weight[0] * m.cosine[0], -firstByBend, -friction[0] - friction[1],
           friction[1] - 2 * sine * m.rates[1], drive[0]},
          {secondByBend, -secondByBend - weight[1] * m.cosine[1],
           friction[1] + 2 * sine * m.rates[0], -friction[1], drive[1]},
      }};
      Jacobian<T, 2, 2> result{};
      FURIKO_UNROLL
      for (int column = 0; column <= kLinks + kPositions; ++column) {
        const std::array<T, 2> solved = solve(cosine, forces[0][column], forces[1][column]);
        result[0][column] = solved[0];
        result[1][column] = solved[1];
      }
      return result;
    }

    T inner;                    ///< kg·m²
    T outer;                    ///< kg·m²
    T coupling;                 ///< kg·m²
    std::array<T, 2> weight;    ///< N·m
    std::array<T, 2> friction;  ///< N·m·s
    std::array<T, 2> drive;     ///< Torque on each link for a unit of input
  };

  explicit DoublePendulum(const Parameters& parameters) : p_(parameters), equations_(parameters) {}

  const Parameters& parameters() const { return p_; }
  const Equations<double>& equations() const { return equations_; }
  double inputLimit() const { return p_.maxTorque; }
  int motorJoint() const { return p_.motor == Motor::kElbow ? 1 : 0; }

  Vector<2> accelerations(const Vector<4>& state, double input) const;
  Vector<2> momenta(const Vector<4>& state) const;
  Vector<2> ratesFrom(const Vector<2>& angles, const Vector<2>& momenta) const {
    return inverseMass(angles) * momenta;
  }
  Vector<2> momentumRates(const Vector<4>& state, double input) const;

  /// J; zero when hanging at rest.
  double energy(const Vector<4>& state) const;
  double linkEnergy(const Vector<4>& state, int link) const;

  Geometry geometry() const;
  Points reach() const;

  /// The stand, and then each link.
  std::vector<Frame> poses(const Vector<2>& angles) const;
  Vector<3> pointOn(const Vector<2>& angles, int link, double fraction) const;
  Vector<2> pokeLevers(const Vector<2>& angles, int link, double fraction) const;
  Matrix<2> inverseMass(const Vector<2>& angles) const;

  /// The scales are two each of the lengths, the masses and the inertias.
  DoublePendulum varied(const Faults& faults) const;
  Vector<2> tiltForces(const Vector<2>& angles, const Faults::Values& tilt) const;

 private:
  Parameters p_;
  Equations<double> equations_;
};

}  // namespace furiko
