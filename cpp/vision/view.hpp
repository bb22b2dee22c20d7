// A camera's view of a room whose edges run along three square directions, and how well a photo's
// edges bear it out. The camera's frame has x right, y up and z towards the photographer. Lengths
// on the photo are in diagonals, from its centre, with y up.
#pragma once

#include <Eigen/Core>
#include <array>
#include <numbers>
#include <span>
#include <vector>

#include "vision/line_fit.hpp"
#include "vision/segments.hpp"

namespace furiko::vision {

using Direction = Eigen::Vector3d;

constexpr double kDegree = std::numbers::pi / 180;
constexpr int kUp = 2;
/// Furniture that is turned off the room's axes still stands upright. So many such headings count.
constexpr int kMostTurns = 2;
constexpr int kMostDirections = 3 + 2 * kMostTurns;
/// Lines in one tile of the photo tend to belong to one thing, and so to err together.
constexpr int kTilesAcross = 6;
constexpr int kTiles = kTilesAcross * kTilesAcross;
/// Lines are not independent, so their evidence counts about this many times too much.
constexpr double kOvercount = 5;

/// Where the centre of the photo lies in a picture of it, and its diagonal, in the picture's
/// pixels.
struct Frame {
  Point centre;
  double diagonal;

  Point centred(Point pixel) const {
    return (1 / diagonal) * Point{pixel.x - centre.x, centre.y - pixel.y};
  }
  Point pixel(Point at) const { return {centre.x + diagonal * at.x, centre.y - diagonal * at.y}; }
};

/// A segment as evidence.
struct Line {
  Point middle;
  /// A unit vector.
  Point along;
  double length;
  double seen;
  /// Radians by which it may miss its vanishing point.
  double tolerance;
  /// Long lines count for more, and each of a bundle of like lines for less.
  double weight;
  int tile;
};

std::vector<Line> linesOf(std::span<const Segment> segments, const Frame& frame);

struct View {
  /// The room's, right-handed, with the last one up.
  std::array<Direction, 3> axes;
  double focalLength = 1;
  /// The share by which the lens draws the photo's corners in.
  double barrel = 0;
  Point principalPoint{};
  /// Radians about the vertical, from the room's axes to those of turned furniture.
  std::array<double, kMostTurns> turns{};
  int turnCount = 0;

  int directionCount() const { return 3 + 2 * turnCount; }
  /// The three axes, and then two for each turn.
  std::array<Direction, kMostDirections> directions() const;
  /// The vertical, to a camera that is turned to face the photo's centre. Views with different
  /// principal points are compared by it.
  Direction upAtCentre() const;
  /// The line as a perfect lens would show it, from the principal point.
  Line straightened(const Line& line) const;
};

Direction cross(const Direction& a, const Direction& b);

/// Radians.
double angleBetween(const Direction& a, const Direction& b);

/// Of the plane through the lens and the line.
Direction normalOf(const Line& line, double focalLength);

/// Along which a line through `point` runs to the vanishing point, be that at infinity or not.
inline Point towards(const Direction& direction, double focalLength, Point point) {
  return {focalLength * direction.x() + direction.z() * point.x,
          focalLength * direction.y() + direction.z() * point.y};
}

/// The sine of the angle by which a line misses a vanishing point. No line runs through its own.
inline double missOf(const Line& line, const Direction& direction, double focalLength) {
  const Point way = towards(direction, focalLength, line.middle);
  const double distance = norm(way);
  if (2 * distance <= std::abs(direction.z()) * line.length) return 1;
  return cross(line.along, way) / distance;
}

/// The direction that explains a line best.
struct Match {
  int direction = 0;
  double miss = 1;
  /// How much likelier the line is to follow that direction than to lie at random.
  double odds = 0;

  double belief() const { return odds / (1 + odds); }
};

/// @param slack Radians added to the line's tolerance, while the view is still rough.
double oddsOf(const Line& line, double miss, double slack);

std::vector<Match> matchLines(std::span<const Line> lines, const View& view, double slack = 0);

/// By tile, the log of how much likelier the lines are in this view than at random.
using Evidence = Eigen::Matrix<double, kTiles, 1>;

Evidence evidenceFor(std::span<const Line> lines, const View& view, double slack = 0);

}  // namespace furiko::vision
