// The camera that took a photo of a room, from the room's straight edges.
#pragma once

#include <optional>
#include <span>

#include "vision/crop.hpp"
#include "vision/lens.hpp"
#include "vision/refine.hpp"
#include "vision/view.hpp"

namespace furiko::vision {

struct Room {
  /// Its x axis is the level one that runs more across the photo, to the right.
  View view;
  LensSource lensSource;
  Doubt doubt;
  /// Whether enough of the photo's lines follow the axes to rule out chance, and fix the vertical.
  bool isSure;
};

/// Nothing where the lines show no two square directions at all.
/// @param crops None where the principal point is known.
std::optional<Room> findRoom(std::span<const Line> lines, const StatedLens& lens,
                             std::span<const Crop> crops);

}  // namespace furiko::vision
