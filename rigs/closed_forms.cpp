#include "closed_forms.hpp"

namespace furiko {
namespace {

template <class... Definitions>
struct Blueprints {
  static std::vector<Blueprint> all() {
    std::vector<Blueprint> all;
    (all.push_back(blueprintOf<Definitions, ClosedFormRig<Definitions>>()), ...);
    return all;
  }
};

}  // namespace

const std::vector<Blueprint>& closedForms() {
  static const std::vector<Blueprint> all = EveryClosedForm<Blueprints>::all();
  return all;
}

}  // namespace furiko
