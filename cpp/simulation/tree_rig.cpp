#include "simulation/tree_rig.hpp"

#include "control/planner/passes.hpp"
#include "control/spin_brake.hpp"
#include "simulation/controllers.hpp"

namespace furiko {
namespace {

template <int Joints, int Motors>
std::unique_ptr<Ilqr> solverOf(const Tree& model, const Tuning& tuning) {
  return std::make_unique<IlqrPasses<TreeLanes<Joints, Motors>>>(model, tuning);
}

std::unique_ptr<Brake> brakeOf(const Tree& model, const Scales& scales) {
  const Layout& layout = model.layout();
  auto brake = std::make_unique<NaturalBrake>(model.clone(), scales);
  const Joint& root = layout.joint[0];
  if (root.role != Joint::Role::kLink || root.hasRange() || layout.motorAt(0) >= 0) return brake;
  return std::make_unique<SpinBrake>(model.clone(), VectorN::Unit(layout.joints, 0),
                                     std::move(brake));
}

}  // namespace

PlanningModel planningModelOf(std::unique_ptr<Tree> model) {
  // The commonest sizes have passes of their own, which take about half the time.
  constexpr int kLargestUnrolled = 4;
  constexpr std::array kSolvers{solverOf<Eigen::Dynamic, Eigen::Dynamic>, solverOf<2, 1>,
                                solverOf<3, 1>, solverOf<kLargestUnrolled, 1>};
  const Layout& layout = model->layout();
  const bool isUnrolled =
      layout.motors == 1 && layout.joints > 1 && layout.joints <= kLargestUnrolled;
  constexpr int kOverhead = 600;  // Of an iteration, which small rigs spread over few knots
  const int variables = layout.states() + 2 * layout.motors + 1;
  const auto& [accelerations, jacobian] = model->smooth();
  const int instructions =
      static_cast<int>(4 * accelerations.body.size() + jacobian.body.size()) +
      (isUnrolled ? 1 : 2) * (layout.joints * square(variables) + kOverhead / layout.joints);
  const Tuning tuning = naturalTuning(layout, Scales(*model), instructions);
  auto solver = kSolvers[isUnrolled ? layout.joints - 1 : 0](*model, tuning);
  return {std::move(model), std::move(solver), tuning};
}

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
    const std::shared_ptr<const Brake> brake = brakeOf(*believed, believedScales);
    assembly.controller = std::make_unique<Controller>(
        optimalParts(planningModelOf(std::move(believed)), task, brake, options));
  }
  return assembly;
}

}  // namespace furiko
