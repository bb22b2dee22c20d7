// Planning while the rig runs. A round predicts the state some periods ahead, gives a planner a
// fixed amount of work in each of those periods, and ends exactly when the rig gets there, so a new
// plan takes over without a jerk. Work is counted and never timed, which keeps a run repeatable.
#pragma once

#include "control/feedback/tracker.hpp"
#include "control/law.hpp"
#include "control/solvers/search.hpp"

namespace furiko {

class Planner {
 public:
  Planner() = default;
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  virtual ~Planner() = default;

  virtual void begin(const Round& round) = 0;

  /// Goes on until `credit` is spent, and takes its work off the credit. A round's last period has
  /// infinite credit, in which the planner must come to a result.
  virtual void work(double& credit) = 0;
};

struct RoundSize {
  int periods;
  double work;  ///< For the planner, in its own units
};

/// Keeps the plan in hand, and runs the rounds that may replace it.
class Scheduler {
 public:
  /// The model and the planner must outlive this.
  Scheduler(const AnyPlant& model, Planner& planner, Tracker tracker, double period)
      : model_(model), planner_(planner), tracker_(std::move(tracker)), period_(period) {}

  /// `policy` gives the inputs that will act meanwhile, at a state and a time into the plan.
  template <class Policy>
  void beginRound(RoundSize size, const VectorN& state, const Policy& policy) {
    roundStart_ = state;
    VectorN inputs;
    for (int i = 0; i < size.periods; ++i) {
      inputs = policy(roundStart_, planTime_ + i * period_);
      roundStart_ = model_.predicted(roundStart_, inputs, period_);
    }
    planner_.begin({roundStart_, inputs, plan(), planTime_ + size.periods * period_, size.work});
    periodsLeft_ = size.periods;
    workPerPeriod_ = size.work / size.periods;
    credit_ = 0;
    lateness_ = 0;
  }

  /// Notes that the last period was this much longer than it should have been.
  void slip(double seconds) {
    planTime_ += seconds;
    lateness_ += seconds;
  }

  /// Moves on by a period. Gives whether that has ended a round.
  bool advance();

  bool isPlanning() const { return periodsLeft_ > 0; }
  void abandonRound() { periodsLeft_ = 0; }

  /// Takes the result of the round that has just ended, and leaves the old plan in its place.
  void adopt(Tracker& result);
  void dropPlan() { tracker_.drop(); }

  const Tracker& tracker() const { return tracker_; }
  const Trajectory& plan() const { return tracker_.plan(); }
  bool hasPlan() const { return plan().exists(); }
  bool isOnPlan(const VectorN& state) const {
    return tracker_.isFollowing(planTime_) && !tracker_.isLost(state, planTime_);
  }
  double planTime() const { return planTime_; }
  int revision() const { return hasPlan() ? revision_ : 0; }

  /// In the plant's published coordinates, with `startsIn` counted from the belief's time.
  PlanSketch sketch() const;

 private:
  const AnyPlant& model_;
  Planner& planner_;
  Tracker tracker_;
  double period_;  ///< s

  VectorN planStart_;
  double planTime_ = 0;  ///< s since then
  int revision_ = 0;

  VectorN roundStart_;
  int periodsLeft_ = 0;
  double lateness_ = 0;  ///< s by which the round has run over
  double workPerPeriod_ = 0;
  double credit_ = 0;
};

}  // namespace furiko
