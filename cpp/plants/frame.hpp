#pragma once

#include <vector>

#include "maths/matrix.hpp"
#include "maths/scalar.hpp"

namespace furiko {

/// A rigid body's place in another frame.
struct Frame {
  Matrix<3> axes = Matrix<3>::Identity();  ///< Its x, y and z, as columns
  Vector<3> origin = Vector<3>::Zero();

  /// Turned by `heading` about z, then swung about its own y so that its −z leans towards its +x.
  /// A link that hangs along −z therefore has `swing` as its angle from straight down.
  static Frame at(const Vector<3>& origin, double heading, double swing);

  Vector<3> axis() const { return axes.col(2); }
  Vector<3> pointAt(const Vector<3>& local) const { return origin + axes * local; }
  Frame operator*(const Frame& local) const { return {axes * local.axes, pointAt(local.origin)}; }
  Frame inverse() const { return {axes.transpose(), -(axes.transpose() * origin)}; }
};

using Points = std::vector<Vector<3>>;

/// A reach follows a circle in this many steps, and so cuts under 1 % off its radius.
inline constexpr int kStepsInTurn = 24;

/// Adds points round a circle that stands square to the frame's y, about its origin.
void addCircle(const Frame& frame, double radius, Points& points);

}  // namespace furiko
