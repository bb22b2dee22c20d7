// How much of a photo's long edges follow a view's directions.
#pragma once

#include <array>
#include <span>

#include "vision/view.hpp"

namespace furiko::vision {

/// Lengths, in diagonals.
struct Support {
  /// Along each of the room's axes, the best supported first.
  std::array<double, 3> axes{};
  /// Along any direction of the view.
  double explained = 0;
  double total = 0;

  /// One direction alone fixes no camera, so the second best decides.
  bool isPossible() const { return axes[1] >= 0.15 && explained >= 0.15 * total; }
  bool isEvident() const { return axes[1] >= 0.3 && explained >= 0.2 * total; }

  /// By how much a fit's errors exceed what its own lines show. Two directions fit some camera even
  /// if they are not square, and only a third checks them. And the more lines lie at random, the
  /// more of those that fit do so by chance.
  double distrust() const;
};

Support supportOf(std::span<const Line> lines, const View& view);

}  // namespace furiko::vision
