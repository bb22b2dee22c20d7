#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "control/controller.hpp"
#include "simulation/options.hpp"

namespace furiko {

/// Everything between the rig's state and its motors: encoders, whoever commands them, and delay.
class Drive {
 public:
  /// The controller is null where the caller drives, or nobody does.
  Drive(const Layout& layout, std::unique_ptr<Controller> controller, const Options& options);

  /// What reaches the motors in this step. `steering` is a hand's commands, which take the place of
  /// any others.
  VectorN step(const VectorN& state, const std::optional<VectorN>& steering);

  /// The controller's part of a step, which it must have: what it commands on this measurement,
  /// `elapsed` seconds after the last.
  const VectorN& command(const VectorN& measurement, double elapsed,
                         const std::optional<VectorN>& steering);

  /// What the encoders read in that state.
  VectorN measure(const VectorN& state) const {
    return encoders_.measure(shiftedByZeros(state, faults_, 1));
  }

  void setManual(std::span<const double> commands);
  const Encoders& encoders() const { return encoders_; }
  Controller* controller() const { return controller_.get(); }

 private:
  Layout layout_;
  std::unique_ptr<Controller> controller_;
  Encoders encoders_;
  Faults faults_;
  double timeStep_;  ///< s
  int stepsPerControl_;
  int phase_ = 0;
  double sinceControl_ = 0;  ///< s
  VectorN commands_;
  std::vector<double> inTransit_;  ///< For each step of the delay, each motor's command
  std::size_t oldest_ = 0;
};

}  // namespace furiko
