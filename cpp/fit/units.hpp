// The units that a column of positions may be in.
#pragma once

#include "fit/experiment.hpp"

namespace furiko::fit {

struct Unit {
  double scale;         ///< rad or m for one of the column's
  bool isFree = false;  ///< Only a start, from which the scale is fitted
  /// How unlikely it is: the logarithm of the factor by which it must lessen the error to win.
  double penalty = 0;
};

inline constexpr double kUnusual = 0.02;
/// The penalty of a scale that nothing in the column suggests, such as a potentiometer's.
inline constexpr double kRare = 0.25;

/// At least one, with the likeliest first.
std::vector<Unit> unitsFor(const Experiment& experiment, int joint, bool mayBeRare);

/// Of the usual units and encoders, the scale that is nearest.
double nearestScale(const Experiment& experiment, int joint, double scale);

/// Whether an input is taken to be in SI, when its header is silent and the guess's masses suggest
/// this scale for it. A guess may be wrong by a factor of 4, but an acceleration owes nothing to
/// it.
inline bool passesForSi(const Motor& motor, double scale) {
  const double factor = motor.imposesMotion() ? 1.15 : 4;
  return std::abs(scale) > 1 / factor && std::abs(scale) < factor;
}

}  // namespace furiko::fit
