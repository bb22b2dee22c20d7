#include "control/supervisor/rehearsal.hpp"

namespace furiko {

double Rehearsal::workFor(int intervals, double duration, const Balancer& balancer) const {
  return gainWork_ * intervals +
         stepWork_ * (duration / balancer.trialStep() + balancer.trialSteps());
}

void Rehearsal::begin(const Trajectory& plan, const VectorN& start, double energyCeiling,
                      const Balancer& balancer) {
  tracker_.follow(plan, balancer);
  state_ = start;
  time_ = 0;
  energyCeiling_ = std::max(energyCeiling, balancer.plant().energy(start));
  startShare_ = balancer.plant().layout().shareOfRange(start);
}

Rehearsal::Verdict Rehearsal::work(double& credit, const Task& task, const Balancer& balancer,
                                   const Brake& brake) {
  const AnyPlant& model = balancer.plant();
  const double step = balancer.trialStep();
  for (; !tracker_.hasGains(); credit -= gainWork_) {
    if (credit <= 0) return Verdict::kUnderWay;
    tracker_.computeGains(model, task.weights);
  }
  for (; tracker_.isFollowing(time_); credit -= stepWork_) {
    if (credit <= 0) return Verdict::kUnderWay;
    if (isNearStop(task) || tracker_.isLost(state_, time_)) return Verdict::kUnsound;
    if (energyCeiling_ < kInfinity && model.energy(state_) > energyCeiling_)
      return Verdict::kUnsound;
    state_ = model.predicted(state_, tracker_.inputs(state_, time_, step), step);
    time_ += step;
  }
  if (balancer.bestHold(state_).staysUp()) return Verdict::kArrives;

  // Wherever it ends instead, the brake must be able to keep it off the stops.
  constexpr int kBrakingSteps = 60;
  for (int i = 0; i < kBrakingSteps && model.layout().shareOfRange(state_) > 0; ++i) {
    if (isNearStop(task)) return Verdict::kUnsound;
    state_ = model.predicted(state_, brake.inputs(state_, 1), step);
  }
  return Verdict::kFallsShort;
}

bool Rehearsal::isNearStop(const Task& task) const {
  return task.goal.layout.shareOfRange(state_) > std::max(task.limits.stop, startShare_);
}

}  // namespace furiko
