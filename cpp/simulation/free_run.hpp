#pragma once

#include <optional>

#include "simulation/hand.hpp"
#include "simulation/options.hpp"
#include "simulation/simulation.hpp"

namespace furiko {

/// How hard a rig is poked, as the largest change of any rate, in rad/s.
struct PokeRates {
  std::array<double, 2> nudge;
  std::array<double, 2> knock;
  double limit = 60;
};

/// A run with no motor: a plant, an integrator and a visitor's hand.
template <Plant P>
class FreeRun : public Simulation {
 public:
  struct Setup {
    P plant;
    State<P> start;
    PokeRates pokeRates;
    const char* warning;
  };

  FreeRun(const Setup& setup, const Options& options)
      : setup_(setup),
        state_(setup.start),
        integrator_(options.integrator),
        timeStep_(options.timeStep) {}

  bool advance(int steps) final {
    for (int i = 0; i < steps && isSound_; ++i) step();
    return isSound_;
  }

  void poke(int link, double impulse, double fraction) override {
    kick(impulse * pokeResponse(plant(), positionsOf(state_), link, fraction));
  }

  void pull(int link, double fraction, const Vector<3>& target) final {
    grip_ = Grip{link, fraction, target};
  }

  void steer(double /*angle*/) override {}
  void release() override { grip_.reset(); }
  void setMotor(bool /*on*/) override {}

  std::int64_t steps() const final { return steps_; }
  std::span<const double> state() const final { return {state_.data(), 2 * P::kPositions}; }
  double input() const final { return input_; }
  double energy() const final { return plant().energy(state_); }
  double linkEnergy(int link) const final { return plant().linkEnergy(state_, link); }
  Mode mode() const override { return grip_ ? Mode::kHeld : Mode::kFree; }
  std::optional<SwingUp> lastSwingUp() const override { return {}; }
  int planRevision() const override { return 0; }
  PlanSketch sketch() const override { return {}; }
  std::optional<Stability> stability() const override { return {}; }
  Geometry geometry() const final { return plant().geometry(); }
  const char* warning() const final { return setup_.warning; }

  Vector<3> pointOn(std::span<const double> positions, int link, double fraction) const final {
    return plant().pointOn(Coordinates<P>(positions.data()), link, fraction);
  }

  Impulses impulses(int link) const final {
    const double response =
        pokeResponse(plant(), Coordinates<P>::Zero().eval(), link, 1).cwiseAbs().maxCoeff();
    return {setup_.pokeRates.nudge[link] / response, setup_.pokeRates.knock[link] / response,
            setup_.pokeRates.limit / response};
  }

 protected:
  /// What reaches the motor in the coming step.
  virtual double nextInput() { return 0; }
  virtual void afterStep() {}

  const P& plant() const { return setup_.plant; }
  const State<P>& current() const { return state_; }
  double timeStep() const { return timeStep_; }
  bool isGripped() const { return grip_.has_value(); }
  void kick(const Coordinates<P>& change) { state_.template tail<P::kPositions>() += change; }

 private:
  void step() {
    constexpr double kBlownUpRate = 1e6;  // rad/s or m/s: past all physics, far short of overflow
    const double input = nextInput();
    State<P> next = state_;
    if (grip_) next.template tail<P::kPositions>() += springKick(plant(), next, *grip_, timeStep_);
    next = integrate(integrator_, plant(), next, input, timeStep_);
    isSound_ = next.allFinite() && ratesOf(next).squaredNorm() < square(kBlownUpRate);
    if (!isSound_) return;
    state_ = next;
    input_ = input;
    ++steps_;
    afterStep();
  }

  Setup setup_;
  State<P> state_;
  Integrator integrator_;
  double timeStep_;
  std::optional<Grip> grip_;
  std::int64_t steps_ = 0;
  double input_ = 0;
  bool isSound_ = true;
};

}  // namespace furiko
