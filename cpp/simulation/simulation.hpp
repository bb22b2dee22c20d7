// The one virtual boundary: a run of any rig.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "control/law.hpp"
#include "control/stability.hpp"

namespace furiko {

/// N·s at a link's tip.
struct Impulses {
  double nudge;  ///< The controller catches it.
  double knock;  ///< The link goes over.
  double limit;  ///< The largest allowed.
};

struct SwingUp {
  double seconds;
  double effort;  ///< ∫ u² dt
};

class Simulation {
 public:
  Simulation() = default;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  virtual ~Simulation() = default;

  /// False where the run blew up. It then stays at its last sound state for good.
  virtual bool advance(int steps) = 0;

  /// An impulse in N·s, square to the link and towards a larger angle, at a fraction of its length.
  virtual void poke(int link, double impulse, double fraction) = 0;

  /// Ties that point to a world point by a damped spring, until release().
  virtual void pull(int link, double fraction, const Vector<3>& target) = 0;

  /// Leads the arm to an angle in the controller's place, until release().
  virtual void steer(double angle) = 0;
  virtual void release() = 0;

  /// Off, the links fall and are brought to rest.
  virtual void setMotor(bool on) = 0;

  virtual std::int64_t steps() const = 0;
  virtual std::span<const double> state() const = 0;
  virtual double input() const = 0;
  virtual double energy() const = 0;
  virtual double linkEnergy(int link) const = 0;
  virtual Mode mode() const = 0;
  virtual std::optional<SwingUp> lastSwingUp() const = 0;

  /// Changes with each new plan; 0 while there is none.
  virtual int planRevision() const = 0;
  virtual PlanSketch sketch() const = 0;
  virtual std::optional<Stability> stability() const = 0;

  virtual Vector<3> pointOn(std::span<const double> positions, int link, double fraction) const = 0;
  virtual Geometry geometry() const = 0;
  virtual Impulses impulses(int link) const = 0;

  /// Why the rig will not stand, or null.
  virtual const char* warning() const = 0;
};

}  // namespace furiko
