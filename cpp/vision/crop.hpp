// A crop to one side moves the principal point off the photo's centre.
#pragma once

#include <vector>

#include "vision/line_fit.hpp"

namespace furiko::vision {

/// One way in which a photo may have been cropped.
struct Crop {
  /// The standard deviations of the principal point, in diagonals.
  Point shiftSpread;
  /// Before looking.
  double chance;
};

/// Across, up or down, and both. A photo in a sensor's own shape has seldom been cropped, and any
/// other has most likely lost a part of the side that is too short for that shape.
std::vector<Crop> cropsOf(Point size);

}  // namespace furiko::vision
