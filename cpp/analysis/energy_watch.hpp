#pragma once

#include <array>
#include <limits>

#include "analysis/counted.hpp"
#include "simulation/course.hpp"

namespace furiko {

enum class EnergyTrend { kBounded, kGrows, kDecays, kRounding, kBlowsUp };

/// In the order of the enumeration.
inline constexpr std::array kEnergyTrendNames{"bounded", "grows", "decays", "rounding", "blows-up"};

struct EnergyReport {
  EnergyTrend trend;
  double time;         ///< s that the run lasted
  double finalError;   ///< As a share of the starting energy
  double worstError;   ///< The same, in magnitude
  double evaluations;  ///< Of the forces, a step
};

/// What a method does to the energy over a long run. An error that only oscillates keeps coming
/// back to zero. So the energy has drifted if, all through the run's last tenth, the error stays
/// farther from zero than it ever got in the first tenth, or than it swings, or than 10 %.
template <Plant P>
class EnergyWatch {
 public:
  /// The start must have some energy.
  EnergyWatch(const Course<P>& course, const State<P>& start, int steps)
      : course_{Counted<P>(course.plant), course.method, course.timeStep},
        state_(start),
        energy_(course.plant.energy(start)),
        lastStep_(steps) {}

  /// Returns whether the run is over.
  bool advance(int steps) {
    constexpr int kParts = 10;
    for (int i = 0; i < steps && !isOver(); ++i) {
      isSound_ = course_.step(state_);
      if (!isSound_) break;
      error_ = course_.plant.energy(state_) / energy_ - 1;
      worstError_ = std::max(worstError_, std::abs(error_));
      if (steps_ < lastStep_ / kParts) earlyError_ = worstError_;
      if (steps_ >= lastStep_ - lastStep_ / kParts) late_.include(error_);
      ++steps_;
    }
    return isOver();
  }

  EnergyReport report() const {
    return {trend(), steps_ * course_.timeStep, error_, worstError_,
            course_.plant.evaluations() / std::max(1, steps_)};
  }

 private:
  struct Range {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void include(double value) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
  };

  bool isOver() const { return !isSound_ || steps_ >= lastStep_; }

  EnergyTrend trend() const {
    constexpr double kRounding = 1e-12;  // What a million steps' roundings can add up to
    constexpr double kPlainDrift = 0.1;
    if (!isSound_) return EnergyTrend::kBlowsUp;
    if (worstError_ < kRounding) return EnergyTrend::kRounding;
    const double slack = std::min({earlyError_, late_.high - late_.low, kPlainDrift});
    if (late_.low > slack) return EnergyTrend::kGrows;
    if (late_.high < -slack) return EnergyTrend::kDecays;
    return EnergyTrend::kBounded;
  }

  Course<Counted<P>> course_;
  State<P> state_;
  double energy_;  ///< J, at the start
  int lastStep_;
  int steps_ = 0;
  double error_ = 0;
  double worstError_ = 0;
  double earlyError_ = 0;
  Range late_;
  bool isSound_ = true;
};

}  // namespace furiko
