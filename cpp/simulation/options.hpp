#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "control/controller.hpp"

namespace furiko {

enum class Driver { kOptimal, kSwitching, kManual, kNone };

/// In the order of the enumeration, as the option `controller` takes them.
inline constexpr std::array kDriverNames{"optimal", "switching", "manual", "none"};

/// With its rig and its step-stamped gestures, all that a run depends on. Values are checked before
/// they get here; an empty list means the rig's defaults.
struct Options {
  Driver driver = Driver::kNone;
  Integrator integrator = Integrator::kRk4;
  double timeStep = 0.002;    ///< s
  std::vector<double> state;  ///< Positions, then their rates
  std::vector<double> area;   ///< For a vehicle: the x and y of each corner
  double timeWeight = 0;      ///< Effort that a second is worth; 0: the rig's default
  double delay = 0;           ///< s from command to motor
  int encoderCounts = 0;      ///< A turn; 0: the controller reads the exact state
  Faults faults{};  ///< Of the plant, its encoders and its motors. The controller is not told.
  std::uint32_t seed = 1;
  DownLinks goal = kAllUp;
  Settings settings{};  ///< The planner's. Only their benchmark changes them.

  /// The controller runs at about 500 Hz however fine the integrator's step.
  int stepsPerControl() const { return std::max(1, static_cast<int>(std::rint(0.002 / timeStep))); }
  double controlPeriod() const { return timeStep * stepsPerControl(); }
  ControllerOptions forController() const {
    return {controlPeriod(), encoderCounts, seed, settings};
  }
  bool hasController() const { return driver == Driver::kOptimal || driver == Driver::kSwitching; }
};

}  // namespace furiko
