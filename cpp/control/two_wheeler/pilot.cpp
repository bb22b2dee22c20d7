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
      scheduler_(model_, router_, router_.result(), period) {}

VectorN Pilot::act(const Belief& belief) {
  const VectorN& state = belief.state;
  scheduler_.slip(belief.elapsed - balancer_.period());
  if (!hasSpot_) spot_ = model_.area().nearest(placeOf(state), 0);
  hasSpot_ = true;
  if (righting_.review(state, staysDown_)) {
    dropPlans();
    return righting_.inputs(state);
  }
  if (scheduler_.hasPlan()) reviewPlan(state);
  if (!scheduler_.hasPlan()) reviewStand(state);
  if (!scheduler_.isPlanning() && wantsPlan(state)) {
    scheduler_.beginRound(router_.aimAt(spot_), state, [this](const VectorN& ahead, double time) {
      return policy(ahead, time);
    });
  }
  VectorN inputs = policy(state, scheduler_.planTime());
  if (scheduler_.advance()) endRound();
  return inputs;
}

void Pilot::restart() {
  righting_.restart();
  dropPlans();
}

void Pilot::goTo(const VectorN& spot) {
  spot_ = model_.area().nearest(Spot(spot.data()), DrivingTask::kMargin);
  hasSpot_ = true;
  isThere_ = hasFailed_ = false;
}

Mode Pilot::mode() const {
  if (!righting_.isStanding()) return staysDown_ ? Mode::kBalancing : Mode::kSwinging;
  return isThere_ ? Mode::kBalancing : Mode::kDriving;
}

void Pilot::dropPlans() {
  scheduler_.dropPlan();
  scheduler_.abandonRound();
  stand_.reset();
  isThere_ = hasFailed_ = false;
}

void Pilot::reviewPlan(const VectorN& state) {
  const VectorN planned = scheduler_.plan().stateAt(scheduler_.planTime());
  const bool isAstray = (placeOf(state) - placeOf(planned)).norm() > task_.length ||
                        std::abs(wrapped(state[kHeading] - planned[kHeading])) > 0.5;
  if (isAstray || scheduler_.tracker().isLost(state, scheduler_.planTime())) {
    dropPlans();
  } else if (!scheduler_.tracker().isFollowing(scheduler_.planTime())) {
    scheduler_.dropPlan();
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
  if (scheduler_.hasPlan()) {
    const Trajectory& plan = scheduler_.plan();
    const Spot end = placeOf(plan.states.col(plan.intervals));
    const bool isLeg = (end - spot_).norm() > task_.length;
    return planSpot_ != spot_ || (isLeg && scheduler_.planTime() > 0.4 * plan.duration());
  }
  return !isThere_ && task_.isWithin(0.5, state) && std::abs(speedOf(state)) < task_.speed;
}

VectorN Pilot::policy(const VectorN& state, double planTime) const {
  const Tracker& tracker = scheduler_.tracker();
  if (tracker.isFollowing(planTime)) return tracker.inputs(state, planTime, balancer_.period());
  if (hasFailed_) return reflex_.pursue(state, spot_, 1);
  return stand_ ? reflex_.hold(state, stand_->place, stand_->heading) : reflex_.inputs(state, 0, 0);
}

void Pilot::endRound() {
  scheduler_.adopt(router_.result());
  hasFailed_ = !scheduler_.hasPlan();
  planSpot_ = router_.spot();
  stand_.reset();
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
