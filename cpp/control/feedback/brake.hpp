// What the motors do while there is no plan: take energy out, and keep off the end stops.
#pragma once

#include <memory>

#include "control/tasks/scales.hpp"

namespace furiko {

class Brake {
 public:
  Brake() = default;
  Brake(const Brake&) = delete;
  Brake& operator=(const Brake&) = delete;
  virtual ~Brake() = default;

  /// With a `share` of 1 it calms the rig, and with 0 it lets it coast.
  virtual VectorN inputs(const VectorN& state, double share) const = 0;

  /// Whether the rig moves too fast for any plan, so that only braking can help.
  virtual bool isSpinning(const VectorN& /*state*/) const { return false; }
};

/// For any rig on a stand. A motor on a link drags on it. A cart, an arm or a flywheel moves so as
/// to take the links' swing out, and goes back to its middle.
///
/// A rig may hang from a free hinge without a motor, as an acrobot does. No torque further out can
/// change the angular momentum about that hinge: only gravity can, if the rig lingers where gravity
/// opposes it. So in such a spin each motor tries a push either way on the model, drags for a turn,
/// and takes the push that leaves less momentum. That is Bertsekas's rollout on the plain drag.
/// A flywheel needs none of this: it takes the momentum in, and sheds it once the links hang.
class StandBrake final : public Brake {
 public:
  /// `spinRate` is as in Settings. `rigidTurn` is the joints' rates when the whole rig turns at
  /// 1 rad/s about the first joint, or zero where that joint does not carry it.
  StandBrake(const AnyPlant& model, double spinRate, const VectorN& rigidTurn);

  VectorN inputs(const VectorN& state, double share) const override;
  bool isSpinning(const VectorN& state) const override;

 private:
  double momentumAlong(const VectorN& rates, const VectorN& state) const;
  double swingAt(int motor, VectorN state) const;
  VectorN damping(const VectorN& state, double share) const;
  bool isWhirling(const VectorN& state) const;
  double momentumAfter(const VectorN& push, VectorN state) const;

  std::unique_ptr<AnyPlant> model_;
  Scales scales_;
  double spinRate_;      ///< rad/s
  VectorN usualSwings_;  ///< For each motor, swingAt when a link turns at its natural rate
  VectorN rigidTurn_;
  double turnInertia_ = 0;            ///< kg·m², upright
  double whirlMomentum_ = kInfinity;  ///< N·m·s, about a free first hinge, past which it whirls
};

/// The input that gives a motor's own joint this acceleration.
double inputFor(double acceleration, const AnyPlant& plant, int motor, const VectorN& state);

}  // namespace furiko
