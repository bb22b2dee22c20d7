#pragma once

#include "control/tasks/task.hpp"
#include "plants/two_wheeler/machine.hpp"

namespace furiko::two_wheeler {

/// How a two-wheeler is to move, in its own units, so that all follows from its parameters.
/// Its goal is to stand at the origin, facing +x. At rest no torque moves it sideways, so Q leaves
/// y out.
struct DrivingTask : Task {
  /// m inside the area's edge, where the outermost spots lie. To stop, the wheels must run ahead.
  static constexpr double kMargin = 0.02;

  /// `timeWeight` is the effort that a second is worth, or 0 for the usual.
  DrivingTask(const Machine& machine, double timeWeight);

  /// rad: the tilt, and what its rate adds in a falling time. The wheels must undo both.
  double leanOf(const VectorN& state) const { return state[kTilt] + tau * state[kTiltRate]; }

  /// Whether neither that nor the tilt is past a share of `lostLean`.
  bool isWithin(double share, const VectorN& state) const {
    return std::max(std::abs(leanOf(state)), std::abs(state[kTilt])) < share * lostLean;
  }

  Scales scales;
  double tau;        ///< s: the falling time
  double speed;      ///< m/s that a radian of lean gains in that time
  double length;     ///< m: their product
  double lostLean;   ///< rad, past which a fall is not fought
  double reversing;  ///< The cost of a metre backwards, which looks wrong over any distance

  /// For following a plan, where a sideways error can be steered away.
  Weights following;
};

}  // namespace furiko::two_wheeler
