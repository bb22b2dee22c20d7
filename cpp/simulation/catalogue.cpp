#include "simulation/catalogue.hpp"

#include "simulation/rig_list.hpp"

namespace furiko {
namespace {

template <class... Definitions>
struct Catalogue {
  static std::vector<Rig> describeAll() {
    std::vector<Rig> all;
    (all.push_back(describe<Definitions>()), ...);
    return all;
  }
};

}  // namespace

const std::vector<Rig>& rigs() {
  static const std::vector<Rig> all = EveryRig<Catalogue>::describeAll();
  return all;
}

const Rig* findRig(std::string_view name) {
  for (const Rig& rig : rigs()) {
    if (name == rig.name) return &rig;
  }
  return nullptr;
}

}  // namespace furiko
