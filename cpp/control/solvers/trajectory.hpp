#pragma once

#include <utility>

#include "plants/any_plant.hpp"

namespace furiko {

/// Of a plan. Memory for them is taken once, so that a step allocates nothing.
inline constexpr int kMostIntervals = 192;

/// A column for each of a plan's equally spaced knots.
using Knots = Eigen::MatrixXd;

inline Knots knotsOf(int rows) { return Knots::Zero(rows, kMostIntervals + 1); }

/// A planned motion. The inputs run in straight lines from knot to knot.
class Trajectory {
 public:
  explicit Trajectory(const Layout& layout)
      : states(knotsOf(layout.states())), inputs(knotsOf(layout.motors)), slopes_(states) {}

  bool exists() const { return cost < kInfinity; }
  void discard() { cost = kInfinity; }
  double duration() const { return intervals * interval; }

  /// rad, the most that any joint turns in an interval. A flywheel's turning does not count.
  double greatestTurn(const Layout& layout) const;

  /// rad, the most that a link strays from another trajectory on the same knots.
  double distanceTo(const Trajectory& other, const Layout& layout) const;

  /// Call once the knots are set, before stateAt().
  void computeSlopes(const AnyPlant& plant);

  /// A cubic through the knots' states and slopes. Anything rougher shows as ripple in the input.
  VectorN stateAt(double time) const;
  VectorN inputsAt(double time) const;

  /// The knot before `time`, and the share of the way to the next.
  std::pair<int, double> locate(double time) const;

  /// Becomes what is left of `source` after `elapsed` seconds, on `count` intervals, and moved by
  /// whole turns and along cyclic joints to begin near `start`.
  void resample(const Trajectory& source, double elapsed, int count, const VectorN& start,
                const Layout& layout);

  int intervals = 0;
  double interval = 0;  ///< s
  double cost = kInfinity;
  Knots states;
  Knots inputs;

 private:
  Knots slopes_;  ///< Of the states
};

}  // namespace furiko
