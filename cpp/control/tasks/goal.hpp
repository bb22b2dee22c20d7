#pragma once

#include "plants/any_plant.hpp"

namespace furiko {

/// A bit for each link, the first lowest: set where the link is to hang, and clear where it is to
/// stand.
using DownLinks = unsigned;

inline constexpr DownLinks kAllUp = 0;
inline constexpr DownLinks kAllDown = ~0U;

/// Where a plant is to come to rest: each link up or down, and all else at its middle.
struct Goal {
  Goal(const AnyPlant& plant, DownLinks down);

  /// See Layout::deviation.
  VectorN error(const VectorN& from) const { return layout.deviation(from, state); }

  /// rad, in the world, of the link that is furthest from where it should be.
  double worstTilt(const VectorN& from) const;

  Layout layout;
  DownLinks downLinks;
  VectorN state;
  VectorN inputs;      ///< That keep it there, against springs and uneven weights
  MatrixN linkTurns;   ///< As AnyPlant has them
  bool isEquilibrium;  ///< Whether any inputs can keep it there
};

}  // namespace furiko
