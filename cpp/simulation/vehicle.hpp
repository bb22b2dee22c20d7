#pragma once

#include <cstdint>

#include "control/feedback/stability.hpp"
#include "simulation/warnings.hpp"

namespace furiko {

/// About the goal, in continuous time. The inputs `inputs` − K (x − state) balance it.
struct Linearisation {
  VectorN state;
  VectorN inputs;
  LinearSystem system;
  MatrixN K;
};

/// What a run needs to know of a rig that drives about the floor. Its goal is a spot there, and
/// the linear theory that suits a rig on a stand does not hold sideways.
class Vehicle {
 public:
  Vehicle() = default;
  Vehicle(const Vehicle&) = delete;
  Vehicle& operator=(const Vehicle&) = delete;
  virtual ~Vehicle() = default;

  /// Takes the state at the start, and after each step.
  virtual void note(const VectorN& state) = 0;

  /// Gives the spot that it takes: the nearest in its area.
  virtual Vector<2> aim(const Vector<2>& spot) = 0;

  /// Somewhere close by, to go when it is left alone.
  virtual Vector<2> stroll(std::uint64_t seed) const = 0;

  /// The x and y of its spot, and then how far each wheel has rolled, in radians.
  virtual Vector<4> report() const = 0;

  virtual Linearisation linearisation(const Options& options) const = 0;
  virtual Stability stability(const Balancer& balancer) const = 0;
  virtual Warnings whyItCannotStand(const Options& options) const = 0;
};

}  // namespace furiko
