#pragma once

#include <string_view>
#include <vector>

#include "simulation/rig.hpp"

namespace furiko {

/// Every rig, the default first.
const std::vector<Rig>& rigs();

/// Null where there is none of that name.
const Rig* findRig(std::string_view name);

}  // namespace furiko
