#pragma once

#include "control/feedback/switching.hpp"
#include "plants/twin_rotary.hpp"
#include "simulation/closed_form_rig.hpp"

namespace furiko {

struct TwinRotaryRig {
  using Mechanism = TwinRotary;
  using Parameters = Mechanism::Parameters;

  static constexpr const char* kName = "twin-rotary";
  static constexpr Parameters kDefaults{};
  static constexpr PokeRates kPokeRates{.nudge = {0.45, 1}, .knock = {5, 9}};

  static constexpr std::array<Quantity, 3> kPositions{
      {{"angle1", "rad"}, {"angle2", "rad"}, {"armAngle", "rad"}}};
  static constexpr std::array<Quantity, 3> kRates{
      {{"rate1", "rad/s"}, {"rate2", "rad/s"}, {"armRate", "rad/s"}}};
  static constexpr std::array kBodies{"arm", "rod1", "rod2"};
  static constexpr std::array kMotors{MotorNames{"armAngle", {"input", "rad/s²"}}};

  static constexpr std::array<Field<Parameters>, 10> kFields{{
      {&Parameters::length1, {"length1", "m", 0.02, 10}},
      {&Parameters::length2, {"length2", "m", 0.02, 10}},
      {&Parameters::mass1, {"mass1", "kg", 0.001, 1000}},
      {&Parameters::mass2, {"mass2", "kg", 0.001, 1000}},
      {&Parameters::damping1, {"damping1", "1/s", 0, 100}},
      {&Parameters::damping2, {"damping2", "1/s", 0, 100}},
      {&Parameters::armRadius, {"armRadius", "m", 0.02, 10}},
      {&Parameters::gravity, {"gravity", "m/s²", 0.1, 100}},
      {&Parameters::maxSpeed, {"maxSpeed", "rad/s", 0.1, 1000}},
      {&Parameters::maxAcceleration, {"maxAcceleration", "rad/s²", 0.1, 10000}},
  }};

  static Vector<6> start(const TwinRotary& /*plant*/) { return Vector<6>::Zero(); }

  static Warnings warnings(const TwinRotary& plant, Driver driver) {
    const auto areWithin = [](double share, double first, double second) {
      return std::max(first, second) < (1 + share) * std::min(first, second);
    };
    // Unequal damping can make rods of unlike lengths fall alike.
    if (areWithin(0.1, plant.length(0), plant.length(1)) ||
        areWithin(0.03, plant.fallingRate(0), plant.fallingRate(1))) {
      return bitOf(Warning::kRodsAlike);
    }
    return bitOf(Warning::kRodsTooCloseToSwitch,
                 driver == Driver::kSwitching && areWithin(0.33, plant.length(0), plant.length(1)));
  }

  static Weights weights() {
    return {.time = 100,
            .R = MatrixN::Identity(1, 1),
            .S = MatrixN::Zero(3, 3),
            .Q = Vector<6>(10, 10, 0, 1, 1, 2).asDiagonal(),
            // An end at the edge of "settled" costs as much as a few hundredths of a second.
            .Qf = Vector<6>(500, 500, 0, 20, 10, 8).asDiagonal(),
            .costToGo = 5};
  }

  /// Serves `controller: "switching"`; the optimal law needs no code of the rig's.
  static std::unique_ptr<Controller> switchingLaw(const TwinRotary& model, const Task& task,
                                                  const ControllerOptions& options) {
    return switchingController(model, task, options);
  }
};

}  // namespace furiko
