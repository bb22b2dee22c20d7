#pragma once

#include "control/feedback/brake.hpp"
#include "control/feedback/tracker.hpp"

namespace furiko {

/// Tries a plan on the model before the rig follows it: with feedback, in double precision, and
/// with the true dry friction and limits, none of which the optimiser had.
class Rehearsal {
 public:
  enum class Verdict { kUnderWay, kUnsound, kFallsShort, kArrives };

  Rehearsal(const Layout& layout, const Tuning& tuning)
      : tracker_(layout, tuning), stepWork_(tuning.stepWork), gainWork_(tuning.gainWork) {}

  /// About what it takes to rehearse such a plan.
  double workFor(int intervals, double duration, const Balancer& balancer) const;

  /// A plan that passes `energyCeiling` is unsound.
  void begin(const Trajectory& plan, const VectorN& start, double energyCeiling,
             const Balancer& balancer);

  /// Goes on until there is a verdict or `credit` is spent, and takes its work off the credit.
  Verdict work(double& credit, const Task& task, const Balancer& balancer, const Brake& brake);

  /// Ready to follow, once there is a verdict.
  Tracker& tracker() { return tracker_; }

 private:
  bool isNearStop(const Task& task) const;

  Tracker tracker_;
  double stepWork_;
  double gainWork_;
  VectorN state_;
  double time_ = 0;
  double energyCeiling_ = kInfinity;
  double startShare_ = 0;  ///< Of a range: a rig that starts at a stop may stay as near to it.
};

}  // namespace furiko
