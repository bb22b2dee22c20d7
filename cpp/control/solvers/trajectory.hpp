#pragma once

#include <utility>
#include <vector>

#include "plants/any_plant.hpp"

namespace furiko {

/// A list of values at each of a plan's equally spaced knots. It is made once, at its largest.
class Knots {
 public:
  Knots(int width, int mostIntervals) : width_(width), values_(width * (mostIntervals + 1)) {}

  double& operator()(int knot, int index) { return values_[knot * width_ + index]; }
  double operator()(int knot, int index) const { return values_[knot * width_ + index]; }
  int width() const { return width_; }

  VectorN at(int knot) const;
  void set(int knot, const double* values);

  /// In a straight line from this knot to the next.
  double between(int knot, double share, int index) const {
    return (*this)(knot, index) + share * ((*this)(knot + 1, index) - (*this)(knot, index));
  }

 private:
  int width_;
  std::vector<double> values_;
};

/// A planned motion. The inputs run in straight lines from knot to knot.
class Trajectory {
 public:
  Trajectory(const Layout& layout, int mostIntervals);

  bool exists() const { return cost < kInfinity; }
  void discard() { cost = kInfinity; }
  double duration() const { return intervals * interval; }

  /// rad, the most that any joint turns in an interval. A flywheel's turning does not count.
  double greatestTurn(const Layout& layout) const;

  /// Call once the knots are set, before stateAt().
  void computeSlopes(const AnyPlant& plant);

  /// The knot before `time`, and the share of the way to the next.
  std::pair<int, double> locate(double time) const;

  /// A cubic through the knots' states and slopes. Anything rougher shows as ripple in the input.
  VectorN stateAt(double time) const;
  VectorN inputsAt(double time) const;

  int intervals = 0;
  double interval = 0;  ///< s
  double cost = kInfinity;
  Knots states;
  Knots inputs;

 private:
  Knots accelerations_;
};

}  // namespace furiko
