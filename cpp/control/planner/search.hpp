// One round of the search for the cheapest swing-up from one state.
//
// The problem has many local minima, and the first guess decides which is found. So a round first
// screens a stream of random guesses, on coarse knots and with a soft penalty on the end, and gives
// a lane to the next guess as soon as one settles or falls behind. It then refines the best few
// beside the plan in hand, on fine knots, while the penalty firms up.
#pragma once

#include <algorithm>

#include "control/planner/guess.hpp"
#include "control/planner/ilqr.hpp"

namespace furiko {

inline constexpr int kCoarseIntervals = 16;
inline constexpr double kSoftness = 0.05;  ///< The firmness of the end's penalty while screening
inline constexpr double kFirming = 1.4;    ///< Its growth in each refining iteration
inline constexpr double kMostLengthening = 2;  ///< A plan's longest duration over a guess's
inline constexpr int kMostScreenings = 30;     ///< Iterations of one guess
inline constexpr int kRefinements = 22;

/// Work is counted in intervals visited by an iteration, which takes all lanes at once.
inline constexpr int kRefiningWork = kMostIntervals * kRefinements;

template <Driven P>
class Search {
 public:
  struct Round {
    Reduced<P> start;
    double lastInput;     ///< Just before the start
    int work;             ///< In all; at least kRefiningWork
    double patience = 1;  ///< Lengthens the guesses, for a motor that needs many swings
  };

  Search(const Objective<P>& objective, const Balancer<P>& balancer, std::uint32_t seed)
      : solver_(objective, balancer),
        plant_(balancer.plant()),
        timeWeight_(objective.time),
        guesser_(plant_, objective.time, seed) {}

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
    bound_ = kNever;
    if (incumbent.exists() && incumbent.duration() - elapsed > Ilqr<P>::kShortestDuration) {
      guessFromRest(incumbent, elapsed, round_.start, incumbent_);
      bound_ = incumbent_.cost = incumbent.cost - timeWeight_ * elapsed;
    }
    setProblem(std::min(kMostIntervals, static_cast<int>(kCoarseIntervals * round.patience)));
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
      if (isRefining_) {
        solver_.firmUp(kFirming);
      } else {
        for (int lane = 0; lane < kLanes; ++lane) review(lane);
      }
    }
  }

  /// The cheapest sound trajectory of a finished round, which may not exist.
  const Trajectory<P>& result() {
    for (int lane = 0; lane < kLanes; ++lane) {
      Trajectory<P>& finalist = finalists_[lane];
      solver_.copyOut(lane, finalist);
      if (!finalist.exists() || !finalist.isResolved()) finalist.discard();
    }
    return *std::min_element(finalists_.begin(), finalists_.end(), isCheaper);
  }

 private:
  static bool isCheaper(const Trajectory<P>& a, const Trajectory<P>& b) { return a.cost < b.cost; }

  void setProblem(int intervals) {
    solver_.setProblem(round_.start, round_.lastInput, intervals,
                       kMostLengthening * guesser_.longest(round_.patience));
  }

  void loadGuess(int lane) {
    // Time alone would make a much longer plan dearer than the best so far.
    const double longest = std::min(guesser_.longest(round_.patience), 1.2 * bound_ / timeWeight_);
    guesser_.guess(solver_.intervals(), longest, round_.lastInput, scratch_);
    solver_.load(lane, scratch_, Ilqr<P>::Start::kOpenLoop, kSoftness);
    ages_[lane] = 0;
  }

  void review(int lane) {
    constexpr double kSettledGain = 0.003;
    constexpr double kStuckStride = 0.02;
    // A cost seldom falls far once the first iterations are over.
    constexpr double kLeastSlack = 0.8;
    constexpr double kEarlySlack = 25;

    const int age = ++ages_[lane];
    const double cost = solver_.cost(lane);
    const double gain = solver_.gain(lane);
    const bool hasSettled = gain >= 0 && gain < kSettledGain;
    const bool isStuck = solver_.stride(lane) < kStuckStride || age >= kMostScreenings;
    const bool isBehind = age > 2 && cost > (kLeastSlack + kEarlySlack / square(age)) * bound_;
    if (hasSettled || isStuck || isBehind || !std::isfinite(cost)) {
      nominate(lane);
      loadGuess(lane);
    }
  }

  /// Keeps the lane's trajectory if it is among the best. It competes with its double, if it has
  /// one, so that the finalists stay different.
  void nominate(int lane) {
    Trajectory<P>* rival = &worstFinalist();
    for (auto& finalist : finalists_) {
      if (finalist.exists() && solver_.resembles(lane, finalist)) rival = &finalist;
    }
    if (!(solver_.cost(lane) < rival->cost)) return;
    solver_.copyOut(lane, *rival);
    bound_ = std::min(bound_, rival->cost);
  }

  Trajectory<P>& worstFinalist() {
    return *std::max_element(finalists_.begin(), finalists_.end(), isCheaper);
  }

  void beginRefining() {
    isRefining_ = true;
    for (int lane = 0; lane < kLanes; ++lane) {
      if (ages_[lane] > 0) nominate(lane);
    }
    setProblem(kMostIntervals);
    const Trajectory<P>& worst = worstFinalist();
    for (int lane = 0; lane < kLanes; ++lane) {
      Trajectory<P>& finalist = finalists_[lane];
      if (incumbent_.exists() && &finalist == &worst) {
        solver_.load(lane, incumbent_, Ilqr<P>::Start::kSteered, 1);
      } else if (finalist.exists()) {
        finalist.computeSlopes(plant_);
        guessFromRest(finalist, 0, round_.start, scratch_);
        solver_.load(lane, scratch_, Ilqr<P>::Start::kSteered, kSoftness);
      } else {
        loadGuess(lane);
      }
    }
  }

  Ilqr<P> solver_;
  P plant_;
  double timeWeight_;
  Guesser<P> guesser_;

  Round round_{};
  int workLeft_ = 0;
  int credit_ = 0;
  bool isRefining_ = false;
  double bound_ = kNever;           ///< The least cost known
  std::array<int, kLanes> ages_{};  ///< Iterations
  std::array<Trajectory<P>, kLanes> finalists_;
  Trajectory<P> incumbent_;
  Trajectory<P> scratch_;
};

}  // namespace furiko
