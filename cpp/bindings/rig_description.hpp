// A rig with equations of its own, as web/engine/catalogue.js reads it.
#pragma once

#include "bindings/conversions.hpp"
#include "simulation/rig.hpp"

namespace furiko {

inline emscripten::val quantityOf(const Quantity& quantity) {
  emscripten::val result = emscripten::val::object();
  result.set("name", textOf(quantity.name));
  result.set("unit", textOf(quantity.unit));
  return result;
}

inline emscripten::val rangeOf(const ParameterRange& range) {
  emscripten::val result = quantityOf({range.name, range.unit});
  result.set("min", range.min);
  result.set("max", range.max);
  result.set("follows", textOf(range.follows));
  return result;
}

inline emscripten::val descriptionOf(const Rig& rig) {
  emscripten::val result = emscripten::val::object();
  result.set("name", textOf(rig.name));
  describeLayout(rig.layout, result);
  result.set("motorJoint", rig.layout.motor[0].joint);
  result.set("motorLimit", rig.layout.motor[0].limit);
  result.set("coordinates", listOf(rig.coordinates, quantityOf));
  result.set("inputUnit", textOf(rig.inputUnit));
  result.set("controllers", listOf(rig.drivers, [](Driver driver) {
               return textOf(kDriverNames[static_cast<int>(driver)]);
             }));
  result.set("timeWeight", rig.timeWeight);
  result.set("ranges", listOf(rig.ranges, rangeOf));
  result.set("defaults", copyOf(rig.defaults));
  return result;
}

}  // namespace furiko
