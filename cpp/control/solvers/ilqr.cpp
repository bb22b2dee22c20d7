#include "control/solvers/ilqr.hpp"

namespace furiko {

Ilqr::Ilqr(const Layout& layout, const Tuning& tuning)
    : layout_(layout),
      tuning_(tuning),
      width_(layout.states() + layout.motors),
      path_{std::vector<Lanes>((tuning.mostIntervals + 1) * width_), 0, 0},
      trial_(path_),
      endSlope_(width_),
      endCurvature_(width_ * width_),
      policies_((tuning.mostIntervals + 1) * layout.motors * (width_ + 2)),
      goal_(endSlope_),
      arrival_(endCurvature_),
      handOver_(endCurvature_) {
  costs_.speed.resize(layout.joints * layout.joints);
}

void Ilqr::setTask(const Task& task, const Scales& scales, const Regulator& regulator,
                   double period) {
  const Weights& weights = task.weights;
  const int states = layout_.states();
  const double jump = weights.inputRate / period;
  refreshModel();
  costs_.time = weights.time;
  costs_.inputRate = weights.inputRate;
  costs_.jump = jump;
  costs_.weighsSpeed = weights.S.norm() > 0;
  std::copy_n(weights.S.data(), weights.S.size(), costs_.speed.begin());
  for (int j = 0; j < layout_.joints; ++j) {
    const Joint& joint = layout_.joint[j];
    costs_.hasRanges = costs_.hasRanges || joint.hasRange();
    costs_.middles[j] = joint.middle();
    costs_.freeTravels[j] = task.limits.range * joint.halfRange();
    costs_.rangeWeights[j] =
        tuning_.rangePenalty * weights.time / square((1 - task.limits.range) * joint.halfRange());
  }

  // The LQR takes over with the inputs −K e, and any jump to those is a change like another.
  const auto& [K, P] = regulator;
  MatrixN jumps = MatrixN::Zero(layout_.motors, width_);
  for (int m = 0; m < layout_.motors; ++m) {
    const int j = layout_.motor[m].joint;
    costs_.R[m] = weights.R(m, m);
    costs_.inputLimits[m] = task.limits.input * layout_.motor[m].limit;
    goal_[states + m] = task.goal.inputs[m];
    jumps.row(m).head(states) = K.row(m);
    jumps(m, states + m) = 1;
    if (!layout_.joint[j].hasRange() || layout_.joint[j].role == Joint::Role::kLink) continue;
    const double stiffness = tuning_.restraint * scales.naturalInputs[m] / scales.travels[j];
    restraint_[m] = {stiffness, stiffness * scales.fallingTime};
  }
  const MatrixN onJumps = jumps.transpose() * MatrixN(jump * weights.R) * jumps;
  for (int i = 0; i < width_; ++i) {
    if (i < states) goal_[i] = task.goal.state[i];
    for (int j = 0; j < width_; ++j) {
      const bool isOnState = i < states && j < states;
      arrival_[i * width_ + j] = isOnState ? weights.Qf(i, j) : 0;
      handOver_[i * width_ + j] = onJumps(i, j) + (isOnState ? weights.costToGo * P(i, j) : 0);
    }
  }
}

void Ilqr::setProblem(const VectorN& start, const VectorN& lastInputs, int intervals,
                      double longest) {
  for (int i = 0; i < width_; ++i) {
    start_[i] = i < start.size() ? start[i] : lastInputs[i - start.size()];
  }
  intervals_ = intervals;
  longestInterval_ = longest / intervals;
}

void Ilqr::load(int lane, const Trajectory& guess, Start start, double firmness) {
  const int states = layout_.states();
  for (int k = 0; k <= intervals_; ++k) {
    for (int i = 0; i < width_; ++i) {
      const double value = i < states ? guess.states(k, i) : guess.inputs(k, i - states);
      path_.knots[k * width_ + i].set(lane, value);
    }
  }
  path_.interval.set(lane, guess.interval);
  isFresh_[lane] = -1;
  isOpenLoop_[lane] = start == Start::kOpenLoop ? -1 : 0;
  alpha_.set(lane, 1);
  firmness_.set(lane, firmness);
}

void Ilqr::iterate() {
  const Lanes before = path_.runningCost + endCost(path_);
  backwardPass();
  forwardPass();
  const Lanes after = trial_.runningCost + endCost(trial_);

  const LaneMask isBetter = (after < before) | isFresh_;
  keep(isBetter);
  total_ = select(isBetter, after, before);
  gain_ = select(isFresh_, 1, 1 - after / before);
  alpha_ = select(isBetter, smaller(tuning_.lengthening * alpha_, 1), tuning_.shortening * alpha_);
  isFresh_ = isOpenLoop_ = LaneMask{};
}

/// Leaves its derivatives in endSlope_ and endCurvature_.
Lanes Ilqr::endCost(const Path& path) {
  std::array<Lanes, kMostKnotValues> error;
  for (int i = 0; i < width_; ++i) {
    error[i] = path.knots[intervals_ * width_ + i] - goal_[i];
    if (i < layout_.joints && layout_.joint[i].turnsFreely()) error[i] = wrapped(error[i]);
  }
  const Lanes twice = firmness_ + firmness_;
  Lanes cost = 0;
  for (int i = 0; i < width_; ++i) {
    Lanes slope = 0;
    for (int j = 0, at = i * width_; j < width_; ++j, ++at) {
      endCurvature_[at] = twice * (arrival_[at] + firmness_ * handOver_[at]);
      slope += endCurvature_[at] * error[j];
    }
    endSlope_[i] = slope;
    cost += 0.5 * slope * error[i];
  }
  return cost;
}

void Ilqr::keep(LaneMask lanes) {
  const auto take = [lanes](Lanes& kept, Lanes tried) { kept = select(lanes, tried, kept); };
  for (int i = 0; i < (intervals_ + 1) * width_; ++i) take(path_.knots[i], trial_.knots[i]);
  take(path_.interval, trial_.interval);
  take(path_.runningCost, trial_.runningCost);
}

bool Ilqr::resembles(int lane, const Trajectory& other) const {
  for (int k = intervals_; k > 0; k -= 4) {
    for (int link = 0; link < layout_.links; ++link) {
      const int j = layout_.jointOfLink[link];
      const double gap = path_.knots[k * width_ + j][lane] - other.states(k, j);
      if (std::abs(gap) > tuning_.alike) return false;
    }
  }
  return true;
}

void Ilqr::copyOut(int lane, Trajectory& result) const {
  const int states = layout_.states();
  result.intervals = intervals_;
  result.interval = path_.interval[lane];
  result.cost = cost(lane);
  for (int k = 0; k <= intervals_; ++k) {
    for (int i = 0; i < width_; ++i) {
      (i < states ? result.states(k, i) : result.inputs(k, i - states)) =
          path_.knots[k * width_ + i][lane];
    }
  }
}

}  // namespace furiko
