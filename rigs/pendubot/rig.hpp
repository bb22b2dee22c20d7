// The pendubot and the acrobot: one robot, with its motor at the shoulder or at the elbow. The
// defaults are those of DFKI's RealAIGym simulation task, version 2 (design C.1, model 1.0).
#pragma once

#include <algorithm>

#include "double-pendulum/rig.hpp"

namespace furiko {

template <DoublePendulum::Motor Joint>
struct OneMotorRig {
  using Mechanism = DoublePendulum;
  using Parameters = Mechanism::Parameters;

  static constexpr auto kPositions = DoublePendulumRig::kPositions;
  static constexpr auto kRates = DoublePendulumRig::kRates;
  static constexpr auto kBodies = DoublePendulumRig::kBodies;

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
    std::ranges::copy(DoublePendulumRig::kFields, fields.begin());
    fields.back() = {&Parameters::maxTorque, {"maxTorque", "N·m", 0.01, 10000}};
    return fields;
  }();

  static Vector<4> start(const DoublePendulum& /*plant*/) { return Vector<4>::Zero(); }

  /// Beside effort, each weight is near the slope of the task's score in that quantity.
  static Weights weights() {
    // The shoulder's rate is rate1, and the elbow's is rate2 − rate1.
    const Matrix<2> jointSpeeds{{2, -1}, {-1, 1}};
    return {.time = 1.5,
            .R = MatrixN::Identity(1, 1),
            .inputRate = 0.009,
            .S = 0.07 * jointSpeeds,
            .Q = Vector<4>(1, 1, 0.05, 0.05).asDiagonal(),
            .Qf = Vector<4>(20, 20, 1, 1).asDiagonal(),
            .costToGo = 3};
  }
};

struct PendubotRig : OneMotorRig<DoublePendulum::Motor::kShoulder> {
  static constexpr const char* kName = "pendubot";
  static constexpr std::array kMotors{MotorNames{"angle1", {"input", "N·m"}}};
  static constexpr PokeRates kPokeRates{.nudge = {4, 0.5}, .knock = {16, 10}};
};

}  // namespace furiko
