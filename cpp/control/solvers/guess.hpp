// First guesses for the optimiser. None is stored: their scales follow from the plant.
#pragma once

#include "control/settings.hpp"
#include "control/solvers/trajectory.hpp"
#include "control/tasks/task.hpp"
#include "maths/random.hpp"

namespace furiko {

class Guesser {
 public:
  Guesser(const Task& task, const Scales& scales, const Tuning& tuning, std::uint32_t seed);

  /// s
  double longest(double patience) const { return tuning_.longestGuess * patience * fallingTime_; }

  /// A random duration, and inputs that waver between random values. The states are left alone.
  void guess(int intervals, double longest, const VectorN& firstInputs, Trajectory& result);

 private:
  Tuning tuning_;
  double fallingTime_;
  VectorN typicalInputs_;
  VectorN limits_;
  Random random_;
};

/// What is left of a trajectory after `elapsed` seconds, on other knots, and moved by whole turns
/// and along cyclic joints to begin near `start`.
void guessFromRest(const Trajectory& source, double elapsed, const Layout& layout,
                   const VectorN& start, int intervals, Trajectory& guess);

}  // namespace furiko
