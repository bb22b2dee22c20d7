#pragma once

#include "control/feedback/brake.hpp"
#include "control/two_wheeler/reflex.hpp"

namespace furiko::two_wheeler {

/// With the motors off: it topples, and its wheels are kept from running away.
class WheelBrake final : public Brake {
 public:
  WheelBrake(const Machine& machine, const DrivingTask& task);

  VectorN inputs(const VectorN& state, double share) const override;

 private:
  double drag_;       ///< N·m on a wheel for each m/s of its rim
  double halfTrack_;  ///< m
};

/// Falling and getting up. A fall past saving is let happen, since fighting it would only race the
/// machine across the room. To get up, the motors throw the body over the wheels, which shoots the
/// wheels the way that it lay; so it first takes a run the other way, which also gains it room.
class Righting {
 public:
  /// The machine and the task must outlive this.
  Righting(const Machine& machine, const DrivingTask& task, const Reflex& reflex, double period);

  /// Moves on by a period, and gives whether it is in charge. With `staysDown` it lies down.
  bool review(const VectorN& state, bool staysDown);
  VectorN inputs(const VectorN& state) const;

  bool isStanding() const { return stage_ == Stage::kStanding; }
  void restart() { enter(Stage::kStanding); }

 private:
  enum class Stage { kStanding, kBowing, kFalling, kCrawling, kRunningUp, kThrowing, kRising };

  void enter(Stage stage);
  Stage next(const VectorN& state, bool staysDown) const;
  Stage afterFalling(const VectorN& state, bool staysDown) const;
  Stage afterRising(const VectorN& state) const;
  bool isDown(const VectorN& state) const;
  bool needsRoom(const VectorN& state) const;
  bool endsThrow(const VectorN& state) const;
  double shareOfRunUp(const VectorN& state) const;
  double excessAt(const VectorN& state, double strides) const;
  bool endsRunUp(const VectorN& state) const;

  const Area& area_;
  const DrivingTask& task_;
  WheelBrake brake_;
  Reflex reflex_;
  double period_;  ///< s
  double maxTilt_;
  double maxTorque_;
  double stride_;  ///< m: the unit of the room that a throw takes
  double runUp_;   ///< m/s
  double torque_;  ///< N·m, that holds a radian of lean
  Stage stage_ = Stage::kStanding;
  int failures_ = 0;    ///< Throws since it last stood
  double elapsed_ = 0;  ///< Falling times in this stage
};

}  // namespace furiko::two_wheeler
