// Between JavaScript values and the engine's types. web/engine has checked every value by now.
#pragma once

#include <emscripten/val.h>

#include <span>
#include <vector>

#include "simulation/simulation.hpp"

namespace furiko {

inline std::vector<double> numbersFrom(const emscripten::val& list) {
  return emscripten::convertJSArrayToNumberVector<double>(list);
}

/// A view into the module's memory, valid until the next call.
inline emscripten::val viewOf(std::span<const double> values) {
  return emscripten::val(emscripten::typed_memory_view(values.size(), values.data()));
}

inline emscripten::val copyOf(std::span<const double> values) {
  return viewOf(values).call<emscripten::val>("slice");
}

inline emscripten::val textOf(const char* text) {
  return text == nullptr ? emscripten::val::null() : emscripten::val::u8string(text);
}

template <class Items, class Convert>
emscripten::val listOf(const Items& items, const Convert& convert) {
  emscripten::val list = emscripten::val::array();
  int index = 0;
  for (const auto& item : items) list.set(index++, convert(item));
  return list;
}

/// The joints that are links, and the one that a hand can steer, or −1.
inline void describeLayout(const Layout& layout, emscripten::val& description) {
  const std::vector<double> links(layout.jointOfLink.begin(),
                                  layout.jointOfLink.begin() + layout.links);
  const int steerable = steerableMotor(layout);
  description.set("linkJoints", copyOf(links));
  description.set("steerable", steerable < 0 ? -1 : layout.motor[steerable].joint);
}

/// Names arrive as indices into the lists of `Simulation.names()`.
inline Options optionsFrom(const emscripten::val& options) {
  const auto number = [&](const char* name) { return options[name].as<double>(); };
  return {.driver = static_cast<Driver>(static_cast<int>(number("controller"))),
          .integrator = static_cast<Integrator>(static_cast<int>(number("integrator"))),
          .timeStep = number("timeStep"),
          .state = numbersFrom(options["state"]),
          .parameters = numbersFrom(options["parameters"]),
          .model = numbersFrom(options["model"]),
          .timeWeight = number("timeWeight"),
          .delay = number("delay"),
          .encoderCounts = static_cast<int>(number("encoderCounts")),
          .seed = static_cast<std::uint32_t>(number("seed")),
          .goal = downLinksOf(numbersFrom(options["goal"]))};
}

/// Each module that runs simulations has its own: `rig` counts through the built-in rigs, and means
/// nothing for a tree.
Assembly assembleRig(int rig, const Options& options);

}  // namespace furiko
