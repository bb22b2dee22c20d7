#pragma once

#include "control/model.hpp"

namespace furiko {

/// What a rig asks of the planner. A swing-up costs
///     ∫ (time + u² + inputChange u'² + ratesᵀ speed rates) dt,
/// plus a penalty on where it ends.
template <Driven P>
struct Objective {
  double time = 1;
  double inputChange = 0;  ///< s²
  Matrix<P::kPositions> speed = Matrix<P::kPositions>::Zero();

  /// The balancing LQR's weights on the error from upright, beside 1 on u².
  Reduced<P> balance = Reduced<P>::Ones();

  /// The final error e costs eᵀ (diag(arrival) + handOver × the LQR's cost-to-go) e.
  Reduced<P> arrival = Reduced<P>::Ones();
  double handOver = 1;

  /// With another price of time, unless that is 0. The penalty on the end rises with it, or a
  /// plan would save time by stopping short.
  Objective withTime(double price) const {
    Objective result = *this;
    if (price == 0) return result;
    const double scale = (1 + price / time) / 2;
    result.time = price;
    result.arrival *= scale;
    result.handOver *= scale;
    return result;
  }
};

}  // namespace furiko
