// A motor turns a level arm (angle φ, anticlockwise from +x seen from above). A uniform rod hangs
// from each end and swings square to the arm.
//
//        rod 1 |                      State: θ1, θ2, φ and their rates.
//              |          | rod 2     Input u: the arm's commanded acceleration, rad/s².
//              o----+-----o
//                  _|_  L             θ'' = sin θ cos θ φ'² − (3 / 2ℓ)(L a cos θ + g sin θ) − d θ'
//                 |   |               φ'' = a = (1 − w) u − 10 w φ'
//                =======              w   = (2/π) atan(max(0, |φ'| − maxSpeed))
//
// The defaults are those of a real rig (K. Kamo, 2014), published with Ichiro Maruta's pendsim.
#pragma once

#include "plants/plant.hpp"

namespace furiko {

class TwinRotary {
 public:
  static constexpr int kLinks = 2;
  static constexpr int kUncertainties = 2;
  static constexpr int kPositions = 3;
  static constexpr int kArm = 2;  ///< Index of the arm among the positions, and among the rates.
  static constexpr int kArmRate = kPositions + kArm;

  struct Parameters {
    double length1 = 0.485;       ///< m
    double length2 = 0.2;         ///< m
    double mass1 = 0.146;         ///< kg
    double mass2 = 0.062;         ///< kg
    double damping1 = 0.1136;     ///< 1/s
    double damping2 = 0.4838;     ///< 1/s
    double armRadius = 0.52;      ///< m
    double gravity = 9.81;        ///< m/s²
    double maxSpeed = 10;         ///< rad/s, where the limiter sets in
    double maxAcceleration = 30;  ///< rad/s²
  };

  template <class T>
  class Equations {
   public:
    explicit Equations(const Parameters& p)
        : drive_{1.5 * p.armRadius / p.length1, 1.5 * p.armRadius / p.length2},
          weight_{1.5 * p.gravity / p.length1, 1.5 * p.gravity / p.length2},
          damping_{p.damping1, p.damping2},
          mobility_{3 / (p.mass1 * square(p.length1)), 3 / (p.mass2 * square(p.length2))},
          maxSpeed_(p.maxSpeed) {}

    /// In N·m·s.
    FURIKO_INLINE void addDamping(int link, T damping) {
      damping_[link] += mobility_[link] * damping;
    }

    FURIKO_INLINE std::array<T, 3> accelerations(const Motion<T, 2, 3>& m) const {
      std::array<T, 3> result{};
      result[kArm] = limited(m.rates[kArm], m.input).acceleration;
      FURIKO_UNROLL
      for (int i = 0; i < kLinks; ++i) {
        result[i] = m.cosine[i] * (m.sine[i] * square(m.rates[kArm]) - drive_[i] * result[kArm]) -
                    (weight_[i] * m.sine[i] + damping_[i] * m.rates[i]);
      }
      return result;
    }

    FURIKO_INLINE Jacobian<T, 2, 3> jacobian(const Motion<T, 2, 3>& m) const {
      constexpr int kByArmRate = kLinks + kArm;
      constexpr int kByInput = kLinks + kPositions;
      const Arm arm = limited(m.rates[kArm], m.input);
      Jacobian<T, 2, 3> result{};
      result[kArm][kByArmRate] = arm.byRate;
      result[kArm][kByInput] = arm.byInput;
      FURIKO_UNROLL
      for (int i = 0; i < kLinks; ++i) {
        const T lever = -drive_[i] * m.cosine[i];
        result[i][i] = (square(m.cosine[i]) - square(m.sine[i])) * square(m.rates[kArm]) +
                       drive_[i] * arm.acceleration * m.sine[i] - weight_[i] * m.cosine[i];
        result[i][kLinks + i] = -damping_[i];
        result[i][kByArmRate] = 2 * m.sine[i] * m.cosine[i] * m.rates[kArm] + lever * arm.byRate;
        result[i][kByInput] = lever * arm.byInput;
      }
      return result;
    }

   private:
    struct Arm {
      T acceleration;
      T byRate;
      T byInput;
    };

    FURIKO_INLINE Arm limited(T rate, T input) const {
      const T excess = magnitude(rate) - maxSpeed_;
      if (!anyOf(excess > 0)) return {input, 0, 1};
      constexpr double kBraking = 10;  // 1/s
      const T share = (2 / kPi) * arctangent(larger(excess, 0));
      const T shareByRate =
          select(excess > 0, select(rate > 0, T(2 / kPi), T(-2 / kPi)) / (1 + square(excess)), 0);
      const T opposed = input + kBraking * rate;
      return {input - share * opposed, -shareByRate * opposed - kBraking * share, 1 - share};
    }

    std::array<T, 2> drive_;
    std::array<T, 2> weight_;
    std::array<T, 2> damping_;
    std::array<T, 2> mobility_;
    T maxSpeed_;
  };

  explicit TwinRotary(const Parameters& parameters) : p_(parameters), equations_(parameters) {}

  const Parameters& parameters() const { return p_; }
  const Equations<double>& equations() const { return equations_; }
  double inputLimit() const { return p_.maxAcceleration; }
  static int motorJoint() { return kArm; }
  double length(int link) const { return link == 0 ? p_.length1 : p_.length2; }
  double mass(int link) const { return link == 0 ? p_.mass1 : p_.mass2; }
  double damping(int link) const { return link == 0 ? p_.damping1 : p_.damping2; }

  /// rad/s, of small swings about hanging.
  double naturalRate(int link) const { return std::sqrt(1.5 * p_.gravity / length(link)); }

  /// 1/s, the unstable pole of a rod at upright.
  double fallingRate(int link) const {
    return std::sqrt(square(naturalRate(link)) + square(damping(link) / 2)) - damping(link) / 2;
  }

  Vector<3> accelerations(const Vector<6>& state, double input) const;

  /// J, of both rods in the room's frame; zero when they hang at rest.
  double energy(const Vector<6>& state) const;

  /// J, of one rod as seen from its axle; zero when it hangs at rest.
  double linkEnergy(const Vector<6>& state, int link) const;

  Geometry geometry() const;
  Points reach() const;

  /// The stand, the arm at the height of its axles, and each rod.
  std::vector<Frame> poses(const Vector<3>& positions) const;
  Vector<3> pointOn(const Vector<3>& positions, int link, double fraction) const;
  Vector<3> pokeLevers(const Vector<3>& positions, int link, double fraction) const;

  /// The motor imposes the arm's acceleration, so no impulse moves the arm.
  Matrix<3> inverseMass(const Vector<3>& positions) const;

  /// The scales are of the rods' lengths.
  TwinRotary varied(const Faults& faults) const;
  Vector<3> tiltForces(const Vector<3>& positions, const Faults::Values& tilt) const;

 private:
  double inertia(int link) const { return mass(link) * square(length(link)) / 3; }

  Parameters p_;
  Equations<double> equations_;
};

}  // namespace furiko
