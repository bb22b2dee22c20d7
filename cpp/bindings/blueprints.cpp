// Rigs with equations of their own, and their tables of names and parameters.
#include <emscripten/bind.h>

#include "bindings/rigs.hpp"

namespace furiko {
namespace {

const Blueprint& blueprintNamed(const val& name) {
  return *std::ranges::find_if(blueprints(), [&](auto& one) { return isNamed(name, one.name); });
}

val quantityOf(const Quantity& quantity) {
  return recordOf({{"name", quantity.name}, {"unit", quantity.unit}});
}

val tablesOf(const val& name) {
  const Blueprint& blueprint = blueprintNamed(name);
  val parameters = val::object();
  for (const auto& [key, unit, min, max, follows, usual] : blueprint.parameters) {
    val entry = recordOf({{"unit", unit}, {"min", min}, {"max", max}, {"default", usual}});
    if (follows != nullptr) entry.set("follows", valOf(follows));
    parameters.set(key, entry);
  }
  const auto inputOf = [](const MotorNames& motor) { return quantityOf(motor.input); };
  return recordOf({{"positions", listOf(blueprint.positions, quantityOf)},
                   {"rates", listOf(blueprint.rates, quantityOf)},
                   {"inputs", listOf(blueprint.motors, inputOf)},
                   {"motorJoints", listOf(blueprint.motors, &MotorNames::joint)},
                   {"bodies", listOf(blueprint.bodies)},
                   {"parameters", parameters}});
}

}  // namespace

std::unique_ptr<Rig> rigFrom(const val& mechanism, const Options& options) {
  const Blueprint& blueprint = blueprintNamed(mechanism["name"]);
  std::vector<double> values;
  values.reserve(blueprint.parameters.size());
  for (const Parameter& parameter : blueprint.parameters) {
    values.push_back(numberFrom(mechanism["parameters"], parameter.name));
  }
  return blueprint.make(values, options);
}

EMSCRIPTEN_BINDINGS(blueprints) { emscripten::function("tablesOf", &tablesOf); }

}  // namespace furiko
