#pragma once

#include "control/law.hpp"

namespace furiko {

/// A swing-up leaves the twin rig's arm anywhere, and seen end on, one rod hides the other. So once
/// the rig has settled, the balancer is asked for a slow turn towards the nearest multiple of π.
class Homing {
 public:
  Homing(int arm, double period) : arm_(arm), period_(period) {}

  /// Counts the arm's rate from the rate that is wanted.
  void apply(Belief& belief, Mode mode) {
    constexpr double kWait = 1.5;       // s
    constexpr double kRate = 0.4;       // rad/s
    constexpr double kCoasting = 0.55;  // rad: about how far the arm runs on from that rate
    double& rate = belief.state[belief.state.size() / 2 + arm_];
    const bool isCalm =
        mode == Mode::kBalancing && !belief.jolted && !belief.pushed && std::abs(rate) < 1;
    calmFor_ = isCalm ? calmFor_ + period_ : 0;
    const double offset = wrapped(2 * belief.state[arm_]) / 2;
    if (calmFor_ > kWait && std::abs(offset) > kCoasting) rate += std::copysign(kRate, offset);
  }

 private:
  int arm_;
  double period_;
  double calmFor_ = 0;  ///< s
};

}  // namespace furiko
