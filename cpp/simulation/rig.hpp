// A built-in rig is a closed form with names, ranges, a start and weights. A file in rigs/ defines
// each as a struct of static members; `describe` turns that into the one type that the bindings
// know. Any other rig is a file: see tree_rig.hpp.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "control/closed_form_controller.hpp"
#include "plants/closed_form.hpp"
#include "simulation/simulation.hpp"

namespace furiko {

struct Quantity {
  const char* name;
  const char* unit;
};

struct ParameterRange {
  const char* name;
  const char* unit;
  double min;
  double max;
  /// Unless given, this parameter keeps its default proportion to the one named.
  const char* follows = nullptr;
};

template <class Parameters>
struct Field {
  double Parameters::*member;
  ParameterRange range;
};

struct Rig {
  const char* name = "";
  Layout layout;
  std::span<const Quantity> coordinates;  ///< Positions, then their rates
  const char* inputUnit = "";
  std::vector<Driver> drivers;  ///< The best first
  double timeWeight = 0;
  std::vector<ParameterRange> ranges;
  std::vector<double> defaults;
  Assembly (*assemble)(const Options&) = nullptr;
};

template <class Definition>
typename Definition::Mechanism plantOf(std::span<const double> values) {
  auto parameters = Definition::kDefaults;
  for (std::size_t i = 0; i < values.size(); ++i) {
    parameters.*Definition::kFields[i].member = values[i];
  }
  return typename Definition::Mechanism(parameters);
}

/// Whether the rig has a motor, and so controllers.
template <class Definition>
concept Motorised = requires {
  Definition::weights();
};

template <class Definition>
concept HasSwitchingLaw = requires {
  &Definition::switchingLaw;
};

template <Motorised Definition, class P>
std::unique_ptr<Controller> controllerOf(const P& model, const Task& task, const Options& options) {
  if constexpr (HasSwitchingLaw<Definition>) {
    if (options.driver == Driver::kSwitching) {
      return Definition::switchingLaw(model, task, options.forController());
    }
  }
  return optimalController(model, task, options.forController());
}

template <class Definition>
Assembly assemble(const Options& options) {
  using P = typename Definition::Mechanism;
  const P plant = plantOf<Definition>(options.parameters);
  Assembly assembly{std::make_unique<ClosedForm<P>>(plant), Definition::start(plant),
                    Definition::kPokeRates};
  if constexpr (Motorised<Definition>) {
    assembly.task = std::make_unique<Task>(Task{
        Goal(*assembly.plant, kAllUp), Definition::weights().withTime(options.timeWeight), {}});
    if (!options.hasController()) return assembly;
    const P model = options.model.empty() ? plant : plantOf<Definition>(options.model);
    assembly.controller = controllerOf<Definition>(model, *assembly.task, options);
    if constexpr (requires { &Definition::warnings; }) {
      assembly.warnings = Definition::warnings(plant, options.driver);
    }
  }
  return assembly;
}

template <class Definition>
Rig describe() {
  Rig rig;
  rig.name = Definition::kName;
  rig.layout = ClosedForm(plantOf<Definition>({})).layout();
  rig.coordinates = Definition::kCoordinates;
  rig.assemble = &assemble<Definition>;
  if constexpr (Motorised<Definition>) {
    rig.inputUnit = Definition::kInputUnit;
    rig.timeWeight = Definition::weights().time;
    rig.drivers.push_back(Driver::kOptimal);
  }
  if constexpr (HasSwitchingLaw<Definition>) rig.drivers.push_back(Driver::kSwitching);
  rig.drivers.push_back(Driver::kNone);
  if constexpr (Motorised<Definition>) rig.drivers.push_back(Driver::kManual);
  for (const auto& field : Definition::kFields) {
    rig.ranges.push_back(field.range);
    rig.defaults.push_back(Definition::kDefaults.*field.member);
  }
  return rig;
}

}  // namespace furiko
