#pragma once

#include "plants/orbit.hpp"
#include "simulation/closed_form_rig.hpp"

namespace furiko {

struct OrbitRig {
  using Mechanism = Orbit;
  using Parameters = Mechanism::Parameters;

  static constexpr const char* kName = "orbit";
  static constexpr Parameters kDefaults{};
  static constexpr PokeRates kPokeRates{.nudge = {0.1}, .knock = {0.4}};  // m/s here

  static constexpr std::array<Quantity, 2> kPositions{{{"x", "m"}, {"y", "m"}}};
  static constexpr std::array<Quantity, 2> kRates{{{"rateX", "m/s"}, {"rateY", "m/s"}}};
  static constexpr std::array kBodies{"body"};
  static constexpr std::array<MotorNames, 0> kMotors{};

  static constexpr std::array<Field<Parameters>, 1> kFields{{
      {&Parameters::angularRate, {"angularRate", "rad/s", 0.001, 1000}},
  }};

  static Vector<4> start(const Orbit& plant) { return {1, 0, 0, plant.parameters().angularRate}; }
};

}  // namespace furiko
