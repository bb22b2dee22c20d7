#pragma once

#include "control/feedback/brake.hpp"
#include "plants/double_pendulum.hpp"
#include "plants/twin_rotary.hpp"

namespace furiko {

std::unique_ptr<Brake> brakeOf(const TwinRotary& model);
std::unique_ptr<Brake> brakeOf(const DoublePendulum& model);

}  // namespace furiko
