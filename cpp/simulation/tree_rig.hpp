// A rig from a file: its mechanics are all that it brings.
#pragma once

#include "control/supervisor/supervisor.hpp"
#include "plants/tree/tree.hpp"
#include "simulation/simulation.hpp"

namespace furiko {

PlanningModel planningModelOf(std::unique_ptr<Tree> model);

/// `model` is what the controller believes; null where that is the truth.
Assembly assembleTree(const TreeDescription& truth, const TreeDescription* model,
                      const Options& options);

}  // namespace furiko
