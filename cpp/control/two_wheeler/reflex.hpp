#pragma once

#include "control/feedback/balancer.hpp"
#include "control/tasks/driving_task.hpp"

namespace furiko::two_wheeler {

/// The regulator of a machine that faces +x, for one with this heading.
Regulator facing(const Regulator& regulator, double heading);

/// A balancer's LQR, made to work far from its goal. Near the goal it gives −K e. Further off, the
/// speed and the lean that it asks for are bounded, and balance gets the torque before turning.
class Reflex {
 public:
  Reflex(const Balancer& balancer, const DrivingTask& task);

  /// To roll `distance` metres forwards, and to turn by `turn` radians.
  VectorN inputs(const VectorN& state, double distance, double turn) const;

  /// To come abreast of a spot, and to face a heading.
  VectorN hold(const VectorN& state, const Spot& spot, double heading) const;

  /// To turn towards a spot and go there, forwards for a `way` of 1 and backwards for −1.
  VectorN pursue(const VectorN& state, const Spot& spot, double way) const;

 private:
  Vector<kStates> gains_;  ///< The right motor's
  double limit_;           ///< N·m
  double cruise_;          ///< m/s
  double lean_;            ///< rad
};

}  // namespace furiko::two_wheeler
