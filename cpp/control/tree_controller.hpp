// The optimal controller of any tree.
#pragma once

#include "control/controller.hpp"
#include "plants/tree/tree.hpp"

namespace furiko {

std::unique_ptr<Controller> optimalController(std::unique_ptr<Tree> model, const Task& task,
                                              const ControllerOptions& options);

}  // namespace furiko
