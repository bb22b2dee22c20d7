// The camera from marks, for web/tools/camera/marks.js.
#include <emscripten/bind.h>

#include "bindings/views.hpp"
#include "vision/marked_room.hpp"

namespace furiko::vision {
namespace {

val fit(const val& edges, const val& lens) {
  std::vector<Mark> marks;
  forEachIn(edges, [&](const val& edge) {
    marks.push_back({enumFrom<int>(edge["axis"], kAxisNames), pointFrom(edge["from"]),
                     pointFrom(edge["to"]), 0});
  });
  const auto room = fitMarks(marks, lensFrom(lens));
  if (!room) return val::null();
  return recordOf({{"view", cameraOf(room->view, room->lensSource)},
                   {"verticalDoubt", room->verticalDoubt},
                   {"residual", room->residual}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(marks) { emscripten::function("fitMarks", &fit); }

}  // namespace furiko::vision
