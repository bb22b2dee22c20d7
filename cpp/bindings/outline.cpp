// Picking a thing out of a photo, for web/engine/outline.js. A path is a list x, y, x, y, …
#include <emscripten/bind.h>

#include "outline/stroke.hpp"

namespace furiko::outline {
namespace {

using emscripten::val;

Path pathFrom(const val& list) {
  const auto numbers = emscripten::convertJSArrayToNumberVector<double>(list);
  Path path;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
    path.emplace_back(numbers[i], numbers[i + 1]);
  return path;
}

val pick(const val& rgba, int width, int height, const val& outlines, int kind, const val& points) {
  std::vector<Path> before(outlines["length"].as<unsigned>());
  for (unsigned i = 0; i < before.size(); ++i) before[i] = pathFrom(outlines[i]);
  const Grid<Colour> photo =
      coloursOf(emscripten::convertJSArrayToNumberVector<std::uint8_t>(rgba), width, height);
  val after = val::array();
  for (const Path& loop :
       afterStroke(photo, before, {static_cast<Stroke::Kind>(kind), pathFrom(points)})) {
    val list = val::array();
    for (const Point& point : loop) list.call<void>("push", point.x(), point.y());
    after.call<void>("push", list);
  }
  return after;
}

}  // namespace

EMSCRIPTEN_BINDINGS(outline) { emscripten::function("pick", &pick); }

}  // namespace furiko::outline
