// First guesses for the optimiser. None is stored: their scales follow from the plant.
#pragma once

#include "control/planner/trajectory.hpp"
#include "maths/eigenvalues.hpp"
#include "maths/random.hpp"

namespace furiko {

/// s: how long the slowest link takes to fall from upright by a factor of e.
template <Driven P>
double fallingTime(const P& plant) {
  constexpr double kSlowestFall = 0.3;  // 1/s; a weightless rig never falls
  double slowest = kNever;
  for (const auto& pole : eigenvalues(linearised(plant, upright<P>(), 0).a)) {
    if (pole.real() > kSlowestFall) slowest = std::min(slowest, pole.real());
  }
  return 1 / (slowest < kNever ? slowest : kSlowestFall);
}

template <Driven P>
class Guesser {
 public:
  Guesser(const P& plant, double timeWeight, std::uint32_t seed)
      : fallingTime_(fallingTime(plant)),
        // In a good plan, effort and time cost about the same.
        typicalInput_(std::sqrt(timeWeight)),
        limit_(plant.inputLimit()),
        random_(seed) {}

  /// s
  double longest(double patience) const { return kLongest * patience * fallingTime_; }

  /// A random duration, and an input that wavers between random values. The states stay zero.
  void guess(int intervals, double longest, double firstInput, Trajectory<P>& result) {
    const double shortest = std::min(kShortest * fallingTime_, longest / 2);
    const double size = std::min(limit_, random_.uniform(kGentlest, kWildest) * typicalInput_);
    const int knotsPerValue = static_cast<int>(random_.uniform(2, 6));
    result.intervals = intervals;
    result.interval = random_.uniform(shortest, longest) / intervals;
    double from = 0;
    double to = firstInput;
    for (int k = 0; k <= intervals; ++k) {
      if (k % knotsPerValue == 0) from = std::exchange(to, size * random_.uniform(-1, 1));
      result.inputs[k] = from + (to - from) * (k % knotsPerValue) / knotsPerValue;
      result.states[k].setZero();
    }
  }

 private:
  static constexpr double kShortest = 2.5;  // Falling times
  static constexpr double kLongest = 8;
  static constexpr double kGentlest = 0.4;  // Typical inputs
  static constexpr double kWildest = 3.3;

  double fallingTime_;
  double typicalInput_;
  double limit_;
  Random random_;
};

/// What is left of a trajectory after `elapsed` seconds, on fine knots, and turned by whole
/// revolutions to begin near `start`.
template <Driven P>
void guessFromRest(const Trajectory<P>& source, double elapsed, const Reduced<P>& start,
                   Trajectory<P>& guess) {
  guess.intervals = kMostIntervals;
  guess.interval = (source.duration() - elapsed) / kMostIntervals;
  const Reduced<P> first = source.stateAt(elapsed);
  const Reduced<P> turns = start - first - deviation<P>(expanded<P>(start), first);
  for (int k = 0; k <= kMostIntervals; ++k) {
    const double time = elapsed + k * guess.interval;
    guess.states[k] = source.stateAt(time) + turns;
    guess.inputs[k] = source.blend(source.inputs, time);
  }
}

}  // namespace furiko
