#pragma once

#include "control/planner/optimal_law.hpp"
#include "control/switching.hpp"
#include "control/tune.hpp"
#include "plants/twin_rotary.hpp"
#include "simulation/rig.hpp"

namespace furiko {

struct TwinRotaryRig {
  using Mechanism = TwinRotary;
  using Parameters = Mechanism::Parameters;

  static constexpr const char* kName = "twin-rotary";
  static constexpr const char* kInputUnit = "rad/s²";
  static constexpr std::array kControllers{Controller::kOptimal, Controller::kSwitching, Controller::kNone};
  static constexpr double kTimeWeight = 100;
  static constexpr Parameters kDefaults{};
  static constexpr PokeRates kPokeRates{.nudge = {0.45, 1}, .knock = {5, 9}};

  static constexpr std::array<Quantity, 6> kCoordinates{{
      {"angle1", "rad"},
      {"angle2", "rad"},
      {"armAngle", "rad"},
      {"rate1", "rad/s"},
      {"rate2", "rad/s"},
      {"armRate", "rad/s"},
  }};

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

  static const char* warning(const TwinRotary& plant) {
    constexpr double kLeastRatio = 1.2;
    const double ratio = plant.length(0) / plant.length(1);
    if (std::max(ratio, 1 / ratio) >= kLeastRatio) return nullptr;
    return "length1 and length2 are too alike to balance: rods of nearly the same length fall at "
           "nearly the same rate, so one motor cannot correct one without upsetting the other. "
           "Make one at least 1.2 times as long as the other.";
  }

  static std::unique_ptr<Law<TwinRotary>> makeLaw(const TwinRotary& model, const Options& options) {
    const double period = controlPeriod(options.timeStep);
    Objective<TwinRotary> objective;
    objective.balance << TUNE(b1, 10), TUNE(b2, 10), TUNE(b3, 1), TUNE(b4, 1), TUNE(b5, 2);
    if (options.controller == Controller::kSwitching) {
      return std::make_unique<SwitchingLaw>(model, objective.balance, period);
    }
    objective.time = kTimeWeight;
    objective.arrival << TUNE(a1, 500), TUNE(a2, 500), TUNE(a3, 20), TUNE(a4, 10), TUNE(a5, 8);
    objective.handOver = TUNE(hand, 5);
    return std::make_unique<OptimalLaw<TwinRotary>>(model, objective.withTime(options.timeWeight), period, options.seed);
  }
};

}  // namespace furiko
