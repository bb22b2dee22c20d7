// Iterative LQR with a bounded input and a free duration, on four candidates at once.
//
// The input at a knot and the relative change of duration are carried as extra states. The control
// is the input at the next knot. What is left at the first knot is a quadratic in the first input
// and the duration, which are then chosen too.
#pragma once

#include "control/planner/lane_cost.hpp"
#include "control/planner/trajectory.hpp"

namespace furiko {

template <Driven P>
class Ilqr {
  using Dynamics = LaneDynamics<P>;
  using Point = typename Dynamics::Point;
  using Quadratic = typename LaneCost<P>::Quadratic;
  static constexpr int kLinks = P::kLinks;
  static constexpr int kStates = Dynamics::kStates;
  static constexpr int kInput = Dynamics::kInput;
  static constexpr int kStretch = Dynamics::kStretch;
  static constexpr int kNextInput = Dynamics::kNextInput;
  static constexpr int kVariables = Dynamics::kVariables;

 public:
  static constexpr double kShortestDuration = 0.04;  // s

  /// How a guess is first rolled out: by its inputs alone, or with feedback about its states.
  enum class Start { kOpenLoop, kSteered };

  Ilqr(const Objective<P>& objective, const Balancer<P>& balancer)
      : dynamics_(balancer.plant()),
        cost_(objective, balancer),
        limit_(balancer.plant().inputLimit()) {}

  void setModel(const Objective<P>& objective, const Balancer<P>& balancer) {
    dynamics_ = Dynamics(balancer.plant());
    cost_ = LaneCost<P>(objective, balancer);
  }

  /// Every lane must be loaded again after this.
  void setProblem(const Reduced<P>& start, double lastInput, int intervals, double longest) {
    for (int i = 0; i < kStates; ++i) start_[i] = start[i];
    lastInput_ = lastInput;
    intervals_ = intervals;
    longestInterval_ = longest / intervals;
  }

  /// Puts a guess with this problem's number of intervals in a lane. The next iteration only rolls
  /// it out. See LaneCost::ofEnd for the firmness.
  void load(int lane, const Trajectory<P>& guess, Start start, double firmness) {
    for (int k = 0; k <= intervals_; ++k) {
      for (int i = 0; i < kStates; ++i) path_.knots[k].state[i].set(lane, guess.states[k][i]);
      path_.knots[k].input.set(lane, guess.inputs[k]);
    }
    path_.interval.set(lane, guess.interval);
    isFresh_[lane] = -1;
    isOpenLoop_[lane] = start == Start::kOpenLoop ? -1 : 0;
    stride_.set(lane, 1);
    firmness_.set(lane, firmness);
  }

  void firmUp(double factor) { firmness_ = smaller(factor * firmness_, 1); }

  /// One backward pass and one rollout. Each lane keeps the rollout if it is cheaper, and
  /// lengthens or shortens its own stride.
  void iterate() {
    constexpr double kLengthening = 1.4;
    constexpr double kShortening = 0.35;
    Quadratic value;
    const Lanes before = path_.runningCost + endCost(path_, value);
    for (int k = intervals_ - 1; k >= 0; --k) stepBack(k, value);
    rollOut(chooseStart(value));
    const Lanes after = trial_.runningCost + endCost(trial_, value);

    const LaneMask isBetter = (after < before) | isFresh_;
    keep(isBetter);
    total_ = select(isBetter, after, before);
    gain_ = select(isFresh_, 1, 1 - after / before);
    stride_ = select(isBetter, smaller(kLengthening * stride_, 1), kShortening * stride_);
    isFresh_ = isOpenLoop_ = LaneMask{};
  }

  int intervals() const { return intervals_; }
  double cost(int lane) const { return total_[lane]; }
  double stride(int lane) const { return stride_[lane]; }

  /// The share of its cost that the last rollout saved; negative where it was turned down.
  double gain(int lane) const { return gain_[lane]; }

  /// Whether the lane's links take much the same way as another trajectory on these knots.
  bool resembles(int lane, const Trajectory<P>& other) const {
    constexpr double kAlike = 0.6;  // rad
    for (int k = intervals_; k > 0; k -= 4) {
      for (int i = 0; i < kLinks; ++i) {
        if (std::abs(path_.knots[k].state[i][lane] - other.states[k][i]) > kAlike) return false;
      }
    }
    return true;
  }

  void copyOut(int lane, Trajectory<P>& result) const {
    result.intervals = intervals_;
    result.interval = path_.interval[lane];
    result.cost = cost(lane);
    for (int k = 0; k <= intervals_; ++k) {
      for (int i = 0; i < kStates; ++i) result.states[k][i] = path_.knots[k].state[i][lane];
      result.inputs[k] = path_.knots[k].input[lane];
    }
  }

 private:
  struct Knot {
    Point state;
    Lanes input;
  };

  struct Path {
    AtKnots<Knot> knots;
    Lanes interval;
    Lanes runningCost;
  };

  /// The next input changes by stride × shift + feedback · (the changes of the other variables).
  struct Policy {
    Lanes shift;
    std::array<Lanes, kNextInput> feedback;
  };

  struct StartChange {
    Lanes input;
    Lanes stretch;
  };

  Lanes endCost(const Path& path, Quadratic& model) const {
    const Knot& end = path.knots[intervals_];
    return cost_.ofEnd(end.state, end.input, firmness_, model);
  }

  /// Turns the cost-to-go after interval k into the one before it, and stores that knot's policy.
  void stepBack(int k, Quadratic& value) {
    const Knot& from = path_.knots[k];
    const Knot& to = path_.knots[k + 1];
    Quadratic q;
    pullBack(value, dynamics_.kicks(from.state, to.state, from.input, to.input, path_.interval),
             from.state, to.state, q);
    cost_.addInterval(from.state, from.input, to.input, path_.interval, q);

    // Rounding in floats can cost the curvature its sign; the effort alone gives it this much.
    const Lanes compliance = -1 / larger(q.curvature[kNextInput][kNextInput], 0.5 * path_.interval);
    const Lanes wanted = to.input + compliance * q.slope[kNextInput];
    const Lanes freedom = select(magnitude(wanted) > limit_, 0, compliance);
    Policy& policy = policies_[k];
    policy.shift = clipped(wanted, limit_) - to.input;
    FURIKO_UNROLL
    for (int i = 0; i < kNextInput; ++i) {
      const Lanes cross = q.curvature[i][kNextInput];
      policy.feedback[i] = freedom * cross;
      value.slope[i] = q.slope[i] + cross * policy.shift;
      FURIKO_UNROLL
      for (int j = 0; j <= i; ++j) {
        value.curvature[i][j] = value.curvature[j][i] =
            q.curvature[j][i] + cross * policy.feedback[j];
      }
    }
  }

  /// Multiplies a row over the next knot's variables by their derivatives by this interval's.
  /// Only columns from `first` on are computed.
  FURIKO_INLINE void chain(const std::array<Lanes, kVariables>& row,
                           const typename Dynamics::Kicks& kicks,
                           const std::array<Lanes, kLinks>& travel, int first,
                           std::array<Lanes, kVariables>& result) const {
    std::array<Lanes, P::kPositions> byKick;
    FURIKO_UNROLL
    for (int i = 0; i < P::kPositions; ++i) {
      byKick[i] = row[kLinks + i];
      if (i < kLinks) byKick[i] += 0.5 * path_.interval * row[i];
    }
    FURIKO_UNROLL
    for (int j = 0; j < kVariables; ++j) {
      if (j < first) continue;
      Lanes sum = byKick[0] * kicks[0][j];
      FURIKO_UNROLL
      for (int i = 1; i < P::kPositions; ++i) sum += byKick[i] * kicks[i][j];
      if (j != kInput) sum += row[j == kNextInput ? kInput : j];
      FURIKO_UNROLL
      for (int i = 0; i < kLinks; ++i) {
        if (j == kLinks + i) sum += path_.interval * row[i];
        if (j == kStretch) sum += travel[i] * row[i];
      }
      result[j] = sum;
    }
  }

  /// The cost-to-go after an interval, as a quadratic in that interval's variables.
  FURIKO_INLINE void pullBack(const Quadratic& value, const typename Dynamics::Kicks& kicks,
                              const Point& from, const Point& to, Quadratic& result) const {
    std::array<Lanes, kLinks> travel;
    FURIKO_UNROLL
    for (int i = 0; i < kLinks; ++i) travel[i] = to[i] - from[i];

    std::array<std::array<Lanes, kVariables>, kVariables> halfway;
    for (int i = 0; i < kNextInput; ++i) {
      std::array<Lanes, kVariables> row;
      chain(value.curvature[i], kicks, travel, 0, row);
      FURIKO_UNROLL
      for (int j = 0; j < kVariables; ++j) halfway[j][i] = row[j];
    }
    FURIKO_UNROLL
    for (int i = 0; i < kVariables; ++i) chain(halfway[i], kicks, travel, i, result.curvature[i]);
    chain(value.slope, kicks, travel, 0, result.slope);
  }

  StartChange chooseStart(const Quadratic& value) const {
    constexpr double kMostStretch = 0.2;
    // Gauss–Newton misses most of the curvature in the duration, which is of the order of the cost.
    constexpr double kStretchStiffness = 1.2;
    const Lanes input = path_.knots[0].input;
    const Lanes jump = 2 * cost_.jumpWeight();
    const Lanes slope = value.slope[kInput] + jump * (input - lastInput_);
    const Lanes curvature = larger(value.curvature[kInput][kInput], 0.25 * path_.interval) + jump;
    const Lanes cross = value.curvature[kInput][kStretch];
    const Lanes stretchCurvature =
        larger(value.curvature[kStretch][kStretch] - square(cross) / curvature, 0) +
        kStretchStiffness * path_.runningCost;
    Lanes stretch = (cross * slope / curvature - value.slope[kStretch]) / stretchCurvature;
    stretch = smaller(clipped(stretch, kMostStretch), longestInterval_ / path_.interval - 1);
    stretch = larger(stretch, kShortestDuration / intervals_ / path_.interval - 1);
    return {clipped(input - (slope + cross * stretch) / curvature, limit_) - input, stretch};
  }

  void rollOut(const StartChange& change) {
    const auto stepped = [this](Lanes shift) { return select(isFresh_, 0, stride_ * shift); };
    const Lanes stretch = stepped(change.stretch);
    const Lanes interval = path_.interval * (1 + stretch);
    Knot knot{start_, path_.knots[0].input + stepped(change.input)};
    Lanes cost = cost_.jumpWeight() * square(knot.input - lastInput_);
    for (int k = 0; k < intervals_; ++k) {
      trial_.knots[k] = knot;
      const Knot& old = path_.knots[k];
      const Policy& policy = policies_[k];
      Lanes correction = stepped(policy.shift) + policy.feedback[kStretch] * stretch +
                         policy.feedback[kInput] * (knot.input - old.input);
      FURIKO_UNROLL
      for (int i = 0; i < kStates; ++i) {
        correction += policy.feedback[i] * (knot.state[i] - old.state[i]);
      }
      const Lanes nextInput =
          clipped(path_.knots[k + 1].input + select(isOpenLoop_, 0, correction), limit_);
      cost += cost_.ofInterval(knot.state, knot.input, nextInput, interval);
      knot = {dynamics_.step(knot.state, knot.input, nextInput, interval), nextInput};
    }
    trial_.knots[intervals_] = knot;
    trial_.interval = interval;
    trial_.runningCost = cost;
  }

  void keep(LaneMask lanes) {
    const auto take = [lanes](Lanes& kept, Lanes tried) { kept = select(lanes, tried, kept); };
    for (int k = 0; k <= intervals_; ++k) {
      FURIKO_UNROLL
      for (int i = 0; i < kStates; ++i) take(path_.knots[k].state[i], trial_.knots[k].state[i]);
      take(path_.knots[k].input, trial_.knots[k].input);
    }
    take(path_.interval, trial_.interval);
    take(path_.runningCost, trial_.runningCost);
  }

  Dynamics dynamics_;
  LaneCost<P> cost_;
  Lanes limit_;

  Point start_{};
  Lanes lastInput_ = 0;
  Lanes longestInterval_ = 0;
  int intervals_ = 0;

  Path path_{};
  Path trial_{};
  AtKnots<Policy> policies_{};
  Lanes firmness_ = 1;
  Lanes stride_ = 1;
  Lanes total_ = 0;
  Lanes gain_ = 0;
  LaneMask isFresh_{};
  LaneMask isOpenLoop_{};
};

}  // namespace furiko
