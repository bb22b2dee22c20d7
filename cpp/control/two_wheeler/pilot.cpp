#include "control/two_wheeler/pilot.hpp"

namespace furiko::two_wheeler {
namespace {

/// m to the side of its spot, which is not worth a manoeuvre.
constexpr double kNearEnough = 0.015;

}  // namespace

Pilot::Pilot(const Parameters& parameters, const Area& area, double timeWeight, double period)
    : model_(parameters, area),
      task_(model_, timeWeight),
      balancer_(model_, task_, task_.scales, period),
      reflex_(balancer_, task_),
      righting_(model_, task_, reflex_, period),
      router_(model_, task_, balancer_),
      tracker_(model_.layout(), router_.tuning()) {}

VectorN Pilot::act(const Belief& belief) {
  const VectorN& state = belief.state;
  latency_ = belief.latency;
  if (!hasSpot_) spot_ = model_.area().nearest(placeOf(state), 0);
  hasSpot_ = true;
  if (righting_.review(state, staysDown_)) {
    dropPlans();
    return righting_.inputs(state);
  }
  if (hasPlan()) reviewPlan(state);
  if (!hasPlan()) reviewStand(state);
  if (!router_.isBusy() && wantsPlan(state)) beginRound(state);

  VectorN inputs = policy(state, planTime_, balancer_.period());
  planTime_ += balancer_.period();
  if (router_.isBusy()) {
    router_.work();
    if (!router_.isBusy()) endRound();
  }
  return inputs;
}

void Pilot::restart() {
  righting_.restart();
  dropPlans();
}

void Pilot::goTo(const Spot& spot) {
  spot_ = model_.area().nearest(spot, DrivingTask::kMargin);
  hasSpot_ = true;
  isThere_ = hasFailed_ = false;
}

Mode Pilot::mode() const {
  if (!righting_.isStanding()) return staysDown_ ? Mode::kBalancing : Mode::kSwinging;
  return isThere_ ? Mode::kBalancing : Mode::kDriving;
}

PlanSketch Pilot::sketch() const {
  if (!hasPlan()) return {};
  const Trajectory& plan = tracker_.plan();
  PlanSketch result{latency_ - planTime_, plan.interval, {}};
  for (int k = 0; k <= plan.intervals; ++k) {
    const VectorN state = plan.states.at(k);
    VectorN values = model_.published(state);
    values[kHeading] += planTurns_;
    const MatrixN K = tracker_.gains().at(k).reshaped(kMotors, kStates);
    for (const MatrixN& part :
         {MatrixN(values), MatrixN(plan.inputs.at(k)), MatrixN(K * Machine::adoptionAt(state))}) {
      result.knots.insert(result.knots.end(), part.data(), part.data() + part.size());
    }
  }
  return result;
}

void Pilot::dropPlans() {
  tracker_.drop();
  router_.abandon();
  stand_.reset();
  isThere_ = hasFailed_ = false;
}

void Pilot::reviewPlan(const VectorN& state) {
  const VectorN planned = tracker_.plan().stateAt(planTime_);
  const bool isAstray = (placeOf(state) - placeOf(planned)).norm() > task_.length ||
                        std::abs(wrapped(state[kHeading] - planned[kHeading])) > 0.5;
  if (isAstray || tracker_.isLost(state, planTime_)) {
    dropPlans();
  } else if (!tracker_.isFollowing(planTime_)) {
    tracker_.drop();
  }
}

/// The LQR takes it to a spot that is in line with its wheels and close by, and keeps that task
/// through any nudge, which moves it only along that line.
void Pilot::reviewStand(const VectorN& state) {
  const Spot offset = spot_ - placeOf(state);
  const Spot ahead = aheadOf(state[kHeading]);
  const double aside = std::abs(ahead[0] * offset[1] - ahead[1] * offset[0]);
  if (isThere_) {
    isThere_ = aside < 1.5 * kNearEnough && offset.norm() < 4 * task_.length;
    if (!isThere_) stand_.reset();
  } else if (aside < kNearEnough && offset.norm() < 3 * kNearEnough) {
    dropPlans();
    isThere_ = true;
  }
  if (isThere_) stand_ = {spot_, stand_ ? stand_->heading : state[kHeading]};
}

bool Pilot::wantsPlan(const VectorN& state) const {
  if (hasPlan()) {
    const Trajectory& plan = tracker_.plan();
    const Spot end = placeOf(plan.states.at(plan.intervals));
    const bool isLeg = (end - spot_).norm() > task_.length;
    return planSpot_ != spot_ || (isLeg && planTime_ > 0.4 * plan.duration());
  }
  return !isThere_ && task_.isWithin(0.5, state) && std::abs(speedOf(state)) < task_.speed;
}

VectorN Pilot::policy(const VectorN& state, double planTime, double hold) const {
  if (tracker_.isFollowing(planTime)) return tracker_.inputs(state, planTime, hold);
  if (hasFailed_) return reflex_.pursue(state, spot_, 1);
  return stand_ ? reflex_.hold(state, stand_->place, stand_->heading) : reflex_.inputs(state, 0, 0);
}

void Pilot::beginRound(const VectorN& state) {
  const double lead = router_.periods() * balancer_.period();
  const int steps = static_cast<int>(std::ceil(lead / balancer_.trialStep() - 1e-9));
  const double step = lead / steps;
  roundStart_ = state;
  VectorN inputs;
  for (int i = 0; i < steps; ++i) {
    inputs = policy(roundStart_, planTime_ + i * step, step);
    roundStart_ = model_.predicted(roundStart_, inputs, step);
  }
  roundSpot_ = spot_;
  const Spot way = roundSpot_ - placeOf(roundStart_);
  const Spot target = roundSpot_ - std::max(0.0, 1 - router_.longestLeg() / way.norm()) * way;
  router_.begin(roundStart_, inputs, target, tracker_.plan(), planTime_ + lead);
}

void Pilot::endRound() {
  hasFailed_ = !router_.tracker().plan().exists();
  std::swap(tracker_, router_.tracker());
  stand_.reset();
  if (hasFailed_) return;
  planSpot_ = roundSpot_;
  planTime_ = 0;
  planTurns_ = roundStart_[kHeading] - wrapped(roundStart_[kHeading]);
  ++revision_;
}

std::unique_ptr<Controller> pilotController(const Parameters& model, const Area& area,
                                            double timeWeight, const ControllerOptions& options) {
  const Machine machine(model, area);
  return std::make_unique<Controller>(
      std::make_unique<Pilot>(model, area, timeWeight, options.period),
      std::make_unique<WheelBrake>(machine, DrivingTask(machine, timeWeight)),
      Estimator::Learns::kStateModelAndDelay, options);
}

}  // namespace furiko::two_wheeler
