// Tells web/engine of the built-in rigs, with their parameters and ranges.
#include <emscripten/bind.h>

#include "bindings/conversions.hpp"
#include "simulation/catalogue.hpp"

namespace furiko {
namespace {

using emscripten::val;

val quantityOf(const Quantity& quantity) {
  val result = val::object();
  result.set("name", textOf(quantity.name));
  result.set("unit", textOf(quantity.unit));
  return result;
}

val rangeOf(const ParameterRange& range) {
  val result = quantityOf({range.name, range.unit});
  result.set("min", range.min);
  result.set("max", range.max);
  result.set("follows", textOf(range.follows));
  return result;
}

val descriptionOf(const Rig& rig) {
  val result = val::object();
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

val catalogue() { return listOf(rigs(), descriptionOf); }

}  // namespace

Assembly assembleRig(int rig, const Options& options) { return rigs()[rig].assemble(options); }

EMSCRIPTEN_BINDINGS(catalogue) { emscripten::function("catalogue", &catalogue); }

}  // namespace furiko
