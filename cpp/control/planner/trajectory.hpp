#pragma once

#include <array>
#include <limits>
#include <utility>
#include <vector>

#include "control/model.hpp"

namespace furiko {

inline constexpr int kMostIntervals = 64;

/// The cost of what does not exist.
inline constexpr double kNever = std::numeric_limits<double>::infinity();

/// Values at equally spaced knots.
template <class T>
using AtKnots = std::array<T, kMostIntervals + 1>;

/// A planned motion. The input runs in a straight line from knot to knot.
template <Driven P>
class Trajectory {
 public:
  int intervals = 0;
  double interval = 0;  ///< s
  AtKnots<Reduced<P>> states;
  AtKnots<double> inputs{};
  double cost = kNever;

  bool exists() const { return cost < kNever; }
  void discard() { cost = kNever; }
  double duration() const { return intervals * interval; }

  /// Whether the knots are close enough for its speeds. Over longer intervals RK4 loses energy by
  /// itself, and an optimiser will count on that.
  bool isResolved() const {
    constexpr double kMostTurn = 1.1;  // rad an interval
    for (int k = 0; k <= intervals; ++k) {
      for (int i = P::kLinks; i < kReducedSize<P>; ++i) {
        if (!(std::abs(states[k][i]) * interval < kMostTurn)) return false;
      }
    }
    return true;
  }

  /// Call once the knots are set, before stateAt().
  void computeSlopes(const P& plant) {
    for (int k = 0; k <= intervals; ++k) {
      slopes_[k] = reduced<P>(derivative(plant, expanded<P>(states[k]), inputs[k]));
    }
  }

  /// Values in a straight line between the knots on either side.
  template <class T>
  T blend(const AtKnots<T>& values, double time) const {
    const auto [k, share] = locate(time);
    return values[k] + share * (values[k + 1] - values[k]);
  }

  /// A cubic through the knots' states and slopes. Anything rougher shows as ripple in the input.
  Reduced<P> stateAt(double time) const {
    const auto [k, s] = locate(time);
    return states[k] + s * s * (3 - 2 * s) * (states[k + 1] - states[k]) +
           interval * s * (1 - s) * ((1 - s) * slopes_[k] - s * slopes_[k + 1]);
  }

  /// The knots as whole states, one after another, carrying on from `start`. A reduced state leaves
  /// out the positions that have no goal, so those come from adding up their rates.
  std::vector<double> unfolded(const State<P>& start) const {
    std::vector<double> values;
    State<P> state = start;
    for (int k = 0; k <= intervals; ++k) {
      for (const double value : state) values.push_back(value);
      if (k == intervals) break;
      const State<P> change = expanded<P>(states[k + 1] - states[k]);
      for (int i = P::kLinks; i < P::kPositions; ++i) {
        state[i] += interval * (state[P::kPositions + i] + change[P::kPositions + i] / 2);
      }
      state += change;
    }
    return values;
  }

 private:
  std::pair<int, double> locate(double time) const {
    const double place = std::clamp(time / interval, 0.0, static_cast<double>(intervals));
    const int knot = std::min(static_cast<int>(place), intervals - 1);
    return {knot, place - knot};
  }

  AtKnots<Reduced<P>> slopes_;
};

}  // namespace furiko
