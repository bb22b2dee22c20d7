// From a rough view to the best one near it, and how well the lines fix that.
#pragma once

#include <span>

#include "vision/view.hpp"

namespace furiko::vision {

/// What is believed of the lens before looking. A spread is a standard deviation, and 0 holds its
/// value fixed.
struct LensPrior {
  double focalLength;
  /// Of the log of the focal length.
  double spread;
  /// Of the principal point about the photo's centre.
  Point shiftSpread{};

  /// The log of the view's density, less that at the peak.
  double logDensityOf(const View& view) const;
};

/// Reweighted Gauss–Newton steps, one for each slack.
View refined(std::span<const Line> lines, View view, const LensPrior& lens,
             std::span<const double> slacks);

/// Standard errors.
struct Doubt {
  /// Radians, of `View::upAtCentre`.
  double vertical;
  /// Of its log.
  double focalLength;
};

Doubt doubtOf(std::span<const Line> lines, const View& view, const LensPrior& lens);

/// Occam's factor: the log of the share of the prior's lenses that fit about as well as this one.
double logShareOf(std::span<const Line> lines, const View& view, const LensPrior& lens);

}  // namespace furiko::vision
