#pragma once

#include "plants/double_pendulum.hpp"
#include "simulation/closed_form_rig.hpp"

namespace furiko {

struct DoublePendulumRig {
  using Mechanism = DoublePendulum;
  using Parameters = Mechanism::Parameters;

  static constexpr const char* kName = "double-pendulum";
  static constexpr Parameters kDefaults{};
  static constexpr PokeRates kPokeRates{.nudge = {1, 2.5}, .knock = {5, 12}};

  static constexpr std::array<Quantity, 2> kPositions{{{"angle1", "rad"}, {"angle2", "rad"}}};
  static constexpr std::array<Quantity, 2> kRates{{{"rate1", "rad/s"}, {"rate2", "rad/s"}}};
  static constexpr std::array kBodies{"link1", "link2"};
  static constexpr std::array<MotorNames, 0> kMotors{};

  static constexpr std::array<Field<Parameters>, 11> kFields{{
      {&Parameters::length1, {"length1", "m", 0.02, 10}},
      {&Parameters::length2, {"length2", "m", 0.02, 10}},
      {&Parameters::mass1, {"mass1", "kg", 0.001, 1000}},
      {&Parameters::mass2, {"mass2", "kg", 0.001, 1000}},
      {&Parameters::centre1, {"centre1", "m", 0.001, 10, "length1"}},
      {&Parameters::centre2, {"centre2", "m", 0.001, 10, "length2"}},
      {&Parameters::inertia1, {"inertia1", "kg·m²", 0, 1000}},
      {&Parameters::inertia2, {"inertia2", "kg·m²", 0, 1000}},
      {&Parameters::friction1, {"friction1", "N·m·s", 0, 100}},
      {&Parameters::friction2, {"friction2", "N·m·s", 0, 100}},
      {&Parameters::gravity, {"gravity", "m/s²", 0, 100}},
  }};

  static Vector<4> start(const DoublePendulum& /*plant*/) { return {0.75 * kPi, 0.75 * kPi, 0, 0}; }
};

}  // namespace furiko
