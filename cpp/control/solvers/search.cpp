#include "control/solvers/search.hpp"

#include <algorithm>
#include <utility>

namespace furiko {
namespace {

constexpr double kShortestPlan = 0.04;  // s

}  // namespace

void guessAtRandom(const VectorN& first, const VectorN& sizes, Random& random, Trajectory& guess) {
  const int knotsPerValue = static_cast<int>(random.uniform(2, 7));
  for (int m = 0; m < sizes.size(); ++m) {
    double from = 0;
    double to = first[m];
    for (int k = 0; k <= guess.intervals; ++k) {
      if (k % knotsPerValue == 0) from = std::exchange(to, sizes[m] * random.uniform(-1, 1));
      guess.inputs(m, k) = from + (to - from) * (k % knotsPerValue) / knotsPerValue;
    }
  }
}

Search::Search(std::unique_ptr<Ilqr> solver, const AnyPlant& model, const Task& task,
               const Scales& scales, const Settings& settings, std::uint32_t seed)
    : solver_(std::move(solver)),
      model_(model),
      settings_(settings),
      timeWeight_(task.weights.time),
      growth_(1 + settings.growthPerLink * std::max(0, model.layout().links - 2)),
      pace_(growth_ * scales.fastestPole),
      refinements_(static_cast<int>(growth_ * settings.refinements)),
      typicalInputs_((task.weights.time / task.weights.R.diagonal().array()).sqrt()),
      random_(seed),
      records_(static_cast<int>(settings.screenings) + 2),
      finalists_(kLanes, Trajectory(model.layout())),
      incumbent_(model.layout()),
      scratch_(model.layout()) {}

void Search::setHorizon(double horizon, double duration) {
  // However short a plan is, it needs an input for each state that it must bring to the goal.
  const double least = model_.layout().states();
  const auto intervalsFor = [&](double seconds, double interval) {
    return static_cast<int>(std::clamp<double>(seconds * pace_ / interval, least, kMostIntervals));
  };
  horizon_ = horizon;
  coarseIntervals_ = intervalsFor(horizon, settings_.coarseInterval);
  fineIntervals_ = intervalsFor(duration, settings_.fineInterval);
}

void Search::begin(const Round& round) {
  const Layout& layout = model_.layout();
  // Floats hold small angles best.
  problem_ = {layout.deviation(round.start, VectorN::Zero(layout.states())), round.lastInputs,
              coarseIntervals_, kShortestPlan, kInfinity};
  stage_ = Stage::kScreening;
  refinementsLeft_ = refinements_;
  screeningLeft_ = round.work - refiningWork();
  for (Trajectory& finalist : finalists_) finalist.discard();
  incumbent_.discard();
  if (round.incumbent.exists() && round.incumbent.duration() - round.elapsed > kShortestPlan) {
    incumbent_.resample(round.incumbent, round.elapsed, fineIntervals_, problem_.start, layout);
    incumbent_.cost -= timeWeight_ * round.elapsed;
  }
  std::ranges::fill(records_, kInfinity);
  solver_->setProblem(problem_);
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
      solver_->raiseTerminalWeight(1 + settings_.terminalGrowth / growth_);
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

/// A mutant keeps its parent's inputs up to a random time, and may last longer. So a motion that
/// only nears the goal can grow another swing.
void Search::loadGuess(int lane) {
  const int pick = static_cast<int>(random_.uniform(0, kLanes + 1));
  const Trajectory& parent = pick < kLanes ? finalists_[pick] : incumbent_;
  const bool isMutant = parent.exists() && random_.uniform(0, 1) < settings_.mutants;
  // Time alone would make a longer plan dearer than the one in hand.
  const double longest = std::min(horizon_, incumbent_.cost / timeWeight_);
  const double duration = isMutant ? parent.duration() * random_.uniform(1, settings_.mutantLength)
                                   : random_.uniform(0, longest);
  const double kept = isMutant ? random_.uniform(0, parent.duration()) : 0;
  const double vigour = random_.uniform(0, settings_.wildestGuess);
  scratch_.intervals = solver_->intervals();
  scratch_.interval = std::max(duration, kShortestPlan) / scratch_.intervals;
  guessAtRandom(problem_.lastInputs, model_.layout().clipped(vigour * typicalInputs_), random_,
                scratch_);
  for (int k = 0; k * scratch_.interval < kept; ++k) {
    scratch_.inputs.col(k) = parent.inputsAt(k * scratch_.interval);
  }
  solver_->load(lane, scratch_, Ilqr::Start::kOpenLoop, settings_.softTerminalWeight);
  ages_[lane] = 0;
}

void Search::review(int lane) {
  const int age = ++ages_[lane];
  const double cost = solver_->cost(lane);
  records_[age] = std::min(records_[age], cost);
  // A cost seldom falls far once it is older.
  const double slack = 1 + settings_.lag * square(settings_.screenings / age);
  const bool isDone = age >= settings_.screenings;
  if (isDone) nominate(lane);
  if (isDone || !(cost < slack * records_[age])) loadGuess(lane);
}

/// Keeps the lane's trajectory if it is among the best. It competes with its double, if it has
/// one, so that the finalists stay different.
void Search::nominate(int lane) {
  solver_->copyOut(lane, scratch_);
  Trajectory* rival = &worstFinalist();
  for (Trajectory& finalist : finalists_) {
    if (finalist.exists() && scratch_.distanceTo(finalist, model_.layout()) < settings_.alike)
      rival = &finalist;
  }
  if (scratch_.cost < rival->cost) std::swap(scratch_, *rival);
}

Trajectory& Search::worstFinalist() {
  return *std::ranges::max_element(finalists_, {}, &Trajectory::cost);
}

void Search::beginRefining() {
  stage_ = Stage::kRefining;
  for (int lane = 0; lane < kLanes; ++lane) {
    if (ages_[lane] > 0) nominate(lane);
  }
  problem_.intervals = fineIntervals_;
  solver_->setProblem(problem_);
  const Trajectory& worst = worstFinalist();
  for (int lane = 0; lane < kLanes; ++lane) {
    Trajectory& finalist = finalists_[lane];
    if (incumbent_.exists() && &finalist == &worst) {
      solver_->load(lane, incumbent_, Ilqr::Start::kClosedLoop, 1);
    } else if (finalist.exists()) {
      finalist.computeSlopes(model_);
      scratch_.resample(finalist, 0, fineIntervals_, problem_.start, model_.layout());
      solver_->load(lane, scratch_, Ilqr::Start::kClosedLoop, settings_.softTerminalWeight);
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
    const bool isResolved = finalist.greatestTurn(model_.layout()) < settings_.mostTurn;
    if (!finalist.exists() || !isResolved) finalist.discard();
  }
}

}  // namespace furiko
