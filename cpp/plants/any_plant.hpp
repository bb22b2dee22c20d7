// A plant whose size is known at run time: all that runs and controllers know of a mechanism.
#pragma once

#include <array>
#include <memory>

#include "integrators/integrator.hpp"

namespace furiko {

inline constexpr int kMostJoints = 8;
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

  bool hasRange() const { return upper < kInfinity; }
  bool turnsFreely() const { return isHinge && !hasRange(); }
  /// Whether a whole turn leaves it as it was. A spring winds up.
  bool isPeriodic() const { return turnsFreely() && !hasSpring; }
  double middle() const { return hasRange() ? (lower + upper) / 2 : 0; }
  double halfRange() const { return (upper - lower) / 2; }
};

struct Motor {
  int joint;
  double limit;
};

struct Layout {
  int joints = 0;
  int links = 0;
  int motors = 0;
  int uncertainties = 0;  ///< How many factors AnyPlant::vary takes
  std::array<Joint, kMostJoints> joint{};
  std::array<int, kMostJoints> jointOfLink{};
  std::array<Motor, kMostMotors> motor{};

  int states() const { return 2 * joints; }

  /// The motor at that joint, or −1.
  int motorAt(int index) const;

  VectorN clipped(VectorN inputs) const;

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

  explicit AnyPlant(const Layout& layout) : layout_(layout) {}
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

  /// Scales what is least sure of a real rig, from the values that the plant was made with: see a
  /// closed form's varied(). For a tree it is the masses.
  virtual void vary(const VectorN& factors) = 0;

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

 private:
  Layout layout_;
};

/// Whether no end stop keeps a link from hanging freely.
bool canHang(const AnyPlant& plant);

inline VectorN integrate(Integrator method, const AnyPlant& plant, const VectorN& state,
                         const VectorN& inputs, double step) {
  return plant.step(method, state, inputs, step);
}

}  // namespace furiko
