// A task's cost (see Weights) and its derivatives, for the solver's four candidates at once.
#pragma once

#include <span>
#include <vector>

#include "control/solvers/riccati.hpp"
#include "control/tasks/task.hpp"
#include "maths/lanes.hpp"

namespace furiko {

/// A knot holds the state and then the inputs, and an interval of length h runs from one knot to
/// the next in memory. `at` is a LaneStep, which says where each variable lies. Derivatives are
/// added to an expansion's gradient and to the upper triangle of its Hessian.
class PlanCost {
 public:
  explicit PlanCost(const AnyPlant& plant);

  /// The regulator takes over at the end, and its inputs are held for `period` seconds.
  void setTask(const Task& task, const Regulator& regulator, double period);

  Lanes inputLimit(int motor) const { return inputLimits_[motor]; }

  /// No more than the effort's second derivative by the input at one end of an interval.
  FURIKO_INLINE Lanes leastHessian(int motor, Lanes h) const { return 0.5 * R_[motor] * h; }

  /// Of the jump to a plan's first input, from the one before it.
  Lanes initial(int motor, Lanes jump) const { return 0.5 * initialHessian(motor) * square(jump); }
  Lanes initialHessian(int motor) const { return 2 * R_[motor] * jumpWeight_; }

  template <class Step>
  FURIKO_INLINE Lanes running(const Step& at, const Lanes* knot, Lanes h) const {
    return h * perSecond(at, knot) + inputChanges(at, knot) / h;
  }

  /// Gauss–Newton: the terms that mix the length with other variables are left out.
  template <class Step, class Expansion>
  FURIKO_INLINE void expandRunning(const Step& at, const Lanes* knot, Lanes h, Expansion& Q) const {
    const int n = at.joints();
    Q.gradient[at.stretch()] += h * perSecond(at, knot) - inputChanges(at, knot) / h;
    FURIKO_UNROLL
    for (int m = 0; m < at.motors(); ++m) {
      const int now = at.states() + m;
      const int next = at.nextInputs() + m;
      const Lanes first = knot[now];
      const Lanes last = knot[at.width() + now];
      const Lanes third = R_[m] * h * (1.0 / 3);
      const Lanes stiffness = 2 * R_[m] * inputRate_ / h;
      Q.gradient[now] += third * (first + first + last) - stiffness * (last - first);
      Q.gradient[next] += third * (first + last + last) + stiffness * (last - first);
      Q.hessian[now][now] += third + third + stiffness;
      Q.hessian[next][next] += third + third + stiffness;
      Q.hessian[now][next] += third - stiffness;
    }
    for (int i = 0; i < n && weighsRates_; ++i) {
      FURIKO_UNROLL
      for (int j = 0; j < n; ++j) {
        const Lanes weight = (h + h) * S_[i * n + j];
        Q.gradient[n + i] += weight * knot[n + j];
        if (j >= i) Q.hessian[n + i][n + j] += weight;
      }
    }
    for (const Range& range : ranges_) {
      const int i = range.variable;
      const Lanes past = excess(knot, range);
      const Lanes weight = select(magnitude(past) > 0, (h + h) * range.weight, 0);
      Q.gradient[i] += weight * past;
      Q.hessian[i][i] += weight;
    }
  }

  /// Also gives the gradient, and the whole Hessian by rows. A `weight` of 1 gives the task's own
  /// cost. Less eases a rough guess in, and eases the narrow valley of the cost-to-go most.
  Lanes terminal(const Lanes* knot, Lanes weight, std::span<Lanes> gradient,
                 std::span<Lanes> hessian) const;

 protected:
  Lanes time_ = 0;

 private:
  /// Between a joint's end stops, or within a motor's top speed.
  struct Range {
    int variable;  ///< Of the state
    Lanes middle;
    Lanes freeTravel;  ///< From the middle, without a penalty
    Lanes weight;      ///< On the square of any more
  };

  /// How far a variable is past where a plan may go freely, with its sign.
  FURIKO_INLINE static Lanes excess(const Lanes* knot, const Range& range) {
    const Lanes offset = knot[range.variable] - range.middle;
    return offset - clipped(offset, range.freeTravel);
  }

  template <class Step>
  FURIKO_INLINE Lanes perSecond(const Step& at, const Lanes* knot) const {
    const int n = at.joints();
    Lanes cost = time_;
    FURIKO_UNROLL
    for (int m = 0; m < at.motors(); ++m) {
      const Lanes first = knot[at.states() + m];
      const Lanes last = knot[at.width() + at.states() + m];
      cost += R_[m] * (1.0 / 3) * (square(first + last) - first * last);
    }
    for (int i = 0; i < n && weighsRates_; ++i) {
      FURIKO_UNROLL
      for (int j = 0; j < n; ++j) cost += S_[i * n + j] * knot[n + i] * knot[n + j];
    }
    for (const Range& range : ranges_) cost += range.weight * square(excess(knot, range));
    return cost;
  }

  template <class Step>
  FURIKO_INLINE Lanes inputChanges(const Step& at, const Lanes* knot) const {
    Lanes cost = 0;
    FURIKO_UNROLL
    for (int m = 0; m < at.motors(); ++m) {
      cost += R_[m] * square(knot[at.width() + at.states() + m] - knot[at.states() + m]);
    }
    return inputRate_ * cost;
  }

  Layout layout_;
  int width_;  ///< Values at a knot
  Lanes inputRate_ = 0;
  Lanes jumpWeight_ = 0;  ///< The same, on a change from one period to the next
  std::array<Lanes, kMostMotors> R_{};
  std::array<Lanes, kMostMotors> inputLimits_{};
  std::vector<Range> ranges_;
  bool weighsRates_ = false;
  std::vector<Lanes> S_;
  std::vector<Lanes> goal_;      ///< As a knot
  std::vector<Lanes> Qf_;        ///< Over a knot
  std::vector<Lanes> handOver_;  ///< The same: the regulator's cost-to-go, and the jump to it
};

}  // namespace furiko
