#pragma once

#include <optional>

#include "simulation/course.hpp"
#include "simulation/options.hpp"
#include "simulation/simulation.hpp"

namespace furiko {

/// How hard a rig is poked, as the largest change of any rate, in rad/s.
struct PokeRates {
  static constexpr int kMostLinks = 4;
  std::array<double, kMostLinks> nudge;
  std::array<double, kMostLinks> knock;
  double limit = 60;
};

/// A run with no motor: a plant, an integrator and a visitor's hand.
template <Plant P>
class FreeRun : public Simulation {
  static_assert(P::kLinks <= PokeRates::kMostLinks);

 public:
  struct Setup {
    P plant;
    State<P> start;
    PokeRates pokeRates;
    const char* warning;
  };

  FreeRun(const Setup& setup, const Options& options)
      : course_{setup.plant, options.integrator, options.timeStep},
        state_(setup.start),
        pokeRates_(setup.pokeRates),
        warning_(setup.warning) {}

  bool advance(int steps) final {
    for (int i = 0; i < steps && isSound_; ++i) step();
    return isSound_;
  }

  void poke(int link, double impulse, double fraction) override {
    course_.poke(state_, link, impulse, fraction);
  }

  void pull(int link, double fraction, const Vector<3>& target) final {
    course_.grip = Grip{link, fraction, target};
  }

  void steer(double /*angle*/) override {}
  void release() override { course_.grip.reset(); }
  void setMotor(bool /*on*/) override {}

  std::int64_t steps() const final { return steps_; }
  std::span<const double> state() const final { return {state_.data(), 2 * P::kPositions}; }
  double input() const final { return input_; }
  double energy() const final { return plant().energy(state_); }
  double linkEnergy(int link) const final { return plant().linkEnergy(state_, link); }
  Mode mode() const override { return course_.grip ? Mode::kHeld : Mode::kFree; }
  std::optional<SwingUp> lastSwingUp() const override { return {}; }
  int planRevision() const override { return 0; }
  PlanSketch sketch() const override { return {}; }
  std::optional<Stability> stability() const override { return {}; }
  Geometry geometry() const final { return plant().geometry(); }
  const char* warning() const final { return warning_; }

  Vector<3> pointOn(std::span<const double> positions, int link, double fraction) const final {
    return plant().pointOn(Coordinates<P>(positions.data()), link, fraction);
  }

  Impulses impulses(int link) const final {
    const double response =
        pokeResponse(plant(), Coordinates<P>::Zero().eval(), link, 1).cwiseAbs().maxCoeff();
    return {pokeRates_.nudge[link] / response, pokeRates_.knock[link] / response,
            pokeRates_.limit / response};
  }

 protected:
  /// What reaches the motor in the coming step.
  virtual double nextInput() { return 0; }
  virtual void afterStep() {}

  const P& plant() const { return course_.plant; }
  const State<P>& current() const { return state_; }
  double timeStep() const { return course_.timeStep; }
  bool isGripped() const { return course_.grip.has_value(); }
  void kick(const Coordinates<P>& change) { state_.template tail<P::kPositions>() += change; }

 private:
  void step() {
    const double input = nextInput();
    isSound_ = course_.step(state_, input);
    if (!isSound_) return;
    input_ = input;
    ++steps_;
    afterStep();
  }

  Course<P> course_;
  State<P> state_;
  PokeRates pokeRates_;
  const char* warning_;
  std::int64_t steps_ = 0;
  double input_ = 0;
  bool isSound_ = true;
};

}  // namespace furiko
