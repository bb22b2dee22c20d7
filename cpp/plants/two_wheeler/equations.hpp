// A body on two wheels that roll without slipping.
//
//          ● centre, l above the axle        θ  tilt from upright, positive forwards
//       θ ╱                                  ψ  heading, anticlockwise from +x
//        ╱     → v                           v  speed of the axle's middle, along the heading
//      ( o )   wheels of radius r, d apart   T  each wheel's torque less friction, left first
//
// With w = wheelMass + J / r² and s = rollInertia + m l² − yawInertia:
//
//   (m + 2w) v' + m l cos θ θ''              = (T₁ + T₂) / r + m l sin θ (θ'² + ψ'²)
//   (pitchInertia + m l²) θ'' + m l cos θ v' = m g l sin θ + s sin θ cos θ ψ'² − T₁ − T₂
//   (yawInertia + J + w d²/2 + s sin²θ) ψ''  = (T₂ − T₁) d / 2r − (m l v + 2 s cos θ θ') sin θ ψ'
//
// It has four positions and only three speeds. The planner, the estimator and a visitor's hand all
// take a rate for each position, so inside the engine x' and y' stand in the place of v.
#pragma once

#include <array>

#include "maths/lanes.hpp"

namespace furiko::two_wheeler {

/// Places in a state.
enum Index { kTilt, kX, kY, kHeading, kTiltRate, kXRate, kYRate, kTurnRate };

inline constexpr int kJoints = 4;
inline constexpr int kStates = 8;
inline constexpr int kMotors = 2;

/// 1/s. Nothing gives the axle a sideways speed, but rounding could; it then dies away.
inline constexpr double kSidewaysDecay = 3;

/// The defaults are those of a machine 0.64 m tall that weighs 4.8 kg.
struct Parameters {
  double bodyMass = 4;
  double centreHeight = 0.18;
  double pitchInertia = 0.1;  ///< These three are the body's, about its centre, when upright.
  double rollInertia = 0.13;
  double yawInertia = 0.045;
  double wheelMass = 0.4;
  double wheelInertia = 0.0025;  ///< About its axle, and half of it about a diameter
  double wheelRadius = 0.1;
  double track = 0.4;
  double friction = 0.005;  ///< N·m·s, on each wheel's rate against the body
  double maxTorque = 5;
  double gravity = 9.81;
  double maxTilt = 1.25;
  double areaRadius = 1.2;
};

/// T is double, or Lanes in the planner.
template <class T>
class Equations {
 public:
  /// One value for each of θ, v and ψ.
  struct Triple {
    T pitch;
    T drive;
    T turn;
  };

  /// All that the accelerations depend on, with each sine and cosine computed once.
  struct Motion {
    FURIKO_INLINE explicit Motion(const T* state)
        : tiltRate(state[kTiltRate]), turnRate(state[kTurnRate]) {
      sineAndCosine(state[kTilt], sine, cosine);
      sineAndCosine(state[kHeading], aheadY, aheadX);
      speed = state[kXRate] * aheadX + state[kYRate] * aheadY;
      sideways = state[kYRate] * aheadX - state[kXRate] * aheadY;
    }

    T sine{};  ///< Of the tilt
    T cosine{};
    T aheadX{};
    T aheadY{};
    T tiltRate;
    T turnRate;
    T speed{};
    T sideways{};
  };

  explicit Equations(const Parameters& p)
      : lever_(p.bodyMass * p.centreHeight),
        weight_(p.bodyMass * p.centreHeight * p.gravity),
        mass_(p.bodyMass + 2 * rollingMass(p)),
        pitchInertia_(p.pitchInertia + p.bodyMass * square(p.centreHeight)),
        yawInertia_(p.yawInertia + p.wheelInertia + rollingMass(p) * square(p.track) / 2),
        spread_(p.rollInertia + p.bodyMass * square(p.centreHeight) - p.yawInertia),
        perRadius_(1 / p.wheelRadius),
        gearing_(p.track / (2 * p.wheelRadius)),
        friction_(2 * p.friction) {}

  /// The right-hand sides.
  FURIKO_INLINE Triple forces(const Motion& m, const T* inputs) const {
    const T both = inputs[0] + inputs[1] - friction_ * (m.speed * perRadius_ - m.tiltRate);
    const T between = inputs[1] - inputs[0] - friction_ * gearing_ * m.turnRate;
    return {m.sine * (weight_ + spread_ * m.cosine * square(m.turnRate)) - both,
            both * perRadius_ + lever_ * m.sine * (square(m.tiltRate) + square(m.turnRate)),
            between * gearing_ - swerve(m) * m.sine * m.turnRate};
  }

  /// The inverse of the mass matrix, times forces or impulses.
  FURIKO_INLINE Triple response(const Motion& m, const Triple& force) const {
    const T coupling = lever_ * m.cosine;
    const T inverse = 1 / (mass_ * pitchInertia_ - square(coupling));
    return {inverse * (mass_ * force.pitch - coupling * force.drive),
            inverse * (pitchInertia_ * force.drive - coupling * force.pitch),
            force.turn / (yawInertia_ + spread_ * square(m.sine))};
  }

  /// From θ'', v' and ψ'' to the acceleration of each position.
  FURIKO_INLINE static void spread(const Motion& m, const Triple& change, T* result) {
    const T ahead = change.drive - m.turnRate * m.sideways;
    const T leftwards = m.turnRate * m.speed - kSidewaysDecay * m.sideways;
    inWorld(m, {change.pitch, ahead, change.turn}, leftwards, result, 1);
  }

  FURIKO_INLINE void accelerations(const T* state, const T* inputs, T* result) const {
    const Motion m(state);
    spread(m, response(m, forces(m, inputs)), result);
  }

  /// Derivatives of those, in rows, by the state and then by the inputs.
  void jacobian(const T* state, const T* inputs, T* rows) const {
    constexpr int kColumns = kStates + kMotors;
    const Motion m(state);
    const Triple now = response(m, forces(m, inputs));
    const T turn = m.turnRate;
    const T doubled = square(m.cosine) - square(m.sine);
    const T tumble = 2 * spread_ * m.sine * m.cosine;
    const T swing = 2 * lever_ * m.sine;
    const T drag = friction_ * perRadius_;
    const auto put = [&](int column, const Triple& force, T ahead, T leftwards) {
      Triple change = response(m, force);
      change.drive += ahead;
      inWorld(m, change, leftwards, rows + column, kColumns);
    };
    // A variable that changes the speeds along and across the heading, and perhaps turns both.
    const auto putSpeeds = [&](int column, T along, T across, T ahead, T leftwards) {
      put(column, {drag * along, -drag * perRadius_ * along, -lever_ * m.sine * turn * along},
          ahead - turn * across, leftwards + turn * along - kSidewaysDecay * across);
    };

    // The mass matrix's own change with the tilt counts as a force.
    put(kTilt,
        {weight_ * m.cosine + spread_ * doubled * square(turn) + lever_ * m.sine * now.drive,
         lever_ * (m.cosine * (square(m.tiltRate) + square(turn)) + m.sine * now.pitch),
         -(lever_ * m.speed * m.cosine + 2 * spread_ * doubled * m.tiltRate) * turn -
             tumble * now.turn},
        0, 0);
    for (int i = 0; i < kJoints; ++i) rows[i * kColumns + kX] = rows[i * kColumns + kY] = 0;
    putSpeeds(kHeading, m.sideways, -m.speed, kSidewaysDecay * m.sideways - turn * m.speed,
              now.drive - turn * m.sideways);
    put(kTiltRate, {-friction_, drag + swing * m.tiltRate, -tumble * turn}, 0, 0);
    putSpeeds(kXRate, m.aheadX, -m.aheadY, 0, 0);
    putSpeeds(kYRate, m.aheadY, m.aheadX, 0, 0);
    put(kTurnRate,
        {tumble * turn, swing * turn, -friction_ * square(gearing_) - swerve(m) * m.sine},
        -m.sideways, m.speed);
    put(kStates, {-1, perRadius_, -gearing_}, 0, 0);
    put(kStates + 1, {-1, perRadius_, gearing_}, 0, 0);
  }

  T kineticEnergy(const Motion& m) const {
    return 0.5 * (mass_ * square(m.speed) + pitchInertia_ * square(m.tiltRate) +
                  (yawInertia_ + spread_ * square(m.sine)) * square(m.turnRate)) +
           lever_ * m.cosine * m.speed * m.tiltRate;
  }

 private:
  static double rollingMass(const Parameters& p) {
    return p.wheelMass + p.wheelInertia / square(p.wheelRadius);
  }

  FURIKO_INLINE T swerve(const Motion& m) const {
    return lever_ * m.speed + 2 * spread_ * m.cosine * m.tiltRate;
  }

  FURIKO_INLINE static void inWorld(const Motion& m, const Triple& own, T leftwards, T* result,
                                    int stride) {
    result[kTilt * stride] = own.pitch;
    result[kX * stride] = own.drive * m.aheadX - leftwards * m.aheadY;
    result[kY * stride] = own.drive * m.aheadY + leftwards * m.aheadX;
    result[kHeading * stride] = own.turn;
  }

  T lever_;   ///< m l
  T weight_;  ///< m g l
  T mass_;
  T pitchInertia_;  ///< About the axle
  T yawInertia_;    ///< With the wheels, when upright
  T spread_;
  T perRadius_;
  T gearing_;   ///< A wheel's turn for each of the heading's
  T friction_;  ///< Of both wheels
};

}  // namespace furiko::two_wheeler
