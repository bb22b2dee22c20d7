// What the logs and the prior say together, where the logs' part is taken as a quadratic.
#pragma once

#include "fit/unknowns.hpp"

namespace furiko::fit {

/// The logs' cost near the unknowns' present values: gᵀ d + dᵀ H d / 2. Here and below, d is the
/// change of the free unknowns, each divided by its size.
struct Quadratic {
  MatrixXd H;
  VectorXd g;
};

/// `unknowns.values` after the change d.
VectorXd moved(const Unknowns& unknowns, const VectorXd& change);

/// The change that is best for the quadratic and the true prior, among possible rigs. `damping`
/// adds a prior that many times as strong about the present values.
VectorXd bestChange(const Unknowns& unknowns, const Quadratic& logs, double damping);

/// Of d, given the logs' H. With zeros for H it is the prior's.
MatrixXd covarianceOf(const Unknowns& unknowns, const MatrixXd& H);

/// The derivatives of a function of all the unknowns by d, at x.
template <class Function>
MatrixXd slopesAt(const Unknowns& unknowns, VectorXd x, const Function& function) {
  const std::vector<int> free = unknowns.free();
  const VectorXd there = function(x);
  MatrixXd slopes(there.size(), free.size());
  for (int k = 0; k < slopes.cols(); ++k) {
    const double value = x[free[k]];
    x[free[k]] += kNudge * unknowns.size(free[k]);
    slopes.col(k) = (function(x) - there) / kNudge;
    x[free[k]] = value;
  }
  return slopes;
}

}  // namespace furiko::fit
