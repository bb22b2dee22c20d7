#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "integrators/integrator.hpp"

namespace furiko {

enum class Controller { kOptimal, kSwitching, kNone };

/// In the order of the enumeration.
inline constexpr std::array kControllerNames{"optimal", "switching", "none"};

/// With its step-stamped gestures, all that a run depends on. Values are checked before they get
/// here; an empty list means the rig's defaults.
struct Options {
  Controller controller = Controller::kNone;
  Integrator integrator = Integrator::kRk4;
  double timeStep = 0.002;         ///< s
  std::vector<double> state;       ///< Positions, then their rates
  std::vector<double> parameters;  ///< In the order of the rig's table
  std::vector<double> model;       ///< What the controller believes them to be; empty: the truth
  double timeWeight = 0;           ///< Effort that a second is worth; 0: the rig's default
  double delay = 0;                ///< s from command to motor
  int encoderCounts = 0;           ///< A turn; 0: the controller reads the exact state
  std::uint32_t seed = 1;
};

}  // namespace furiko
