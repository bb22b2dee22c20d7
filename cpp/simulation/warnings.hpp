// Why a rig will not stand, or a run is not to be trusted. The edge has the words.
#pragma once

#include <array>

#include "control/tasks/task.hpp"
#include "simulation/options.hpp"

namespace furiko {

enum class Warning {
  kRodsAlike,
  kRodsTooCloseToSwitch,
  kNoMotor,
  kNoLinks,
  kNoGravity,
  kGoalOutOfRange,
  kNoEquilibrium,
  kUncontrollable,
  kWeakMotor,
  kCannotGetUp,
  kLongStep,
  kLongDelay,
  kCoarseEncoders,
  kUnusedDelay,
  kUnusedEncoders,
  kEnergyDrift,
  kNotRising,
  kKeepsFalling,
  kUnsteady,
  kSpinning,
  kDryFriction,
  kSpring,
  kEndStop,
  kMotorAtLimit,
  kEstimatorReset,
  kUnexplained,
  kHitStop,
  kWrongPeriod,
};

/// In the order of the enumeration.
inline constexpr std::array kWarningNames{
    "rods-alike",      "rods-too-close-to-switch",
    "no-motor",        "no-links",
    "no-gravity",      "goal-out-of-range",
    "no-equilibrium",  "uncontrollable",
    "weak-motor",      "cannot-get-up",
    "long-step",       "long-delay",
    "coarse-encoders", "unused-delay",
    "unused-encoders", "energy-drift",
    "not-rising",      "keeps-falling",
    "unsteady",        "spinning",
    "dry-friction",    "spring",
    "end-stop",        "motor-at-limit",
    "estimator-reset", "unexplained-motion",
    "hit-stop",        "wrong-period",
};

/// A bit for each.
using Warnings = unsigned;

constexpr Warnings bitOf(Warning warning, bool isRaised = true) {
  return (isRaised ? 1U : 0U) << static_cast<unsigned>(warning);
}

/// Those that say that the controller cannot keep the rig at its goal.
inline constexpr Warnings kCannotStand =
    (bitOf(Warning::kUnusedDelay) - 1) | bitOf(Warning::kDryFriction);

/// The first reason that can be foreseen why the plant will not stand under these options.
/// It swings up to the task's goal, and must then be able to rest at the place, if it has one.
Warnings whyItCannotStand(const AnyPlant& plant, const Task& task, std::optional<double> place,
                          const Options& options);

/// Whether the integrator makes or loses much energy, in a short trial from `start`, on a plant
/// that should keep it.
bool driftsInEnergy(const AnyPlant& plant, const VectorN& start, const Options& options);

}  // namespace furiko
