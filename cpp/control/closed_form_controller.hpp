// The optimal controller, with a solver that is compiled for one closed form.
#pragma once

#include "control/controller.hpp"
#include "control/feedback/closed_form_brakes.hpp"
#include "control/solvers/passes.hpp"
#include "control/supervisor/supervisor.hpp"
#include "plants/closed_form.hpp"

namespace furiko {

template <Driven P>
PlanningModel planningModelOf(const P& model) {
  auto plant = std::make_unique<ClosedForm<P>>(model);
  auto solver = std::make_unique<IlqrPasses<ClosedFormLanes<P>>>(*plant, Tuning{});
  return {std::move(plant), std::move(solver), {}};
}

/// It starts with every link up as its goal, whatever the task's.
template <Driven P>
std::unique_ptr<Controller> optimalController(const P& model, Task task,
                                              const ControllerOptions& options) {
  const std::shared_ptr<const Brake> brake = brakeOf(model);
  task.goal = Goal(ClosedForm<P>(model), kAllUp);
  auto controller =
      std::make_unique<Controller>(std::make_unique<Supervisor>(planningModelOf(model), task, brake,
                                                                options.period, options.seed),
                                   brake, Estimator::Learns::kStateModelAndDelay, options);
  if constexpr (HasArm<P>) controller->home(P::kArm);
  return controller;
}

}  // namespace furiko
