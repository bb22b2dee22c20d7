#pragma once

#include <optional>

#include "plants/any_plant.hpp"

namespace furiko {

/// A bit for each link, the first lowest: set where the link is to hang, and clear where it is to
/// stand.
using DownLinks = unsigned;

inline constexpr DownLinks kAllUp = 0;
inline constexpr DownLinks kAllDown = ~0U;

/// Whether no link stands, so that nothing can fall.
inline bool allHang(const Layout& layout, DownLinks down) {
  return (~down & ((1U << layout.links) - 1)) == 0;
}

/// The motor on a cart, an arm or a beam, which a hand can lead. −1 where there is none.
int steerableMotor(const Layout& layout);

/// In a rig without links, the free slide on a driven hinge: a ball on a beam. −1 in any other.
int ballOf(const Layout& layout);

/// The joint that can be sent to a place: a ball, or else a cart or an arm. −1 where there is none.
int placedJoint(const Layout& layout);

/// Where a plant is to come to rest: each link up or down, the placedJoint() at its place if it has
/// one, and all else at its middle.
struct Goal {
  Goal(const AnyPlant& plant, DownLinks down, std::optional<double> position = {});

  bool hangs() const { return allHang(layout, downLinks); }

  /// See Layout::deviation.
  VectorN error(const VectorN& from) const { return layout.deviation(from, state); }

  /// rad, in the world, of the link that is furthest from where it should be; or of a beam.
  double worstTilt(const VectorN& from) const;

  Layout layout;  ///< The plant's, except that a joint with a place is not cyclic
  DownLinks downLinks;
  std::optional<double> place;
  VectorN state;
  VectorN inputs;      ///< That keep it there, against springs and uneven weights
  MatrixN linkTurns;   ///< As AnyPlant has them
  bool isEquilibrium;  ///< Whether any inputs can keep it there
};

}  // namespace furiko
