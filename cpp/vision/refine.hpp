// From a rough view to the best one near it, and how well the lines fix that.
#pragma once

#include <span>

#include "vision/view.hpp"

namespace furiko::vision {

/// What is believed of the focal length before looking. A `spread` of 0 holds it fixed.
struct LensPrior {
  double focalLength;
  /// The standard deviation of its log.
  double spread;
};

/// Reweighted Gauss–Newton steps, one for each slack.
View refined(std::span<const Line> lines, View view, const LensPrior& lens,
             std::span<const double> slacks);

/// Standard errors.
struct Doubt {
  /// Radians.
  double vertical;
  /// Of its log, by the lines alone.
  double focalLength;
};

/// @param lensSpread How far the log of the focal length may be off, for all that is known besides.
Doubt doubtOf(std::span<const Line> lines, const View& view, double lensSpread);

}  // namespace furiko::vision
