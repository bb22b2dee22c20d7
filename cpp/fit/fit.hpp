// Fits a rig to its logs (docs/fit.md).
//
// 1. A quick score lists the likeliest ways to read the columns: readings.hpp.
// 2. Each gets a short fit on a few short windows, and the worse ones drop out: shooting.hpp.
// 3. The winner is fitted on windows as long as a prediction is meant to last.
// 4. It predicts every window, also those that it was never fitted to: assessment.hpp.
#pragma once

#include "fit/assessment.hpp"
#include "fit/estimates.hpp"

namespace furiko::fit {

struct Result {
  TreeDescription rig;
  Reading reading;
  std::vector<Estimate> estimates;
  Assessment assessment;
  double horizon = 0;  ///< s
  VectorN weights;     ///< See Shooting.

  /// The mass, centre, inertia or motor's constant that ended furthest from the guess.
  struct Surprise {
    const char* quantity = nullptr;
    int joint = -1;
    double deviations = 0;
  } surprise;

  /// A joint whose column another reading, with another rig, explains about as well, or −1.
  int unsureJoint = -1;
};

/// The experiment must have a block that is held back.
Job fitRig(const Experiment& experiment, Result& result);

}  // namespace furiko::fit
