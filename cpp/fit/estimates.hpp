// The fitted unknowns as a rig file has them, with their uncertainties.
#pragma once

#include "fit/posterior.hpp"

namespace furiko::fit {

struct Estimate {
  const char* quantity;  ///< As the rig file names it
  const char* axis;      ///< Or null
  int joint;             ///< −1 for the lag
  double guess = 0;
  double value = 0;
  double uncertainty = 0;       ///< One standard deviation
  double priorUncertainty = 0;  ///< What that would be without any log
};

/// Masses, centres and inertias are of all that a joint carries rigidly, in its body's frame.
/// `information` is the logs' H.
std::vector<Estimate> estimatesOf(const Experiment& experiment, const Unknowns& unknowns,
                                  const MatrixXd& information);

}  // namespace furiko::fit
