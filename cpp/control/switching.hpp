#pragma once

#include "control/law.hpp"
#include "plants/twin_rotary.hpp"

namespace furiko {

/// The classical swing-up of the twin rotary rig, one rod after the other: pump the long rod's
/// energy, catch it with an LQR, pump the short rod on top of that, and catch both with a second.
class SwitchingLaw final : public Law<TwinRotary> {
 public:
  SwitchingLaw(const TwinRotary& plant, const Vector<5>& balanceWeights, double period);

  double act(const Belief<TwinRotary>& belief) override;
  void restart() override;
  Mode mode() const override { return mode_; }
  const Balancer<TwinRotary>& balancer() const override { return balancer_; }

 private:
  Mode nextMode(const Vector<6>& state) const;
  double energyError(const Vector<6>& state, int link) const;
  double pump(const Vector<6>& state, int link, double strength) const;
  double holdLongRod(const Vector<6>& state) const;

  Balancer<TwinRotary> balancer_;
  int longRod_;
  RowVector<5> longRodGain_;
  Mode mode_ = Mode::kSwinging;
  double timeInMode_;  ///< s
};

}  // namespace furiko
