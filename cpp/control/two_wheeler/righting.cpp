#include "control/two_wheeler/righting.hpp"

namespace furiko::two_wheeler {

WheelBrake::WheelBrake(const Machine& machine, const DrivingTask& task)
    : drag_(0.2 * task.scales.naturalInputs[0] / task.speed),
      halfTrack_(machine.parameters().track / 2) {}

VectorN WheelBrake::inputs(const VectorN& state, double share) const {
  const double speed = speedOf(state);
  const double between = 0.3 * halfTrack_ * state[kTurnRate];
  return Vector<kMotors>(-share * drag_ * (speed - between), -share * drag_ * (speed + between));
}

Righting::Righting(const Machine& machine, const DrivingTask& task, const Reflex& reflex,
                   double period)
    : area_(machine.area()),
      task_(task),
      brake_(machine, task),
      reflex_(reflex),
      period_(period),
      maxTilt_(machine.parameters().maxTilt),
      maxTorque_(machine.parameters().maxTorque),
      // On light wheels a tall body falls fast, but its wheels still have far to go to get under
      // it.
      stride_(std::max(task.length, 0.6 * machine.parameters().centreHeight)),
      runUp_(1.7 * task.speed * std::sin(maxTilt_) * std::sqrt(stride_ / task.length)),
      torque_(task.scales.naturalInputs[0] / 2) {}

bool Righting::review(const VectorN& state, bool staysDown) {
  elapsed_ += period_ / task_.tau;
  if (const Stage stage = next(state, staysDown); stage != stage_) enter(stage);
  return !isStanding();
}

void Righting::enter(Stage stage) {
  if (stage == Stage::kStanding) failures_ = 0;
  if (stage == Stage::kFalling && stage_ == Stage::kRising) ++failures_;
  stage_ = stage;
  elapsed_ = 0;
}

Righting::Stage Righting::next(const VectorN& state, bool staysDown) const {
  const double lean = std::abs(task_.leanOf(state));
  switch (stage_) {
    case Stage::kStanding:
      if (lean > task_.lostLean) return Stage::kFalling;
      return staysDown ? Stage::kBowing : stage_;
    case Stage::kBowing:
      if (!staysDown) return Stage::kStanding;
      return lean > task_.lostLean / 2 ? Stage::kFalling : stage_;
    case Stage::kFalling:
      return afterFalling(state, staysDown);
    case Stage::kCrawling:
      return needsRoom(state) ? stage_ : Stage::kRunningUp;
    case Stage::kRunningUp:
      return !isDown(state) || endsRunUp(state) ? Stage::kThrowing : stage_;
    case Stage::kThrowing:
      return endsThrow(state) ? Stage::kRising : stage_;
    case Stage::kRising:
      return afterRising(state);
  }
  return stage_;
}

Righting::Stage Righting::afterFalling(const VectorN& state, bool staysDown) const {
  // A hand may have stood it up again.
  if (!staysDown && task_.isWithin(0.5, state)) return Stage::kStanding;
  if (staysDown && state[kTilt] > 0) return stage_;
  const bool isAtRest = isDown(state) && elapsed_ > 5 && std::abs(speedOf(state)) < runUp_ / 8;
  return isAtRest ? Stage::kCrawling : stage_;
}

Righting::Stage Righting::afterRising(const VectorN& state) const {
  if (task_.isWithin(0.33, state)) return Stage::kStanding;
  // It has failed, or was pushed down again.
  return elapsed_ > 12 || (isDown(state) && elapsed_ > 2) ? Stage::kFalling : stage_;
}

bool Righting::isDown(const VectorN& state) const {
  const double tilt = state[kTilt];
  // The floor may stop it sooner than its model says.
  const bool isStopped =
      std::abs(tilt) > maxTilt_ / 2 && std::abs(task_.leanOf(state) - tilt) < 0.01;
  return std::abs(tilt) > 0.98 * maxTilt_ || isStopped;
}

/// It crawls head first, away from an edge that leaves it no room for its run.
bool Righting::needsRoom(const VectorN& state) const {
  const bool isCramped = excessAt(state, -1.5) > 0 && excessAt(state, 8) < 0;
  return isDown(state) && isCramped && elapsed_ < 5;
}

/// The longer it leans, the more speed it gains. So all the torque, until it can coast up.
bool Righting::endsThrow(const VectorN& state) const {
  const double tilt = state[kTilt];
  return (tilt + 0.8 * task_.tau * state[kTiltRate]) * tilt < 0 || elapsed_ > 4;
}

double Righting::shareOfRunUp(const VectorN& state) const {
  return -speedOf(state) / std::copysign(runUp_, state[kTilt]);
}

/// m outside the area, of the place so many strides away in the direction that it lies.
double Righting::excessAt(const VectorN& state, double strides) const {
  const double ahead = strides * std::copysign(stride_, state[kTilt]);
  return area_.excess(placeOf(state) + ahead * aheadOf(state[kHeading]));
}

/// At speed and with room to stop in, unless the edge behind comes first.
bool Righting::endsRunUp(const VectorN& state) const {
  // The same run would fail in the same way again, so each of three tries takes a longer one.
  const double more = 1 + 0.5 * (failures_ % 3);
  const bool hasRoom = excessAt(state, 7 * more) < 0;
  const bool isAtEdge = excessAt(state, -0.5) > std::max(Machine::kKerb, excessAt(state, 0));
  const bool isAtSpeed = elapsed_ > 5 || shareOfRunUp(state) > 1;
  return isAtEdge || elapsed_ > 15 * more * stride_ / task_.length || (hasRoom && isAtSpeed);
}

VectorN Righting::inputs(const VectorN& state) const {
  const auto both = [](double torque) { return VectorN::Constant(kMotors, torque); };
  switch (stage_) {
    case Stage::kBowing:
      return both(-0.1 * torque_);
    case Stage::kCrawling:
      return both(0.8 * torque_ * std::sin(state[kTilt]));
    case Stage::kRunningUp:
      return both(-std::copysign(torque_, state[kTilt]) *
                  std::clamp(7 * (1.2 - shareOfRunUp(state)), 0.0, 1.4));
    case Stage::kThrowing:
      return both(std::copysign(maxTorque_, state[kTilt]));
    case Stage::kRising:
      return reflex_.inputs(state, 0, 0);
    case Stage::kStanding:
    case Stage::kFalling:
      break;
  }
  return brake_.inputs(state, std::min(1.0, square(state[kTilt] / maxTilt_)));
}

}  // namespace furiko::two_wheeler
