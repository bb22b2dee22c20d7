// A plant whose size is known at run time: all that runs and controllers know of a mechanism.
#pragma once

#include <array>
#include <memory>

#include "integrators/integrator.hpp"
#include "plants/faults.hpp"

namespace furiko {

inline constexpr int kMostMotors = 3;

struct Joint {
  enum class Role {
    kLink,     ///< A hinge that lifts a weight, which can therefore be up or down
    kCarrier,  ///< A cart, an arm, or any other joint that is neither of these
    kFlywheel,
  };

  Role role = Role::kLink;
  bool isHinge = true;
  bool isCyclic = false;  ///< Its position neither enters the equations nor has a limit.
  double lower = -kInfinity;
  double upper = kInfinity;
  double friction = 0;  ///< Dry, in N or N·m
  bool hasSpring = false;
  int base = -1;  ///< Where its angle is absolute: the joint against whose angle it turns

  bool hasRange() const { return upper < kInfinity; }
  bool turnsFreely() const { return isHinge && !hasRange(); }
  /// Whether a whole turn leaves it as it was. A spring winds up.
  bool isPeriodic() const { return turnsFreely() && !hasSpring; }
  double middle() const { return hasRange() ? (lower + upper) / 2 : 0; }
  double halfRange() const { return (upper - lower) / 2; }
};

struct Motor {
  /// What its input is.
  enum class Type {
    kForce,         ///< N or N·m
    kVoltage,       ///< V, across a DC motor
    kAcceleration,  ///< The joint's, whatever the load: a stepper or a servo
  };

  int joint;
  double limit;  ///< Of the input
  Type type = Type::kForce;
  double torqueConstant = 0;    ///< N·m/A
  double resistance = 0;        ///< Ω
  double gear = 1;              ///< The motor's radians for a unit of the joint
  double maxSpeed = kInfinity;  ///< Of the joint, past which an acceleration adds none

  bool imposesMotion() const { return type == Type::kAcceleration; }
  /// The force on the joint at rest, for a unit of input.
  double gain() const { return type == Type::kVoltage ? gear * torqueConstant / resistance : 1; }
  /// The force that back-EMF takes away, for a unit of the joint's rate.
  double drag() const { return type == Type::kVoltage ? gain() * gear * torqueConstant : 0; }
};

struct Layout {
  int joints = 0;
  int links = 0;
  int motors = 0;
  int uncertainties = 0;  ///< How many sizes Faults::scale scales
  std::array<Joint, kMostJoints> joint{};
  std::array<int, kMostJoints> jointOfLink{};
  std::array<Motor, kMostMotors> motor{};

  int states() const { return 2 * joints; }

  /// The motor at that joint, or −1.
  int motorAt(int index) const;

  /// Whether a motor imposes that joint's motion, so that no force on it matters.
  bool isImposed(int index) const;

  bool hasDryFriction() const;

  /// Whether dry friction can lock a joint that has no motor.
  bool canStick() const;

  VectorN clipped(VectorN inputs) const;

  /// The joints' own rates (rows) for a unit of each of the state's. See Joint::base.
  MatrixN ownRates() const;

  /// Of the joint that is nearest an end stop: 0 in the middle of its range, and 1 at the stop.
  double shareOfRange(const VectorN& state) const;

  /// state − reference, with periodic hinges taken the short way round and cyclic positions left
  /// out.
  VectorN deviation(const VectorN& state, const VectorN& reference) const;
};

/// x' = A x + B u in continuous time, or the next x in discrete time.
struct LinearSystem {
  MatrixN A;
  MatrixN B;
};

class AnyPlant {
 public:
  static constexpr int kPositions = Eigen::Dynamic;

  /// The longer the run's step, the more gently dry friction must take hold.
  explicit AnyPlant(const Layout& layout, double timeStep = 0);
  AnyPlant(const AnyPlant&) = delete;
  AnyPlant& operator=(const AnyPlant&) = delete;
  virtual ~AnyPlant() = default;

  const Layout& layout() const { return layout_; }

  /// One step of an integrator, and then whatever the end stops do.
  virtual VectorN step(Integrator method, const VectorN& state, const VectorN& inputs,
                       double timeStep) const = 0;

  // As the concept Plant has them.
  virtual VectorN accelerations(const VectorN& state, const VectorN& inputs) const = 0;
  virtual double energy(const VectorN& state) const = 0;
  virtual double linkEnergy(const VectorN& state, int link) const = 0;
  virtual Geometry geometry() const = 0;
  virtual std::vector<Frame> poses(const VectorN& positions) const = 0;
  virtual Points reach() const = 0;
  virtual Vector<3> pointOn(const VectorN& positions, int link, double fraction) const = 0;
  virtual VectorN pokeLevers(const VectorN& positions, int link, double fraction) const = 0;
  virtual MatrixN inverseMass(const VectorN& positions) const = 0;

  /// The positions at which each link makes this angle with straight down, in the world, and every
  /// other joint is at its middle.
  virtual VectorN posed(const VectorN& linkAngles) const = 0;

  /// How far each link (rows) turns in the world for a unit of each position (columns).
  virtual MatrixN linkTurns(const VectorN& positions) const = 0;

  /// Without dry friction.
  virtual VectorN smoothAccelerations(const VectorN& state, const VectorN& inputs) const {
    return accelerations(state, inputs);
  }

  /// Derivatives of those (rows) by the state and then by the inputs.
  virtual MatrixN jacobian(const VectorN& state, const VectorN& inputs) const = 0;

  /// Takes on the mechanism's faults, in place of any before. They scale what is least sure of a
  /// real rig: see a closed form's varied(). For a tree it is the masses.
  void vary(const Faults& faults);

  /// A state as callers and sensors have it, and back. Only a plant with fewer speeds than
  /// positions changes it; `adopted` then ignores any values past those.
  virtual VectorN published(const VectorN& state) const { return state; }
  virtual VectorN adopted(const VectorN& values) const { return values; }

  /// Derivatives of a state (rows) by the published values.
  virtual MatrixN adoptionAt(const VectorN& state) const {
    return MatrixN::Identity(state.size(), state.size());
  }

  /// As it was made.
  virtual std::unique_ptr<AnyPlant> clone() const = 0;

  /// In continuous time.
  LinearSystem linearised(const VectorN& state, const VectorN& inputs) const;

  /// The state after `duration` under held inputs, accurate however long that is.
  VectorN predicted(VectorN state, const VectorN& inputs, double duration) const;

 protected:
  /// Adds whatever dry friction, within its limit, brings each joint to rest and keeps it there.
  VectorN withDryFriction(const VectorN& state, VectorN accelerations) const;

 private:
  /// The plant's own part of vary(): all but dry friction, which the layout has by then.
  virtual void takeOn(const Faults& /*faults*/) {}

  Layout layout_;
  Faults::Values ownFriction_{};  ///< As it was made
  double stickingTime_;  ///< s in which dry friction takes away the last of a joint's speed
};

/// Whether no end stop keeps a link from hanging freely.
bool canHang(const AnyPlant& plant);

inline VectorN integrate(Integrator method, const AnyPlant& plant, const VectorN& state,
                         const VectorN& inputs, double step) {
  return plant.step(method, state, inputs, step);
}

}  // namespace furiko
