// The camera from edges that a person has marked, each with its axis. None of them is a stray.
#pragma once

#include <optional>
#include <span>

#include "vision/lens.hpp"
#include "vision/marks.hpp"

namespace furiko::vision {

struct MarkedRoom {
  /// Which way each axis points is arbitrary.
  View view;
  LensSource lensSource;
  /// The vertical's standard error in radians: huge or infinite where the marks leave it open.
  double verticalDoubt;
  /// How far the marks' ends lie from the lines to their vanishing points, root mean square.
  double residual;
};

/// Nothing where the marks fix no two directions.
/// @param marks From the principal point.
std::optional<MarkedRoom> fitMarks(std::span<const Mark> marks, const StatedLens& lens);

}  // namespace furiko::vision
