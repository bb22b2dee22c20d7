// Small changes of a view, which are the unknowns of every least-squares fit here.
#pragma once

#include "vision/view.hpp"

namespace furiko::vision {

/// A change holds radians about the room's three axes, and then these: the log of a zoom, the
/// principal point's x and y, the barrel, and the turns.
constexpr int kZoom = 3;
constexpr int kShift = 4;
constexpr int kBarrel = 6;
constexpr int kTurns = 7;
constexpr int kChanges = kTurns + kMostTurns;
using Change = Eigen::Matrix<double, kChanges, 1>;
using Square = Eigen::Matrix<double, kChanges, kChanges>;

View changed(View view, const Change& change);

/// The gradient of `missOf`.
/// @param line Straightened.
/// @param index That of `direction` among the view's.
Change slopeOf(const Line& line, const View& view, const Direction& direction, int index);

/// The normal equations of weighted misses: the best change solves `stiffness * change = pull`.
struct Equations {
  Square stiffness = Square::Zero();
  Change pull = Change::Zero();

  void add(const Change& slope, double miss, double weight);
  /// A Gaussian belief that an unknown lies `offset` below its value. A variance of 0 holds it.
  void believe(int unknown, double variance, double offset = 0);

  Change solution() const;
  Square covariance() const;
};

inline Equations operator+(const Equations& a, const Equations& b) {
  return {a.stiffness + b.stiffness, a.pull + b.pull};
}
inline Equations operator-(const Equations& a, const Equations& b) {
  return {a.stiffness - b.stiffness, a.pull - b.pull};
}

}  // namespace furiko::vision
