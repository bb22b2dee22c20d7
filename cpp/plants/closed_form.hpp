// A plant with equations of its own, as runs, controllers and the planner's lanes see it.
#pragma once

#include "plants/any_plant.hpp"
#include "plants/contact.hpp"

namespace furiko {

/// In rows, by the whole state and then the input. Only link angles enter a closed form.
template <class P, class T>
FURIKO_INLINE void spreadJacobian(const Jacobian<T, P::kLinks, P::kPositions>& jacobian, T* rows) {
  constexpr int kColumns = 2 * P::kPositions + 1;
  FURIKO_UNROLL
  for (int i = 0; i < P::kPositions; ++i) {
    FURIKO_UNROLL
    for (int j = 0; j < kColumns; ++j) {
      const bool isCyclic = HasArm<P> && j == P::kLinks;
      const int column = j < P::kPositions ? j : j - P::kPositions + P::kLinks;
      rows[i * kColumns + j] = isCyclic ? T(0) : jacobian[i][column];
    }
  }
}

template <Plant P>
class ClosedForm final : public AnyPlant {
 public:
  explicit ClosedForm(const P& plant) : AnyPlant(layoutOf(plant)), nominal_(plant), plant_(plant) {}

  const P& form() const { return plant_; }

  VectorN step(Integrator method, const VectorN& state, const VectorN& inputs,
               double timeStep) const override {
    // The form itself knows neither of these.
    if (hasDryFriction_ || isTilted_) return rk4<AnyPlant>(*this, state, inputs, timeStep);
    return integrate(method, plant_, whole(state), only(inputs), timeStep);
  }

  VectorN smoothAccelerations(const VectorN& state, const VectorN& inputs) const override {
    Coordinates<P> result = plant_.accelerations(whole(state), only(inputs));
    if constexpr (Driven<P>) {
      const Coordinates<P> positions = half(state);
      if (isTilted_) result += plant_.inverseMass(positions) * plant_.tiltForces(positions, tilt_);
    }
    return result;
  }

  VectorN accelerations(const VectorN& state, const VectorN& inputs) const override {
    const VectorN smooth = smoothAccelerations(state, inputs);
    return hasDryFriction_ ? withDryFriction(state, smooth) : smooth;
  }

  double energy(const VectorN& state) const override { return plant_.energy(whole(state)); }
  Geometry geometry() const override { return plant_.geometry(); }
  Points reach() const override { return plant_.reach(); }

  std::vector<Frame> poses(const VectorN& positions) const override {
    return plant_.poses(half(positions));
  }

  double linkEnergy(const VectorN& state, int link) const override {
    return plant_.linkEnergy(whole(state), link);
  }

  Vector<3> pointOn(const VectorN& positions, int link, double fraction) const override {
    return plant_.pointOn(half(positions), link, fraction);
  }

  VectorN pokeLevers(const VectorN& positions, int link, double fraction) const override {
    return plant_.pokeLevers(half(positions), link, fraction);
  }

  MatrixN inverseMass(const VectorN& positions) const override {
    return plant_.inverseMass(half(positions));
  }

  VectorN posed(const VectorN& linkAngles) const override {
    return linkTurns(linkAngles).transpose() * linkAngles;
  }

  MatrixN linkTurns(const VectorN& /*positions*/) const override {
    return MatrixN::Identity(P::kLinks, P::kPositions);
  }

  MatrixN jacobian(const VectorN& state, const VectorN& inputs) const override {
    MatrixN columns = MatrixN::Zero(2 * P::kPositions + 1, P::kPositions);
    if constexpr (Driven<P>) {
      const auto motion = motionOf<P>(whole(state), only(inputs));
      spreadJacobian<P>(plant_.equations().jacobian(motion), columns.data());
    }
    return columns.transpose();
  }

  std::unique_ptr<AnyPlant> clone() const override {
    return std::make_unique<ClosedForm>(nominal_);
  }

 private:
  void takeOn(const Faults& faults) override {
    if constexpr (Driven<P>) plant_ = nominal_.varied(faults);
    tilt_ = faults.tilt;
    isTilted_ = tilt_[0] != 0 || tilt_[1] != 0;
    hasDryFriction_ = layout().hasDryFriction();
  }

  static State<P> whole(const VectorN& state) { return State<P>(state.data()); }
  static Coordinates<P> half(const VectorN& values) { return Coordinates<P>(values.data()); }
  static double only(const VectorN& inputs) { return inputs.size() > 0 ? inputs[0] : 0; }

  static Layout layoutOf(const P& plant) {
    Layout layout{.joints = P::kPositions, .links = P::kLinks};
    for (int link = 0; link < P::kLinks; ++link) {
      layout.jointOfLink[link] = link;
      // Links hang from an arm, or else each from the one before.
      if (!HasArm<P>) layout.joint[link].base = link - 1;
    }
    if constexpr (HasArm<P>)
      layout.joint[P::kArm] = {.role = Joint::Role::kCarrier, .isCyclic = true};
    if constexpr (Driven<P>) {
      layout.uncertainties = P::kUncertainties;
      layout.motor[0] = {plant.motorJoint(), plant.inputLimit(),
                         HasArm<P> ? Motor::Type::kAcceleration : Motor::Type::kForce};
      layout.motors = plant.inputLimit() > 0 ? 1 : 0;
    }
    return layout;
  }

  P nominal_;
  P plant_;
  Faults::Values tilt_{};
  bool isTilted_ = false;
  bool hasDryFriction_ = false;
};

/// A closed form's equations on four states at once. See control/solvers/passes.hpp.
template <Driven P>
class ClosedFormLanes {
 public:
  static constexpr int kJoints = P::kPositions;
  static constexpr int kMotors = 1;
  static constexpr int kCyclic = HasArm<P> ? P::kLinks : -1;

  explicit ClosedFormLanes(const ClosedForm<P>& plant)
      : plant_(plant), equations_(plant.form().parameters()) {}

  void refresh() {
    equations_ = EquationsOf<P, Lanes>(plant_.form().parameters());
    const Layout& layout = plant_.layout();
    hasDryFriction_ = layout.hasDryFriction();
    const MatrixN inverseMass = plant_.inverseMass(VectorN::Zero(kJoints));
    for (int j = 0; j < P::kLinks; ++j) {
      friction_[j] = layout.joint[j].friction;
      deceleration_[j] = frictionDeceleration(layout.joint[j].friction, inverseMass(j, j));
    }
  }

  FURIKO_INLINE void accelerations(const Lanes* state, const Lanes* inputs, Lanes interval,
                                   Lanes* result) const {
    const auto values = equationsAt<false>(state, interval).accelerations(motionAt(state, inputs));
    FURIKO_UNROLL
    for (int i = 0; i < kJoints; ++i) result[i] = values[i];
  }

  FURIKO_INLINE void jacobian(const Lanes* state, const Lanes* inputs, Lanes interval,
                              Lanes* rows) const {
    spreadJacobian<P>(equationsAt<true>(state, interval).jacobian(motionAt(state, inputs)), rows);
  }

 private:
  /// With dry friction, smoothed as a tree's is, as the damping that gives its force or its slope.
  template <bool IsSlope>
  FURIKO_INLINE EquationsOf<P, Lanes> equationsAt(const Lanes* state, Lanes interval) const {
    EquationsOf<P, Lanes> equations = equations_;
    if (!hasDryFriction_) [[likely]]
      return equations;
    FURIKO_UNROLL
    for (int j = 0; j < P::kLinks; ++j) {
      const Lanes rate = state[kJoints + j] - (HasArm<P> || j == 0 ? 0 : state[kJoints + j - 1]);
      const Lanes speed = deceleration_[j] * interval;
      const Lanes inverse = 1 / squareRoot(square(rate) + square(speed));
      equations.addDamping(j, friction_[j] * inverse * (IsSlope ? square(speed * inverse) : 1));
    }
    return equations;
  }

  FURIKO_INLINE static MotionOf<P, Lanes> motionAt(const Lanes* state, const Lanes* inputs) {
    MotionOf<P, Lanes> motion;
    FURIKO_UNROLL
    for (int i = 0; i < P::kLinks; ++i) sineAndCosine(state[i], motion.sine[i], motion.cosine[i]);
    FURIKO_UNROLL
    for (int i = 0; i < kJoints; ++i) motion.rates[i] = state[kJoints + i];
    motion.input = inputs[0];
    return motion;
  }

  const ClosedForm<P>& plant_;
  EquationsOf<P, Lanes> equations_;
  bool hasDryFriction_ = false;
  std::array<Lanes, P::kLinks> friction_{};
  std::array<Lanes, P::kLinks> deceleration_{};
};

}  // namespace furiko
