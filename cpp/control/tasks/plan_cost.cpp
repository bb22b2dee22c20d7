#include "control/tasks/plan_cost.hpp"

namespace furiko {

PlanCost::PlanCost(const AnyPlant& plant)
    : layout_(plant.layout()),
      width_(layout_.states() + layout_.motors),
      S_(layout_.joints * layout_.joints),
      goal_(width_),
      Qf_(width_ * width_),
      handOver_(Qf_) {
  ranges_.reserve(layout_.states());
}

void PlanCost::setTask(const Task& task, const Regulator& regulator, double period) {
  const auto& [goal, weights, limits] = task;
  const auto copy = [](const auto& from, std::vector<Lanes>& to) {
    std::copy_n(from.data(), from.size(), to.begin());
  };
  time_ = weights.time;
  inputRate_ = weights.inputRate;
  jumpWeight_ = weights.inputRate / period;
  weighsRates_ = weights.S.norm() > 0;
  copy(weights.S, S_);
  ranges_.clear();
  const auto bound = [&](int variable, double middle, double halfRange) {
    if (halfRange == kInfinity) return;
    const double margin = (1 - task.limits.range) * halfRange;
    ranges_.push_back({variable, middle, halfRange - margin,
                       task.weights.range * task.weights.time / square(margin)});
  };
  for (int j = 0; j < layout_.joints; ++j) {
    bound(j, layout_.joint[j].middle(), layout_.joint[j].halfRange());
  }
  for (int m = 0; m < layout_.motors; ++m) {
    bound(layout_.joints + layout_.motor[m].joint, 0, layout_.motor[m].maxSpeed);
    R_[m] = weights.R(m, m);
    inputLimits_[m] = limits.input * layout_.motor[m].limit;
  }

  // Of a knot's error, X takes the state's, and J the jump to the regulator's inputs −K e.
  const auto& [K, P] = regulator;
  const MatrixN X = MatrixN::Identity(layout_.states(), width_);
  MatrixN J = K * X;
  for (int m = 0; m < layout_.motors; ++m) J(m, layout_.states() + m) = 1;
  const auto quadratic = [](const MatrixN& map, const MatrixN& weight) -> MatrixN {
    return MatrixN(map.transpose()) * weight * map;
  };
  copy(joined(goal.state, goal.inputs), goal_);
  // A passive joint with dry friction must land ten times nearer, for that friction to hold it.
  const double precision = goal.layout.canStick() && !goal.hangs() ? 100 : 1;
  copy(quadratic(X, precision * weights.Qf), Qf_);
  copy(MatrixN(quadratic(X, weights.costToGo * P) +
               quadratic(J, weights.inputRate / period * weights.R)),
       handOver_);
}

Lanes PlanCost::terminal(const Lanes* knot, Lanes weight, std::span<Lanes> gradient,
                         std::span<Lanes> hessian) const {
  std::array<Lanes, kMostValues> error;
  for (int i = 0; i < width_; ++i) {
    error[i] = knot[i] - goal_[i];
    if (i < layout_.joints && layout_.joint[i].isPeriodic()) error[i] = wrapped(error[i]);
  }
  Lanes cost = 0;
  for (int i = 0; i < width_; ++i) {
    gradient[i] = 0;
    for (int j = 0, at = i * width_; j < width_; ++j, ++at) {
      hessian[at] = 2 * weight * (Qf_[at] + weight * handOver_[at]);
      gradient[i] += hessian[at] * error[j];
    }
    cost += 0.5 * gradient[i] * error[i];
  }
  return cost;
}

}  // namespace furiko
