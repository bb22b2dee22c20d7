// How a method's error falls with its step, and what that costs.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "analysis/counted.hpp"
#include "simulation/course.hpp"

namespace furiko {

struct Trial {
  double timeStep;     ///< s
  double error;        ///< m
  double evaluations;  ///< Of the forces, for each simulated second
};

/// Runs a short while, before chaos has amplified anything much, at steps that halve. The error is
/// the tip's greatest distance from a reference run, at evenly spaced moments: at a single moment
/// errors can cancel by chance.
template <Plant P>
class Convergence {
 public:
  static constexpr double kDuration = 2;  ///< s

  Convergence(const P& plant, const State<P>& start)
      : plant_(plant),
        start_(start),
        reference_(trace<P>({plant, Integrator::kRk4, stepOf(kReferenceSteps)}, kReferenceSteps)) {}

  /// The longest step first. A step at which the method blows up is left out.
  std::vector<Trial> trials(Integrator method) const {
    std::vector<Trial> all;
    for (int steps = 1; reference_ && steps <= kMostSteps; steps *= 2) {
      const Course<Counted<P>> course{Counted<P>(plant_), method, stepOf(steps)};
      const std::optional<Path> path = trace(course, steps);
      if (!path) continue;
      double error = 0;
      for (int i = 0; i < kMoments; ++i) {
        error = std::max(error, ((*path)[i] - (*reference_)[i]).norm());
      }
      all.push_back({course.timeStep, error, course.plant.evaluations() / kDuration});
    }
    return all;
  }

 private:
  static constexpr int kMoments = 16;
  /// From one moment to the next.
  static constexpr int kMostSteps = 1024;
  static constexpr int kReferenceSteps = 4 * kMostSteps;

  using Path = std::array<Vector<3>, kMoments>;

  static double stepOf(int steps) { return kDuration / kMoments / steps; }

  template <Plant Q>
  std::optional<Path> trace(const Course<Q>& course, int steps) const {
    Path path;
    State<P> state = start_;
    for (Vector<3>& tip : path) {
      if (!course.advance(state, steps)) return {};
      tip = course.tip(state);
    }
    return path;
  }

  P plant_;
  State<P> start_;
  std::optional<Path> reference_;
};

/// The slope of log error against log step, across the three finest trials whose error is still the
/// method's and not rounding's. Empty without three such.
inline std::optional<double> measuredOrder(std::span<const Trial> trials) {
  constexpr double kRounding = 1e-11;  // m
  while (!trials.empty() && trials.back().error < kRounding) {
    trials = trials.first(trials.size() - 1);
  }
  if (trials.size() < 3) return {};
  const Trial& coarse = trials[trials.size() - 3];
  const Trial& fine = trials.back();
  return std::log(coarse.error / fine.error) / std::log(coarse.timeStep / fine.timeStep);
}

}  // namespace furiko
