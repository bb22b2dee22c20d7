#pragma once

#include "simulation/blueprint.hpp"

namespace furiko::two_wheeler {

const Blueprint& blueprint();

}  // namespace furiko::two_wheeler
