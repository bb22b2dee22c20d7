// Tells web/engine of the built-in rigs, with their parameters and ranges.
#include <emscripten/bind.h>

#include "bindings/rig_description.hpp"
#include "simulation/catalogue.hpp"

namespace furiko {
namespace {

using emscripten::val;

val catalogue() { return listOf(rigs(), descriptionOf); }

}  // namespace

Assembly assembleRig(int rig, const Options& options) { return rigs()[rig].assemble(options); }

EMSCRIPTEN_BINDINGS(catalogue) { emscripten::function("catalogue", &catalogue); }

}  // namespace furiko
