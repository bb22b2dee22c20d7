#pragma once

#include <memory>

#include "control/estimation/estimator.hpp"
#include "control/feedback/brake.hpp"
#include "control/law.hpp"

namespace furiko {

/// Measurements in, commands out, once a period. It knows the rig by its own model alone.
class Controller {
 public:
  /// The brake acts while the motor is switched off.
  Controller(std::unique_ptr<Law> law, std::shared_ptr<const Brake> brake, Estimator::Learns learns,
             const ControllerOptions& options);

  /// `elapsed` is the time since the last measurement, in seconds.
  VectorN act(const VectorN& measurement, double elapsed);

  /// In place of act(), while something else commands the motors. Gives those commands, clipped.
  VectorN follow(const VectorN& measurement, double elapsed, const VectorN& commands);

  /// From now on it drives only gently while the plant's motion is unexplained. In a simulation,
  /// that could only be a visitor's hand, and nothing could come to harm.
  void guardMachine() { guardsMachine_ = true; }

  /// Off, it only brings the rig to rest.
  void setMotor(bool on) { isOn_ = on; }
  bool isOn() const { return isOn_; }

  // NOLINTNEXTLINE(readability-make-member-function-const): it changes the law.
  void setGoal(DownLinks down) { law_->setGoal(down); }
  // NOLINTNEXTLINE(readability-make-member-function-const): it changes the law.
  void goTo(const VectorN& spot) { law_->goTo(spot); }
  const Law& law() const { return *law_; }
  PlanSketch sketch() const;
  bool isSpinning(const VectorN& state) const { return brake_->isSpinning(state); }
  const Estimator& estimator() const { return estimator_; }

 private:
  Belief levelled(Belief belief);
  VectorN conditioned(VectorN inputs) const;
  VectorN send(const VectorN& commands);

  std::unique_ptr<Law> law_;
  std::shared_ptr<const Brake> brake_;
  Estimator estimator_;
  Goal upright_;
  std::unique_ptr<AnyPlant> tilted_;  ///< Only where an arm without end stops carries the links
  bool isOn_ = true;
  bool guardsMachine_ = false;
};

}  // namespace furiko
