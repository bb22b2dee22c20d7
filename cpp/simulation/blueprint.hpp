// What a rig with equations of its own has in place of a rig file.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "simulation/rig.hpp"

namespace furiko {

struct Quantity {
  const char* name;
  const char* unit;
};

struct MotorNames {
  const char* joint;
  Quantity input;
};

struct Parameter {
  const char* name;
  const char* unit;
  double min;
  double max;
  /// Unless given, this parameter keeps its default proportion to the one named.
  const char* follows = nullptr;
  double usual = 0;
};

/// A parameter, and where a plant keeps it.
template <class Parameters>
struct Field {
  double Parameters::*member;
  Parameter parameter;
};

struct Blueprint {
  const char* name;
  std::span<const Quantity> positions;
  std::span<const Quantity> rates;
  std::span<const char* const> bodies;  ///< As AnyPlant::poses has them, after the stand
  std::span<const MotorNames> motors;
  std::vector<Parameter> parameters;

  /// From a value for each of those parameters, or from none for their defaults.
  std::unique_ptr<Rig> (*make)(std::span<const double> values, const Options& options);
};

/// A definition is a struct of static members, in a rig's folder.
template <class Definition>
auto parametersOf(std::span<const double> values) {
  auto parameters = Definition::kDefaults;
  for (std::size_t i = 0; i < values.size(); ++i) {
    parameters.*Definition::kFields[i].member = values[i];
  }
  return parameters;
}

template <class Definition, class Made>
Blueprint blueprintOf() {
  Blueprint blueprint{
      .name = Definition::kName,
      .positions = Definition::kPositions,
      .rates = Definition::kRates,
      .bodies = Definition::kBodies,
      .motors = Definition::kMotors,
      .parameters = {},
      .make = [](std::span<const double> values, const Options& options) -> std::unique_ptr<Rig> {
        return std::make_unique<Made>(parametersOf<Definition>(values), options);
      }};
  for (auto [member, parameter] : Definition::kFields) {
    parameter.usual = Definition::kDefaults.*member;
    blueprint.parameters.push_back(parameter);
  }
  return blueprint;
}

}  // namespace furiko
