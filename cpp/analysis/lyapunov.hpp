#pragma once

#include "simulation/course.hpp"

namespace furiko {

/// The largest Lyapunov exponent, by Benettin's method: a companion runs beside the state, and is
/// drawn back along the line between them before their distance stops being infinitesimal.
template <Plant P>
class LyapunovMeter {
 public:
  explicit LyapunovMeter(const State<P>& start)
      : companion_(start + kDistance * State<P>::Ones().normalized()) {}

  /// Takes the step that has just brought the run to `state`.
  void follow(const Course<P>& course, const State<P>& state) {
    constexpr double kSlack = 10;
    isSound_ = isSound_ && course.step(companion_);
    const double stretch = (companion_ - state).norm() / kDistance;
    if (!isSound_ || stretch == 0) return;
    time_ += course.timeStep;
    stretch_ = stretch;
    if (stretch < kSlack && stretch > 1 / kSlack) return;
    companion_ = state + (companion_ - state) / stretch;
    growth_ += std::log(stretch);
    stretch_ = 1;
  }

  void poke(const Course<P>& course, int link, double impulse, double fraction) {
    course.poke(companion_, link, impulse, fraction);
  }

  /// 1/s, over the run so far.
  double exponent() const { return time_ > 0 ? (growth_ + std::log(stretch_)) / time_ : 0; }

 private:
  /// About the square root of the rounding error: far above it, and still linear.
  static constexpr double kDistance = 1e-8;

  State<P> companion_;
  double growth_ = 0;   ///< Logarithm of the stretches that have been undone
  double stretch_ = 1;  ///< Since the last of them
  double time_ = 0;     ///< s
  bool isSound_ = true;
};

}  // namespace furiko
