// First guesses for the optimiser.
#pragma once

#include "control/planner/trajectory.hpp"
#include "control/tune.hpp"
#include "maths/random.hpp"

namespace furiko {

/// A random input that wavers a few times in `duration`, of about this size. Its states are not set.
template <Driven P>
void guessAtRandom(Random& random, int intervals, double duration, double size, double firstInput,
                   Trajectory<P>& guess) {
  guess.intervals = intervals;
  guess.interval = duration / intervals;
  const int span = static_cast<int>(random.uniform(TUNE(spanLo, 2), TUNE(spanHi, 6)));  // Knots from one random value to the next.
  double from = firstInput;
  double to = 0;
  for (int k = 0; k <= intervals; ++k) {
    if (k % span == 0) {
      if (k > 0) from = to;
      to = size * random.uniform(-1, 1);
    }
    guess.inputs[k] = from + (to - from) * (k % span) / span;
    guess.states[k].setZero();
  }
}

/// What is left of a trajectory after `elapsed` seconds, on new knots, and turned by whole
/// revolutions to begin near `start`.
template <Driven P>
void guessFromRest(const Trajectory<P>& source, double elapsed, int intervals,
                   const Reduced<P>& start, Trajectory<P>& guess) {
  guess.intervals = intervals;
  guess.interval = (source.duration() - elapsed) / intervals;
  const Reduced<P> first = source.stateAt(elapsed);
  const Reduced<P> turns = start - first - deviation<P>(expanded<P>(start), first);
  for (int k = 0; k <= intervals; ++k) {
    const double time = elapsed + k * guess.interval;
    guess.states[k] = source.stateAt(time) + turns;
    guess.inputs[k] = source.blend(source.inputs, time);
  }
}

}  // namespace furiko
