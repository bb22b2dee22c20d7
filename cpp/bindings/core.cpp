// The closed forms: the module that a plain tag loads.
#include "bindings/rigs.hpp"
#include "closed_forms.hpp"

namespace furiko {

std::span<const Blueprint> blueprints() { return closedForms(); }

}  // namespace furiko
