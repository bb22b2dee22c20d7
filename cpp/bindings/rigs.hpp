// Each module that runs simulations links simulation.cpp, and says which rigs it has.
#pragma once

#include "bindings/conversions.hpp"
#include "simulation/blueprint.hpp"

namespace furiko {

/// A mechanism is a rig file for trees.cpp, and a name and parameters for blueprints.cpp.
std::unique_ptr<Rig> rigFrom(const val& mechanism, const Options& options);

/// For blueprints.cpp.
std::span<const Blueprint> blueprints();

}  // namespace furiko
