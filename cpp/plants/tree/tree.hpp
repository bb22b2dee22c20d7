// Any tree of hinges and slides.
//
// State: each joint's position, with the description's own zeros and signs, then their rates.
// Inputs: a force or a torque at each motor's joint.
//
//     M(q) q'' + c(q, q') = u − damping q' − stiffness (q − springRest) + dry friction
//
// Dry friction is whatever force, within its limit, brings a joint to rest and keeps it there. End
// stops are rigid and take an impact without a bounce.
#pragma once

#include "plants/tree/equations.hpp"

namespace furiko {

class Tree final : public AnyPlant {
 public:
  /// The longer the run's step, the more gently dry friction must take hold.
  Tree(const TreeDescription& description, double timeStep);

  VectorN step(Integrator method, const VectorN& state, const VectorN& inputs,
               double timeStep) const override;
  VectorN accelerations(const VectorN& state, const VectorN& inputs) const override;
  VectorN smoothAccelerations(const VectorN& state, const VectorN& inputs) const override;
  VectorN momenta(const VectorN& state) const;
  VectorN momentumRates(const VectorN& state, const VectorN& inputs) const;

  /// J; zero when hanging at rest.
  double energy(const VectorN& state) const override;

  /// J, of the link and of all that it carries, short of the next link.
  double linkEnergy(const VectorN& state, int link) const override;

  Geometry geometry() const override { return skeleton().geometry(); }
  Points reach() const override;
  std::vector<Frame> poses(const VectorN& positions) const override;
  Vector<3> pointOn(const VectorN& positions, int link, double fraction) const override;
  VectorN pokeLevers(const VectorN& positions, int link, double fraction) const override;
  MatrixN inverseMass(const VectorN& positions) const override;
  VectorN posed(const VectorN& linkAngles) const override { return skeleton().posed(linkAngles); }
  MatrixN linkTurns(const VectorN& positions) const override;
  MatrixN jacobian(const VectorN& state, const VectorN& inputs) const override;
  void vary(const VectorN& factors) override;
  std::unique_ptr<AnyPlant> clone() const override { return copy(); }
  std::unique_ptr<Tree> copy() const;

  /// A joint that moves no mass, or only as the joints before it do. No run is then possible.
  std::optional<int> findIdleJoint() const;

  const SmoothEquations& smooth() const { return shared_->smooth; }

  /// What the programs of equations.hpp take, with dry friction.
  VectorN settings() const;

 private:
  /// What copies have in common.
  struct Shared {
    Shared(const TreeDescription& description, double timeStep);

    Skeleton skeleton;
    ExactEquations exact;
    SmoothEquations smooth;
    double stickingTime;  ///< s in which dry friction takes away the last of a joint's speed
  };

  explicit Tree(std::shared_ptr<const Shared> shared);

  const Skeleton& skeleton() const { return shared_->skeleton; }
  VectorN segmentEnergies(const VectorN& state) const;
  void addDryFriction(const VectorN& state, VectorN& accelerations) const;
  void applyEndStops(VectorN& state) const;

  std::shared_ptr<const Shared> shared_;
  bool hasFriction_ = false;
  VectorN massFactors_;
  VectorN mobilities_;       ///< The diagonal of M⁻¹ when hanging
  VectorN hangingEnergies_;  ///< Of each segment
  mutable Machine<double> accelerations_;
  mutable Machine<double> inverseMass_;
  mutable Machine<double> momenta_;
  mutable Machine<double> jacobian_;
};

/// A tree's smooth equations on four states at once. See control/solvers/passes.hpp.
template <int Joints, int Motors>
class TreeLanes {
 public:
  static constexpr int kJoints = Joints;
  static constexpr int kMotors = Motors;
  static constexpr int kCyclic = -1;

  explicit TreeLanes(const Tree& tree)
      : tree_(tree),
        accelerations_(tree.smooth().accelerations),
        jacobian_(tree.smooth().jacobian) {}

  void refresh() {
    const VectorN settings = tree_.settings();
    accelerations_.set(settings);
    jacobian_.set(settings);
  }

  FURIKO_INLINE void accelerations(const Lanes* state, const Lanes* inputs, Lanes interval,
                                   Lanes* result) {
    const Lanes* values = run(accelerations_, state, inputs, interval);
    FURIKO_UNROLL
    for (int i = 0; i < joints(); ++i) result[i] = values[i];
  }

  FURIKO_INLINE void jacobian(const Lanes* state, const Lanes* inputs, Lanes interval,
                              Lanes* rows) {
    const Lanes* values = run(jacobian_, state, inputs, interval);
    FURIKO_UNROLL
    for (int i = 0; i < joints() * (2 * joints() + motors()); ++i) rows[i] = values[i];
  }

 private:
  FURIKO_INLINE int joints() const {
    return Joints == Eigen::Dynamic ? tree_.layout().joints : Joints;
  }
  FURIKO_INLINE int motors() const {
    return Motors == Eigen::Dynamic ? tree_.layout().motors : Motors;
  }

  FURIKO_INLINE const Lanes* run(Machine<Lanes>& machine, const Lanes* state, const Lanes* inputs,
                                 Lanes interval) const {
    Lanes* to = machine.inputs();
    FURIKO_UNROLL
    for (int i = 0; i < 2 * joints(); ++i) *to++ = state[i];
    FURIKO_UNROLL
    for (int m = 0; m < motors(); ++m) *to++ = inputs[m];
    *to = interval;  // Any sharper, and RK4 could not follow the friction.
    return machine.run();
  }

  const Tree& tree_;
  Machine<Lanes> accelerations_;
  Machine<Lanes> jacobian_;
};

}  // namespace furiko
