#include "control/controller.hpp"

namespace furiko {

Controller::Controller(std::unique_ptr<Law> law, std::shared_ptr<const Brake> brake,
                       Estimator::Learns learns, const ControllerOptions& options)
    : law_(std::move(law)),
      brake_(std::move(brake)),
      estimator_(law_->balancer().plant().clone(),
                 Encoders(law_->balancer().goal().layout, options.encoderCounts), options.period,
                 learns),
      upright_(law_->balancer().plant(), kAllUp) {}

VectorN Controller::act(const VectorN& measurement) {
  const Belief belief = estimator_.observe(measurement);
  latency_ = belief.latency;
  if (isOn_) return send(law_->act(belief));
  law_->restart();
  // The links fall freely at first, or braking would hold them up.
  const double share = std::min(1.0, square(upright_.worstTilt(belief.state)));
  return send(brake_->inputs(belief.state, share));
}

VectorN Controller::follow(const VectorN& measurement, const VectorN& commands) {
  estimator_.observe(measurement);
  law_->restart();
  return send(commands);
}

PlanSketch Controller::sketch() const {
  PlanSketch sketch = law_->sketch();
  sketch.startsIn += latency_;
  return sketch;
}

VectorN Controller::send(const VectorN& commands) {
  VectorN sent = upright_.layout.clipped(commands);
  // Readings that no rig could give can overflow any law, and a motor must still get a number.
  if (!std::isfinite(sent.sum())) sent.setZero();
  estimator_.record(sent);
  return sent;
}

}  // namespace furiko
