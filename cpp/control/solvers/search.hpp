// One round of the search for the cheapest way to the goal from one state.
//
// The problem has many local minima, and the first guess decides which is found. So a round first
// screens a stream of guesses, on coarse knots and with a soft terminal cost. Some are random, and
// some keep the beginning of a good one. They race: a guess gives up its lane as soon as it lags
// the best that any had done at its age. The round then refines the best few beside the plan in
// hand, on fine knots, while the terminal cost grows to its full weight.
#pragma once

#include <memory>
#include <vector>

#include "control/solvers/ilqr.hpp"
#include "maths/random.hpp"

namespace furiko {

/// What a round of any planner starts from.
struct Round {
  VectorN start;
  VectorN lastInputs;           ///< Just before the start
  const Trajectory& incumbent;  ///< The plan in hand, if it exists
  double elapsed;               ///< s into that plan, at the start
  double work;                  ///< In all. Its unit is an interval of an iteration, in every lane.
};

/// Gives a guess inputs that waver, from `first`, between random values of up to `sizes`.
void guessAtRandom(const VectorN& first, const VectorN& sizes, Random& random, Trajectory& guess);

class Search {
 public:
  /// The model must outlive this.
  Search(std::unique_ptr<Ilqr> solver, const AnyPlant& model, const Task& task,
         const Scales& scales, const Settings& settings, std::uint32_t seed);

  Ilqr& solver() { return *solver_; }

  /// Sizes the rounds to come: their longest guess, and the plan that is to be refined, in seconds.
  void setHorizon(double horizon, double duration);

  /// s: the longest guess that the most intervals can resolve.
  double longestResolved() const { return kMostIntervals * settings_.coarseInterval / pace_; }
  int fineIntervals() const { return fineIntervals_; }

  /// The work of the fewest guesses, and of refining. A round gives all else to more guesses.
  double screeningWork() const {
    return settings_.leastGuesses * coarseIntervals_ * settings_.screenings;
  }
  double refiningWork() const { return fineIntervals_ * refinements_; }

  void begin(const Round& round);

  /// Works until `credit` or the round's work is spent, and takes it off the credit.
  /// Gives whether the round is over.
  bool work(double& credit);

  /// The sound trajectories of a finished round, the cheapest first, and then null.
  const Trajectory* takeBest();

 private:
  enum class Stage { kScreening, kRefining, kOver };

  void loadGuess(int lane);
  void review(int lane);
  void nominate(int lane);
  Trajectory& worstFinalist();
  void beginRefining();
  void finish();

  std::unique_ptr<Ilqr> solver_;
  const AnyPlant& model_;
  Settings settings_;
  double timeWeight_;
  double growth_;          ///< Of the effort, for a long chain
  double pace_;            ///< 1/s, of the quickest motion that a plan must resolve
  int refinements_;        ///< Iterations
  VectorN typicalInputs_;  ///< Whose effort costs as much as time
  Random random_;

  double horizon_ = 0;  ///< s
  int coarseIntervals_ = 0;
  int fineIntervals_ = 0;

  Ilqr::Problem problem_{};
  Stage stage_ = Stage::kOver;
  double screeningLeft_ = 0;  ///< Work
  int refinementsLeft_ = 0;
  std::array<int, kLanes> ages_{};  ///< Iterations
  std::vector<double> records_;     ///< The least cost of any guess at each age
  std::vector<Trajectory> finalists_;
  Trajectory incumbent_;
  Trajectory scratch_;
};

}  // namespace furiko
