// One round of planning a two-wheeler's way to a spot, with the iLQR and the tracker of every rig.
//
// A swing-up needs many random guesses. A drive has only a few ways to choose from, so the solver's
// lanes start from these: forwards, backwards, a turn before setting off, and the plan in hand.
#pragma once

#include "control/supervisor/scheduler.hpp"
#include "control/two_wheeler/reflex.hpp"

namespace furiko::two_wheeler {

class Router final : public Planner {
 public:
  /// All three must outlive this.
  Router(const Machine& model, const DrivingTask& task, const Balancer& balancer);

  /// Call before each round, which takes 2 ms for each job.
  RoundSize aimAt(const Spot& spot);
  const Spot& spot() const { return spot_; }

  void begin(const Round& round) override;
  void work(double& credit) override;

  /// After a round, ready to follow; without a plan if none was sound.
  Tracker& result() { return tracker_; }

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
  std::unique_ptr<Ilqr> solver_;
  double guessStep_;  ///< s
  Reflex guessReflex_;
  Tracker tracker_;
  Trajectory scratch_;

  VectorN start_;
  Spot spot_ = Spot::Zero();
  Spot target_ = Spot::Zero();  ///< Where this leg ends
  double duration_ = 0;         ///< s, of the guesses
  int job_ = kJobs;
};

}  // namespace furiko::two_wheeler
