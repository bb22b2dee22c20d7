#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "control/estimator.hpp"
#include "control/homing.hpp"
#include "control/law.hpp"
#include "simulation/options.hpp"

namespace furiko {

/// The controller runs at about 500 Hz however fine the integrator's step.
inline int stepsPerControl(double timeStep) {
  return std::max(1, static_cast<int>(std::rint(0.002 / timeStep)));
}

inline double controlPeriod(double timeStep) { return timeStep * stepsPerControl(timeStep); }

/// Everything between the rig's state and its motor: encoders, estimator, law and delay. The law
/// sees the rig through here alone, and never its true parameters.
template <Driven P>
class Drive {
 public:
  Drive(std::unique_ptr<Law<P>> law, const P& model, const Options& options)
      : law_(std::move(law)),
        resolution_(options.encoderCounts > 0 ? 2 * kPi / options.encoderCounts : 0),
        estimator_(model, {.period = controlPeriod(options.timeStep),
                           .resolution = resolution_,
                           .learns = options.controller == Controller::kOptimal}),
        homing_(controlPeriod(options.timeStep)),
        stepsPerControl_(stepsPerControl(options.timeStep)),
        inTransit_(static_cast<std::size_t>(std::rint(options.delay / options.timeStep)), 0.0) {}

  /// What reaches the motor in this step. `steering` is a hand's input, which takes the law's
  /// place.
  double step(const State<P>& state, bool touched, std::optional<double> steering) {
    if (phase_ == 0) command_ = decide(estimator_.observe(read(state), touched), steering);
    phase_ = (phase_ + 1) % stepsPerControl_;
    return delayed(command_);
  }

  void setMotor(bool on) { isOn_ = on; }
  bool isOn() const { return isOn_; }
  const Law<P>& law() const { return *law_; }

 private:
  State<P> read(const State<P>& state) const {
    if (resolution_ == 0) return state;
    State<P> reading = State<P>::Zero();
    for (int i = 0; i < P::kPositions; ++i) {
      reading[i] = resolution_ * std::rint(state[i] / resolution_);
    }
    return reading;
  }

  double decide(const Belief<P>& belief, std::optional<double> steering) {
    double command = 0;
    if (isOn_ && !steering) {
      command = law_->act(homing_.applied(belief, law_->mode()));
    } else {
      law_->restart();
      command = steering ? *steering : restingInput(belief);
    }
    command = clipped(command, belief.plant.inputLimit());
    estimator_.record(command);
    return command;
  }

  /// Lets the links fall freely at first, or braking would hold them up.
  static double restingInput(const Belief<P>& belief) {
    const double share = std::min(1.0, square(worstTilt<P>(belief.state)));
    return share * belief.plant.brakingInput(belief.state);
  }

  double delayed(double command) {
    if (inTransit_.empty()) return command;
    std::swap(command, inTransit_[oldest_]);
    oldest_ = (oldest_ + 1) % inTransit_.size();
    return command;
  }

  std::unique_ptr<Law<P>> law_;
  double resolution_;  ///< rad a count; 0 without encoders
  Estimator<P> estimator_;
  Homing<P> homing_;
  int stepsPerControl_;
  int phase_ = 0;
  double command_ = 0;
  bool isOn_ = true;
  std::vector<double> inTransit_;
  std::size_t oldest_ = 0;
};

}  // namespace furiko
