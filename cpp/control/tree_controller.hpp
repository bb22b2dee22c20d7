// The optimal controller of any tree.
#pragma once

#include "control/controller.hpp"
#include "control/supervisor/swing_planner.hpp"
#include "plants/tree/tree.hpp"

namespace furiko {

PlanningModel planningModelOf(std::unique_ptr<Tree> model, const Settings& settings);

std::unique_ptr<Controller> optimalController(std::unique_ptr<Tree> model, const Task& task,
                                              const ControllerOptions& options);

}  // namespace furiko
