#pragma once

#include <memory>
#include <vector>

#include "control/controller.hpp"
#include "simulation/options.hpp"
#include "simulation/poke_sizes.hpp"
#include "simulation/vehicle.hpp"

namespace furiko {

/// All that a run asks of a rig, with one set of parameters. A run may have two: the true one, and
/// the one that its controller believes in.
class Rig {
 public:
  Rig() = default;
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;
  virtual ~Rig() = default;

  virtual const AnyPlant& plant() const = 0;
  virtual VectorN start() const = 0;
  virtual PokeRates pokeRates() const = 0;

  /// Only a rig from a file has slides.
  virtual Impulses slideImpulses(int /*joint*/) const { return {}; }

  /// That only this rig knows of.
  virtual Warnings warnings(const Options& /*options*/) const { return 0; }

  /// Null for a rig on a stand. The rig must outlive it.
  virtual std::unique_ptr<Vehicle> vehicle() const { return {}; }

  /// With every link up. Null without a motor.
  virtual std::unique_ptr<Task> task(const Options& options) const = 0;

  /// The one that the options name, which must be among drivers(). It keeps a model of its own.
  virtual std::unique_ptr<Controller> controller(const Task& task,
                                                 const Options& options) const = 0;

  /// The best first.
  std::vector<Driver> drivers() const {
    if (plant().layout().motors == 0) return {Driver::kNone};
    if (!hasSwitchingLaw()) return {Driver::kOptimal, Driver::kNone, Driver::kManual};
    return {Driver::kOptimal, Driver::kSwitching, Driver::kNone, Driver::kManual};
  }

 private:
  virtual bool hasSwitchingLaw() const { return false; }
};

}  // namespace furiko
