// The optimal controller, with a solver that is compiled for one closed form.
#pragma once

#include "control/controller.hpp"
#include "control/solvers/passes.hpp"
#include "control/supervisor/supervisor.hpp"
#include "control/tasks/plan_cost.hpp"
#include "plants/closed_form.hpp"

namespace furiko {

template <Driven P>
PlanningModel planningModelOf(const P& model, const Settings& settings) {
  auto plant = std::make_unique<ClosedForm<P>>(model);
  auto solver = std::make_unique<IlqrPasses<ClosedFormLanes<P>, PlanCost>>(*plant, settings);
  // An arm adds a state and its limiter, and a fifth to the time of an interval.
  return {.plant = std::move(plant),
          .solver = std::move(solver),
          .intervalCost = HasArm<P> ? 400.0 : 333.0,
          .stepCost = 200};
}

/// It starts with every link up as its goal, whatever the task's.
template <Driven P>
std::unique_ptr<Controller> optimalController(const P& model, Task task,
                                              const ControllerOptions& options) {
  PlanningModel planning = planningModelOf(model, options.settings);
  // A closed form's angles are absolute, and an arm carries its links.
  const auto brake =
      std::make_shared<const StandBrake>(*planning.plant, options.settings.spinRate,
                                         VectorN::Constant(P::kPositions, HasArm<P> ? 0 : 1));
  task.goal = Goal(*planning.plant, kAllUp);
  return std::make_unique<Controller>(
      std::make_unique<Supervisor>(std::move(planning), task, brake, options), brake,
      Estimator::Learns::kStateModelAndDelay, options);
}

}  // namespace furiko
