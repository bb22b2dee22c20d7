// One round of the search for the cheapest swing-up from one state.
//
// The problem has many local minima, and the first guess decides which is found. So a round first
// screens a stream of random guesses on coarse knots, giving a lane to the next as soon as one
// settles or falls behind. It then refines the best few on fine knots, beside the plan in hand.
#pragma once

#include <algorithm>

#include "control/planner/guess.hpp"
#include "control/planner/ilqr.hpp"
#include "maths/eigenvalues.hpp"

namespace furiko {

/// s: how long the slowest link takes to fall by a factor of e. Durations are guessed in this unit.
template <Driven P>
double fallingTime(const P& plant) {
  constexpr double kSlowestFall = 0.5;  // 1/s; a weightless rig never falls
  double slowest = std::numeric_limits<double>::infinity();
  for (const auto& pole : eigenvalues(linearised(plant, upright<P>(), 0).a)) {
    if (pole.real() > kSlowestFall) slowest = std::min(slowest, pole.real());
  }
  return 1 / (std::isfinite(slowest) ? slowest : kSlowestFall);
}

template <Driven P>
class Search {
 public:
  /// Work is counted in knots visited by one iteration, which takes all lanes.
  static inline const int kCoarseIntervals = TUNE(coarse, 24);
  static inline const int kFineIntervals = TUNE(fine, 64);
  static inline const int kRefinements = TUNE(refinements, 12);
  static inline const int kRefiningWork = kFineIntervals * kRefinements;

  struct Round {
    Reduced<P> start;
    double lastInput;     ///< Just before the start
    int work;             ///< In all
    double patience = 1;  ///< Lengthens the guesses, for a motor that needs many swings
  };

  Search(const Objective<P>& objective, const Balancer<P>& balancer, std::uint32_t seed)
      : solver_(objective, balancer),
        plant_(balancer.plant()),
        timeWeight_(objective.time),
        fallingTime_(fallingTime(plant_)),
        random_(seed) {}

  void setModel(const Objective<P>& objective, const Balancer<P>& balancer) {
    solver_.setModel(objective, balancer);
    plant_ = balancer.plant();
  }

  /// `incumbent` is the plan in hand, if it exists, `elapsed` seconds in at the round's start.
  void begin(const Round& round, const Trajectory<P>& incumbent, double elapsed) {
    round_ = round;
    for (int i = 0; i < P::kLinks; ++i) round_.start[i] = wrapped(round.start[i]);
    workLeft_ = round.work;
    credit_ = 0;
    isRefining_ = false;
    for (auto& finalist : finalists_) finalist.discard();
    incumbent_.discard();
    bound_ = std::numeric_limits<double>::infinity();
    if (incumbent.exists() && incumbent.duration() - elapsed > Ilqr<P>::kShortestDuration) {
      guessFromRest(incumbent, elapsed, kFineIntervals, round_.start, incumbent_);
      incumbent_.cost = incumbent.cost;
      bound_ = incumbent.cost - timeWeight_ * elapsed;
    }

    const int intervals = std::min(kMostIntervals, static_cast<int>(kCoarseIntervals * round.patience));
    solver_.setProblem(round_.start, round.lastInput, intervals, longestDuration());
    for (int lane = 0; lane < kLanes; ++lane) loadGuess(lane);
  }

  /// Does this much more of the round's work.
  void work(int amount) {
    credit_ += amount;
    while (workLeft_ > 0) {
      if (!isRefining_ && workLeft_ < kRefiningWork + solver_.intervals()) beginRefining();
      if (credit_ < solver_.intervals()) return;
      credit_ -= solver_.intervals();
      workLeft_ -= solver_.intervals();
      solver_.iterate();
      if (!isRefining_) {
        for (int lane = 0; lane < kLanes; ++lane) review(lane);
      }
    }
  }

  /// The cheapest trajectory of a finished round. It does not exist if every candidate diverged.
  const Trajectory<P>& result() {
    scratch_.discard();
    for (int lane = 0; lane < kLanes && isRefining_; ++lane) {
      if (solver_.cost(lane) < scratch_.cost) solver_.copyOut(lane, scratch_);
    }
    return scratch_;
  }

  int guesses = 0;

 private:
  struct Candidate {
    int age = 0;  ///< Iterations
    double firmness = 0;
  };

  double longestDuration() const { return TUNE(longest, 16) * round_.patience * fallingTime_; }

  void loadGuess(int lane) {
    ++guesses;
    // Time alone would make a longer plan dearer than the best so far.
    const double longest = std::min(TUNE(tHi, 11) * round_.patience * fallingTime_, TUNE(tBound, 0.9) * bound_ / timeWeight_);
    const double duration = random_.uniform(std::min(TUNE(tLo, 2.5) * fallingTime_, longest / 2), longest);
    // At the optimum, effort and time cost about the same.
    const double size = std::min(plant_.inputLimit(), random_.uniform(TUNE(ampLo, 0.3), TUNE(ampHi, 2.5)) * std::sqrt(timeWeight_));
    guessAtRandom(random_, solver_.intervals(), duration, size, round_.lastInput, scratch_);
    solver_.load(lane, scratch_, false);
    candidates_[lane] = {0, TUNE(firm0, 0.02)};
    solver_.setFirmness(lane, candidates_[lane].firmness);
  }

  void review(int lane) {
    Candidate& candidate = candidates_[lane];
    const double cost = solver_.cost(lane);
    const double gain = solver_.gain(lane);
    ++candidate.age;
    const bool isFirm = candidate.firmness == 1;
    const bool hasSettled = isFirm && gain >= 0 && gain < TUNE(settled, 0.003);
    const bool isStuck = solver_.stride(lane) < TUNE(stuck, 0.02) || candidate.age >= TUNE(maxAge, 30);
    // A cost seldom falls far once the first iterations are over.
    const double slack = TUNE(slack0, 1.0) + TUNE(slack, 30) / std::pow(candidate.age, TUNE(slackPow, 2));
    const bool isBehind = candidate.age > TUNE(minAge, 2) && cost > slack * bound_;
    if (hasSettled || isStuck || isBehind || !std::isfinite(cost)) {
      nominate(lane);
      loadGuess(lane);
    } else if (candidate.age > TUNE(softAge, 2) && gain > 0 && gain < TUNE(firmGain, 1)) {
      candidate.firmness = std::min(1.0, TUNE(firmUp, 1.6) * candidate.firmness);
      solver_.setFirmness(lane, candidate.firmness);
    }
  }

  /// Keeps the lane's trajectory if it is among the best; it displaces its own double first.
  void nominate(int lane) {
    const double cost = solver_.firmCost(lane);
    Trajectory<P>* rival = finalists_.data();
    for (auto& finalist : finalists_) {
      if (finalist.exists() && solver_.resembles(lane, finalist)) {
        rival = &finalist;
        break;
      }
      if (finalist.cost > rival->cost) rival = &finalist;
    }
    if (!(cost < rival->cost)) return;
    solver_.copyOut(lane, *rival);
    rival->cost = cost;
    bound_ = std::min(bound_, cost);
  }

  void beginRefining() {
    isRefining_ = true;
    for (int lane = 0; lane < kLanes; ++lane) {
      if (candidates_[lane].age > 0) nominate(lane);
    }
    solver_.setProblem(round_.start, round_.lastInput, kFineIntervals, longestDuration());
    const auto byCost = [](const auto& a, const auto& b) { return a.cost < b.cost; };
    const auto* const worst = std::max_element(finalists_.data(), finalists_.data() + kLanes, byCost);
    for (int lane = 0; lane < kLanes; ++lane) {
      Trajectory<P>& finalist = finalists_[lane];
      solver_.setFirmness(lane, 1);
      if (incumbent_.exists() && (&finalist == worst || !finalist.exists())) {
        solver_.load(lane, incumbent_, true);
      } else if (finalist.exists()) {
        finalist.computeSlopes(plant_);
        guessFromRest(finalist, 0, kFineIntervals, round_.start, scratch_);
        solver_.load(lane, scratch_, true);
      } else {
        loadGuess(lane);
        solver_.setFirmness(lane, 1);
      }
    }
  }

  Ilqr<P> solver_;
  P plant_;
  double timeWeight_;
  double fallingTime_;
  Random random_;

  Round round_{};
  int workLeft_ = 0;
  int credit_ = 0;
  bool isRefining_ = false;
  double bound_ = 0;  ///< The least cost known
  std::array<Candidate, kLanes> candidates_{};
  std::array<Trajectory<P>, kLanes> finalists_;
  Trajectory<P> incumbent_;
  Trajectory<P> scratch_;
};

}  // namespace furiko
