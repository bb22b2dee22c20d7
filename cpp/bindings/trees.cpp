// Rigs from files: a module of its own, which a homepage with a built-in rig never loads.
#include <emscripten/bind.h>

#include "bindings/rigs.hpp"
#include "bindings/tree_description.hpp"
#include "simulation/tree_rig.hpp"

namespace furiko {
namespace {

val findIdleJoint(const val& mechanism) {
  return valOf(Tree(treeFrom(mechanism), Options{}.timeStep).findIdleJoint());
}

}  // namespace

std::unique_ptr<Rig> rigFrom(const val& mechanism, const Options& options) {
  return std::make_unique<TreeRig>(treeFrom(mechanism), options);
}

EMSCRIPTEN_BINDINGS(trees) { emscripten::function("findIdleJoint", &findIdleJoint); }

}  // namespace furiko
