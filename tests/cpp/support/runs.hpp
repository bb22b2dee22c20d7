// Whole runs, as the bindings make them.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "simulation/catalogue.hpp"

namespace furiko {

inline std::unique_ptr<Simulation> startRun(std::string_view rig, const Options& options) {
  return findRig(rig)->create(options);
}

inline std::vector<double> stateOf(const Simulation& run) {
  return {run.state().begin(), run.state().end()};
}

/// Runs until it has stood settled for a second. Gives when that began, or infinity.
inline double secondsToSettle(Simulation& run, std::size_t links, double timeout) {
  const double timeStep = Options{}.timeStep;
  const int proof = static_cast<int>(1 / timeStep);
  int steady = 0;
  for (int step = 1; step * timeStep < timeout + 1 && run.advance(1); ++step) {
    const auto state = run.state();
    const std::size_t rates = state.size() / 2;
    bool isSteady = true;
    for (std::size_t link = 0; link < links; ++link) {
      isSteady = isSteady && std::abs(wrapped(state[link] - kPi)) < 0.1 &&
                 std::abs(state[rates + link]) < 0.5;
    }
    steady = isSteady ? steady + 1 : 0;
    if (steady > proof) return (step - proof) * timeStep;
  }
  return kNever;
}

}  // namespace furiko
