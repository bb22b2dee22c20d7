// Iterative LQR with bounded inputs and a free duration, on four candidates at once.
//
// The notation is that of Tassa, Erez and Todorov (2012). The solver's state x is the plant's, then
// the inputs at a knot, then the stretch: the relative change of the duration. Its control u is the
// inputs at the next knot. What is left at the first knot is a quadratic in the first inputs and
// the stretch, which are then chosen too.
//
// A step is damped as by Levenberg and Marquardt, in the links' angles, since those are what the
// linear model cannot follow far. Merely shortening a step would keep its poor direction, which on
// a long chain lies along motions that the motors can hardly reach.
//
// This class keeps the candidates. The passes, compiled for a plant and a cost, are in passes.hpp.
#pragma once

#include <vector>

#include "control/settings.hpp"
#include "control/solvers/riccati.hpp"
#include "control/solvers/trajectory.hpp"
#include "control/tasks/task.hpp"
#include "maths/lanes.hpp"

namespace furiko {

class Ilqr {
 public:
  /// How a guess is first rolled out: by its inputs alone, or with feedback about its states.
  enum class Start { kOpenLoop, kClosedLoop };

  struct Problem {
    VectorN start;
    VectorN lastInputs;  ///< Just before the start
    int intervals;
    double shortest;  ///< s
    double longest;
  };

  Ilqr(const Layout& layout, const Settings& settings);
  Ilqr(const Ilqr&) = delete;
  Ilqr& operator=(const Ilqr&) = delete;
  virtual ~Ilqr() = default;

  /// As PlanCost takes it. Call again whenever the goal, the gains or the plant have changed.
  virtual void setTask(const Task& task, const Regulator& regulator, double period) = 0;

  /// Every lane must be loaded again after this.
  void setProblem(const Problem& problem);

  /// Puts a guess with this problem's number of intervals in a lane, with a weight of up to 1 on
  /// its terminal cost. The next iteration only rolls it out.
  void load(int lane, const Trajectory& guess, Start start, double terminalWeight);

  void raiseTerminalWeight(double factor) {
    terminalWeight_ = smaller(factor * terminalWeight_, 1);
  }

  /// One backward pass and one rollout. Each lane keeps the rollout if it is cheaper, and
  /// trusts its next step more or less.
  void iterate();

  int intervals() const { return intervals_; }
  double cost(int lane) const { return total_[lane]; }

  void copyOut(int lane, Trajectory& result) const;

 protected:
  struct Path {
    std::vector<Lanes> knots;  ///< At each, the plant's state and then the inputs
    Lanes interval;
    Lanes runningCost;
  };

  /// Leaves its derivatives for the next backward pass.
  virtual Lanes terminalCost(const Path& path) = 0;
  virtual void backwardPass() = 0;

  /// From path_, by the backward pass's policies, to trial_.
  virtual void forwardPass() = 0;

  Layout layout_;
  Settings settings_;
  int width_;  ///< Values at a knot

  std::array<Lanes, kMostValues> start_{};  ///< With the inputs just before it
  Lanes shortestInterval_ = 0;
  Lanes longestInterval_ = 0;
  int intervals_ = 0;

  Path path_;
  Path trial_;
  Lanes alpha_ = 1;                           ///< The share of k that a rollout takes
  std::array<Lanes, kMostJoints> damping_{};  ///< Added to Qxx, for each position
  Lanes terminalWeight_ = 1;
  LaneMask isFresh_{};
  LaneMask isOpenLoop_{};

 private:
  Lanes total_ = 0;
  Lanes trust_ = 1;  ///< Divides the damping. Below 1, it also shortens the step.
};

}  // namespace furiko
