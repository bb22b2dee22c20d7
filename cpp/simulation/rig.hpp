// A rig is a plant with names, ranges, a start and controllers. A file in rigs/ defines each as a
// struct of static members; `describe` turns that into the one type that the bindings know.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "control/planner/optimal_law.hpp"
#include "simulation/driven_run.hpp"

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
  int links = 0;
  std::span<const Quantity> coordinates;  ///< Positions, then their rates
  const char* inputUnit = "";
  std::vector<Controller> controllers;  ///< The best first
  double timeWeight = 0;
  std::vector<ParameterRange> ranges;
  std::vector<double> defaults;
  std::unique_ptr<Simulation> (*create)(const Options&) = nullptr;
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
  Definition::objective();
};

template <class Definition>
concept HasSwitchingLaw = requires {
  &Definition::switchingLaw;
};

/// Null for no controller.
template <Motorised Definition, class P>
std::unique_ptr<Law<P>> makeLaw(const P& model, const Options& options) {
  const double period = controlPeriod(options.timeStep);
  if constexpr (HasSwitchingLaw<Definition>) {
    if (options.controller == Controller::kSwitching)
      return Definition::switchingLaw(model, period);
  }
  if (options.controller != Controller::kOptimal) return nullptr;
  const Objective<P> objective = Definition::objective().withTime(options.timeWeight);
  return std::make_unique<OptimalLaw<P>>(model, objective, period, options.seed);
}

template <class Definition>
std::unique_ptr<Simulation> createRun(const Options& options) {
  using P = typename Definition::Mechanism;
  const P plant = plantOf<Definition>(options.parameters);
  typename FreeRun<P>::Setup setup{
      plant, options.state.empty() ? Definition::start(plant) : State<P>(options.state.data()),
      Definition::kPokeRates, nullptr};
  if constexpr (Motorised<Definition>) {
    const P model = options.model.empty() ? plant : plantOf<Definition>(options.model);
    if constexpr (requires { &Definition::warning; }) {
      if (options.controller != Controller::kNone) setup.warning = Definition::warning(plant);
    }
    return std::make_unique<DrivenRun<P>>(setup, model, makeLaw<Definition>(model, options),
                                          options);
  } else {
    return std::make_unique<FreeRun<P>>(setup, options);
  }
}

template <class Definition>
Rig describe() {
  Rig rig;
  rig.name = Definition::kName;
  rig.links = Definition::Mechanism::kLinks;
  rig.coordinates = Definition::kCoordinates;
  rig.create = &createRun<Definition>;
  if constexpr (Motorised<Definition>) {
    rig.inputUnit = Definition::kInputUnit;
    rig.timeWeight = Definition::objective().time;
    rig.controllers.push_back(Controller::kOptimal);
  }
  if constexpr (HasSwitchingLaw<Definition>) rig.controllers.push_back(Controller::kSwitching);
  rig.controllers.push_back(Controller::kNone);
  for (const auto& field : Definition::kFields) {
    rig.ranges.push_back(field.range);
    rig.defaults.push_back(Definition::kDefaults.*field.member);
  }
  return rig;
}

}  // namespace furiko
