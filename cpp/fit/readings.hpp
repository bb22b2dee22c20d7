// The search for the columns' units, signs and zeros, which gives a short list for real fits.
#pragma once

#include "fit/job.hpp"
#include "fit/model.hpp"

namespace furiko::fit {

struct Candidate {
  Reading reading;
  std::array<bool, kMostJoints> isScaleFree{};
  std::array<bool, kMostMotors> isInputScaleFree{};
  double penalty = 0;  ///< See Unit.
  double error = 0;    ///< See Balance::Score.
};

/// Fills `found`, best first. Of two mirror images it keeps that with the first column's own sign.
/// A rare unit (units.hpp) can hide the guess's errors from the quick score, and so would crowd out
/// the right reading.
Job findReadings(const Experiment& experiment, bool mayBeRare, std::vector<Candidate>& found);

/// The first joint that two readings move differently or turn to clearly different angles, or −1.
int firstDifference(const Experiment& experiment, const Reading& a, const Reading& b);

}  // namespace furiko::fit
