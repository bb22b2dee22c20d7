#pragma once

#include "control/balancer.hpp"
#include "control/planner/lane_dynamics.hpp"
#include "control/planner/objective.hpp"

namespace furiko {

/// A quadratic model, in the variables of LaneDynamics.
template <int Size>
struct LaneQuadratic {
  std::array<Lanes, Size> slope;
  std::array<std::array<Lanes, Size>, Size> curvature;
};

/// An Objective and its derivatives, for four candidates at once.
template <Driven P>
class LaneCost {
  using Dynamics = LaneDynamics<P>;
  using Point = typename Dynamics::Point;
  static constexpr int kLinks = P::kLinks;
  static constexpr int kStates = Dynamics::kStates;
  static constexpr int kInput = Dynamics::kInput;
  static constexpr int kStretch = Dynamics::kStretch;
  static constexpr int kNextInput = Dynamics::kNextInput;

 public:
  using Quadratic = LaneQuadratic<Dynamics::kVariables>;

  LaneCost(const Objective<P>& objective, const Balancer<P>& balancer)
      : time_(objective.time),
        change_(objective.inputChange),
        jump_(objective.inputChange / balancer.period()),
        weighsSpeed_(!objective.speed.isZero(0)) {
    for (int i = 0; i < P::kPositions; ++i) {
      for (int j = 0; j < P::kPositions; ++j) speed_[i][j] = objective.speed(i, j);
    }
    // The LQR takes over with the input −gain e, and any jump to that is a change like another.
    const auto& gain = balancer.regulator().gain;
    const auto& costToGo = balancer.regulator().costToGo;
    const auto jumpBy = [&gain](int i) { return i < kStates ? gain[i] : 1; };
    for (int i = 0; i <= kInput; ++i) {
      arrival_[i] = i < kStates ? objective.arrival[i] : 0;
      for (int j = 0; j <= kInput; ++j) {
        const double toGo = i < kStates && j < kStates ? costToGo(i, j) : 0;
        handOver_[i][j] = objective.handOver * toGo + jump_[0] * jumpBy(i) * jumpBy(j);
      }
    }
  }

  /// The weight on the square of a jump in the input, from one period to the next.
  Lanes jumpWeight() const { return jump_; }

  FURIKO_INLINE Lanes ofInterval(const Point& state, Lanes input, Lanes nextInput,
                                 Lanes length) const {
    return length * perSecond(state, input, nextInput) +
           change_ * square(nextInput - input) / length;
  }

  /// Gauss–Newton: the terms that mix the length with other variables are left out.
  FURIKO_INLINE void addInterval(const Point& state, Lanes input, Lanes nextInput, Lanes length,
                                 Quadratic& model) const {
    const Lanes third = length * (1.0 / 3);
    const Lanes stiffness = 2 * change_ / length;
    const Lanes rise = nextInput - input;
    const Lanes roughness = 0.5 * stiffness * square(rise);
    model.slope[kInput] += third * (input + input + nextInput) - stiffness * rise;
    model.slope[kNextInput] += third * (input + nextInput + nextInput) + stiffness * rise;
    model.slope[kStretch] += length * perSecond(state, input, nextInput) - roughness;
    model.curvature[kInput][kInput] += third + third + stiffness;
    model.curvature[kNextInput][kNextInput] += third + third + stiffness;
    model.curvature[kInput][kNextInput] += third - stiffness;
    if (!weighsSpeed_) return;
    FURIKO_UNROLL
    for (int i = 0; i < P::kPositions; ++i) {
      FURIKO_UNROLL
      for (int j = 0; j < P::kPositions; ++j) {
        const Lanes weight = 2 * length * speed_[i][j];
        model.slope[kLinks + i] += weight * state[kLinks + j];
        model.curvature[kLinks + i][kLinks + j] += weight;
      }
    }
  }

  /// The penalty on the end of a plan, and its model. A firmness of 1 is the objective's own. Less
  /// eases a rough guess in, and eases the narrow valley of the LQR's cost-to-go most.
  Lanes ofEnd(const Point& state, Lanes input, Lanes firmness, Quadratic& model) const {
    std::array<Lanes, kInput + 1> error;
    for (int i = 0; i < kStates; ++i) error[i] = i < kLinks ? wrapped(state[i] - kPi) : state[i];
    error[kInput] = input;
    model = {};
    Lanes cost = 0;
    const Lanes valley = firmness * firmness;
    for (int i = 0; i <= kInput; ++i) {
      for (int j = 0; j <= kInput; ++j) {
        model.curvature[i][j] =
            2 * (valley * handOver_[i][j] + (i == j ? firmness * arrival_[i] : 0));
        model.slope[i] += model.curvature[i][j] * error[j];
      }
      cost += 0.5 * model.slope[i] * error[i];
    }
    return cost;
  }

 private:
  FURIKO_INLINE Lanes perSecond(const Point& state, Lanes input, Lanes nextInput) const {
    Lanes cost = time_ + (1.0 / 3) * (square(input + nextInput) - input * nextInput);
    if (!weighsSpeed_) return cost;
    FURIKO_UNROLL
    for (int i = 0; i < P::kPositions; ++i) {
      FURIKO_UNROLL
      for (int j = 0; j < P::kPositions; ++j) {
        cost += speed_[i][j] * state[kLinks + i] * state[kLinks + j];
      }
    }
    return cost;
  }

  Lanes time_;
  Lanes change_;
  Lanes jump_;
  bool weighsSpeed_;
  std::array<std::array<Lanes, P::kPositions>, P::kPositions> speed_{};
  std::array<Lanes, kInput + 1> arrival_{};
  std::array<std::array<Lanes, kInput + 1>, kInput + 1> handOver_{};
};

}  // namespace furiko
