#include "control/supervisor/scheduler.hpp"

namespace furiko {

bool Scheduler::advance() {
  planTime_ += period_;
  if (!isPlanning()) return false;
  --periodsLeft_;
  credit_ = isPlanning() ? credit_ + workPerPeriod_ : kInfinity;
  planner_.work(credit_);
  return !isPlanning();
}

void Scheduler::adopt(Tracker& result) {
  std::swap(tracker_, result);
  planStart_ = roundStart_;
  planTime_ = lateness_;
  ++revision_;
}

PlanSketch Scheduler::sketch() const {
  if (!hasPlan()) return {};
  PlanSketch result{-planTime_, plan().interval, {}};
  const auto append = [&](const auto& part) {
    result.knots.insert(result.knots.end(), part.data(), part.data() + part.size());
  };
  for (int k = 0; k <= plan().intervals; ++k) {
    // The plan counts its angles from within one turn, and the rig's are never wrapped.
    const VectorN state = planStart_ + (plan().states.col(k) - plan().states.col(0));
    append(model_.published(state));
    append(plan().inputs.col(k));
    append(MatrixN(tracker_.gainsAt(k) * model_.adoptionAt(state)));
  }
  return result;
}

}  // namespace furiko
