#pragma once

#include <optional>

#include "control/tasks/goal.hpp"

namespace furiko {

/// rad from the goal, within which a link counts as there.
inline constexpr double kSteadyTilt = 0.1;

struct SwingUp {
  double seconds;
  double effort;  ///< ∫ u² dt, over all motors
};

/// Times a swing-up, from the last disturbance until it has settled: until the start of a whole
/// second within 0.1 rad of the goal, with links slower than 0.5 rad/s and an arm or a cart slower
/// than 1 rad/s or m/s. It also holds the one test of whether a rig has fallen.
class SwingMeter {
 public:
  void record(const Goal& goal, const VectorN& state, const VectorN& inputs, double step);

  /// Starts the clock again. A disturbance during the second of proof leaves the arrival standing.
  void interrupt(const Goal& goal, const VectorN& state);

  /// The same at a start or a new goal, which begins a swing-up unless the rig is settled there.
  void aim(const Goal& goal, const VectorN& state);

  /// From when a link is a radian off its goal until the rig has arrived there again.
  bool isFallen() const { return hasFallen_ && !entry_; }

  /// From the end of its second of proof until it falls.
  bool hasArrived() const { return !isSwingUp_; }

  std::optional<SwingUp> underWay() const;

  /// A swing-up counts from the moment it arrives, and is withdrawn if it does not stay. There
  /// is none while the next is under way.
  std::optional<SwingUp> last() const;

 private:
  SwingUp running_{};
  std::optional<SwingUp> entry_;
  std::optional<SwingUp> last_;
  bool hasFallen_ = false;
  bool isSwingUp_ = false;  ///< A caught nudge is none.
};

}  // namespace furiko
