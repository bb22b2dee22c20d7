#include "control/solvers/ilqr.hpp"

namespace furiko {

Ilqr::Ilqr(const Layout& layout, const Settings& settings)
    : layout_(layout),
      settings_(settings),
      width_(layout.states() + layout.motors),
      path_{std::vector<Lanes>((kMostIntervals + 1) * width_), 0, 0},
      trial_(path_) {}

void Ilqr::setProblem(const Problem& problem) {
  std::ranges::copy(joined(problem.start, problem.lastInputs), start_.begin());
  intervals_ = problem.intervals;
  shortestInterval_ = problem.shortest / intervals_;
  longestInterval_ = problem.longest / intervals_;
}

void Ilqr::load(int lane, const Trajectory& guess, Start start, double terminalWeight) {
  const int states = layout_.states();
  for (int k = 0; k <= intervals_; ++k) {
    for (int i = 0; i < width_; ++i) {
      const double value = i < states ? guess.states(i, k) : guess.inputs(i - states, k);
      path_.knots[k * width_ + i].set(lane, value);
    }
  }
  path_.interval.set(lane, guess.interval);
  isFresh_[lane] = -1;
  isOpenLoop_[lane] = start == Start::kOpenLoop ? -1 : 0;
  path_.runningCost.set(lane, 0);
  trust_.set(lane, 1);
  terminalWeight_.set(lane, terminalWeight);
}

void Ilqr::iterate() {
  const Lanes before = path_.runningCost + terminalCost(path_);
  const Lanes damping = settings_.damping / intervals_ * before / trust_;
  for (int link = 0; link < layout_.links; ++link) damping_[layout_.jointOfLink[link]] = damping;
  alpha_ = smaller(trust_, 1);
  backwardPass();
  forwardPass();
  const Lanes after = trial_.runningCost + terminalCost(trial_);

  const LaneMask isBetter = (after < before) | isFresh_;
  const auto keep = [isBetter](Lanes& kept, Lanes tried) { kept = select(isBetter, tried, kept); };
  for (int i = 0; i < (intervals_ + 1) * width_; ++i) keep(path_.knots[i], trial_.knots[i]);
  keep(path_.interval, trial_.interval);
  keep(path_.runningCost, trial_.runningCost);
  total_ = select(isBetter, after, before);
  trust_ = trust_ * select(isBetter, settings_.trustGrowth, settings_.trustShrink);
  isFresh_ = isOpenLoop_ = LaneMask{};
}

void Ilqr::copyOut(int lane, Trajectory& result) const {
  const int states = layout_.states();
  result.intervals = intervals_;
  result.interval = path_.interval[lane];
  result.cost = cost(lane);
  for (int k = 0; k <= intervals_; ++k) {
    for (int i = 0; i < width_; ++i) {
      (i < states ? result.states(i, k) : result.inputs(i - states, k)) =
          path_.knots[k * width_ + i][lane];
    }
  }
}

}  // namespace furiko
