#include "control/solvers/guess.hpp"

#include <utility>

namespace furiko {

Guesser::Guesser(const Task& task, const Scales& scales, const Tuning& tuning, std::uint32_t seed)
    : tuning_(tuning),
      fallingTime_(scales.fallingTime),
      typicalInputs_(task.goal.layout.motors),
      limits_(task.goal.layout.motors),
      random_(seed) {
  for (int m = 0; m < limits_.size(); ++m) {
    limits_[m] = task.limits.input * task.goal.layout.motor[m].limit;
    typicalInputs_[m] = std::sqrt(task.weights.time / task.weights.R(m, m));
  }
}

void Guesser::guess(int intervals, double longest, const VectorN& firstInputs, Trajectory& result) {
  const double shortest = std::min(tuning_.shortestGuess * fallingTime_, longest / 2);
  const double vigour = random_.uniform(tuning_.gentlestGuess, tuning_.wildestGuess);
  const int knotsPerValue = static_cast<int>(random_.uniform(2, 6) * tuning_.coarseIntervals / 16);
  result.intervals = intervals;
  result.interval = random_.uniform(shortest, longest) / intervals;
  for (int m = 0; m < limits_.size(); ++m) {
    const double size = std::min(limits_[m], vigour * typicalInputs_[m]);
    double from = 0;
    double to = clipped(firstInputs[m], limits_[m]);
    for (int k = 0; k <= intervals; ++k) {
      if (k % knotsPerValue == 0) from = std::exchange(to, size * random_.uniform(-1, 1));
      result.inputs(k, m) = from + (to - from) * (k % knotsPerValue) / knotsPerValue;
    }
  }
}

void guessFromRest(const Trajectory& source, double elapsed, const Layout& layout,
                   const VectorN& start, int intervals, Trajectory& guess) {
  guess.intervals = intervals;
  guess.interval = (source.duration() - elapsed) / intervals;
  const VectorN first = source.stateAt(elapsed);
  const VectorN shift = start - first - layout.deviation(start, first);
  for (int k = 0; k <= intervals; ++k) {
    const double time = elapsed + k * guess.interval;
    guess.states.set(k, VectorN(source.stateAt(time) + shift).data());
    guess.inputs.set(k, source.inputsAt(time).data());
  }
}

}  // namespace furiko
