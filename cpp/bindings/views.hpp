// What both camera modules share. Lengths are in diagonals, as in vision/view.hpp, and
// web/tools/camera has checked every value by now.
#pragma once

#include <array>

#include "bindings/conversions.hpp"
#include "vision/lens.hpp"
#include "vision/view.hpp"

namespace furiko::vision {

constexpr std::array kAxisNames{"x", "y", "z"};
constexpr std::array kTrustNames{"guess", "unless-refuted", "within-spread", "certain"};
constexpr std::array kLensSourceNames{"given", "refined", "measured", "assumed"};

inline Point pointFrom(const val& point) {
  return {numberFrom(point, "x"), numberFrom(point, "y")};
}

inline val pointOf(Point point) { return recordOf({{"x", point.x}, {"y", point.y}}); }

inline StatedLens lensFrom(const val& lens) {
  return {numberFrom(lens, "focalLength"), enumFrom<StatedLens::Trust>(lens["trust"], kTrustNames),
          numberFrom(lens, "spread")};
}

inline val cameraOf(const View& view, LensSource source) {
  const auto vectorOf = [&](int axis) { return copyOf({view.axes[axis].data(), 3}); };
  return recordOf({{"across", vectorOf(0)},
                   {"vertical", vectorOf(kUp)},
                   {"focalLength", view.focalLength},
                   {"shift", pointOf(view.principalPoint)},
                   {"fovSource", kLensSourceNames[static_cast<int>(source)]}});
}

}  // namespace furiko::vision
