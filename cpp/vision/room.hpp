// The camera that took a photo of a room, from the room's straight edges.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vision/refine.hpp"
#include "vision/view.hpp"

namespace furiko::vision {

/// What the caller knows of the lens.
struct StatedLens {
  /// In diagonals. Where nothing is known, a usual one.
  double focalLength;
  enum class Trust { kGuess, kUnlessRefuted, kWithinSpread, kCertain } trust;
  /// The standard deviation of its log, for `kWithinSpread`.
  double spread = 0;
};

enum class LensSource { kGiven, kRefined, kMeasured, kAssumed };

struct Room {
  /// Its x axis is the level one that runs more across the photo, to the right.
  View view;
  LensSource lensSource;
  Doubt doubt;
  /// Whether enough of the photo's lines follow the axes to rule out chance, and fix the vertical.
  bool isSure;
};

/// Nothing where the lines show no two square directions at all.
std::optional<Room> findRoom(std::span<const Line> lines, const StatedLens& lens);

}  // namespace furiko::vision
