// A rig whose plant is a closed form. Its folder defines its names, ranges, start and weights.
#pragma once

#include <memory>

#include "control/closed_form_controller.hpp"
#include "plants/closed_form.hpp"
#include "simulation/blueprint.hpp"

namespace furiko {

/// Whether the rig has a motor, and so controllers.
template <class Definition>
concept Motorised = requires {
  Definition::weights();
};

template <class Definition>
concept HasSwitchingLaw = requires {
  &Definition::switchingLaw;
};

template <class Definition>
class ClosedFormRig final : public Rig {
  using P = typename Definition::Mechanism;

 public:
  ClosedFormRig(const typename P::Parameters& parameters, const Options& /*options*/)
      : plant_(P(parameters)) {}

  const AnyPlant& plant() const override { return plant_; }
  VectorN start() const override { return Definition::start(plant_.form()); }
  PokeRates pokeRates() const override { return Definition::kPokeRates; }

  Warnings warnings(const Options& options) const override {
    if constexpr (requires { &Definition::warnings; }) {
      if (options.hasController()) return Definition::warnings(plant_.form(), options.driver);
    }
    return 0;
  }

  std::unique_ptr<Task> task(const Options& options) const override {
    if constexpr (Motorised<Definition>) {
      // Seen along an arm, one rod hides the other.
      return std::make_unique<Task>(Task{Goal(plant_, kAllUp),
                                         Definition::weights().withTime(options.timeWeight),
                                         {.homeSpacing = HasArm<P> ? kPi : 0}});
    }
    return {};
  }

  std::unique_ptr<Controller> controller(const Task& task, const Options& options) const override {
    if constexpr (HasSwitchingLaw<Definition>) {
      if (options.driver == Driver::kSwitching) {
        return Definition::switchingLaw(plant_.form(), task, options.forController());
      }
    }
    if constexpr (Motorised<Definition>) {
      return optimalController(plant_.form(), task, options.forController());
    }
    return {};
  }

 private:
  bool hasSwitchingLaw() const override { return HasSwitchingLaw<Definition>; }

  ClosedForm<P> plant_;
};

}  // namespace furiko
