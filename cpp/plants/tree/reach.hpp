#pragma once

#include "plants/tree/skeleton.hpp"

namespace furiko {

/// Points round the fixed shapes, all that the joints can sweep, and the floor under each slide.
Points reachOf(const Skeleton& skeleton);

}  // namespace furiko
