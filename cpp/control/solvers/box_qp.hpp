// The bounded subproblem of control-limited iLQR (Tassa, Mansard and Todorov, 2014), solved exactly
// for one or two inputs and without a branch, so that each lane can have its own active bounds.
#pragma once

#include <array>

#include "maths/lanes.hpp"

namespace furiko {

using LanePair = std::array<Lanes, 2>;

struct BoxStep {
  LanePair k;  ///< Minimises Quᵀ k + ½ kᵀ Quu k within the bounds

  /// −Quu⁻¹ among the inputs that are not at a bound, and zero elsewhere: K is this times Qux.
  std::array<LanePair, 2> negatedInverse;
};

FURIKO_INLINE Lanes clamped(Lanes value, Lanes least, Lanes most) {
  return smaller(larger(value, least), most);
}

FURIKO_INLINE BoxStep boxStep(Lanes Qu, Lanes Quu, Lanes least, Lanes most) {
  const Lanes negatedInverse = -1 / Quu;
  const Lanes wanted = negatedInverse * Qu;
  const Lanes freed = select((wanted < least) | (wanted > most), 0, negatedInverse);
  return {{clamped(wanted, least, most), 0}, {{{freed, 0}, {0, 0}}}};
}

/// First solves with the second input unbounded. If that input then breaks a bound, convexity puts
/// it on that bound at the optimum, which leaves a problem in the first input alone.
FURIKO_INLINE BoxStep boxStep(const LanePair& Qu, const LanePair& diagonal, Lanes cross,
                              const LanePair& least, const LanePair& most) {
  const Lanes determinant = diagonal[0] * diagonal[1] - square(cross);
  const Lanes relaxed =
      clamped((cross * Qu[1] - diagonal[1] * Qu[0]) / determinant, least[0], most[0]);
  const BoxStep second = boxStep(Qu[1] + cross * relaxed, diagonal[1], least[1], most[1]);
  const Lanes first = clamped(-(Qu[0] + cross * second.k[0]) / diagonal[0], least[0], most[0]);

  const LaneMask isSecondFree = second.negatedInverse[0][0] < 0;
  const Lanes k = select(isSecondFree, relaxed, first);
  const LaneMask isFirstFree = (k > least[0]) & (k < most[0]);
  const LaneMask areBothFree = isFirstFree & isSecondFree;
  const Lanes mixed = select(areBothFree, cross / determinant, 0);
  const Lanes firstAlone = select(isFirstFree, -1 / diagonal[0], 0);
  return {
      {k, second.k[0]},
      {{{select(areBothFree, -diagonal[1] / determinant, firstAlone), mixed},
        {mixed, select(areBothFree, -diagonal[0] / determinant, second.negatedInverse[0][0])}}}};
}

}  // namespace furiko
