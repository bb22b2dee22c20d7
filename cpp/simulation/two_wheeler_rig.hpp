// The two-wheeler as a rig: its names and ranges, and a run of it.
#pragma once

#include "simulation/rig.hpp"

namespace furiko::two_wheeler {

/// The options' parameters are those of its table, and then any corners of its area.
Rig describe();

}  // namespace furiko::two_wheeler
