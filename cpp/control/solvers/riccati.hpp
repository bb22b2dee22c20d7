// Discrete-time linear-quadratic regulators.
#pragma once

#include "plants/any_plant.hpp"

namespace furiko {

struct Regulator {
  MatrixN K;  ///< u = −K x
  MatrixN P;  ///< From x, the cost still to come is xᵀ P x.
};

/// With the input held over the step: a short series for the exponential, then squarings.
LinearSystem discretised(const LinearSystem& continuous, double step);

/// One step back in time from the cost-to-go P, for a step's cost of xᵀ Q x + uᵀ R u.
Regulator riccatiStep(const LinearSystem& system, const MatrixN& Q, const MatrixN& R,
                      const MatrixN& P);

/// The steady regulator, by the structured doubling algorithm: each pass doubles the horizon.
/// Where no input can stabilise the system the cost grows without end; the horizon then stops
/// short, so that the gains stay finite.
Regulator solveRiccati(const LinearSystem& system, const MatrixN& Q, const MatrixN& R);

}  // namespace furiko
