#include "control/solvers/search.hpp"

#include <algorithm>

namespace furiko {

Search::Search(std::unique_ptr<Ilqr> solver, const AnyPlant& model, const Task& task,
               const Scales& scales, const Tuning& tuning, std::uint32_t seed)
    : solver_(std::move(solver)),
      model_(model),
      tuning_(tuning),
      timeWeight_(task.weights.time),
      guesser_(task, scales, tuning, seed),
      finalists_(kLanes, Trajectory(model.layout(), tuning.mostIntervals)),
      incumbent_(finalists_[0]),
      scratch_(finalists_[0]) {}

int Search::coarseIntervals(double patience) const {
  return std::min(tuning_.mostIntervals, static_cast<int>(tuning_.coarseIntervals * patience));
}

int Search::fineIntervals(double duration) const {
  const double wanted = std::min<double>(duration / tuning_.fineInterval, tuning_.mostIntervals);
  return std::max(static_cast<int>(wanted), tuning_.leastFineIntervals);
}

void Search::begin(const Round& round, const Trajectory& incumbent, double elapsed) {
  const Layout& layout = model_.layout();
  round_ = round;
  // Floats hold small angles best.
  round_.start = layout.deviation(round.start, VectorN::Zero(layout.states()));
  stage_ = Stage::kScreening;
  refinementsLeft_ = tuning_.refinements;
  screeningLeft_ = round.work - refinementsLeft_ * round.fineIntervals;
  for (Trajectory& finalist : finalists_) finalist.discard();
  incumbent_.discard();
  bound_ = kInfinity;
  if (incumbent.exists() && incumbent.duration() - elapsed > tuning_.shortestPlan) {
    guessFromRest(incumbent, elapsed, layout, round_.start, round.fineIntervals, incumbent_);
    bound_ = incumbent_.cost = incumbent.cost - timeWeight_ * elapsed;
  }
  setProblem(coarseIntervals(round.patience));
  for (int lane = 0; lane < kLanes; ++lane) loadGuess(lane);
}

bool Search::work(double& credit) {
  while (stage_ != Stage::kOver) {
    if (stage_ == Stage::kScreening && screeningLeft_ < solver_->intervals()) beginRefining();
    if (credit < solver_->intervals()) return false;
    credit -= solver_->intervals();
    solver_->iterate();
    if (stage_ == Stage::kScreening) {
      screeningLeft_ -= solver_->intervals();
      for (int lane = 0; lane < kLanes; ++lane) review(lane);
    } else {
      solver_->firmUp(tuning_.firming);
      if (--refinementsLeft_ == 0) finish();
    }
  }
  return true;
}

const Trajectory* Search::takeBest() {
  Trajectory& best = *std::ranges::min_element(finalists_, {}, &Trajectory::cost);
  if (!best.exists()) return nullptr;
  std::swap(best, scratch_);
  best.discard();
  return &scratch_;
}

void Search::setProblem(int intervals) {
  solver_->setProblem(round_.start, round_.lastInputs, intervals,
                      tuning_.mostLengthening * guesser_.longest(round_.patience));
}

void Search::loadGuess(int lane) {
  // Time alone would make a much longer plan dearer than the best so far.
  const double longest = std::min(guesser_.longest(round_.patience), 1.2 * bound_ / timeWeight_);
  guesser_.guess(solver_->intervals(), std::max(longest, tuning_.shortestPlan), round_.lastInputs,
                 scratch_);
  solver_->load(lane, scratch_, Ilqr::Start::kOpenLoop, tuning_.softness);
  ages_[lane] = 0;
}

void Search::review(int lane) {
  const int age = ++ages_[lane];
  const double cost = solver_->cost(lane);
  const double gain = solver_->gain(lane);
  const bool hasSettled = gain >= 0 && gain < tuning_.settledGain;
  const bool isStuck = solver_->stride(lane) < tuning_.stuckStride || age >= tuning_.mostScreenings;
  const bool isBehind =
      age > 2 && cost > (tuning_.leastSlack + tuning_.earlySlack / square(age)) * bound_;
  if (hasSettled || isStuck || isBehind || !std::isfinite(cost)) {
    nominate(lane);
    loadGuess(lane);
  }
}

/// Keeps the lane's trajectory if it is among the best. It competes with its double, if it has
/// one, so that the finalists stay different.
void Search::nominate(int lane) {
  Trajectory* rival = &worstFinalist();
  for (Trajectory& finalist : finalists_) {
    if (finalist.exists() && solver_->resembles(lane, finalist)) rival = &finalist;
  }
  if (!(solver_->cost(lane) < rival->cost)) return;
  solver_->copyOut(lane, *rival);
  bound_ = std::min(bound_, rival->cost);
}

Trajectory& Search::worstFinalist() {
  return *std::ranges::max_element(finalists_, {}, &Trajectory::cost);
}

void Search::beginRefining() {
  stage_ = Stage::kRefining;
  for (int lane = 0; lane < kLanes; ++lane) {
    if (ages_[lane] > 0) nominate(lane);
  }
  setProblem(round_.fineIntervals);
  const Trajectory& worst = worstFinalist();
  for (int lane = 0; lane < kLanes; ++lane) {
    Trajectory& finalist = finalists_[lane];
    if (incumbent_.exists() && &finalist == &worst) {
      solver_->load(lane, incumbent_, Ilqr::Start::kSteered, 1);
    } else if (finalist.exists()) {
      finalist.computeSlopes(model_);
      guessFromRest(finalist, 0, model_.layout(), round_.start, round_.fineIntervals, scratch_);
      solver_->load(lane, scratch_, Ilqr::Start::kSteered, tuning_.softness);
    } else {
      loadGuess(lane);
    }
  }
}

void Search::finish() {
  stage_ = Stage::kOver;
  for (int lane = 0; lane < kLanes; ++lane) {
    Trajectory& finalist = finalists_[lane];
    solver_->copyOut(lane, finalist);
    const bool isResolved = finalist.greatestTurn(model_.layout()) < tuning_.mostTurn;
    if (!finalist.exists() || !isResolved) finalist.discard();
  }
}

}  // namespace furiko
