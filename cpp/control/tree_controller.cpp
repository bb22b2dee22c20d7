#include "control/tree_controller.hpp"

#include "control/feedback/spin_brake.hpp"
#include "control/solvers/passes.hpp"
#include "control/supervisor/supervisor.hpp"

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

}  // namespace

std::unique_ptr<Controller> optimalController(std::unique_ptr<Tree> model, const Task& task,
                                              const ControllerOptions& options) {
  const std::shared_ptr<const Brake> brake = brakeOf(*model, Scales(*model));
  return std::make_unique<Controller>(
      std::make_unique<Supervisor>(planningModelOf(std::move(model)), task, brake, options.period,
                                   options.seed),
      brake, Estimator::Learns::kStateModelAndDelay, options);
}

}  // namespace furiko
