// Forces that are whatever it takes, within bounds: dry friction and end stops.
#pragma once

#include "maths/matrix.hpp"

namespace furiko {

/// Finds forces f within their bounds that bring `values` + mobility × f to the targets, where the
/// bounds allow, and adds that effect to `values`. Projected Gauss–Seidel.
void pushTowards(const VectorN& targets, const MatrixN& mobility, const VectorN& least,
                 const VectorN& most, VectorN& values);

}  // namespace furiko
