#include "simulation/tree_rig.hpp"

#include "control/tree_controller.hpp"

namespace furiko {

VectorN TreeRig::start() const {
  const Layout& layout = tree_.layout();
  VectorN upright = Goal(tree_, kAllUp).state;
  if (layout.motors > 0 && !canHang(tree_) && layout.shareOfRange(upright) < 1) return upright;
  VectorN hanging = Goal(tree_, kAllDown).state;
  for (int j = 0; j < layout.joints; ++j) {
    hanging[j] = std::clamp(hanging[j], layout.joint[j].lower, layout.joint[j].upper);
  }
  return hanging;
}

/// Pokes are sized by the usual controller, so that no option changes what a gesture may be.
std::optional<Balancer> TreeRig::usualBalancer() const {
  if (tree_.layout().motors == 0) return {};
  return Balancer(tree_, naturalTask(tree_, scales_), scales_, Options{}.controlPeriod());
}

PokeRates TreeRig::pokeRates() const {
  const std::optional<Balancer> usual = usualBalancer();
  return naturalPokeRates(tree_, scales_, usual ? &*usual : nullptr);
}

Impulses TreeRig::slideImpulses(int joint) const {
  const std::optional<Balancer> usual = usualBalancer();
  return slideImpulsesOf(tree_, scales_, usual ? &*usual : nullptr, joint);
}

Warnings TreeRig::warnings(const Options& /*options*/) const {
  return bitOf(Warning::kNoMotor, tree_.layout().motors == 0);
}

std::unique_ptr<Task> TreeRig::task(const Options& options) const {
  if (tree_.layout().motors == 0) return {};
  auto task = std::make_unique<Task>(naturalTask(tree_, scales_));
  task->weights = task->weights.withTime(options.timeWeight);
  return task;
}

std::unique_ptr<Controller> TreeRig::controller(const Task& task, const Options& options) const {
  return optimalController(tree_.copy(), task, options.forController());
}

}  // namespace furiko
