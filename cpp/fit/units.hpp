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

/// The penalty of a scale that nothing in the column suggests, such as a potentiometer's.
inline constexpr double kRare = 0.25;

/// At least one, with the likeliest first.
std::vector<Unit> unitsFor(const Experiment& experiment, int joint, bool mayBeRare);

/// The usual unit or encoder that a fitted scale stands for, or 0. `doubt` is relative.
double roundedScale(const Experiment& experiment, int joint, double scale, double doubt);

}  // namespace furiko::fit
