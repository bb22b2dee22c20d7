#pragma once

#include <memory>

#include "control/tasks/driving_task.hpp"
#include "simulation/vehicle.hpp"

namespace furiko::two_wheeler {

/// The two-wheeler as a run's vehicle. The machine must outlive it.
std::unique_ptr<Vehicle> outingOf(const Machine& machine, const DrivingTask& task);

}  // namespace furiko::two_wheeler
