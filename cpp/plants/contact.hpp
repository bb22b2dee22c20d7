// Forces that are whatever it takes, within bounds: dry friction and end stops.
#pragma once

#include "maths/matrix.hpp"

namespace furiko {

/// Finds forces f within their bounds that bring `values` + mobility × f to the targets, where the
/// bounds allow, and adds that effect to `values`. Projected Gauss–Seidel.
void pushTowards(const VectorN& targets, const MatrixN& mobility, const VectorN& least,
                 const VectorN& most, VectorN& values);

/// Plans smooth dry friction over the speed that this takes away in an interval: any sharper, and
/// RK4 could not follow it. It is never zero, since they divide by it.
inline double frictionDeceleration(double friction, double mobility) {
  return friction > 0 ? friction * mobility / 2 : 1;
}

}  // namespace furiko
