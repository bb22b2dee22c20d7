#include "control/tree_controller.hpp"

#include "control/solvers/passes.hpp"
#include "control/supervisor/supervisor.hpp"
#include "control/tasks/plan_cost.hpp"

namespace furiko {
namespace {

template <int Joints, int Motors>
std::unique_ptr<Ilqr> solverOf(const Tree& model, const Settings& settings) {
  return std::make_unique<IlqrPasses<TreeLanes<Joints, Motors>, PlanCost>>(model, settings);
}

}  // namespace

PlanningModel planningModelOf(std::unique_ptr<Tree> model, const Settings& settings) {
  // The commonest sizes have passes of their own, which take about half the time.
  constexpr int kLargestUnrolled = 5;
  constexpr std::array kSolvers{solverOf<Eigen::Dynamic, Eigen::Dynamic>, solverOf<2, 1>,
                                solverOf<3, 1>, solverOf<4, 1>, solverOf<kLargestUnrolled, 1>};
  const Layout& layout = model->layout();
  const bool isUnrolled =
      layout.motors == 1 && layout.joints > 1 && layout.joints <= kLargestUnrolled;
  constexpr int kOverhead = 600;  // Of an iteration, which small rigs spread over few knots
  const int variables = layout.states() + 2 * layout.motors + 1;
  const auto& [accelerations, jacobian] = model->smooth();
  const int instructions =
      static_cast<int>(4 * accelerations.body.size() + jacobian.body.size()) +
      (isUnrolled ? 1 : 2) * (layout.joints * square(variables) + kOverhead / layout.joints);
  auto solver = kSolvers[isUnrolled ? layout.joints - 1 : 0](*model, settings);
  return {.plant = std::move(model),
          .solver = std::move(solver),
          .intervalCost = static_cast<double>(instructions),
          .stepCost = 0.6 * instructions + 700};
}

std::unique_ptr<Controller> optimalController(std::unique_ptr<Tree> model, const Task& task,
                                              const ControllerOptions& options) {
  const auto brake = std::make_shared<const StandBrake>(*model, options.settings.spinRate,
                                                        VectorN::Unit(model->layout().joints, 0));
  return std::make_unique<Controller>(
      std::make_unique<Supervisor>(planningModelOf(std::move(model), options.settings), task, brake,
                                   options),
      brake, Estimator::Learns::kStateModelAndDelay, options);
}

}  // namespace furiko
