// One round of planning a two-wheeler's way to a spot, with the iLQR and the tracker of every rig.
//
// A swing-up needs many random guesses. A drive has only a few ways to choose from, so the solver's
// lanes start from these: forwards, backwards, a turn before setting off, and the plan in hand.
#pragma once

#include "control/feedback/tracker.hpp"
#include "control/solvers/ilqr.hpp"
#include "control/two_wheeler/reflex.hpp"

namespace furiko::two_wheeler {

class Router {
 public:
  /// All three must outlive this.
  Router(const Machine& model, const DrivingTask& task, const Balancer& balancer);

  /// Control periods that a round takes.
  int periods() const { return (kJobs + jobsPerPeriod_ - 1) / jobsPerPeriod_; }

  /// m: the furthest that one plan goes.
  double longestLeg() const { return 18 * task_.length; }

  /// `incumbent`, if it exists, is `elapsed` seconds in at the start.
  void begin(const VectorN& start, const VectorN& lastInputs, const Spot& target,
             const Trajectory& incumbent, double elapsed);
  void abandon() { job_ = kJobs; }
  bool isBusy() const { return job_ < kJobs; }

  /// A period's share of the round.
  void work();

  /// After a round, ready to follow; without a plan if none was sound.
  Tracker& tracker() { return tracker_; }
  const Tuning& tuning() const { return tuning_; }

 private:
  // A round is a row of jobs of about equal cost: a guess, an iteration, or some knots' gains.
  static constexpr int kIntervals = 48;
  static constexpr int kIterations = 40;
  static constexpr int kGainsPerJob = 6;
  static constexpr int kJobs = kLanes + kIterations + kIntervals / kGainsPerJob;

  void guess(int lane);
  void choose();
  double priceOf(const Trajectory& plan) const;

  const Machine& model_;
  const DrivingTask& task_;
  const Balancer& balancer_;
  Tuning tuning_;
  std::unique_ptr<Ilqr> solver_;
  double guessStep_;  ///< s
  Reflex guessReflex_;
  Tracker tracker_;
  Trajectory incumbent_;
  Trajectory scratch_;
  int jobsPerPeriod_;

  VectorN start_;
  Spot target_ = Spot::Zero();
  double duration_ = 0;  ///< s, of the guesses
  int job_ = kJobs;
};

}  // namespace furiko::two_wheeler
