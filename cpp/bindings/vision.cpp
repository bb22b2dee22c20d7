// The camera and the light of a photo, from its pixels. web/tools/camera has checked every value by now.
#include <emscripten/bind.h>

#include <cmath>
#include <initializer_list>

#include "vision/light.hpp"
#include "vision/marks.hpp"
#include "vision/room.hpp"

namespace furiko::vision {
namespace {

using emscripten::val;

val listOf(std::initializer_list<double> numbers) {
  return val(emscripten::typed_memory_view(numbers.size(), numbers.begin())).call<val>("slice");
}

class Photo {
 public:
  Photo(int width, int height)
      : shrinker_(width, height, kWorkingDiagonal),
        frame_{shrinker_.scale() * Point{width / 2.0, height / 2.0},
               shrinker_.scale() * std::hypot(width, height)} {}

  void addRows(const val& rgba) {
    rows_.resize(rgba["length"].as<std::size_t>());
    val(emscripten::typed_memory_view(rows_.size(), rows_.data())).call<void>("set", rgba);
    shrinker_.addRows(rows_);
  }

  /// Null where it shows none. Lengths are in diagonals, as in vision/view.hpp.
  val room(double focalLength, int trust, double spread) const {
    const std::vector<Line> lines = linesOf(findSegments(shrinker_.image()), frame_);
    const auto found =
        findRoom(lines, {focalLength, static_cast<StatedLens::Trust>(trust), spread});
    if (!found) return val::null();
    const View& view = found->view;
    val axes = val::array();
    for (const Direction& axis : view.axes) {
      axes.call<void>("push", listOf({axis.x(), axis.y(), axis.z()}));
    }
    val marks = val::array();
    for (const auto& [axis, from, to, moved] : chooseMarks(lines, view)) {
      marks.call<void>("push",
                       listOf({static_cast<double>(axis), from.x, from.y, to.x, to.y, moved}));
    }
    const auto light = suggestLight(shrinker_.image(), frame_, lines, view);

    val result = val::object();
    result.set("axes", axes);
    result.set("focalLength", view.focalLength);
    result.set("lensSource", static_cast<int>(found->lensSource));
    result.set("doubt", listOf({found->doubt.vertical, found->doubt.focalLength}));
    result.set("isSure", found->isSure);
    result.set("marks", marks);
    result.set("light",
               light ? listOf({light->azimuth, light->elevation, light->strength}) : val::null());
    return result;
  }

 private:
  Shrinker shrinker_;
  Frame frame_;
  std::vector<std::uint8_t> rows_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(vision) {
  emscripten::class_<Photo>("Photo")
      .constructor<int, int>()
      .function("addRows", &Photo::addRows)
      .function("room", &Photo::room);
}

}  // namespace furiko::vision
