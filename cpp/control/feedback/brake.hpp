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

  /// Whether it alone can help from here, so that planning would be wasted.
  virtual bool isBeyondPlans(const VectorN& /*state*/) const { return false; }
};

/// For any plant with a mass matrix. A motor on a link drags on it. A cart, an arm or a flywheel
/// moves so as to take the links' swing out, and goes back to its middle.
class NaturalBrake final : public Brake {
 public:
  NaturalBrake(std::unique_ptr<AnyPlant> model, const Scales& scales);

  VectorN inputs(const VectorN& state, double share) const override;

 private:
  double swingAt(int joint, const MatrixN& mass, const VectorN& rates) const;

  std::unique_ptr<AnyPlant> model_;
  Scales scales_;
  VectorN usualSwings_;  ///< For each motor, swingAt when every link turns at its natural rate
};

/// The input that gives a motor's own joint this acceleration.
double inputFor(double acceleration, const AnyPlant& plant, int motor, const VectorN& state);

}  // namespace furiko
