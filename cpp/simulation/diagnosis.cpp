#include "simulation/diagnosis.hpp"

namespace furiko {
namespace {

constexpr double kLongestSpin = 5;  // s
constexpr double kAftermath = 3;    // s in which a fall is put down to a disturbance
constexpr double kSteady = 1;       // s, after which it is no longer settling
constexpr double kLongStand = 30;   // s after which earlier falls are forgotten

}  // namespace

bool isNearLimit(const VectorN& inputs, const Layout& layout) {
  const VectorN more = 1.2 * inputs;
  return layout.clipped(more) != more;
}

void Diagnosis::record(const Moment& moment, double step) {
  Evidence& seen = evidence_;
  seen.undisturbed += step;
  const bool stumbles = moment.isAstray && seen.steady > kSteady && seen.undisturbed > kAftermath;
  sinceStumble_ = stumbles ? 0 : sinceStumble_ + step;
  seen.steady = moment.hasArrived && !moment.isAstray ? seen.steady + step : 0;
  if (moment.hasArrived) {
    standing_ += step;
    seen.attempt = seen.spinning = 0;
    if (standing_ > kLongStand) falls_ = 0;
    return;
  }
  if (standing_ > 0 && seen.undisturbed > kAftermath) ++falls_;
  standing_ = 0;
  seen.attempt += step;
  seen.down += step;
  seen.spinning += moment.isSpinning ? step : 0;
  seen.atStop += moment.shareOfRange > kAtEndStop ? step : 0;
  seen.saturated += moment.isSaturated ? step : 0;
  seen.widestShare = std::max(seen.widestShare, moment.shareOfRange);
}

bool Diagnosis::isLate() const { return evidence_.attempt > patience_.swingUp; }

Warnings Diagnosis::warnings(const Task& task) const {
  Warnings symptom =
      keepsFalling() ? bitOf(Warning::kKeepsFalling) : bitOf(Warning::kNotRising, isLate());
  if (symptom == 0) symptom = bitOf(Warning::kUnsteady, sinceStumble_ < kLongStand);
  // A swing-up whips a link round for moments. A spin takes up most of the time.
  if (evidence_.spinning > std::max(kLongestSpin, evidence_.attempt / 2))
    return symptom | bitOf(Warning::kSpinning);
  return symptom != 0 ? symptom | cause(task) : 0;
}

/// What was seen comes before what the rig merely has.
Warnings Diagnosis::cause(const Task& task) const {
  const Layout& layout = task.goal.layout;
  const bool hasSpring = std::ranges::any_of(layout.joint, &Joint::hasSpring);
  if (evidence_.atStop > evidence_.down / 4) return bitOf(Warning::kEndStop);
  if (evidence_.saturated > evidence_.down / 2) return bitOf(Warning::kMotorAtLimit);
  if (layout.canStick()) return bitOf(Warning::kDryFriction);
  if (evidence_.widestShare > task.limits.range) return bitOf(Warning::kEndStop);
  if (hasSpring) return bitOf(Warning::kSpring);
  return bitOf(Warning::kDryFriction, layout.hasDryFriction());
}

}  // namespace furiko
