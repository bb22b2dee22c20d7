// Straight runs of a picture's edge points, which lie on the ridges of its slope (Canny's edges).
#pragma once

#include <vector>

#include "vision/image.hpp"
#include "vision/line_fit.hpp"

namespace furiko::vision {

struct Run {
  /// To a fraction of a pixel.
  std::vector<Point> points;
  /// A unit vector, with the brighter side a quarter turn on.
  Point direction;
  /// The mean slope, in levels a pixel.
  double contrast;
};

/// @param smooth A blurred picture.
std::vector<Run> traceRuns(const Image& smooth);

}  // namespace furiko::vision
