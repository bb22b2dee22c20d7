// What is known of a lens before its photo is read, and where the answer's lens came from.
#pragma once

#include <cmath>

namespace furiko::vision {

struct StatedLens {
  /// In diagonals. Where nothing is known, a usual one.
  double focalLength;
  enum class Trust { kGuess, kUnlessRefuted, kWithinSpread, kCertain } trust;
  /// The standard deviation of its log, for `kWithinSpread`.
  double spread = 0;

  /// Between this and a measurement, by the inverse variances of their logs.
  double weighedAgainst(double measured, double doubt) const {
    const double share = spread * spread / (spread * spread + doubt * doubt);
    return focalLength * std::pow(measured / focalLength, share);
  }
};

enum class LensSource { kGiven, kRefined, kMeasured, kAssumed };

}  // namespace furiko::vision
