// A suggestion for the light. Where two faces of one thing meet at an edge they are likely to have
// one colour, so the step in brightness across that edge tells which of them faces the light more.
// And the shadow of an upright edge runs from its foot away from the light.
#pragma once

#include <optional>
#include <span>

#include "vision/image.hpp"
#include "vision/view.hpp"

namespace furiko::vision {

struct Light {
  /// Towards it, in radians: anticlockwise from the room's x axis, and above the floor.
  double azimuth;
  double elevation;
  /// The share of the floor's light that comes straight from it, and that a shadow takes away.
  double strength;
};

/// Nothing where too few such edges show.
std::optional<Light> suggestLight(const Image& image, const Frame& frame,
                                  std::span<const Line> lines, const View& view);

}  // namespace furiko::vision
