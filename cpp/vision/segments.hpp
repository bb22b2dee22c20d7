// The straight edges of a picture.
#pragma once

#include <vector>

#include "vision/image.hpp"
#include "vision/line_fit.hpp"

namespace furiko::vision {

/// Pixels. A larger picture shows no more of a room's edges, and takes longer.
constexpr double kWorkingDiagonal = 1600;

/// In the picture's pixels.
struct Segment {
  Point from;
  Point to;
  /// How much of its length shows, since things may stand in front of it.
  double seen;
  /// The standard error of its direction, in radians.
  double wobble;
};

/// The longest first, and at most some hundreds.
std::vector<Segment> findSegments(const Image& image);

}  // namespace furiko::vision
