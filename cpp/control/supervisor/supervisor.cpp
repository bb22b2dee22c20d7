#include "control/supervisor/supervisor.hpp"

namespace furiko {

Supervisor::Supervisor(PlanningModel model, const Task& task, std::shared_ptr<const Brake> brake,
                       double period, std::uint32_t seed)
    : model_(std::move(model.plant)),
      tuning_(model.tuning),
      task_(task),
      scales_(*model_),
      brake_(std::move(brake)),
      period_(period),
      restlessEnergy_(tuning_.restlessness * model_->energy(Goal(*model_, kAllUp).state)),
      factors_(VectorN::Ones(model_->layout().uncertainties)),
      balancer_(*model_, task_, scales_, period),
      search_(std::move(model.solver), *model_, task_, scales_, tuning_, seed),
      rehearsal_(model_->layout(), tuning_),
      tracker_(model_->layout(), tuning_) {
  search_.solver().setTask(task_, scales_, balancer_);
}

VectorN Supervisor::act(const Belief& belief) {
  const VectorN& state = belief.state;
  // A hand jolts the rig all the time, so only its coming and going count.
  const bool isDisturbed = belief.pushed != wasPushed_ || (belief.jolted && !belief.pushed);
  wasPushed_ = belief.pushed;
  latency_ = belief.latency;

  if (!stance_) noteEnergy(state, isDisturbed || belief.pushed);
  if (periodsLeft_ == 0) updateModel(belief.factors);
  if (stance_) {
    reviewBalance(state, isDisturbed);
  } else {
    reviewPlan(state, isDisturbed);
  }
  const bool isBeyondPlans = !stance_ && !hasPlan() && brake_->isBeyondPlans(state);
  if (isBeyondPlans) {
    restart();
    failures_ = 1;
  }
  if (!stance_ && periodsLeft_ == 0 && !isBeyondPlans) beginRound(state);

  VectorN inputs = policy(state, planTime_);
  planTime_ += period_;
  if (!belief.pushed && wantsPumping(state, 1)) pumpedFor_ += period_;
  if (periodsLeft_ > 0) {
    --periodsLeft_;
    workOnRound();
    if (periodsLeft_ == 0) endRound();
  }
  return inputs;
}

void Supervisor::restart() {
  pumpedFor_ = 0;
  stance_.reset();
  perch_.reset();
  tracker_.drop();
  periodsLeft_ = rounds_ = failures_ = 0;
}

void Supervisor::setGoal(DownLinks down) {
  const Goal goal(*model_, down);
  if (goal.downLinks == task_.goal.downLinks) return;
  if (stance_) perch_ = {balancer_, *stance_};
  stance_.reset();
  tracker_.drop();
  periodsLeft_ = rounds_ = failures_ = 0;
  task_.goal = goal;
  redesign();
}

PlanSketch Supervisor::sketch() const {
  if (!hasPlan()) return {};
  const Trajectory& plan = tracker_.plan();
  PlanSketch result{latency_ - planTime_, plan.interval, {}};
  // The plan counts its angles from within one turn, and the rig's are never wrapped.
  for (int k = 0; k <= plan.intervals; ++k) {
    for (int i = 0; i < planStart_.size(); ++i) {
      result.knots.push_back(planStart_[i] + (plan.states(k, i) - plan.states(0, i)));
    }
    for (const Knots* part : {&plan.inputs, &tracker_.gains()}) {
      for (int i = 0; i < part->width(); ++i) result.knots.push_back((*part)(k, i));
    }
  }
  return result;
}

bool Supervisor::isSpinning(const VectorN& state) const {
  const Layout& layout = model_->layout();
  for (int j = 0; j < layout.joints; ++j) {
    const double turn = std::abs(state[layout.joints + j]) * scales_.fallingTime;
    if (turn > tuning_.fastestTurn * std::max(1.0, scales_.travels[j])) return true;
  }
  return brake_->isBeyondPlans(state);
}

/// Whether it has so much energy that, without a plan, less can only help.
bool Supervisor::isRestless(const VectorN& state) const {
  return isSpinning(state) || model_->energy(state) > restlessEnergy_;
}

/// Whether it has less than this share of the goal's energy. Friction may keep it there for good,
/// where a plan would find a better way, so the time is limited.
bool Supervisor::wantsPumping(const VectorN& state, double share) const {
  return pumpedFor_ < tuning_.longestPumping && !hasPlan() && !perch_ &&
         model_->energy(state) < share * model_->energy(task_.goal.state);
}

/// Each motor pushes the way that it turns, which gives the most power.
VectorN Supervisor::pumping(const VectorN& state) const {
  const Layout& layout = model_->layout();
  VectorN inputs(layout.motors);
  for (int m = 0; m < layout.motors; ++m) {
    inputs[m] = std::copysign(layout.motor[m].limit, state[layout.joints + layout.motor[m].joint]);
  }
  return inputs;
}

/// A spin keeps the energy that it had when it began, or was last struck, as its ceiling.
void Supervisor::noteEnergy(const VectorN& state, bool isDisturbed) {
  if (!isSpinning(state)) {
    energyCeiling_ = kInfinity;
  } else if (isDisturbed || energyCeiling_ == kInfinity) {
    energyCeiling_ =
        model_->energy(state) * (1 + (brake_->isBeyondPlans(state) ? tuning_.spinAllowance : 0));
  }
}

void Supervisor::redesign() {
  balancer_ = Balancer(*model_, task_, scales_, period_);
  search_.solver().setTask(task_, scales_, balancer_);
}

/// New gains, once the estimated factors have moved enough to matter.
void Supervisor::updateModel(const VectorN& factors) {
  if ((factors - factors_).norm() <= tuning_.modelTolerance) return;
  factors_ = factors;
  model_->vary(factors);
  task_.goal = Goal(*model_, task_.goal.downLinks);
  redesign();
}

/// Whatever the LQR can catch, it does, even where going over the top would cost less.
void Supervisor::reviewBalance(const VectorN& state, bool isDisturbed) {
  sinceCheck_ += period_;
  const double wait = balancer_.needsLongTrials() ? scales_.fallingTime : tuning_.betweenChecks;
  if (!isDisturbed && sinceCheck_ < wait) return;
  sinceCheck_ = 0;
  takeHold(state);
}

/// Where the LQR would only hunt, it keeps the rig up while a plan is sought that lands better.
void Supervisor::takeHold(const VectorN& state) {
  const Balancer::Hold hold = balancer_.bestHold(state);
  stance_.reset();
  if (hold.settles()) {
    restart();
    stance_ = hold.stance;
  } else if (hold.staysUp()) {
    perch_ = {balancer_, hold.stance};
  } else if (perch_ &&
             perch_->balancer.trial(*model_, state, perch_->stance) == Balancer::Outcome::kFalls) {
    perch_.reset();
  }
}

void Supervisor::reviewPlan(const VectorN& state, bool isDisturbed) {
  const bool isOver =
      hasPlan() && (!tracker_.isFollowing(planTime_) || tracker_.isLost(state, planTime_));
  if (isOver) {
    tracker_.drop();
    // Another compromise must wait for its turn, which leaves time to calm the rig.
    if (tuning_.calmsWhileWaiting) failures_ = std::min(failures_, 1);
  }
  // A first round always runs to its end, or noisy readings could keep any from finishing.
  if (isOver || (isDisturbed && rounds_ > 1)) periodsLeft_ = rounds_ = 0;
}

VectorN Supervisor::policy(const VectorN& state, double planTime) const {
  if (tracker_.isFollowing(planTime)) return tracker_.inputs(state, planTime, period_);
  if (stance_ || hasPlan())
    return balancer_.inputs(state, stance_.value_or(Balancer::Stance::kFree));
  if (perch_) return perch_->balancer.inputs(state, perch_->stance);
  if (wantsPumping(state, 1)) return pumping(state);
  // At first, coasting costs nothing and spoils nothing.
  const bool calms = failures_ > 0 && (tuning_.calmsWhileWaiting || isRestless(state));
  VectorN braking = brake_->inputs(state, calms ? 1 : 0);
  if (!calms || energyCeiling_ == kInfinity) return braking;
  const VectorN coasting = brake_->inputs(state, 0);
  const auto energyAfter = [&](const VectorN& inputs) {
    return model_->energy(model_->predicted(state, inputs, period_));
  };
  const double braked = energyAfter(braking);
  return braked <= energyCeiling_ || braked <= energyAfter(coasting) ? braking : coasting;
}

void Supervisor::beginRound(const VectorN& state) {
  if (!hasPlan()) takeHold(state);
  if (stance_ || wantsPumping(state, tuning_.leastEnergyToPlan)) return;

  // Each failure lengthens the guesses, and they stay that long while their plan lasts.
  const double patience =
      std::min(tuning_.leastPatience * (1 + tuning_.roundGrowth * failures_), tuning_.mostPatience);
  patience_ = hasPlan() ? std::max(patience, patience_) : patience;
  const bool explores = !hasArrivingPlan() || rounds_ < tuning_.exploringRounds;
  const double duration =
      explores ? search_.longestGuess(patience_) : tracker_.plan().duration() - planTime_;
  const int fine = search_.fineIntervals(duration);
  const double refining = fine * tuning_.refinements;
  const double rehearsing = rehearsal_.workFor(fine, duration, balancer_);
  const double screening =
      explores ? search_.coarseIntervals(patience_) * tuning_.mostScreenings : 0;

  const double shortest = (screening + refining + rehearsing) / tuning_.workRate;
  const double usual =
      std::min(tuning_.firstRound * (1 + tuning_.roundGrowth * rounds_), tuning_.followingRound);
  const double stubborn =
      std::min(shortest * (1 + tuning_.roundGrowth * failures_), tuning_.longestRound);
  const double wanted = std::max({shortest, usual, stubborn});
  const int periods = std::max(1, static_cast<int>(std::rint(wanted / period_)));
  const double lead = periods * period_;
  if (hasPlan() && !tracker_.isFollowing(planTime_ + lead + tuning_.lastLeg)) return;

  roundStart_ = state;
  VectorN inputs;
  for (int i = 0; i < periods; ++i) {
    inputs = policy(roundStart_, planTime_ + i * period_);
    roundStart_ = model_->predicted(roundStart_, inputs, period_);
  }
  const double predicting = tuning_.stepWork * periods;
  const double work = tuning_.workRate * (explores ? wanted : shortest);
  search_.begin({roundStart_, inputs, work - rehearsing - predicting, fine, patience_},
                tracker_.plan(), planTime_ + lead);
  workPerPeriod_ = work / periods;
  credit_ = -predicting;
  verdict_.reset();
  periodsLeft_ = periods;
  rounds_ = std::min(rounds_ + 1, tuning_.exploringRounds);
}

/// Searches, and then rehearses one finalist after another until one is sound.
void Supervisor::workOnRound() {
  credit_ += workPerPeriod_;
  // However the work was reckoned, the round must end with a verdict on its best.
  double ample = kInfinity;
  double& credit = periodsLeft_ == 0 ? ample : credit_;
  if (!search_.work(credit)) return;
  while (verdict_.value_or(Verdict::kUnsound) <= Verdict::kUnsound) {
    if (verdict_ != Verdict::kUnderWay) {
      const Trajectory* finalist = !verdict_ || periodsLeft_ > 0 ? search_.takeBest() : nullptr;
      if (finalist == nullptr) return;
      rehearsal_.begin(*finalist, roundStart_, energyCeiling_, balancer_);
    }
    verdict_ = rehearsal_.work(credit, task_, balancer_, *brake_);
    if (verdict_ == Verdict::kUnderWay) return;
  }
}

void Supervisor::endRound() {
  const bool arrives = verdict_ == Verdict::kArrives;
  if (arrives) {
    failures_ = 0;
  } else {
    if (hasArrivingPlan()) return;
    // A plan that falls short still leads towards the goal, and may be mended on the way.
    failures_ = std::min(failures_ + 1, tuning_.mostFailures);
    if (failures_ < tuning_.failuresBeforeCompromise * (perch_ ? tuning_.perchedPatience : 1))
      return;
    const bool needsCalming = isRestless(roundStart_);
    if (needsCalming) tracker_.drop();
    if (needsCalming || verdict_ != Verdict::kFallsShort) return;
  }
  std::swap(tracker_, rehearsal_.tracker());
  perch_.reset();
  arrives_ = arrives;
  planStart_ = roundStart_;
  planTime_ = 0;
  ++revision_;
}

}  // namespace furiko
