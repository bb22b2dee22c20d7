#pragma once

#include "control/law.hpp"

namespace furiko {

/// A swing-up leaves an arm anywhere, and seen end on, one rod hides the other. So once the rig has
/// settled, the balancer is asked for a slow turn towards the nearest multiple of π.
template <Driven P>
class Homing {
 public:
  explicit Homing(double period) : period_(period) {}

  /// The belief to act on: the arm's rate counts from the rate that is wanted.
  Belief<P> applied(Belief<P> belief, Mode mode) {
    if constexpr (HasArm<P>) {
      constexpr double kWait = 1.5;       // s
      constexpr double kRate = 0.4;       // rad/s
      constexpr double kCoasting = 0.55;  // rad: about how far the arm runs on from that rate
      double& rate = belief.state[P::kPositions + P::kArm];
      const bool isCalm =
          mode == Mode::kBalancing && !belief.jolted && !belief.touched && std::abs(rate) < 1;
      calmFor_ = isCalm ? calmFor_ + period_ : 0;
      const double offset = wrapped(2 * belief.state[P::kArm]) / 2;
      if (calmFor_ > kWait && std::abs(offset) > kCoasting) rate += std::copysign(kRate, offset);
    }
    return belief;
  }

 private:
  double period_;
  double calmFor_ = 0;  ///< s
};

}  // namespace furiko
