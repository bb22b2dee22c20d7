#pragma once

#include "control/model.hpp"
#include "maths/lanes.hpp"

namespace furiko {

/// One interval of a plan, and its derivatives, for four candidates at once.
template <Driven P>
class LaneDynamics {
 public:
  static constexpr int kLinks = P::kLinks;
  static constexpr int kStates = kReducedSize<P>;

  /// What an interval depends on, after the reduced state: the input at its start, the relative
  /// change of its length, and the input at its end.
  static constexpr int kInput = kStates;
  static constexpr int kStretch = kStates + 1;
  static constexpr int kNextInput = kStates + 2;
  static constexpr int kVariables = kStates + 3;

  using Point = std::array<Lanes, kStates>;

  /// Derivatives of the change in each rate by each variable. A link's angle then changes by the
  /// interval times its mean rate, so these rows are all that there is to compute.
  using Kicks = std::array<std::array<Lanes, kVariables>, P::kPositions>;

  explicit LaneDynamics(const P& plant) : equations_(plant.parameters()) {}

  /// RK4.
  FURIKO_INLINE Point step(const Point& state, Lanes input, Lanes nextInput, Lanes length) const {
    const Lanes middle = 0.5 * (input + nextInput);
    const Lanes half = 0.5 * length;
    const Lanes sixth = length * (1.0 / 6);
    const std::array<Lanes, 4> inputs{input, middle, middle, nextInput};
    const std::array<Lanes, 4> reach{half, half, length, 0};
    const std::array<Lanes, 4> weight{sixth, sixth + sixth, sixth + sixth, sixth};
    Point next = state;
    Point probe = state;
    FURIKO_UNROLL
    for (int stage = 0; stage < 4; ++stage) {
      const auto motion = motionAt(probe, inputs[stage]);
      const auto accelerations = equations_.accelerations(motion);
      FURIKO_UNROLL
      for (int i = 0; i < kStates; ++i) {
        const Lanes slope = i < kLinks ? motion.rates[i] : accelerations[i - kLinks];
        next[i] += weight[stage] * slope;
        probe[i] = state[i] + reach[stage] * slope;
      }
    }
    return next;
  }

  /// To second order, from one Jacobian at the middle. Differentiating RK4 itself costs four times
  /// as much; the rollout stays exact, so only the direction of search is approximate.
  FURIKO_INLINE Kicks kicks(const Point& state, const Point& next, Lanes input, Lanes nextInput,
                            Lanes length) const {
    const Lanes half = 0.5 * length;
    Point middle;
    FURIKO_UNROLL
    for (int i = 0; i < kStates; ++i) {
      middle[i] = 0.5 * (state[i] + next[i]);
      if (i < kLinks) middle[i] += 0.25 * half * (state[kLinks + i] - next[kLinks + i]);
    }
    const auto jacobian = equations_.jacobian(motionAt(middle, 0.5 * (input + nextInput)));

    // First with the rates frozen, then corrected for their own change over half the interval.
    Kicks direct;
    FURIKO_UNROLL
    for (int i = 0; i < P::kPositions; ++i) {
      direct[i][kStretch] = next[kLinks + i] - state[kLinks + i];
      FURIKO_UNROLL
      for (int j = 0; j < kStates; ++j) direct[i][j] = length * jacobian[i][j];
      FURIKO_UNROLL
      for (int j = 0; j < kLinks; ++j) {
        direct[i][kLinks + j] += half * direct[i][j];
        direct[i][kStretch] += 0.5 * direct[i][j] * (next[j] - state[j]);
      }
      direct[i][kInput] = direct[i][kNextInput] = half * jacobian[i][kStates];
    }
    Kicks result = direct;
    for (int i = 0; i < P::kPositions; ++i) {
      FURIKO_UNROLL
      for (int k = 0; k < P::kPositions; ++k) {
        Lanes coupling = half * jacobian[i][kLinks + k];
        if (k < kLinks) coupling += length * (1.0 / 6) * direct[i][k];
        FURIKO_UNROLL
        for (int j = 0; j < kNextInput; ++j) result[i][j] += coupling * direct[k][j];
      }
      result[i][kNextInput] = result[i][kInput];
    }
    return result;
  }

 private:
  FURIKO_INLINE static MotionOf<P, Lanes> motionAt(const Point& state, Lanes input) {
    MotionOf<P, Lanes> motion;
    FURIKO_UNROLL
    for (int i = 0; i < kLinks; ++i) sineAndCosine(state[i], motion.sine[i], motion.cosine[i]);
    FURIKO_UNROLL
    for (int i = 0; i < P::kPositions; ++i) motion.rates[i] = state[kLinks + i];
    motion.input = input;
    return motion;
  }

  EquationsOf<P, Lanes> equations_;
};

}  // namespace furiko
