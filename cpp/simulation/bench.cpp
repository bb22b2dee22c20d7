#include "simulation/bench.hpp"

namespace furiko {
namespace {

/// A machine that wears, and someone who stands beside it, should hear sooner than a visitor.
Diagnosis::Patience patienceWith(const AnyPlant& model) {
  const bool isSlow = Scales(model).isWeak() || model.layout().links > 2;
  return {.swingUp = Diagnosis::Patience{}.swingUp / (isSlow ? 1 : 2), .falls = 1};
}

}  // namespace

Bench::Bench(const Controller& controller, const Task& task, double period)
    : controller_(controller),
      task_(task),
      period_(period),
      diagnosis_(patienceWith(controller.law().balancer().plant())) {}

void Bench::record(const VectorN& measurement, const VectorN& commands, double elapsed) {
  constexpr double kUp = 0.25;         // rad. A real rig trembles, and dry friction makes it hunt.
  constexpr double kProof = 1;         // s
  constexpr double kPaceMemory = 100;  // Calls
  constexpr double kPause = 5;         // Periods. One pause is no wrong clock.
  pace_ += (std::min(elapsed / period_, kPause) - pace_) / kPaceMemory;
  const double step = std::min(elapsed, kPause * period_);

  const Belief& belief = controller_.estimator().belief();
  const Layout& layout = task_.goal.layout;
  // The belief is predicted through the delay, by a model that knows nothing of end stops.
  const double share = layout.shareOfRange(measurement);
  sinceStop_ = share > kAtEndStop ? 0 : sinceStop_ + step;
  upFor_ = task_.goal.worstTilt(belief.state) < kUp ? upFor_ + step : 0;
  const bool hasArrived = upFor_ > kProof;
  if (hasArrived && (belief.jolted || belief.pushed)) diagnosis_.interrupt();
  diagnosis_.record({.hasArrived = hasArrived,
                     .isSpinning = !hasArrived && controller_.isSpinning(belief.state),
                     .shareOfRange = share,
                     .isSaturated = isNearLimit(commands, layout)},
                    step);
}

void Bench::interrupt() {
  upFor_ = 0;
  diagnosis_.restart();
}

Warnings Bench::alarms() const {
  constexpr double kStopMemory = 5;  // s
  constexpr double kMostSlip = 0.3;  // Periods
  return bitOf(Warning::kUnexplained, controller_.estimator().isUnexplained()) |
         bitOf(Warning::kHitStop, sinceStop_ < kStopMemory) |
         bitOf(Warning::kWrongPeriod, std::abs(pace_ - 1) > kMostSlip);
}

}  // namespace furiko
