// A stretch of a log in the rig's own terms, from which a recording is made.
#pragma once

#include "fit/model.hpp"

namespace furiko::fit {

/// Matrices have a column for each time.
struct Stretch {
  Column time;
  MatrixXd positions;
  MatrixXd rates;
  MatrixXd inputs;              ///< The mean until the next time, with the lag applied
  std::vector<VectorN> starts;  ///< The state at the first time, and after each `window` seconds
};

/// Of the first log.
Stretch stretchOf(const Experiment& experiment, const Model& model, double from, double to,
                  double window);

}  // namespace furiko::fit
