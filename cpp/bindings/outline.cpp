// Picking a thing out of a photo, for web/tools/foreground/outliner.js.
#include <emscripten/bind.h>

#include <array>

#include "bindings/conversions.hpp"
#include "outline/stroke.hpp"

namespace furiko::outline {
namespace {

constexpr std::array kKindNames{"around", "add", "remove"};

Path pathFrom(const val& points) {
  Path path;
  forEachIn(points, [&](const val& point) {
    path.emplace_back(numberFrom(point, "x"), numberFrom(point, "y"));
  });
  return path;
}

val pathOf(const Path& path) {
  return listOf(path, [](const Point& at) { return recordOf({{"x", at.x()}, {"y", at.y()}}); });
}

val pick(const val& image, const val& outlines, const val& stroke) {
  std::vector<Path> before;
  forEachIn(outlines, [&](const val& outline) { before.push_back(pathFrom(outline)); });
  const Grid<Colour> photo =
      coloursOf(emscripten::convertJSArrayToNumberVector<std::uint8_t>(image["data"]),
                image["width"].as<int>(), image["height"].as<int>());
  const auto kind = enumFrom<Stroke::Kind>(stroke["kind"], kKindNames);
  return listOf(afterStroke(photo, before, {kind, pathFrom(stroke["points"])}), pathOf);
}

}  // namespace

EMSCRIPTEN_BINDINGS(outline) { emscripten::function("pick", &pick); }

}  // namespace furiko::outline
