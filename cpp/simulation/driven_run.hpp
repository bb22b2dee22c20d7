#pragma once

#include <optional>

#include "maths/random.hpp"
#include "simulation/drive.hpp"
#include "simulation/free_run.hpp"
#include "simulation/swing_meter.hpp"

namespace furiko {

/// A run with a motor. Without a law, only a hand that steers drives it.
template <Driven P>
class DrivenRun final : public FreeRun<P> {
  using Base = FreeRun<P>;

 public:
  DrivenRun(const typename Base::Setup& setup, const P& model, std::unique_ptr<Law<P>> law,
            const Options& options)
      : Base(setup, options), random_(options.seed) {
    if (law) drive_.emplace(std::move(law), model, options);
  }

  void poke(int link, double impulse, double fraction) override {
    Base::poke(link, impulse, fraction);
    meter_.interrupt();
  }

  void steer(double angle) override { armTarget_ = angle; }

  void release() override {
    Base::release();
    armTarget_.reset();
  }

  void setMotor(bool on) override {
    if (!drive_) return;
    // Perfectly balanced links would stand for seconds more, so a breath of air tips them.
    constexpr double kBreath = 0.2;  // rad/s
    if (drive_->isOn() && !on) {
      for (int link = 0; link < P::kLinks; ++link) {
        const double sign = random_.sign();
        this->kick(sign * random_.uniform(kBreath / 2, kBreath) * Coordinates<P>::Unit(link));
      }
    }
    drive_->setMotor(on);
  }

  Mode mode() const override {
    if (isTouched()) return Mode::kHeld;
    if (!drive_) return Mode::kFree;
    return drive_->isOn() ? drive_->law().mode() : Mode::kResting;
  }

  std::optional<SwingUp> lastSwingUp() const override { return meter_.last(); }
  int planRevision() const override { return drive_ ? drive_->law().planRevision() : 0; }
  PlanSketch sketch() const override { return drive_ ? drive_->law().sketch() : PlanSketch{}; }

  std::optional<Stability> stability() const override {
    if (!drive_) return {};
    return stabilityOf(drive_->law().balancer(), this->plant());
  }

 private:
  bool isTouched() const { return this->isGripped() || armTarget_.has_value(); }

  std::optional<double> steering() const {
    if constexpr (HasArm<P>) {
      if (armTarget_) {
        const State<P>& state = this->current();
        return steeringInput(*armTarget_, state[P::kArm], state[P::kPositions + P::kArm],
                             this->timeStep());
      }
    }
    return {};
  }

  double nextInput() override {
    const double command =
        drive_ ? drive_->step(this->current(), isTouched(), steering()) : steering().value_or(0);
    return clipped(command, this->plant().inputLimit());
  }

  void afterStep() override {
    if (!drive_) return;
    if (isTouched() || !drive_->isOn()) {
      meter_.interrupt();
    } else {
      meter_.record(this->current(), this->input(), this->timeStep());
    }
  }

  std::optional<Drive<P>> drive_;
  std::optional<double> armTarget_;
  SwingMeter<P> meter_;
  Random random_;
};

}  // namespace furiko
