// Controllers, put together as a run's options ask.
#pragma once

#include "control/controller.hpp"
#include "control/planner/optimal_law.hpp"
#include "simulation/options.hpp"

namespace furiko {

inline Controller::Parts partsAround(std::unique_ptr<Law> law, std::shared_ptr<const Brake> brake,
                                     const Options& options) {
  const AnyPlant& model = law->balancer().plant();
  return {Estimator(model.clone(), Encoders(model.layout(), options.encoderCounts),
                    options.controlPeriod(), options.driver == Driver::kOptimal),
          std::move(law), std::move(brake)};
}

inline Controller::Parts optimalParts(PlanningModel model, const Task& task,
                                      const std::shared_ptr<const Brake>& brake,
                                      const Options& options) {
  return partsAround(std::make_unique<OptimalLaw>(std::move(model), task, brake,
                                                  options.controlPeriod(), options.seed),
                     brake, options);
}

}  // namespace furiko
