// What is asked of a plant: a goal, weights and limits. A plant knows none of this.
#pragma once

#include "control/tasks/scales.hpp"

namespace furiko {

/// A swing-up costs ∫ (time + uᵀ R u + inputRate u'ᵀ R u' + vᵀ S v) dt, for the rates v, plus
/// a penalty on where it ends. The balancing LQR's cost is ∫ (eᵀ Q e + uᵀ R u) dt, for the error e.
struct Weights {
  double time = 1;
  MatrixN R;             ///< Diagonal, and 1 for the first motor
  double inputRate = 0;  ///< s²
  MatrixN S;
  double range = 20;  ///< The penalty at an end stop (see Limits), in prices of time
  MatrixN Q;

  /// The final error e costs eᵀ (Qf + costToGo × P) e, for the LQR's cost-to-go P.
  MatrixN Qf;
  double costToGo = 1;

  /// With another price of time, unless that is 0. The penalty on the end rises with it, or a
  /// plan would save time by stopping short.
  Weights withTime(double price) const;
};

/// As shares of what the plant allows. What a plan leaves unused is there for feedback.
struct Limits {
  double input = 1;
  double range = 0.8;  ///< Past this share of a joint's range, a plan pays a penalty.
  double stop = 0.96;  ///< A motion that passes this share is not taken.
  double place = 0.9;  ///< No place is further out: to leave one, a cart must first back up.

  /// rad. Unless this is 0, an arm that was sent nowhere must rest near a multiple of it.
  double homeSpacing = 0;
};

struct Task {
  Goal goal;
  Weights weights;
  Limits limits;
};

/// For plans that carry hanging links to the goal's place, as a crane does.
void priceForCarrying(Task& task, const Scales& scales);

/// Weights and limits that follow from the mechanics alone, with every link up.
Task naturalTask(const AnyPlant& plant, const Scales& scales);

}  // namespace furiko
