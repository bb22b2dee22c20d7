#pragma once

#include "control/feedback/brake.hpp"

namespace furiko {

/// For a rig that hangs from a free hinge without a motor, as an acrobot does. No torque further
/// out slows a spin about that hinge. Only gravity can, if the rig lingers where gravity opposes
/// it. So this looks a turn ahead, and pushes whichever way leaves less angular momentum.
class SpinBrake final : public Brake {
 public:
  /// `spin` is the rates of a rigid turn about that hinge, at 1 rad/s. Short of a spin, `slow`
  /// acts.
  SpinBrake(std::unique_ptr<AnyPlant> model, const VectorN& spin, std::unique_ptr<Brake> slow);

  VectorN inputs(const VectorN& state, double share) const override;

  /// Whether the spin alone holds nearly twice the energy of standing upright.
  bool isBeyondPlans(const VectorN& state) const override;

 private:
  double momentum(const VectorN& state) const;
  double wantedEnergy(double rate) const;
  double outlook(VectorN state, double rate) const;

  std::unique_ptr<AnyPlant> model_;
  std::unique_ptr<Brake> slow_;
  VectorN spin_;  ///< As a change of the state
  double inertia_;
  double leastMomentum_;
};

}  // namespace furiko
