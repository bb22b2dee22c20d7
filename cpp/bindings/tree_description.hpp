#pragma once

#include "bindings/conversions.hpp"
#include "plants/tree/description.hpp"

namespace furiko {

/// From a checked rig file, with indices in place of names (web/engine/tree-rig.js).
TreeDescription treeFrom(const val& file);

}  // namespace furiko
