// The pendubot and the acrobot: one robot, with its motor at the shoulder or at the elbow. The
// defaults are those of DFKI's RealAIGym simulation task, version 2 (design C.1, model 1.0).
#pragma once

#include <algorithm>

#include "control/planner/optimal_law.hpp"
#include "simulation/rigs/double_pendulum.hpp"

namespace furiko {

template <DoublePendulum::Motor Joint>
struct OneMotorRig {
  using Mechanism = DoublePendulum;
  using Parameters = Mechanism::Parameters;

  static constexpr const char* kInputUnit = "N·m";
  static constexpr std::array kControllers{Controller::kOptimal, Controller::kNone};
  static constexpr double kTimeWeight = 1;
  static constexpr auto kCoordinates = DoublePendulumRig::kCoordinates;

  static constexpr Parameters kDefaults = [] {
    Parameters p{.length1 = 0.2,
                 .length2 = 0.3,
                 .mass1 = 0.5234602302310271,
                 .mass2 = 0.6255677234174437,
                 .centre1 = 0.2,
                 .centre2 = 0.25569305436052964,
                 .gravity = 9.81,
                 .maxTorque = 6,
                 .motor = Joint};
    // The task gives inertias about the joints.
    p.inertia1 = 0.031887199591513114 - p.mass1 * p.centre1 * p.centre1;
    p.inertia2 = 0.05086984812807257 - p.mass2 * p.centre2 * p.centre2;
    return p;
  }();

  static constexpr auto kFields = [] {
    std::array<Field<Parameters>, DoublePendulumRig::kFields.size() + 1> fields{};
    std::copy(DoublePendulumRig::kFields.begin(), DoublePendulumRig::kFields.end(), fields.begin());
    fields.back() = {&Parameters::maxTorque, {"maxTorque", "N·m", 0.01, 10000}};
    return fields;
  }();

  static Vector<4> start(const DoublePendulum& /*plant*/) { return Vector<4>::Zero(); }

  static std::unique_ptr<Law<DoublePendulum>> makeLaw(const DoublePendulum& model, const Options& options) {
    Objective<DoublePendulum> objective;
    objective.time = TUNE(pTime, kTimeWeight);
    objective.inputChange = TUNE(pChange, 0.012);
    objective.speed << 2, -1, -1, 1;  // The squares of both joints' own rates.
    objective.speed *= TUNE(pSpeed, 0.044);
    objective.balance << TUNE(pb1, 1), TUNE(pb1, 1), TUNE(pb3, 0.05), TUNE(pb3, 0.05);
    objective.arrival << TUNE(pa1, 20), TUNE(pa1, 20), TUNE(pa3, 1), TUNE(pa3, 1);
    objective.handOver = TUNE(pHand, 3);
    return std::make_unique<OptimalLaw<DoublePendulum>>(model, objective.withTime(options.timeWeight), controlPeriod(options.timeStep), options.seed);
  }
};

struct PendubotRig : OneMotorRig<DoublePendulum::Motor::kShoulder> {
  static constexpr const char* kName = "pendubot";
  static constexpr PokeRates kPokeRates{.nudge = {0.5, 0.5}, .knock = {8, 10}};
};

struct AcrobotRig : OneMotorRig<DoublePendulum::Motor::kElbow> {
  static constexpr const char* kName = "acrobot";
  static constexpr PokeRates kPokeRates{.nudge = {0.3, 0.5}, .knock = {8, 10}};
};

}  // namespace furiko
