#include "control/controller.hpp"

namespace furiko {

Controller::Controller(Parts parts)
    : parts_(std::move(parts)), upright_(parts_.law->balancer().plant(), kAllUp) {}

VectorN Controller::act(const VectorN& measurement) {
  auto& [estimator, law, brake, homing] = parts_;
  Belief belief = estimator.observe(measurement);
  if (isOn_) {
    if (homing) homing->apply(belief, law->mode());
    return send(law->act(belief));
  }
  law->restart();
  // The links fall freely at first, or braking would hold them up.
  const double share = std::min(1.0, square(upright_.worstTilt(belief.state)));
  return send(brake->inputs(belief.state, share));
}

VectorN Controller::follow(const VectorN& measurement, const VectorN& commands) {
  parts_.estimator.observe(measurement);
  parts_.law->restart();
  return send(commands);
}

VectorN Controller::send(const VectorN& commands) {
  VectorN sent = upright_.layout.clipped(commands);
  parts_.estimator.record(sent);
  return sent;
}

}  // namespace furiko
