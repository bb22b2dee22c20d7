#include "control/two_wheeler/router.hpp"

#include "control/solvers/guess.hpp"
#include "control/solvers/passes.hpp"

namespace furiko::two_wheeler {
namespace {

Tuning tuningOf(const DrivingTask& task, int intervals) {
  Tuning tuning;
  tuning.mostIntervals = intervals;
  tuning.shortestPlan = 3 * task.tau;
  tuning.softness = 0.001;
  tuning.firming = 1.35;
  tuning.rangePenalty = 200;
  tuning.lostAngle = 0.2;
  tuning.lostRate = 0.3 / task.tau;
  return tuning;
}

}  // namespace

Router::Router(const Machine& model, const DrivingTask& task, const Balancer& balancer)
    : model_(model),
      task_(task),
      balancer_(balancer),
      tuning_(tuningOf(task, kIntervals)),
      solver_(std::make_unique<IlqrPasses<MachineLanes>>(model, tuning_)),
      guessStep_(0.4 * task.tau),
      guessReflex_(Balancer(model, task, task.scales, guessStep_), task),
      tracker_(model.layout(), tuning_),
      incumbent_(model.layout(), kIntervals),
      scratch_(incumbent_),
      jobsPerPeriod_(std::max(1, static_cast<int>(std::rint(balancer.period() / 0.002)))) {}

void Router::begin(const VectorN& start, const VectorN& lastInputs, const Spot& target,
                   const Trajectory& incumbent, double elapsed) {
  start_ = start;
  start_[kHeading] = wrapped(start[kHeading]);  // Floats hold small angles best.
  target_ = target;
  const double distance = (target - placeOf(start)).norm() / task_.length;
  duration_ = task_.tau * (12 + 1.3 * distance + 4 * std::abs(speedOf(start)) / task_.speed);

  // A plan ends at rest, with any heading, and so needs nothing of the LQR's cost-to-go.
  Task task = static_cast<const Task&>(task_);
  task.goal.state.segment<2>(kX) = target;
  const Regulator none{MatrixN::Zero(kMotors, kStates), MatrixN::Zero(kStates, kStates)};
  solver_->setTask(task, task_.scales, none, balancer_.period());
  solver_->setProblem(start_, lastInputs, kIntervals, kIntervals * task_.tau);

  incumbent_.discard();
  if (incumbent.exists() && incumbent.duration() - elapsed > 2 * tuning_.shortestPlan) {
    guessFromRest(incumbent, elapsed, model_.layout(), start_, kIntervals, incumbent_);
    incumbent_.cost = incumbent.cost;
  }
  job_ = 0;
}

void Router::work() {
  for (int i = 0; i < jobsPerPeriod_ && isBusy(); ++i, ++job_) {
    if (job_ < kLanes) {
      guess(job_);
    } else if (job_ < kLanes + kIterations) {
      solver_->iterate();
      solver_->firmUp(tuning_.firming);
      if (job_ + 1 == kLanes + kIterations) choose();
    } else {
      for (int k = 0; k < kGainsPerJob && tracker_.plan().exists(); ++k) {
        tracker_.computeGains(model_, task_.following);
      }
    }
  }
}

void Router::guess(int lane) {
  if (lane == kLanes - 1 && incumbent_.exists()) {
    solver_->load(lane, incumbent_, Ilqr::Start::kSteered, tuning_.softness);
    return;
  }
  const double way = lane % 2 == 0 ? 1 : -1;
  const int turningKnots = lane < 2 ? 0 : kIntervals / 4;
  scratch_.intervals = kIntervals;
  scratch_.interval = duration_ / (kIntervals - turningKnots);
  const int steps = static_cast<int>(std::ceil(scratch_.interval / guessStep_));
  const Spot offset = way * (target_ - placeOf(start_));
  const double bearing = std::atan2(offset[1], offset[0]);
  VectorN state = start_;
  for (int k = 0; k <= kIntervals; ++k) {
    scratch_.states.set(k, state.data());
    for (int i = 0; i < steps; ++i) {
      const VectorN inputs = k < turningKnots ? guessReflex_.hold(state, placeOf(state), bearing)
                                              : guessReflex_.pursue(state, target_, way);
      if (i == 0) scratch_.inputs.set(k, inputs.data());
      state = model_.step(Integrator::kMidpoint, state, inputs, scratch_.interval / steps);
    }
  }
  solver_->load(lane, scratch_, Ilqr::Start::kSteered, tuning_.softness);
}

void Router::choose() {
  int best = -1;
  double least = kInfinity;
  for (int lane = 0; lane < kLanes; ++lane) {
    solver_->copyOut(lane, scratch_);
    if (const double price = priceOf(scratch_); price < least) {
      least = price;
      best = lane;
    }
  }
  tracker_.drop();
  if (best < 0) return;
  solver_->copyOut(best, scratch_);
  tracker_.follow(scratch_, model_,
                  facing(balancer_.regulator(), scratch_.states(kIntervals, kHeading)));
}

/// Its cost, and more for reversing, which looks wrong over any distance. Infinite if unsound.
double Router::priceOf(const Trajectory& plan) const {
  constexpr double kReversing = 0.8;  // Of the price of the time that it would take at speed
  const double furthest = std::max(0.8 * Machine::kKerb, model_.area().excess(placeOf(start_)));
  double reversed = 0;
  for (int k = 0; k <= kIntervals; ++k) {
    const VectorN state = plan.states.at(k);
    if (!task_.isWithin(0.9, state)) return kInfinity;
    if (model_.area().excess(placeOf(state)) > furthest + 1e-4) return kInfinity;
    reversed += plan.interval * std::max(0.0, -speedOf(state));
  }
  const VectorN end = plan.states.at(kIntervals);
  const bool arrives = (placeOf(end) - target_).norm() < 0.3 * task_.length &&
                       std::abs(speedOf(end)) < 0.2 * task_.speed;
  if (!arrives) return kInfinity;
  return plan.cost + kReversing * task_.weights.time * reversed / task_.speed;
}

}  // namespace furiko::two_wheeler
