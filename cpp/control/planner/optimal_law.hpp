// The optimal controller: balance where the LQR can, and otherwise plan a swing-up while it runs.
//
// Planning goes in rounds. A round predicts the state some periods ahead, searches from there with
// a fixed amount of work in each period, and hands over its result exactly when the rig gets there.
// Rounds are short after a disturbance, to act soon, and lengthen once there is a plan to follow.
#pragma once

#include "control/law.hpp"
#include "control/planner/search.hpp"
#include "control/planner/tracker.hpp"

namespace furiko {

template <Driven P>
class OptimalLaw final : public Law<P> {
 public:
  OptimalLaw(const P& model, const Objective<P>& objective, double period, std::uint32_t seed)
      : objective_(objective),
        period_(period),
        fastestRate_(kFastestTurn / fallingTime(model)),
        balancer_(model, objective.balance, period),
        search_(objective, balancer_, seed) {}

  double act(const Belief<P>& belief) override {
    const State<P>& state = belief.state;
    // A hand jolts the rig all the time, so only its coming and going count.
    const bool isDisturbed = belief.touched != wasTouched_ || (belief.jolted && !belief.touched);
    wasTouched_ = belief.touched;
    latency_ = belief.latency;

    if (periodsLeft_ == 0) updateModel(belief.plant);
    if (isBalancing_) {
      reviewBalance(state, isDisturbed);
    } else {
      reviewPlan(state, isDisturbed);
    }
    if (!isBalancing_ && periodsLeft_ == 0) beginRound(state);

    const double input = policy(state, planTime_);
    planTime_ += period_;
    if (periodsLeft_ > 0) {
      search_.work(workPerPeriod_);
      if (--periodsLeft_ == 0) endRound();
    }
    return input;
  }

  void restart() override {
    isBalancing_ = false;
    tracker_.drop();
    periodsLeft_ = rounds_ = failures_ = 0;
  }

  Mode mode() const override { return isBalancing_ ? Mode::kBalancing : Mode::kSwinging; }
  const Balancer<P>& balancer() const override { return balancer_; }
  int planRevision() const override { return hasPlan() ? revision_ : 0; }

  PlanSketch sketch() const override {
    if (!hasPlan()) return {};
    return {latency_ - planTime_, tracker_.plan().interval, tracker_.plan().unfolded(planStart_)};
  }

 private:
  /// The search's work in each second of simulated time. This alone sets the cost of a frame.
  static constexpr double kWorkRate = 300000;
  static constexpr double kFirstRound = 0.016;   // s
  static constexpr double kLongestRound = 0.05;  // s
  static constexpr double kLastLeg = 0.08;       // s of a plan, too short to gain by planning again
  /// After these, a better kind of plan is rare, and refining the one in hand is enough.
  static constexpr int kExploringRounds = 8;
  static constexpr int kFailuresBeforeCompromise = 3;
  static constexpr double kMostPatience = 4;
  /// rad in a falling time. Faster than this, a plan's knots are too far apart to be trusted.
  static constexpr double kFastestTurn = 4.5;

  bool hasPlan() const { return tracker_.plan().exists(); }
  bool hasArrivingPlan() const { return hasPlan() && arrives_; }

  bool isTooFast(const State<P>& state) const {
    return ratesOf(state).cwiseAbs().maxCoeff() > fastestRate_;
  }

  /// New gains, once the estimated lengths have moved enough to matter.
  void updateModel(const P& plant) {
    constexpr double kTolerance = 0.002;
    const auto believed = linearised(plant, upright<P>(), 0);
    const auto designed = linearised(balancer_.plant(), upright<P>(), 0);
    if ((believed.a - designed.a).norm() <= kTolerance * designed.a.norm()) return;
    balancer_ = Balancer<P>(plant, objective_.balance, period_);
    search_.setModel(objective_, balancer_);
  }

  /// Whatever the LQR can catch, it does, even where going over the top would cost less.
  void reviewBalance(const State<P>& state, bool isDisturbed) {
    constexpr double kBetweenChecks = 0.03;  // s
    sinceCheck_ += period_;
    if (!isDisturbed && sinceCheck_ < kBetweenChecks) return;
    sinceCheck_ = 0;
    isBalancing_ = balancer_.holds(state);
  }

  void reviewPlan(const State<P>& state, bool isDisturbed) {
    const bool isOver =
        hasPlan() && (!tracker_.isFollowing(planTime_) || tracker_.isLost(state, planTime_));
    if (isOver) tracker_.drop();
    // A first round always runs to its end, or noisy readings could keep any from finishing.
    if (isOver || (isDisturbed && rounds_ > 1)) periodsLeft_ = rounds_ = 0;
  }

  double policy(const State<P>& state, double planTime) const {
    if (tracker_.isFollowing(planTime)) return tracker_.input(state, planTime, period_);
    if (isBalancing_ || hasPlan()) return balancer_.input(state);
    // With no plan yet, coasting costs nothing and spoils nothing.
    if (failures_ == 0 || !isTooFast(state)) return 0;
    return clipped(balancer_.plant().brakingInput(state), balancer_.plant().inputLimit());
  }

  void beginRound(const State<P>& state) {
    if (!hasPlan() && balancer_.holds(state)) {
      restart();
      isBalancing_ = true;
      return;
    }
    const double wanted = std::min(kFirstRound * (1 + 0.5 * rounds_), kLongestRound);
    const int periods = std::max(1, static_cast<int>(std::rint(wanted / period_)));
    const double lead = periods * period_;
    if (hasPlan() && !tracker_.isFollowing(planTime_ + lead + kLastLeg)) return;

    roundStart_ = state;
    double input = 0;
    for (int i = 0; i < periods; ++i) {
      input = policy(roundStart_, planTime_ + i * period_);
      roundStart_ = predicted(balancer_.plant(), roundStart_, input, period_);
    }
    const bool explores = !hasArrivingPlan() || rounds_ < kExploringRounds;
    const int work =
        explores ? static_cast<int>(kWorkRate * std::min(lead, kLongestRound)) : kRefiningWork;
    // Each failure lengthens the guesses, and they stay that long while their plan lasts.
    patience_ = std::max(std::min(1 + 0.5 * failures_, kMostPatience), hasPlan() ? patience_ : 1);
    search_.begin({reduced<P>(roundStart_), input, work, patience_}, tracker_.plan(),
                  planTime_ + lead);
    workPerPeriod_ = work / periods + 1;
    periodsLeft_ = periods;
    rounds_ = std::min(rounds_ + 1, kExploringRounds);
  }

  void endRound() {
    const Trajectory<P>& best = search_.result();
    const bool arrives = best.exists() && balancer_.holds(expanded<P>(best.states[best.intervals]));
    if (!arrives) {
      if (hasArrivingPlan()) return;
      // A plan that falls short still leads towards the top, which a weak motor needs.
      if (++failures_ < kFailuresBeforeCompromise) return;
      if (!best.exists() || isTooFast(roundStart_)) return tracker_.drop();
    } else {
      failures_ = 0;
    }
    tracker_.follow(best, balancer_, objective_.balance);
    arrives_ = arrives;
    planStart_ = roundStart_;
    planTime_ = 0;
    ++revision_;
  }

  Objective<P> objective_;
  double period_;       ///< s
  double fastestRate_;  ///< rad/s
  Balancer<P> balancer_;
  Search<P> search_;
  Tracker<P> tracker_;

  bool isBalancing_ = false;
  bool wasTouched_ = false;
  double sinceCheck_ = 0;  ///< s
  double latency_ = 0;     ///< s

  // The plan in hand.
  State<P> planStart_ = State<P>::Zero();
  double planTime_ = 0;   ///< s since then
  bool arrives_ = false;  ///< Whether the LQR can take over at its end
  int revision_ = 0;

  // The round under way.
  State<P> roundStart_ = State<P>::Zero();
  int periodsLeft_ = 0;
  int workPerPeriod_ = 0;
  double patience_ = 1;
  int rounds_ = 0;    ///< Begun since the last disturbance
  int failures_ = 0;  ///< Rounds in a row without a plan that arrives
};

}  // namespace furiko
