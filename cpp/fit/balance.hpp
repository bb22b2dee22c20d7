// A quick score for a way to read the logs: how well each joint's forces balance at some instants.
//
// Each joint's own inertial force is regressed on the guess's other forces there: those of the
// other joints' motion, gravity, friction, a spring and its motor. The factors may be far from 1,
// since the guess is rough, but only the motor's may be negative. A wrong sign or zero therefore
// leaves a large residual, where a fit with free numbers would move the masses to hide it.
#pragma once

#include "fit/model.hpp"

namespace furiko::fit {

class Balance {
 public:
  /// The lags that are tried, in s.
  static constexpr std::array kLags{0.0, 0.01, 0.025, 0.05, 0.1};

  struct Instant {
    int log;
    LocalMotion motion;
    std::array<VectorN, kLags.size()> inputs;  ///< Smoothed just as the accelerations are
  };

  struct Score {
    double error;         ///< The sum over columns of log(RMS error in cells/s²)
    VectorN inputScales;  ///< As the guess's masses have them
  };

  explicit Balance(const Experiment& experiment);

  const std::vector<Instant>& instants() const { return instants_; }

  /// The reading's scales of the inputs count only where a header states them.
  Score score(const Reading& reading, int lag) const;

 private:
  const Experiment& experiment_;
  Tree tree_;
  std::vector<Instant> instants_;
};

}  // namespace furiko::fit
