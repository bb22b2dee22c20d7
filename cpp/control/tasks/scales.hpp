#pragma once

#include "control/tasks/goal.hpp"

namespace furiko {

/// A plant's own units, from its linearisation about upright. In these, a desk toy and a heavy cart
/// are the same problem. A ball on a beam has no links: its falling time is that in which a radian
/// of tilt would roll it a travel, and its natural input tilts the beam so far in that time.
struct Scales {
  static constexpr double kStrengthToLift = 0.5;

  explicit Scales(const AnyPlant& plant);

  /// Whether it takes many swings to rise.
  bool isWeak() const { return strength < kStrengthToLift; }

  double fallingTime;  ///< s in which the slowest way of falling grows by a factor of e
  double fastestPole;  ///< 1/s, of the quickest motion that a plan must resolve

  /// For each motor, the steady input that would lean the links by a radian, were they linear: for
  /// a cart, the rig's whole weight.
  VectorN naturalInputs;

  /// rad by which the motors at their limits lean the links. Under 1, it takes several swings.
  double strength = 0;

  /// For each joint, how far it goes in a falling time under natural inputs; a radian for a link.
  VectorN travels;

  /// For each motor, the input that viscous friction and back-EMF take for a unit of its rate.
  VectorN drags;

  /// Whether it is weak, with every motor on a link that turns freely.
  bool needsPumping;
};

}  // namespace furiko
