#pragma once

#include <optional>

#include "control/model.hpp"
#include "simulation/simulation.hpp"

namespace furiko {

/// Times a swing-up, from the last disturbance until it has settled: until the start of a whole
/// second within 0.1 rad of upright, with links slower than 0.5 rad/s and an arm slower than 1.
template <Driven P>
class SwingMeter {
 public:
  void restart() {
    running_ = {};
    entry_.reset();
    hasFallen_ = false;
  }

  void record(const State<P>& state, double input, double step) {
    constexpr double kFallenTilt = 1;  // rad; a caught nudge is no swing-up
    constexpr double kProof = 1;       // s
    const double tilt = worstTilt<P>(state);
    running_.seconds += step;
    running_.effort += square(input) * step;
    hasFallen_ = hasFallen_ || tilt > kFallenTilt;
    if (tilt >= 0.1 || !isSlow(state)) {
      entry_.reset();
    } else if (!entry_) {
      entry_ = running_;
    } else if (running_.seconds - entry_->seconds >= kProof) {
      if (hasFallen_) last_ = entry_;
      restart();
    }
  }

  /// A swing-up counts from the moment it arrives, and is withdrawn if it does not stay.
  std::optional<SwingUp> last() const { return hasFallen_ && entry_ ? entry_ : last_; }

  /// A disturbance during the second of proof leaves the arrival standing.
  void interrupt() {
    last_ = last();
    restart();
  }

 private:
  static bool isSlow(const State<P>& state) {
    for (int i = 0; i < P::kPositions; ++i) {
      if (std::abs(state[P::kPositions + i]) >= (i < P::kLinks ? 0.5 : 1)) return false;
    }
    return true;
  }

  SwingUp running_{};
  std::optional<SwingUp> entry_;
  std::optional<SwingUp> last_;
  bool hasFallen_ = false;
};

}  // namespace furiko
