#include "control/solvers/search.hpp"

#include <algorithm>
#include <utility>

namespace furiko {
namespace {

constexpr double kShortestPlan = 0.04;  // s

double growthFor(const Layout& layout, const Settings& settings) {
  return 1 + settings.growthPerLink * std::max(0, layout.links - 2);
}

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
      fastestPole_(scales.fastestPole),
      screenings_(static_cast<int>(growthFor(model.layout(), settings) * settings.screenings)),
      refinements_(static_cast<int>(growthFor(model.layout(), settings) * settings.refinements)),
      typicalInputs_((task.weights.time / task.weights.R.diagonal().array()).sqrt()),
      random_(seed),
      finalists_(kLanes, Trajectory(model.layout())),
      incumbent_(model.layout()),
      scratch_(model.layout()) {}

void Search::setHorizon(double horizon, double duration) {
  const auto intervalsFor = [&](double seconds, double interval, double least) {
    return static_cast<int>(
        std::clamp<double>(seconds * fastestPole_ / interval, least, kMostIntervals));
  };
  horizon_ = horizon;
  coarseIntervals_ = intervalsFor(horizon, settings_.coarseInterval, 1);
  fineIntervals_ = intervalsFor(duration, settings_.fineInterval, settings_.leastFine);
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
  bound_ = incumbent_.cost;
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
      solver_->raiseTerminalWeight(settings_.terminalGrowth);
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

void Search::loadGuess(int lane) {
  // Time alone would make a much longer plan dearer than the best so far.
  const double longest = std::max(std::min(horizon_, 1.2 * bound_ / timeWeight_), kShortestPlan);
  const double vigour = random_.uniform(0, settings_.wildestGuess);
  scratch_.intervals = solver_->intervals();
  scratch_.interval = longest * random_.uniform(settings_.shortestGuess, 1) / scratch_.intervals;
  guessAtRandom(problem_.lastInputs, model_.layout().clipped(vigour * typicalInputs_), random_,
                scratch_);
  solver_->load(lane, scratch_, Ilqr::Start::kOpenLoop, settings_.softTerminalWeight);
  ages_[lane] = 0;
}

void Search::review(int lane) {
  const int age = ++ages_[lane];
  const double cost = solver_->cost(lane);
  const double improvement = solver_->improvement(lane);
  const bool hasConverged = improvement >= 0 && improvement < settings_.tolerance;
  const bool isStuck = solver_->stepSize(lane) < settings_.leastStepSize || age >= screenings_;
  // A cost seldom falls far once it is older.
  const double slack = settings_.pruningFloor + square(settings_.pruningAge * screenings_ / age);
  if (hasConverged || isStuck || (age > 2 && cost > slack * bound_) || !std::isfinite(cost)) {
    nominate(lane);
    loadGuess(lane);
  }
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
  if (!(scratch_.cost < rival->cost)) return;
  std::swap(scratch_, *rival);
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
