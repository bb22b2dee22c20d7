#include "control/controller.hpp"

namespace furiko {

Controller::Controller(std::unique_ptr<Law> law, std::shared_ptr<const Brake> brake,
                       Estimator::Learns learns, const ControllerOptions& options)
    : law_(std::move(law)),
      brake_(std::move(brake)),
      estimator_(law_->balancer().plant(),
                 Encoders(law_->balancer().goal().layout, options.encoderCounts), options.period,
                 learns),
      upright_(law_->balancer().plant(), kAllUp) {
  const int arm = placedJoint(upright_.layout);
  if (arm >= 0 && upright_.layout.joint[arm].isCyclic) tilted_ = law_->balancer().plant().clone();
}

VectorN Controller::act(const VectorN& measurement, double elapsed) {
  const Belief belief = levelled(estimator_.observe(measurement, elapsed));
  if (isOn_) return send(conditioned(law_->act(belief)));
  law_->restart();
  // The links fall freely at first, or braking would hold them up.
  const double share = std::min(1.0, square(upright_.worstTilt(belief.state)));
  return send(conditioned(brake_->inputs(belief.state, share)));
}

VectorN Controller::follow(const VectorN& measurement, double elapsed, const VectorN& commands) {
  estimator_.observe(measurement, elapsed);
  law_->restart();
  return send(commands);
}

PlanSketch Controller::sketch() const {
  PlanSketch sketch = law_->sketch();
  sketch.startsIn += estimator_.belief().latency;
  return sketch;
}

/// On an arm without end stops, a tilt's pull turns with the arm, whose angle no law follows. So
/// the law gets a level rig, whose links' angles count from where they would now stand.
Belief Controller::levelled(Belief belief) {
  if (!tilted_ || belief.faults.tilt == Faults::Values{}) return belief;
  const Layout& layout = upright_.layout;
  tilted_->vary(belief.faults);
  const Goal plumb(*tilted_, kAllUp, belief.state[placedJoint(layout)]);
  for (int link = 0; link < layout.links; ++link) {
    const int j = layout.jointOfLink[link];
    belief.state[j] -= plumb.state[j] - upright_.state[j];
  }
  belief.faults.tilt = {};
  return belief;
}

/// The commands that give these inputs, across the motors' dead bands.
VectorN Controller::conditioned(VectorN inputs) const {
  constexpr double kGentle = 0.2;  // Of a limit: enough to notice when the plant answers again
  const bool isGentle = guardsMachine_ && estimator_.isUnexplained();
  // A reversed brake, however gentle, would speed a spin up without end.
  if (isGentle && isSpinning(estimator_.belief().state)) return VectorN::Zero(inputs.size());
  for (int m = 0; m < inputs.size(); ++m) {
    const Motor& motor = upright_.layout.motor[m];
    // Steep rather than sudden, so that noise about zero does not make the motor chatter.
    inputs[m] += clipped(4 * inputs[m], estimator_.belief().faults.deadBand[motor.joint]);
    if (isGentle) inputs[m] = clipped(inputs[m], kGentle * motor.limit);
  }
  return inputs;
}

VectorN Controller::send(const VectorN& commands) {
  VectorN sent = upright_.layout.clipped(commands);
  // Readings that no rig could give can overflow any law, and a motor must still get a number.
  if (!std::isfinite(sent.sum())) sent.setZero();
  for (double& command : sent) command += 0.0;  // No −0, which would be printed so.
  estimator_.record(sent);
  return sent;
}

}  // namespace furiko
