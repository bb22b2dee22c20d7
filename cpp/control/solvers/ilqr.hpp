// Iterative LQR with bounded inputs and a free duration, on four candidates at once.
//
// The notation is that of Tassa, Erez and Todorov (2012). The solver's state x is the plant's, then
// the inputs at a knot, then the relative change of the duration. Its control u is the inputs at
// the next knot. What is left at the first knot is a quadratic in the first inputs and the
// duration, which are then chosen too.
//
// This class keeps the candidates. The two passes, which know the plant's size, are in passes.hpp.
#pragma once

#include <vector>

#include "control/feedback/balancer.hpp"
#include "control/settings.hpp"
#include "control/solvers/trajectory.hpp"
#include "maths/lanes.hpp"

namespace furiko {

class Ilqr {
 public:
  /// How a guess is first rolled out: by its inputs alone, or with feedback about its states.
  enum class Start { kOpenLoop, kSteered };

  Ilqr(const Layout& layout, const Tuning& tuning);
  Ilqr(const Ilqr&) = delete;
  Ilqr& operator=(const Ilqr&) = delete;
  virtual ~Ilqr() = default;

  /// Call again whenever the goal, the gains or the plant have changed.
  /// The regulator takes over at the end, and its inputs are held for `period` seconds.
  void setTask(const Task& task, const Scales& scales, const Regulator& regulator, double period);
  void setTask(const Task& task, const Scales& scales, const Balancer& balancer) {
    setTask(task, scales, balancer.regulator(), balancer.period());
  }

  /// Every lane must be loaded again after this.
  void setProblem(const VectorN& start, const VectorN& lastInputs, int intervals, double longest);

  /// Puts a guess with this problem's number of intervals in a lane. The next iteration only rolls
  /// it out. A firmness of 1 gives the task's own penalty on the end. Less eases a rough guess in,
  /// and eases the narrow valley of the LQR's cost-to-go most.
  void load(int lane, const Trajectory& guess, Start start, double firmness);

  void firmUp(double factor) { firmness_ = smaller(factor * firmness_, 1); }

  /// One backward pass and one rollout. Each lane keeps the rollout if it is cheaper, and
  /// lengthens or shortens its own stride.
  void iterate();

  int intervals() const { return intervals_; }
  double cost(int lane) const { return total_[lane]; }
  double stride(int lane) const { return alpha_[lane]; }

  /// The share of its cost that the last rollout saved; negative where it was turned down.
  double gain(int lane) const { return gain_[lane]; }

  /// Whether the lane's links take much the same way as another trajectory on these knots.
  bool resembles(int lane, const Trajectory& other) const;

  void copyOut(int lane, Trajectory& result) const;

 protected:
  static constexpr int kMostKnotValues = 2 * kMostJoints + kMostMotors;

  struct Path {
    std::vector<Lanes> knots;  ///< At each, the plant's state and then the inputs
    Lanes interval;
    Lanes runningCost;
  };

  /// The task's terms, in lanes.
  struct Costs {
    Lanes time;
    Lanes inputRate;
    Lanes jump;  ///< The same, on a change from one period to the next
    std::array<Lanes, kMostMotors> R;
    std::array<Lanes, kMostMotors> inputLimits;
    bool weighsSpeed;
    std::vector<Lanes> speed;
    bool hasRanges;
    std::array<Lanes, kMostJoints> middles;
    std::array<Lanes, kMostJoints> freeTravels;   ///< From the middle, without a penalty
    std::array<Lanes, kMostJoints> rangeWeights;  ///< On the square of any more
  };

  virtual void refreshModel() = 0;

  /// From endSlope_ and endCurvature_ to policies_ and stretch_.
  virtual void backwardPass() = 0;

  /// From path_, by the policies, to trial_.
  virtual void forwardPass() = 0;

  Layout layout_;
  Tuning tuning_;
  Costs costs_{};
  int width_;  ///< Values at a knot

  std::array<Lanes, kMostKnotValues> start_{};  ///< With the inputs just before it
  Lanes longestInterval_ = 0;
  int intervals_ = 0;

  Path path_;
  Path trial_;
  std::vector<Lanes> endSlope_;
  std::vector<Lanes> endCurvature_;

  /// For the inputs at each knot and for each motor: K's row, then k.
  std::vector<Lanes> policies_;
  Lanes stretch_ = 0;

  /// For each motor, gains on its joint's offset and rate that keep a raw guess near the middle.
  std::array<std::array<Lanes, 2>, kMostMotors> restraint_{};

  Lanes alpha_ = 1;  ///< The share of k that a rollout takes
  LaneMask isFresh_{};
  LaneMask isOpenLoop_{};

 private:
  Lanes endCost(const Path& path);
  void keep(LaneMask lanes);

  std::vector<Lanes> goal_;
  std::vector<Lanes> arrival_;
  std::vector<Lanes> handOver_;
  Lanes firmness_ = 1;
  Lanes total_ = 0;
  Lanes gain_ = 0;
};

}  // namespace furiko
