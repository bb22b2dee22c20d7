// Rigs from files: a module of its own, which a homepage with a built-in rig never loads.
#include <emscripten/bind.h>

#include "bindings/conversions.hpp"
#include "simulation/tree_rig.hpp"

namespace furiko {
namespace {

using emscripten::val;

/// What only the mechanics can tell of a packed tree.
val describeTree(const val& numbers) {
  const Tree tree(unpackedTree(numbersFrom(numbers)), Options{}.timeStep);
  val result = val::object();
  describeLayout(tree.layout(), result);
  result.set("timeWeight",
             tree.layout().motors > 0 ? naturalTask(tree, Scales(tree)).weights.time : 0.0);
  return result;
}

}  // namespace

Assembly assembleRig(int /*rig*/, const Options& options) {
  const TreeDescription truth = unpackedTree(options.parameters);
  if (options.model == options.parameters) return assembleTree(truth, nullptr, options);
  const TreeDescription model = unpackedTree(options.model);
  return assembleTree(truth, &model, options);
}

EMSCRIPTEN_BINDINGS(trees) { emscripten::function("describeTree", &describeTree); }

}  // namespace furiko
