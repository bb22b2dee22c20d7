#pragma once

#include "plants/any_plant.hpp"
#include "plants/two_wheeler/area.hpp"
#include "plants/two_wheeler/equations.hpp"

namespace furiko::two_wheeler {

inline Spot placeOf(const VectorN& state) { return {state[kX], state[kY]}; }
inline Spot aheadOf(double heading) { return {std::cos(heading), std::sin(heading)}; }

/// m/s, forwards.
double speedOf(const VectorN& state);

/// The two-wheeler of equations.hpp on a floor. At `maxTilt` its body lies on a skid, and a kerb
/// round its area stops the wheels. Neither gives any bounce.
class Machine final : public AnyPlant {
 public:
  /// m outside the area. The controller keeps off the kerb; a hard blow can throw it there.
  static constexpr double kKerb = 0.03;

  /// The body's top is this many times as far from the axle as its centre.
  static constexpr double kTopOverCentre = 3;

  Machine(const Parameters& parameters, const Area& area);

  const Parameters& parameters() const { return parameters_; }
  const Area& area() const { return area_; }

  VectorN step(Integrator method, const VectorN& state, const VectorN& inputs,
               double timeStep) const override;
  VectorN accelerations(const VectorN& state, const VectorN& inputs) const override;
  VectorN smoothAccelerations(const VectorN& state, const VectorN& inputs) const override;
  MatrixN jacobian(const VectorN& state, const VectorN& inputs) const override;

  /// Zero when it lies still.
  double energy(const VectorN& state) const override;
  double linkEnergy(const VectorN& state, int /*link*/) const override { return energy(state); }
  Geometry geometry() const override;
  Points reach() const override;

  /// The floor, the body, and the left and the right wheel. At zero each has x forwards and z up.
  /// No state tells how far a wheel has rolled, so here neither has.
  std::vector<Frame> poses(const VectorN& positions) const override;
  Vector<3> pointOn(const VectorN& positions, int link, double fraction) const override;
  VectorN pokeLevers(const VectorN& positions, int link, double fraction) const override;
  MatrixN inverseMass(const VectorN& positions) const override;

  /// Down is on its front.
  VectorN posed(const VectorN& linkAngles) const override;
  MatrixN linkTurns(const VectorN& positions) const override;

  /// Tilt, x, y, heading, tilt rate, speed and turn rate.
  VectorN published(const VectorN& state) const override;
  VectorN adopted(const VectorN& values) const override;
  MatrixN adoptionAt(const VectorN& state) const override;

  std::unique_ptr<AnyPlant> clone() const override;

 private:
  using Motion = Equations<double>::Motion;

  bool isLying(const VectorN& state) const;

  Parameters parameters_;
  Area area_;
  Equations<double> equations_;
};

/// The same equations on four states at once. See control/solvers/passes.hpp.
class MachineLanes {
 public:
  static constexpr int kJoints = two_wheeler::kJoints;
  static constexpr int kMotors = two_wheeler::kMotors;
  static constexpr int kCyclic = -1;

  explicit MachineLanes(const Machine& machine) : equations_(machine.parameters()) {}

  void refresh() {}

  void accelerations(const Lanes* state, const Lanes* inputs, Lanes /*interval*/,
                     Lanes* result) const {
    equations_.accelerations(state, inputs, result);
  }

  void jacobian(const Lanes* state, const Lanes* inputs, Lanes /*interval*/, Lanes* rows) const {
    equations_.jacobian(state, inputs, rows);
  }

 private:
  Equations<Lanes> equations_;
};

}  // namespace furiko::two_wheeler
