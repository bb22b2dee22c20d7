#include "control/two_wheeler/router.hpp"

#include "control/solvers/passes.hpp"
#include "control/tasks/driving_cost.hpp"

namespace furiko::two_wheeler {
namespace {

constexpr double kSoftTerminalWeight = 0.001;
constexpr double kTerminalGrowth = 1.35;
constexpr double kLongestLeg = 18;  // The task's lengths that one plan goes
constexpr double kLostLean = 0.2;   // rad

}  // namespace

Router::Router(const Machine& model, const DrivingTask& task, const Balancer& balancer)
    : model_(model),
      task_(task),
      balancer_(balancer),
      solver_(std::make_unique<IlqrPasses<MachineLanes, DrivingCost>>(model, Settings{})),
      guessStep_(0.4 * task.tau),
      guessReflex_(Balancer(model, task, task.scales, guessStep_), task),
      tracker_(model.layout(), kLostLean, task.tau),
      scratch_(model.layout()) {}

RoundSize Router::aimAt(const Spot& spot) {
  spot_ = spot;
  return {static_cast<int>(std::ceil(kJobs / std::max(1.0, std::rint(balancer_.period() / 0.002)))),
          kJobs};
}

void Router::begin(const Round& round) {
  start_ = round.start;
  start_[kHeading] = wrapped(start_[kHeading]);  // Floats hold small angles best.
  const Spot way = spot_ - placeOf(start_);
  target_ = spot_ - std::max(0.0, 1 - kLongestLeg * task_.length / way.norm()) * way;
  const double distance = (target_ - placeOf(start_)).norm() / task_.length;
  duration_ = task_.tau * (12 + 1.3 * distance + 4 * std::abs(speedOf(start_)) / task_.speed);

  // A plan ends at rest, with any heading, and so needs nothing of the LQR's cost-to-go.
  Task task = static_cast<const Task&>(task_);
  task.goal.state.segment<2>(kX) = target_;
  const Regulator none{MatrixN::Zero(kMotors, kStates), MatrixN::Zero(kStates, kStates)};
  const double shortest = 3 * task_.tau;
  solver_->setTask(task, none, balancer_.period());
  solver_->setProblem({start_, round.lastInputs, kIntervals, shortest, kIntervals * task_.tau});

  // The plan in hand takes the place of one guess.
  job_ = 0;
  if (round.incumbent.exists() && round.incumbent.duration() - round.elapsed > 2 * shortest) {
    scratch_.resample(round.incumbent, round.elapsed, kIntervals, start_, model_.layout());
    solver_->load(job_++, scratch_, Ilqr::Start::kClosedLoop, kSoftTerminalWeight);
  }
}

void Router::work(double& credit) {
  for (; credit > 0 && job_ < kJobs; --credit, ++job_) {
    if (job_ < kLanes) {
      guess(job_);
    } else if (job_ < kLanes + kIterations) {
      solver_->iterate();
      solver_->raiseTerminalWeight(kTerminalGrowth);
      if (job_ + 1 == kLanes + kIterations) choose();
    } else {
      for (int k = 0; k < kGainsPerJob && tracker_.plan().exists(); ++k) {
        tracker_.computeGains(model_, task_.following);
      }
    }
  }
}

void Router::guess(int lane) {
  const double way = lane % 2 == 0 ? -1 : 1;
  const int turningKnots = lane < 2 ? kIntervals / 4 : 0;
  scratch_.intervals = kIntervals;
  scratch_.interval = duration_ / (kIntervals - turningKnots);
  const int steps = static_cast<int>(std::ceil(scratch_.interval / guessStep_));
  const Spot offset = way * (target_ - placeOf(start_));
  const double bearing = std::atan2(offset[1], offset[0]);
  VectorN state = start_;
  for (int k = 0; k <= kIntervals; ++k) {
    scratch_.states.col(k) = state;
    for (int i = 0; i < steps; ++i) {
      const VectorN inputs = k < turningKnots ? guessReflex_.hold(state, placeOf(state), bearing)
                                              : guessReflex_.pursue(state, target_, way);
      if (i == 0) scratch_.inputs.col(k) = inputs;
      state = model_.step(Integrator::kMidpoint, state, inputs, scratch_.interval / steps);
    }
  }
  solver_->load(lane, scratch_, Ilqr::Start::kClosedLoop, kSoftTerminalWeight);
}

void Router::choose() {
  double least = kInfinity;
  tracker_.drop();
  for (int lane = 0; lane < kLanes; ++lane) {
    solver_->copyOut(lane, scratch_);
    if (const double price = priceOf(scratch_); price < least) {
      least = price;
      tracker_.follow(scratch_, model_,
                      facing(balancer_.regulator(), scratch_.states(kHeading, kIntervals)));
    }
  }
}

/// Its cost, with the task's on reversing. Infinite if unsound.
double Router::priceOf(const Trajectory& plan) const {
  const double furthest = std::max(0.8 * Machine::kKerb, model_.area().excess(placeOf(start_)));
  double reversed = 0;
  for (int k = 0; k <= kIntervals; ++k) {
    const VectorN state = plan.states.col(k);
    if (!task_.isWithin(0.9, state)) return kInfinity;
    if (model_.area().excess(placeOf(state)) > furthest + 1e-4) return kInfinity;
    reversed += plan.interval * std::max(0.0, -speedOf(state));
  }
  const VectorN end = plan.states.col(kIntervals);
  const bool arrives = (placeOf(end) - target_).norm() < 0.3 * task_.length &&
                       std::abs(speedOf(end)) < 0.2 * task_.speed;
  return arrives ? plan.cost + task_.reversing * reversed : kInfinity;
}

}  // namespace furiko::two_wheeler
