// Whole runs, as the bindings make them.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "closed_forms.hpp"
#include "simulation/simulation.hpp"
#include "simulation/tree_rig.hpp"
#include "support/trees.hpp"

namespace furiko {

inline Options drivenBy(Driver driver) {
  Options options;
  options.driver = driver;
  return options;
}

inline const Blueprint& closedForm(std::string_view name) {
  return *std::ranges::find(closedForms(), name, &Blueprint::name);
}

inline std::unique_ptr<Simulation> startRun(const Blueprint& rig, const Options& options) {
  return std::make_unique<Simulation>(rig.make({}, options), nullptr, options);
}

inline std::unique_ptr<Simulation> startRun(const TreeDescription& tree, const Options& options) {
  return std::make_unique<Simulation>(std::make_unique<TreeRig>(tree, options), nullptr, options);
}

struct AnyRig {
  std::string name;
  std::vector<Driver> drivers;
  std::function<std::unique_ptr<Simulation>(const Options&)> start;
};

/// The built-in rigs, and trees with one motor and with two.
inline std::vector<AnyRig> rigsAndTrees() {
  std::vector<AnyRig> all;
  for (const Blueprint& rig : closedForms()) {
    all.push_back({rig.name, rig.make({}, {})->drivers(),
                   [&rig](const Options& o) { return startRun(rig, o); }});
  }
  for (const auto& entry : {std::pair{"cart-pole", cartPole(1)},
                            std::pair{"weak arm", twoLinkArm({{0, 2}, {1, 0.6}})}}) {
    all.push_back({entry.first,
                   {Driver::kOptimal, Driver::kNone, Driver::kManual},
                   [entry](const Options& o) { return startRun(entry.second, o); }});
  }
  return all;
}

/// Runs until it has stood settled for a second. Gives when that began, or infinity, which is also
/// the answer if it touches an end stop.
inline double secondsToSettle(Simulation& run, double timeout) {
  const Layout& layout = run.plant().layout();
  const Goal goal = run.task()->goal;
  const double timeStep = Options{}.timeStep;
  const int proof = static_cast<int>(1 / timeStep);
  int steady = 0;
  for (int step = 1; step * timeStep < timeout + 1 && run.advance(1); ++step) {
    if (layout.shareOfRange(run.state()) >= 1) break;
    bool isSteady = goal.worstTilt(run.state()) < 0.1;
    for (int link = 0; link < layout.links; ++link) {
      isSteady = isSteady && std::abs(run.state()[layout.joints + layout.jointOfLink[link]]) < 0.5;
    }
    steady = isSteady ? steady + 1 : 0;
    if (steady > proof) return (step - proof) * timeStep;
  }
  return kInfinity;
}

}  // namespace furiko
