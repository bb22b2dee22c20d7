#pragma once

#include "pendubot/rig.hpp"

namespace furiko {

struct AcrobotRig : OneMotorRig<DoublePendulum::Motor::kElbow> {
  static constexpr const char* kName = "acrobot";
  static constexpr std::array kMotors{MotorNames{"angle2", {"input", "N·m"}}};
  static constexpr PokeRates kPokeRates{.nudge = {0.5, 0.2}, .knock = {6, 8}, .limit = 30};
};

}  // namespace furiko
