#include "simulation/swing_meter.hpp"

namespace furiko {
namespace {

constexpr double kFallenTilt = 1;  // rad
constexpr double kProof = 1;       // s

bool isSlow(const Layout& layout, const VectorN& state) {
  for (int j = 0; j < layout.joints; ++j) {
    const Joint::Role role = layout.joint[j].role;
    if (role == Joint::Role::kFlywheel) continue;
    if (std::abs(state[layout.joints + j]) >= (role == Joint::Role::kLink ? 0.5 : 1)) return false;
  }
  return true;
}

}  // namespace

void SwingMeter::record(const Goal& goal, const VectorN& state, const VectorN& inputs,
                        double step) {
  const double tilt = goal.worstTilt(state);
  running_.seconds += step;
  running_.effort += inputs.squaredNorm() * step;
  if (tilt > kFallenTilt) hasFallen_ = isSwingUp_ = true;
  if (tilt >= kSteadyTilt || !isSlow(goal.layout, state)) {
    entry_.reset();
  } else if (!entry_) {
    entry_ = running_;
  } else if (running_.seconds - entry_->seconds >= kProof) {
    interrupt(goal, state);
  }
}

void SwingMeter::interrupt(const Goal& goal, const VectorN& state) {
  last_ = last();
  hasFallen_ = isFallen() || goal.worstTilt(state) > kFallenTilt;
  isSwingUp_ = hasFallen_ || (isSwingUp_ && !entry_);
  running_ = {};
  entry_.reset();
}

void SwingMeter::aim(const Goal& goal, const VectorN& state) {
  interrupt(goal, state);
  hasFallen_ = goal.worstTilt(state) > kFallenTilt;
  isSwingUp_ = goal.worstTilt(state) >= kSteadyTilt || !isSlow(goal.layout, state);
}

std::optional<SwingUp> SwingMeter::underWay() const {
  return isSwingUp_ && !entry_ ? std::optional(running_) : std::nullopt;
}

std::optional<SwingUp> SwingMeter::last() const { return isSwingUp_ ? entry_ : last_; }

}  // namespace furiko
