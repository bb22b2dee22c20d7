#include "control/feedback/errand.hpp"

namespace furiko {
namespace {

// In falling times.
constexpr double kWait = 8;    // For a catch to die away
constexpr double kEasing = 3;  // About as slow as the LQR itself, which then does not overshoot

constexpr double kSpeed = 0.25;  // Travels in a falling time: links lean by under 0.1 rad.
constexpr double kMotorShare =
    0.4;  // Of the speed at which a motor has nothing left to balance with
constexpr double kNearEnough = 0.01;  // Travels
constexpr double kRedesign = 0.1;  // Travels between designs of the gains: a ball loads its beam.
constexpr double kAstray = 0.55;   // rad from home

}  // namespace

Errand::Errand(const AnyPlant& plant, const Task& task, const Scales& scales, double period)
    : plant_(plant),
      task_(task),
      scales_(scales),
      period_(period),
      joint_(placedJoint(plant.layout())) {
  if (joint_ < 0) return;
  const Layout& layout = plant.layout();
  travel_ = std::min(scales.travels[joint_], layout.joint[joint_].halfRange());
  topSpeed_ = kSpeed * std::min(1.0, scales.strength) * travel_ / scales.fallingTime;
  if (const int m = layout.motorAt(joint_); m >= 0) {
    const Motor& motor = layout.motor[m];
    const double fastest = std::min(motor.maxSpeed, motor.limit / scales.drags[m]);
    topSpeed_ = std::min(topSpeed_, kMotorShare * fastest);
  }
}

void Errand::send(double place) {
  isThere_ = isThere_ && place == place_;
  place_ = place;
}

void Errand::lead(const Belief& belief) {
  stoodFor_ += period_;
  if (!place_ && task_.limits.homeSpacing == 0) return;
  const Joint& joint = plant_.layout().joint[joint_];
  const double tau = scales_.fallingTime;
  const double position = belief.state[joint_];
  // An arm without stops is caught more easily where it may end up anywhere.
  if (joint.isCyclic && belief.jolted) suspend();
  const double target =
      place_ ? *place_ : task_.limits.homeSpacing * std::rint(position / task_.limits.homeSpacing);
  if (!balancer_) {
    if (stoodFor_ < kWait * tau || (!place_ && std::abs(target - position) < kAstray)) return;
    point_ = joint.isCyclic ? position : task_.goal.state[joint_];
  }
  const double gap = joint.isPeriodic() ? wrapped(target - point_) : target - point_;
  const double near = kNearEnough * travel_;
  isThere_ = std::abs(gap) < near;
  const bool moves = std::abs(gap) > kNearEnough * near;
  if (moves) point_ += period_ * clipped(gap / (kEasing * tau), topSpeed_);
  if (isThere_ && !place_) {
    suspend();
  } else if (!balancer_ || std::abs(point_ - designedAt_) > kRedesign * travel_) {
    design();
  } else if (moves) {
    balancer_->moveTo(point_);
  }
}

void Errand::suspend() {
  balancer_.reset();
  stoodFor_ = 0;
  isThere_ = false;
}

void Errand::refresh() {
  if (balancer_) design();
}

void Errand::design() {
  designedAt_ = point_;
  balancer_.emplace(plant_, task_, scales_, period_, point_);
}

}  // namespace furiko
