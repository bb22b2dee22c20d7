#include "control/supervisor/supervisor.hpp"

namespace furiko {
namespace {

/// J, without the spin of flywheels, which is where a brake puts what it takes from the links.
double energyOfLinks(const AnyPlant& plant, VectorN state) {
  const Layout& layout = plant.layout();
  for (int j = 0; j < layout.joints; ++j) {
    if (layout.joint[j].role == Joint::Role::kFlywheel) state[layout.joints + j] = 0;
  }
  return plant.energy(state);
}

}  // namespace

Supervisor::Supervisor(PlanningModel model, const Task& task, std::shared_ptr<const Brake> brake,
                       const ControllerOptions& options)
    : settings_(options.settings),
      planning_(std::move(model)),
      model_(*planning_.plant),
      task_(task),
      usualWeights_(task.weights),
      usualLimits_(task.limits),
      scales_(model_),
      period_(options.period),
      brake_(std::move(brake)),
      balancer_(model_, task_, scales_, period_),
      errand_(model_, task_, scales_, period_),
      planner_(planning_, task_, balancer_, *brake_, scales_, settings_, options.seed),
      scheduler_(model_, planner_, planner_.result(), period_) {}

VectorN Supervisor::act(const Belief& belief) {
  const VectorN& state = belief.state;
  // A hand jolts the rig all the time, so only its coming and going count.
  const bool isDisturbed = belief.pushed != wasPushed_ || (belief.jolted && !belief.pushed);
  wasPushed_ = belief.pushed;
  scheduler_.slip(belief.elapsed - period_);
  if (!scheduler_.isPlanning()) {
    updatePlace();
    updateModel(belief.faults);
  }
  // A first round always runs to its end, or noisy readings could keep any from finishing.
  if (isDisturbed && planner_.rounds > 1) {
    scheduler_.abandonRound();
    planner_.rounds = 0;
  }

  mode_ = nextMode(state, isDisturbed);
  sinceCheck_ += period_;
  if (mode_ != ControlMode::kBalance || formerGoal_) {
    errand_.suspend();
  } else if (!task_.goal.place) {
    errand_.lead(belief);
  }
  if (mode_ == ControlMode::kPump && !belief.pushed) pumpedFor_ += period_;
  // A spin's ceiling is the energy that it had when it began, or was last struck.
  if (mode_ != ControlMode::kBrake || !brake_->isSpinning(state)) {
    energyCeiling_ = kInfinity;
  } else if (isDisturbed || belief.pushed || energyCeiling_ == kInfinity) {
    energyCeiling_ = energyOfLinks(model_, state);
  }

  if (!scheduler_.isPlanning() && wantsRound(state)) beginRound(state);
  VectorN inputs = inputsIn(mode_, state, scheduler_.planTime());
  if (scheduler_.advance()) endRound();
  return inputs;
}

Mode Supervisor::mode() const {
  if (isCarrying_ || task_.goal.place != placeToPlanFor(task_.goal.downLinks))
    return Mode::kDriving;
  if (!hold_.settles()) return Mode::kSwinging;
  return !task_.goal.place && errand_.isUnderWay() ? Mode::kDriving : Mode::kBalancing;
}

Supervisor::ControlMode Supervisor::nextMode(const VectorN& state, bool isDisturbed) {
  using enum ControlMode;
  switch (mode_) {
    case kBalance:
      if (scheduler_.hasPlan()) return kTrack;
      return !isCheckDue(isDisturbed) || canBalance(state) ? kBalance : pumpOrBrake(state);
    case kTrack:
      if (scheduler_.isOnPlan(state)) return kTrack;
      // Another plan that falls short must wait its turn, which leaves time to calm the rig.
      resetPlanning(std::min(planner_.failures, scales_.isWeak() ? kInfinity : 1));
      return canBalance(state) ? kBalance : pumpOrBrake(state);
    case kPump:
    case kBrake:
      if (scheduler_.hasPlan()) return kTrack;
      return isCheckDue(isDisturbed) && canBalance(state) ? kBalance : pumpOrBrake(state);
  }
  return mode_;
}

/// Friction may keep a pumped rig low for good, where a plan would find a better way, so the time
/// for pumping is limited.
Supervisor::ControlMode Supervisor::pumpOrBrake(const VectorN& state) const {
  const double longest = settings_.pumpingTime * scales_.fallingTime / scales_.strength;
  const bool pumps = scales_.needsPumping && pumpedFor_ < longest && isShortOfEnergy(state, 0);
  return pumps ? ControlMode::kPump : ControlMode::kBrake;
}

/// The LQR is tried between rounds, and once it settles, in each falling time.
bool Supervisor::isCheckDue(bool isDisturbed) const {
  if (!hold_.settles()) return !scheduler_.isPlanning();
  return isDisturbed || sinceCheck_ >= scales_.fallingTime;
}

/// Whatever the LQR can catch, it does, even where going over the top would cost less. Where it
/// would only hunt, or holds only the former goal, it keeps the rig up while a plan is sought.
bool Supervisor::canBalance(const VectorN& state) {
  sinceCheck_ = 0;
  const Balancer& balancer = errand_.balancerOr(balancer_);
  hold_ = awaitsPlan_ ? Balancer::Hold{} : balancer.bestHold(state);
  if (!hold_.staysUp() && &balancer != &balancer_) {
    errand_.suspend();
    hold_ = balancer_.bestHold(state);
  }
  if (hold_.settles()) {
    resetPlanning(0);
    pumpedFor_ = 0;
    isCarrying_ = false;
  }
  const bool waits =
      !hold_.staysUp() && formerGoal_ &&
      formerGoal_->balancer.trial(model_, state, formerGoal_->stance) != Balancer::Outcome::kFalls;
  if (!waits) formerGoal_.reset();
  return hold_.staysUp() || waits;
}

VectorN Supervisor::inputsIn(ControlMode mode, const VectorN& state, double planTime) const {
  switch (mode) {
    case ControlMode::kBalance:
      return formerGoal_ ? formerGoal_->balancer.inputs(state, formerGoal_->stance)
                         : errand_.balancerOr(balancer_).inputs(state, hold_.stance);
    case ControlMode::kTrack:
      return scheduler_.tracker().inputs(state, planTime, period_);
    case ControlMode::kPump:
      return pumping(state);
    case ControlMode::kBrake:
      break;
  }
  return braking(state);
}

/// Each motor pushes the way that it turns, which gives the most power.
VectorN Supervisor::pumping(const VectorN& state) const {
  const Layout& layout = model_.layout();
  VectorN inputs(layout.motors);
  for (int m = 0; m < layout.motors; ++m) {
    inputs[m] = std::copysign(layout.motor[m].limit, state[layout.joints + layout.motor[m].joint]);
  }
  return inputs;
}

/// Coasting costs nothing and spoils nothing, so it brakes only a spin, or once a round has failed.
/// Weak motors cannot afford to waste a swing even then.
VectorN Supervisor::braking(const VectorN& state) const {
  const bool calms = brake_->isSpinning(state) || (planner_.failures > 0 && !scales_.isWeak());
  const VectorN braked = brake_->inputs(state, calms ? 1 : 0);
  const bool isTooLively = energyCeiling_ < kInfinity &&
                           energyOfLinks(model_, model_.predicted(state, braked, period_)) >
                               std::max(energyCeiling_, energyOfLinks(model_, state));
  return isTooLively ? brake_->inputs(state, 0) : braked;
}

bool Supervisor::wantsRound(const VectorN& state) const {
  switch (mode_) {
    case ControlMode::kBalance:
      return !hold_.settles();
    case ControlMode::kTrack:
      return true;
    case ControlMode::kPump:
      return !isShortOfEnergy(state, settings_.swingsToPlan * scales_.strength);
    case ControlMode::kBrake:
      break;
  }
  return !brake_->isSpinning(state);
}

void Supervisor::beginRound(const VectorN& state) {
  const bool isTracking = mode_ == ControlMode::kTrack;
  const double timeLeft = scheduler_.plan().duration() - scheduler_.planTime();
  const RoundSize size = planner_.sizeRound(
      isTracking, isTracking && planArrives_ ? std::optional(timeLeft) : std::nullopt);
  if (isTracking && size.periods * period_ + settings_.lastLeg >= timeLeft) return;
  const bool mayPump = mode_ == ControlMode::kPump || mode_ == ControlMode::kBrake;
  scheduler_.beginRound(size, state, [&](const VectorN& ahead, double planTime) {
    return inputsIn(mayPump ? pumpOrBrake(ahead) : mode_, ahead, planTime);
  });
}

/// A plan that falls short still leads towards the goal, and may be mended on the way. So it is
/// taken when several rounds have found no better, and at once after pumping.
void Supervisor::endRound() {
  const bool arrives = planner_.verdict() == SwingPlanner::Verdict::kArrives;
  if (!arrives && scheduler_.hasPlan() && planArrives_) return;
  planner_.failures = arrives ? 0 : planner_.failures + 1;
  awaitsPlan_ = awaitsPlan_ && !arrives && planner_.failures < settings_.failuresToFallBack;
  const bool fallsBack =
      planner_.verdict() == SwingPlanner::Verdict::kFallsShort &&
      planner_.failures >= (scales_.needsPumping ? 1 : settings_.failuresToFallBack);
  if (!arrives && !fallsBack) return;
  scheduler_.adopt(planner_.result());
  planArrives_ = arrives;
  formerGoal_.reset();
}

void Supervisor::resetPlanning(double failures) {
  scheduler_.dropPlan();
  scheduler_.abandonRound();
  planner_.rounds = 0;
  planner_.failures = failures;
}

void Supervisor::restart() {
  resetPlanning(0);
  mode_ = ControlMode::kBrake;
  hold_ = {};
  formerGoal_.reset();
  errand_.suspend();
  pumpedFor_ = 0;
}

void Supervisor::setGoal(DownLinks down) {
  if (Goal(model_, down).downLinks == task_.goal.downLinks) return;
  leaveGoal();
  resetPlanning(0);
  isCarrying_ = awaitsPlan_ = false;
  aimAt(down);
}

/// The errand's, where every link hangs. The planner does not follow a cyclic position.
std::optional<double> Supervisor::placeToPlanFor(DownLinks down) const {
  const Layout& layout = model_.layout();
  const bool carries = errand_.place() && layout.links > 0 && allHang(layout, down) &&
                       !layout.joint[placedJoint(layout)].isCyclic;
  return carries ? errand_.place() : std::nullopt;
}

/// Any plan in hand goes on until a round has bent it to the new place.
void Supervisor::updatePlace() {
  if (task_.goal.place == placeToPlanFor(task_.goal.downLinks)) return;
  leaveGoal();
  planner_.rounds = 0;
  isCarrying_ = awaitsPlan_ = true;
  aimAt(task_.goal.downLinks);
}

void Supervisor::leaveGoal() {
  if (mode_ == ControlMode::kBalance && !formerGoal_) {
    formerGoal_ = {errand_.balancerOr(balancer_), hold_.stance};
  }
  errand_.suspend();
  hold_ = {};
}

void Supervisor::updateModel(const Faults& faults) {
  if (faults == faults_) return;
  faults_ = faults;
  model_.vary(faults);
  aimAt(task_.goal.downLinks);
}

void Supervisor::aimAt(DownLinks down) {
  task_.weights = usualWeights_;
  task_.limits = usualLimits_;
  task_.goal = Goal(model_, down, placeToPlanFor(down));
  balancer_ = Balancer(model_, task_, scales_, period_);
  errand_.refresh();
  if (task_.goal.place) priceForCarrying(task_, scales_);
  planner_.refresh();
}

/// Whether it lacks more than this share of the goal's energy.
bool Supervisor::isShortOfEnergy(const VectorN& state, double share) const {
  return model_.energy(state) < (1 - share) * model_.energy(task_.goal.state);
}

}  // namespace furiko
