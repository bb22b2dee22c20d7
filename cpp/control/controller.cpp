#include "control/controller.hpp"

namespace furiko {

Controller::Controller(Parts parts)
    : parts_(std::move(parts)), upright_(parts_.law->balancer().plant(), kAllUp) {}

VectorN Controller::act(const VectorN& measurement, bool touched,
                        const std::optional<VectorN>& steering) {
  auto& [estimator, law, brake, homing] = parts_;
  Belief belief = estimator.observe(measurement, touched);
  VectorN commands;
  if (isOn_ && !steering) {
    if (homing) homing->apply(belief, law->mode());
    commands = law->act(belief);
  } else {
    law->restart();
    // The links fall freely at first, or braking would hold them up.
    const double share = std::min(1.0, square(upright_.worstTilt(belief.state)));
    commands = steering ? *steering : brake->inputs(belief.state, share);
  }
  commands = upright_.layout.clipped(commands);
  estimator.record(commands);
  return commands;
}

}  // namespace furiko
