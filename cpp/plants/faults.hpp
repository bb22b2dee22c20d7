// How a real machine differs from its model. A run can be given these, and the estimator learns
// them.
#pragma once

#include <array>
#include <utility>

namespace furiko {

inline constexpr int kMostJoints = 8;

/// All zero where the model is right. Values are for each joint, unless said otherwise.
struct Faults {
  using Values = std::array<double, kMostJoints>;

  // Of the mechanism: see AnyPlant::vary.
  Values scale{};     ///< For each of Layout::uncertainties, the logarithm of a factor on it
  Values friction{};  ///< More dry friction, in N or N·m
  Values damping{};   ///< More viscous friction, in those for a unit of rate
  Values tilt{};      ///< rad by which the table slopes down towards +x, and towards +y

  // Of the sensors and the motors.
  Values zero{};      ///< What an encoder reads too much
  Values deadBand{};  ///< The input that the joint's motor loses before it answers

  bool operator==(const Faults&) const = default;
};

using FaultKind = Faults::Values Faults::*;

/// Each kind, with its name at the edge.
inline constexpr std::array<std::pair<FaultKind, const char*>, 6> kFaultKinds{{
    {&Faults::scale, "scale"},
    {&Faults::friction, "friction"},
    {&Faults::damping, "damping"},
    {&Faults::tilt, "tilt"},
    {&Faults::zero, "zero"},
    {&Faults::deadBand, "deadBand"},
}};

}  // namespace furiko
