#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/lyapunov.hpp"
#include "plants/double_pendulum.hpp"

namespace furiko {

/// Double pendulums that start a hair apart and feel the same gestures. The first is the run
/// itself. It is also repeated at a finer step, which tells how long its own path can be believed.
class Fan {
 public:
  static constexpr int kRefinement = 4;
  static constexpr double kTrustedGap = 0.01;  ///< rad

  /// The first angles are spaced evenly over `spread` radians. `count` is at least 2.
  Fan(const Course<DoublePendulum>& course, const Vector<4>& start, int count, double spread)
      : course_(course),
        fineCourse_{course.plant, course.method, course.timeStep / kRefinement},
        states_(count, start),
        fineState_(start),
        lyapunov_(start) {
    for (int i = 1; i < count; ++i) states_[i][0] += spread * i / (count - 1);
  }

  /// Stops when the first blows up. Any other that does stays where it was.
  void advance(int steps) {
    for (int i = 0; i < steps && course_.step(states_[0]); ++i) {
      for (Vector<4>& state : std::span(states_).subspan(1)) course_.step(state);
      lyapunov_.follow(course_, states_[0]);
      fineCourse_.advance(fineState_, kRefinement);
      if (!trustedUntil_ && stepGap() > kTrustedGap) trustedUntil_ = steps_ * course_.timeStep;
      ++steps_;
    }
  }

  void poke(int link, double impulse, double fraction) {
    for (Vector<4>& state : states_) course_.poke(state, link, impulse, fraction);
    course_.poke(fineState_, link, impulse, fraction);
    lyapunov_.poke(course_, link, impulse, fraction);
  }

  void pull(const Grip& grip) {
    course_.grip = grip;
    fineCourse_.grip = grip;
  }

  void release() {
    course_.grip.reset();
    fineCourse_.grip.reset();
  }

  const DoublePendulum& plant() const { return course_.plant; }
  std::span<const Vector<4>> states() const { return states_; }
  const Vector<4>& fineState() const { return fineState_; }

  /// rad, from the first to whichever is farthest from it.
  double separation() const {
    double farthest = 0;
    for (const Vector<4>& state : states_) farthest = std::max(farthest, gap(state, states_[0]));
    return farthest;
  }

  /// rad, from the first to its repetition at the finer step.
  double stepGap() const { return gap(fineState_, states_[0]); }

  /// s: the last moment before that gap first passed `kTrustedGap`. Empty while it has not.
  std::optional<double> trustedUntil() const { return trustedUntil_; }

  double lyapunovExponent() const { return lyapunov_.exponent(); }

 private:
  static double gap(const Vector<4>& first, const Vector<4>& second) {
    return std::sqrt(square(wrapped(first[0] - second[0])) + square(wrapped(first[1] - second[1])));
  }

  Course<DoublePendulum> course_;
  Course<DoublePendulum> fineCourse_;
  std::vector<Vector<4>> states_;
  Vector<4> fineState_;
  LyapunovMeter<DoublePendulum> lyapunov_;
  std::optional<double> trustedUntil_;
  double steps_ = 0;
};

}  // namespace furiko
