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

  /// It takes the nearest spot in its area.
  virtual void aim(const Vector<2>& spot) = 0;

  /// Somewhere close by, to go when it is left alone.
  virtual Vector<2> stroll(std::uint64_t seed) const = 0;

  virtual Vector<2> spot() const = 0;

  /// Points round the floor that it keeps to.
  virtual std::vector<Vector<2>> area() const = 0;

  /// rad that the left and the right wheel have rolled.
  virtual Vector<2> wheelAngles() const = 0;

  /// Turns the wheels among the plant's poses at those positions.
  virtual void rollWheels(const VectorN& positions, std::vector<Frame>& poses) const = 0;

  virtual Linearisation linearisation(const Options& options) const = 0;
  virtual Stability stability(const Balancer& balancer) const = 0;
  virtual Warnings whyItCannotStand(const Options& options) const = 0;
};

}  // namespace furiko
