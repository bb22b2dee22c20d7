// Between JavaScript values and the engine's types. web/engine has checked every value by now.
#pragma once

#include <emscripten/val.h>

#include <span>
#include <vector>

#include "simulation/catalogue.hpp"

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

/// Names arrive as indices into the catalogue's lists.
inline const Rig& rigFrom(const emscripten::val& options) {
  return rigs()[options["rig"].as<int>()];
}

inline Options optionsFrom(const emscripten::val& options) {
  const auto number = [&](const char* name) { return options[name].as<double>(); };
  return {.controller = static_cast<Controller>(static_cast<int>(number("controller"))),
          .integrator = static_cast<Integrator>(static_cast<int>(number("integrator"))),
          .timeStep = number("timeStep"),
          .state = numbersFrom(options["state"]),
          .parameters = numbersFrom(options["parameters"]),
          .model = numbersFrom(options["model"]),
          .timeWeight = number("timeWeight"),
          .delay = number("delay"),
          .encoderCounts = static_cast<int>(number("encoderCounts")),
          .seed = static_cast<std::uint32_t>(number("seed"))};
}

}  // namespace furiko
