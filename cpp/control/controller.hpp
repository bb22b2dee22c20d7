#pragma once

#include <memory>
#include <optional>

#include "control/brake.hpp"
#include "control/estimator.hpp"
#include "control/homing.hpp"

namespace furiko {

/// Measurements in, commands out, once a period. It knows the rig by its own model alone.
class Controller {
 public:
  struct Parts {
    Estimator estimator;
    std::unique_ptr<Law> law;
    std::shared_ptr<const Brake> brake;
    std::optional<Homing> homing{};
  };

  explicit Controller(Parts parts);

  VectorN act(const VectorN& measurement);

  /// In place of act(), while something else commands the motors. Gives those commands, clipped.
  VectorN follow(const VectorN& measurement, const VectorN& commands);

  /// Off, it only brings the rig to rest.
  void setMotor(bool on) { isOn_ = on; }
  bool isOn() const { return isOn_; }

  // NOLINTNEXTLINE(readability-make-member-function-const): it changes the law.
  void setGoal(DownLinks down) { parts_.law->setGoal(down); }
  // NOLINTNEXTLINE(readability-make-member-function-const): it changes the law.
  void goTo(const Vector<2>& spot) { parts_.law->goTo(spot); }
  const Law& law() const { return *parts_.law; }
  int estimatorResets() const { return parts_.estimator.resets(); }

 private:
  VectorN send(const VectorN& commands);

  Parts parts_;
  Goal upright_;
  bool isOn_ = true;
};

}  // namespace furiko
