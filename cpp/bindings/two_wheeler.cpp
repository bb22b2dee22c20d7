// The two-wheeler: a module of its own, which a homepage with another rig never loads.
#include <emscripten/bind.h>

#include "bindings/rig_description.hpp"
#include "simulation/two_wheeler_rig.hpp"

namespace furiko {
namespace {

const Rig& theRig() {
  static const Rig rig = two_wheeler::describe();
  return rig;
}

emscripten::val description() { return descriptionOf(theRig()); }

}  // namespace

Assembly assembleRig(int /*rig*/, const Options& options) { return theRig().assemble(options); }

EMSCRIPTEN_BINDINGS(two_wheeler) { emscripten::function("describe", &description); }

}  // namespace furiko
