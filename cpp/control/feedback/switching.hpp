#pragma once

#include "control/controller.hpp"
#include "control/feedback/errand.hpp"
#include "plants/closed_form.hpp"
#include "plants/twin_rotary.hpp"

namespace furiko {

/// The classical swing-up of the twin rotary rig, one rod after the other: pump the long rod's
/// energy, catch it with an LQR, pump the short rod on top of that, and catch both with a second.
class SwitchingLaw final : public Law {
 public:
  SwitchingLaw(const TwinRotary& plant, const Task& task, double period);

  VectorN act(const Belief& belief) override;
  void restart() override;
  void goTo(const VectorN& spot) override { errand_.send(spot[0]); }
  Mode mode() const override {
    return mode_ == Mode::kBalancing && errand_.isUnderWay() ? Mode::kDriving : mode_;
  }
  const Balancer& balancer() const override { return balancer_; }

 private:
  struct Spin {
    double fastestDrained = kInfinity;  ///< rad/s
    double energy = 0;                  ///< As energyError gave it when the watch began
    double watchedFor = 0;              ///< s
  };

  void watchSpin(const Belief& belief, int link);
  double command(const Vector<6>& state) const;
  Mode nextMode(const Vector<6>& state) const;
  double energyError(const Vector<6>& state, int link) const;
  double pump(const Vector<6>& state, int link, double strength) const;
  double holdLongRod(const Vector<6>& state) const;

  static constexpr double kLeastTimeInMode = 0.1;  ///< s; stops chatter between modes

  ClosedForm<TwinRotary> model_;
  Task task_;
  Scales scales_;
  Balancer balancer_;
  Errand errand_;
  int longRod_;
  MatrixN longRodGain_;
  std::array<Spin, TwinRotary::kLinks> spins_{};
  Mode mode_ = Mode::kSwinging;
  double timeInMode_ = kLeastTimeInMode;  ///< s
};

std::unique_ptr<Controller> switchingController(const TwinRotary& model, const Task& task,
                                                const ControllerOptions& options);

}  // namespace furiko
