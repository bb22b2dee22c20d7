#include "vision/change.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

namespace furiko::vision {

View changed(View view, const Change& change) {
  auto& [x, y, z] = view.axes;
  const Direction turn = change[0] * x + change[1] * y + change[2] * z;
  z = (z + cross(turn, z)).normalized();
  y = cross(z, x + cross(turn, x)).normalized();
  x = cross(y, z);
  view.focalLength *= std::exp(std::clamp(change[kZoom], -0.2, 0.2));
  view.principalPoint = view.principalPoint + Point{change[kShift], change[kShift + 1]};
  view.barrel += change[kBarrel];
  for (int i = 0; i < kMostTurns; ++i) view.turns[i] += change[kTurns + i];
  return view;
}

Change slopeOf(const Line& line, const View& view, const Direction& direction, int index) {
  const Point at = line.middle;
  const Point way = towards(direction, view.focalLength, at);
  const double squared = dot(way, way);
  const double cosine = dot(line.along, way) / std::sqrt(squared);
  const Point byWay = (cosine / squared) * quarterTurned(way);
  const Direction byDirection(view.focalLength * byWay.x, view.focalLength * byWay.y,
                              dot(byWay, at));
  const Direction byRotation = cross(direction, byDirection);

  Change slope = Change::Zero();
  for (int k = 0; k < 3; ++k) slope[k] = view.axes[k].dot(byRotation);
  slope[kZoom] = byDirection.head<2>().dot(direction.head<2>());
  slope[kShift] = -direction.z() * byWay.x;
  slope[kShift + 1] = -direction.z() * byWay.y;
  slope[kBarrel] = 4 * dot(at, at) * direction.z() * dot(byWay, at) -
                   8 * cosine * dot(at, line.along) * cross(line.along, at);
  if (index > kUp) slope[kTurns + (index - 3) / 2] = slope[kUp];
  return slope;
}

void Equations::add(const Change& slope, double miss, double weight) {
  for (int k = 0; k < kChanges; ++k) stiffness.col(k) += weight * slope[k] * slope;
  pull -= weight * miss * slope;
}

void Equations::believe(int unknown, double variance, double offset) {
  constexpr double kHeld = 1e30;
  stiffness(unknown, unknown) += variance > 0 ? 1 / variance : kHeld;
  if (variance > 0) pull[unknown] -= offset / variance;
}

Change Equations::solution() const { return stiffness.llt().solve(pull); }

Square Equations::covariance() const {
  const Eigen::LLT<Square> factors(stiffness);
  Square inverse;
  for (int k = 0; k < kChanges; ++k) inverse.col(k) = factors.solve(Change(Change::Unit(k)));
  return inverse;
}

}  // namespace furiko::vision
