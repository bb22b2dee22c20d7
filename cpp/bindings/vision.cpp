// The camera and the light of a photo, from its pixels, for web/tools/camera/vision.js.
#include <emscripten/bind.h>

#include <utility>

#include "bindings/views.hpp"
#include "vision/light.hpp"
#include "vision/marks.hpp"
#include "vision/room.hpp"

namespace furiko::vision {
namespace {

val markOf(const Mark& mark) {
  return recordOf({{"axis", kAxisNames[mark.axis]},
                   {"from", pointOf(mark.from)},
                   {"to", pointOf(mark.to)},
                   {"moved", mark.moved}});
}

val lightOf(const std::optional<Light>& light) {
  if (!light) return val::null();
  return recordOf({{"azimuth", light->azimuth},
                   {"elevation", light->elevation},
                   {"strength", light->strength}});
}

class Photo {
 public:
  Photo(int width, int height)
      : shrinker_(width, height, kWorkingDiagonal),
        size_{static_cast<double>(width), static_cast<double>(height)} {}

  void addRows(const val& rgba) {
    rows_.resize(rgba["length"].as<std::size_t>());
    val(emscripten::typed_memory_view(rows_.size(), rows_.data())).call<void>("set", rgba);
    shrinker_.addRows(rows_);
  }

  /// Null where it shows none. The marks are measured from the principal point that is found.
  /// @param principalPoint In the photo's pixels, or null where it is not known.
  val room(const val& lens, const val& principalPoint) const {
    const bool isKnown = !principalPoint.isNull();
    Frame frame{shrinker_.scale() * (isKnown ? pointFrom(principalPoint) : 0.5 * size_),
                shrinker_.scale() * norm(size_)};
    const std::vector<Segment> segments = findSegments(shrinker_.image());
    const std::vector<Crop> crops = isKnown ? std::vector<Crop>{} : cropsOf(size_);
    const auto found = findRoom(linesOf(segments, frame), lensFrom(lens), crops);
    if (!found) return val::null();

    View view = found->view;
    frame.centre = frame.pixel(std::exchange(view.principalPoint, {}));
    const std::vector<Line> lines = linesOf(segments, frame);
    return recordOf({{"view", cameraOf(found->view, found->lensSource)},
                     {"verticalDoubt", found->doubt.vertical},
                     {"focalLengthDoubt", found->doubt.focalLength},
                     {"isSure", found->isSure},
                     {"marks", listOf(chooseMarks(lines, view), markOf)},
                     {"light", lightOf(suggestLight(shrinker_.image(), frame, lines, view))}});
  }

 private:
  Shrinker shrinker_;
  Point size_;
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
