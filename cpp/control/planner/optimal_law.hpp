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
        balancer_(model, objective.balance, period),
        search_(objective, balancer_, seed),
        fastestRate_(TUNE(fastest, 4.5) / fallingTime(model)) {}

  double act(const Belief<P>& belief) override {
    const State<P>& state = belief.state;
    const bool isDisturbed = belief.touched ? !wasTouched_ : wasTouched_ || belief.jolted;
    wasTouched_ = belief.touched;
    latency_ = belief.latency;
    armOffset_ = state - expanded<P>(reduced<P>(state));
    if (periodsLeft_ == 0) updateModel(belief.plant);

    if (isBalancing_) {
      reviewBalance(state, isDisturbed);
    } else if (isDisturbed || isPlanOver(state)) {
      startOver(state);
    }
    if (!isBalancing_ && periodsLeft_ == 0) beginRound(state);

    lastInput_ = policy(state, planTime_);
    planTime_ += period_;
    if (periodsLeft_ > 0) think();
    return lastInput_;
  }

  void restart() override {
    isBalancing_ = false;
    tracker_.drop();
    periodsLeft_ = 0;
    rounds_ = failures_ = 0;
    lastInput_ = 0;
  }

  Mode mode() const override { return isBalancing_ ? Mode::kBalancing : Mode::kSwinging; }
  const Balancer<P>& balancer() const override { return balancer_; }
  int planRevision() const override { return tracker_.plan().exists() ? revision_ : 0; }

  PlanSketch sketch() const override {
    const Trajectory<P>& plan = tracker_.plan();
    PlanSketch result{latency_ - planTime_, plan.interval, {}};
    State<P> state = planOffset_;
    for (int k = 0; plan.exists() && k <= plan.intervals; ++k) {
      // A plan leaves out the positions that have no goal, so add up their rates.
      const Coordinates<P> oldRates = ratesOf(state);
      for (int i = 0; i < P::kPositions; ++i) {
        state[P::kPositions + i] = plan.states[k][P::kLinks + i];
        if (i < P::kLinks) {
          state[i] = planOffset_[i] + plan.states[k][i];
        } else if (k > 0) {
          state[i] += plan.interval * (oldRates[i] + state[P::kPositions + i]) / 2;
        }
      }
      for (const double value : state) result.states.push_back(value);
    }
    return result;
  }

 private:
  /// Knots visited in each second of simulated time. This alone sets the cost of a frame.
  static inline const double kWorkRate = TUNE(work, 600) / 0.002;

  /// New gains, once the estimated lengths have moved enough to matter.
  void updateModel(const P& plant) {
    constexpr double kTolerance = 0.002;
    const auto believed = linearised(plant, upright<P>(), 0);
    const auto designed = linearised(balancer_.plant(), upright<P>(), 0);
    if ((believed.a - designed.a).norm() <= kTolerance * designed.a.norm()) return;
    balancer_ = Balancer<P>(plant, objective_.balance, period_);
    search_.setModel(objective_, balancer_);
  }

  void reviewBalance(const State<P>& state, bool isDisturbed) {
    constexpr double kBetweenChecks = 0.03;  // s
    sinceCheck_ += period_;
    if (!isDisturbed && sinceCheck_ < kBetweenChecks) return;
    sinceCheck_ = 0;
    isBalancing_ = balancer_.holds(state);
  }

  bool isPlanOver(const State<P>& state) const {
    if (!tracker_.plan().exists()) return false;
    return !tracker_.isFollowing(planTime_) || tracker_.isLost(state, planTime_);
  }

  void startOver(const State<P>& state) {
    if (!tracker_.isFollowing(planTime_) || tracker_.isLost(state, planTime_)) tracker_.drop();
    periodsLeft_ = 0;
    rounds_ = 0;
  }

  bool isTooFast(const State<P>& state) const {
    return ratesOf(state).cwiseAbs().maxCoeff() > fastestRate_;
  }

  double policy(const State<P>& state, double planTime) const {
    if (tracker_.isFollowing(planTime)) return tracker_.input(state, planTime, period_);
    if (isBalancing_ || tracker_.plan().exists()) return balancer_.input(state);
    // With no plan yet, coasting costs nothing and spoils nothing.
    if (failures_ == 0 || !isTooFast(state)) return 0;
    return clipped(balancer_.plant().brakingInput(state), balancer_.plant().inputLimit());
  }

  void beginRound(const State<P>& state) {
    if (!tracker_.plan().exists() && balancer_.holds(state)) {
      restart();
      isBalancing_ = true;
      return;
    }
    const double wanted = std::min(TUNE(lead0, 0.016) * std::pow(TUNE(leadUp, 1.5), std::min(rounds_, 8)), TUNE(leadMax, 0.05));
    const int periods = std::max(1, static_cast<int>(std::rint(wanted / period_)));
    const double lead = periods * period_;
    const bool hasPlan = tracker_.plan().exists();
    if (hasPlan && !tracker_.isFollowing(planTime_ + lead + TUNE(lastLeg, 0.08))) return;

    State<P> start = state;
    double input = lastInput_;
    for (int i = 0; i < periods; ++i) {
      input = policy(start, planTime_ + i * period_);
      start = predicted(balancer_.plant(), start, input, period_);
    }
    // Once a plan has stood a few rounds, better ones are rare: refining it is enough.
    const bool explores = !hasPlan || !arrives_ || rounds_ < TUNE(exploring, 10);
    const int work = explores ? static_cast<int>(kWorkRate * std::min(lead, 0.05)) : Search<P>::kRefiningWork;
    workPerPeriod_ = work / periods + 1;
    search_.begin({reduced<P>(start), input, work, std::min(1 + 0.25 * failures_, 2.6)},
                  tracker_.plan(), planTime_ + lead);
    roundStart_ = start;
    periodsLeft_ = periods;
    ++rounds_;
  }

  void think() {
    search_.work(workPerPeriod_);
    if (--periodsLeft_ > 0) return;

    const Trajectory<P>& best = search_.result();
    const bool arrives = best.exists() && balancer_.holds(expanded<P>(best.states[best.intervals]));
#ifdef TUNING
    if (TUNE(trace, 0) > 0) printf("round %d t=%.3f cost %.2f T %.3f arrives %d guesses %d u0 %.2f\n", rounds_, planTime_, best.cost, best.duration(), arrives, search_.guesses, best.inputs[0]);
#endif
    const bool hasGoodPlan = tracker_.plan().exists() && arrives_;
    failures_ = arrives ? 0 : failures_ + (hasGoodPlan ? 0 : 1);
    // A plan that falls short still leads towards the top, which a weak motor needs.
    constexpr int kFailuresBeforeCompromise = 3;
    const bool compromises = best.exists() && !hasGoodPlan && failures_ >= kFailuresBeforeCompromise && !isTooFast(roundStart_);
    if (!arrives && !compromises) return;

    tracker_.follow(best, balancer_, TUNE(track, 1) * objective_.balance);
    arrives_ = arrives;
    planTime_ = 0;
    planOffset_ = roundStart_ - expanded<P>(best.states[0]);
    ++revision_;
  }

  Objective<P> objective_;
  double period_;
  Balancer<P> balancer_;
  Search<P> search_;
  Tracker<P> tracker_;
  double fastestRate_;  ///< rad/s

  bool isBalancing_ = false;
  bool wasTouched_ = false;
  bool arrives_ = false;
  double sinceCheck_ = 0;
  double lastInput_ = 0;
  double latency_ = 0;
  double planTime_ = 0;
  State<P> roundStart_ = State<P>::Zero();
  State<P> planOffset_ = State<P>::Zero();
  State<P> armOffset_ = State<P>::Zero();
  int periodsLeft_ = 0;
  int workPerPeriod_ = 0;
  int rounds_ = 0;
  int failures_ = 0;
  int revision_ = 0;
};

}  // namespace furiko
