#include "simulation/tree_rig.hpp"

#include "control/tree_controller.hpp"

namespace furiko {

Assembly assembleTree(const TreeDescription& truth, const TreeDescription* model,
                      const Options& options) {
  auto tree = std::make_unique<Tree>(truth, options.timeStep);
  const Tree& plant = *tree;
  const Layout& layout = plant.layout();
  const Scales scales(plant);
  VectorN start = Goal(plant, kAllDown).state;
  for (int j = 0; j < layout.joints; ++j) {
    start[j] = std::clamp(start[j], layout.joint[j].lower, layout.joint[j].upper);
  }
  if (layout.motors == 0) {
    return {.plant = std::move(tree),
            .start = start,
            .pokeRates = naturalPokeRates(plant, scales, nullptr),
            .warnings = bitOf(Warning::kNoMotor)};
  }

  // Pokes are sized by the usual controller, so that no option changes what a gesture may be.
  Task task = naturalTask(plant, scales);
  const Balancer usual(plant, task, scales, Options{}.controlPeriod());
  Assembly assembly{std::move(tree), start, naturalPokeRates(plant, scales, &usual)};

  auto believed =
      model != nullptr ? std::make_unique<Tree>(*model, options.timeStep) : plant.copy();
  const Scales believedScales(*believed);
  task = naturalTask(*believed, believedScales);
  task.weights = task.weights.withTime(options.timeWeight);
  assembly.task = std::make_unique<Task>(task);
  if (options.hasController()) {
    assembly.controller = optimalController(std::move(believed), task, options.forController());
  }
  return assembly;
}

}  // namespace furiko
