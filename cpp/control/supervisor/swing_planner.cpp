#include "control/supervisor/swing_planner.hpp"

namespace furiko {
namespace {

constexpr double kGainWork = 5;  // Of the feedback gains at one knot

/// Instructions in each simulated second. This alone sets the cost of a frame. A longer chain has
/// many more local minima to search among.
double budgetOf(const Layout& layout) { return layout.links > 2 ? 1e8 : 6e7; }

/// τ. Failures lengthen the horizon to this at most, and a first round looks half as far.
constexpr double kLongestHorizon = 64;

/// τ: longer for weaker motors. Pumping leaves only the last swings to a plan.
double horizonOf(const Scales& scales, const Settings& settings) {
  const double weakness = 1 / (scales.needsPumping ? Scales::kStrengthToLift : scales.strength);
  return settings.horizon * (1 + settings.horizonPerWeakness * weakness);
}

}  // namespace

SwingPlanner::SwingPlanner(PlanningModel& model, const Task& task, const Balancer& balancer,
                           const Brake& brake, const Scales& scales, const Settings& settings,
                           std::uint32_t seed)
    : task_(task),
      balancer_(balancer),
      brake_(brake),
      settings_(settings),
      workRate_(budgetOf(task.goal.layout) / model.intervalCost),
      stepWork_(model.stepCost / model.intervalCost),
      // A pumped chain needs many guesses for its plan of many swings, and can wait for them.
      leastRound_(scales.needsPumping && task.goal.layout.links > 1 ? scales.fallingTime : 0),
      leastHorizon_(scales.fallingTime *
                    std::min(horizonOf(scales, settings), kLongestHorizon / 2)),
      search_(std::move(model.solver), *model.plant, task, scales, settings, seed),
      tracker_(task.goal.layout, settings.lostAngle, scales.fallingTime) {
  mostHorizon_ =
      std::clamp(search_.longestResolved(), leastHorizon_, scales.fallingTime * kLongestHorizon);
  refresh();
}

RoundSize SwingPlanner::sizeRound(bool hasPlan, std::optional<double> timeLeft) {
  const double persistence = 1 + settings_.growth * failures;
  // A horizon that has found a plan stays while that plan lasts.
  horizon_ = std::max(std::min(leastHorizon_ * persistence, mostHorizon_), hasPlan ? horizon_ : 0);
  const bool explores = !timeLeft || rounds < settings_.exploringRounds;
  const double duration = explores ? horizon_ : *timeLeft;
  search_.setHorizon(horizon_, duration);
  validationWork_ = kGainWork * search_.fineIntervals() +
                    stepWork_ * (duration / balancer_.trialStep() + balancer_.trialSteps());

  const double leastWork =
      (explores ? search_.screeningWork() : 0) + search_.refiningWork() + validationWork_;
  const double seconds = std::max(
      {leastWork / workRate_, explores ? leastRound_ : 0,
       std::min(settings_.firstRound * (1 + settings_.growth * rounds), settings_.trackingRound)});
  const int periods = std::max(1, static_cast<int>(std::rint(seconds / balancer_.period())));
  // The scheduler's prediction is paid for out of the same budget.
  return {periods, (explores ? workRate_ * seconds : leastWork) - stepWork_ * periods};
}

void SwingPlanner::begin(const Round& round) {
  Round searching = round;
  searching.work -= validationWork_;
  search_.begin(searching);
  start_ = round.start;
  verdict_ = Verdict::kUnsafe;
  hasValidated_ = false;
  ++rounds;
}

void SwingPlanner::work(double& credit) {
  if (!search_.work(credit)) return;
  while (verdict_ == Verdict::kUnsafe || verdict_ == Verdict::kPending) {
    if (verdict_ == Verdict::kUnsafe) {
      // The last period's credit is for one verdict, and no more.
      const Trajectory* finalist =
          hasValidated_ && credit == kInfinity ? nullptr : search_.takeBest();
      if (finalist == nullptr) return;
      tracker_.follow(*finalist, balancer_.plant(), balancer_.regulator());
      state_ = start_;
      time_ = 0;
      hasValidated_ = true;
    }
    verdict_ = validate(credit);
    if (verdict_ == Verdict::kPending) return;
  }
}

SwingPlanner::Verdict SwingPlanner::validate(double& credit) {
  const AnyPlant& model = balancer_.plant();
  const Layout& layout = model.layout();
  const double step = balancer_.trialStep();
  // A rig that starts at a stop may stay as near to it.
  const double mostShare = std::max(task_.limits.stop, layout.shareOfRange(start_));
  for (; !tracker_.hasGains(); credit -= kGainWork) {
    if (credit <= 0) return Verdict::kPending;
    tracker_.computeGains(model, task_.weights);
  }
  for (; tracker_.isFollowing(time_); credit -= stepWork_, time_ += step) {
    if (credit <= 0) return Verdict::kPending;
    if (layout.shareOfRange(state_) > mostShare || tracker_.isLost(state_, time_))
      return Verdict::kUnsafe;
    state_ = model.predicted(state_, tracker_.inputs(state_, time_, step), step);
  }
  if (balancer_.bestHold(state_).staysUp()) return Verdict::kArrives;

  // Wherever it ends instead, the brake must be able to keep it off the stops.
  constexpr int kBrakingSteps = 60;
  for (int i = 0; i < kBrakingSteps && layout.shareOfRange(state_) > 0; ++i) {
    if (layout.shareOfRange(state_) > mostShare) return Verdict::kUnsafe;
    state_ = model.predicted(state_, brake_.inputs(state_, 1), step);
  }
  return Verdict::kFallsShort;
}

}  // namespace furiko
