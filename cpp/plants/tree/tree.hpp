// Any tree of hinges and slides.
//
// State: each joint's position, with the description's own zeros and signs, then their rates.
// Inputs: one for each motor, in its own unit. See Motor.
//
//     M(q) q'' + c(q, q') = gain u − (damping + drag) q' − stiffness (q − springRest) + dry
//     friction
//
// Dry friction is whatever force, within its limit, brings a joint to rest and keeps it there. End
// stops are rigid and take an impact without a bounce.
#pragma once

#include <span>

#include "plants/tree/equations.hpp"

namespace furiko {

class Tree final : public AnyPlant {
 public:
  Tree(const TreeDescription& description, double timeStep);

  VectorN step(Integrator method, const VectorN& state, const VectorN& inputs,
               double timeStep) const override;
  VectorN accelerations(const VectorN& state, const VectorN& inputs) const override;
  VectorN smoothAccelerations(const VectorN& state, const VectorN& inputs) const override;
  VectorN momenta(const VectorN& state) const;
  VectorN ratesFrom(const VectorN& positions, const VectorN& momenta) const;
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
  std::unique_ptr<AnyPlant> clone() const override { return copy(); }
  std::unique_ptr<Tree> copy() const;

  /// A joint that moves no mass, or only as the joints before it do. No run is then possible.
  std::optional<int> findIdleJoint() const;

  /// For plans. Those that heed faults are about a fifth longer.
  const SmoothEquations& smooth(Heeds heeds = Heeds::kDescription) const;

  /// The least that equations must heed to describe it as it is now.
  Heeds heeds() const { return heeds_; }

  /// What the programs of equations.hpp take.
  std::span<const double> settings() const {
    return std::span(settings_).first(JointSetting::count(layout().joints));
  }

 private:
  /// What copies have in common.
  struct Shared {
    Shared(const TreeDescription& description, double timeStep);

    Skeleton skeleton;
    ExactEquations exact;
    SmoothEquations faulty;
    mutable std::optional<SmoothEquations> described;  ///< Recorded when a planner first asks
    double timeStep;
  };

  /// Takes new settings only when it next runs, since the estimator varies a tree often.
  struct LazyMachine {
    explicit LazyMachine(const Program& program) : machine(program) {}

    Machine<double> machine;
    bool isStale = true;
  };

  explicit Tree(std::shared_ptr<const Shared> shared);

  const Skeleton& skeleton() const { return shared_->skeleton; }
  void takeOn(const Faults& faults) override;
  const double* run(LazyMachine& lazy, const VectorN& state, const VectorN& inputs = {}) const;
  MatrixN mobility(const VectorN& positions) const;
  VectorN withinTopSpeeds(const VectorN& state, VectorN inputs, double timeStep) const;
  VectorN segmentEnergies(const VectorN& state) const;
  void applyEndStops(VectorN& state) const;

  std::shared_ptr<const Shared> shared_;
  bool hasFriction_ = false;
  Heeds heeds_ = Heeds::kDescription;
  std::array<double, JointSetting::count(kMostJoints)> settings_{};
  VectorN mobilities_;       ///< The diagonal of M⁻¹ when hanging
  VectorN hangingEnergies_;  ///< Of each segment
  mutable LazyMachine accelerations_;
  mutable LazyMachine inverseMass_;
  mutable LazyMachine momenta_;
  mutable LazyMachine jacobian_;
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
        described_(tree.smooth(Heeds::kDescription)),
        faulty_(tree.smooth(Heeds::kFaults)) {}

  void refresh() {
    Machines& machines = current();
    machines.accelerations.set(tree_.settings());
    machines.jacobian.set(tree_.settings());
  }

  FURIKO_INLINE void accelerations(const Lanes* state, const Lanes* inputs, Lanes interval,
                                   Lanes* result) {
    const Lanes* values = run(current().accelerations, state, inputs, interval);
    FURIKO_UNROLL
    for (int i = 0; i < joints(); ++i) result[i] = values[i];
  }

  FURIKO_INLINE void jacobian(const Lanes* state, const Lanes* inputs, Lanes interval,
                              Lanes* rows) {
    const Lanes* values = run(current().jacobian, state, inputs, interval);
    FURIKO_UNROLL
    for (int i = 0; i < joints() * (2 * joints() + motors()); ++i) rows[i] = values[i];
  }

 private:
  struct Machines {
    explicit Machines(const SmoothEquations& equations)
        : accelerations(equations.accelerations), jacobian(equations.jacobian) {}

    Machine<Lanes> accelerations;
    Machine<Lanes> jacobian;
  };

  FURIKO_INLINE Machines& current() {
    return tree_.heeds() == Heeds::kFaults ? faulty_ : described_;
  }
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
  Machines described_;
  Machines faulty_;
};

}  // namespace furiko
