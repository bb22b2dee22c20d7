// The two-wheeler: a module of its own, which a homepage with another rig never loads.
#include "bindings/rigs.hpp"
#include "two-wheeler/rig.hpp"

namespace furiko {

std::span<const Blueprint> blueprints() { return {&two_wheeler::blueprint(), 1}; }

}  // namespace furiko
