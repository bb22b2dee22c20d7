// One round of the search for the cheapest way to the goal from one state.
//
// The problem has many local minima, and the first guess decides which is found. So a round first
// screens a stream of random guesses, on coarse knots and with a soft penalty on the end, and gives
// a lane to the next guess as soon as one settles or falls behind. It then refines the best few
// beside the plan in hand, on fine knots, while the penalty firms up.
#pragma once

#include <memory>
#include <vector>

#include "control/solvers/guess.hpp"
#include "control/solvers/ilqr.hpp"

namespace furiko {

class Search {
 public:
  struct Round {
    VectorN start;
    VectorN lastInputs;  ///< Just before the start
    double work;         ///< In all; what refining does not need goes to screening
    int fineIntervals;
    double patience = 1;  ///< Lengthens the guesses, for a motor that needs many swings
  };

  /// The model must outlive this.
  Search(std::unique_ptr<Ilqr> solver, const AnyPlant& model, const Task& task,
         const Scales& scales, const Tuning& tuning, std::uint32_t seed);

  Ilqr& solver() { return *solver_; }

  /// s
  double longestGuess(double patience) const { return guesser_.longest(patience); }
  int coarseIntervals(double patience) const;
  int fineIntervals(double duration) const;

  /// `incumbent` is the plan in hand, if it exists, `elapsed` seconds in at the round's start.
  void begin(const Round& round, const Trajectory& incumbent, double elapsed);

  /// Works until `credit` or the round's work is spent, and takes it off the credit.
  /// Gives whether the round is over.
  bool work(double& credit);

  /// The sound trajectories of a finished round, the cheapest first, and then null.
  const Trajectory* takeBest();

 private:
  void setProblem(int intervals);
  void loadGuess(int lane);
  void review(int lane);
  void nominate(int lane);
  Trajectory& worstFinalist();
  void beginRefining();
  void finish();

  enum class Stage { kScreening, kRefining, kOver };

  std::unique_ptr<Ilqr> solver_;
  const AnyPlant& model_;
  Tuning tuning_;
  double timeWeight_;
  Guesser guesser_;

  Round round_{};
  Stage stage_ = Stage::kOver;
  double screeningLeft_ = 0;  ///< Work
  int refinementsLeft_ = 0;
  double bound_ = kInfinity;        ///< The least cost known
  std::array<int, kLanes> ages_{};  ///< Iterations
  std::vector<Trajectory> finalists_;
  Trajectory incumbent_;
  Trajectory scratch_;
};

}  // namespace furiko
