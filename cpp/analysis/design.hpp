// An LQR for weights that a student chooses, with its poles.
#pragma once

#include <cmath>
#include <complex>

#include "control/solvers/riccati.hpp"
#include "maths/eigenvalues.hpp"

namespace furiko {

struct Design {
  MatrixN K;                ///< u = −K x
  Eigenvalues openPoles;    ///< 1/s
  Eigenvalues closedPoles;  ///< 1/s: log(z) / period, for each pole z of the sampled loop
};

/// Minimises ∫ xᵀ Q x + uᵀ R u dt, with the inputs held for `period` seconds at a time.
inline Design designRegulator(const LinearSystem& system, const MatrixN& Q, const MatrixN& R,
                              double period) {
  const LinearSystem sampled = discretised(system, period);
  const MatrixN K = solveRiccati(sampled, period * Q, period * R).K;
  // The sampled poles crowd round 1, so find (z − 1) / period instead.
  const MatrixN change = sampled.A - sampled.B * K - MatrixN::Identity(Q.rows(), Q.rows());
  Design design{K, eigenvalues(system.A), eigenvalues(change / period)};
  for (std::size_t i = 0; i < design.closedPoles.count; ++i) {
    std::complex<double>& pole = design.closedPoles.values[i];
    pole = std::log(1.0 + period * pole) / period;
  }
  return design;
}

}  // namespace furiko
