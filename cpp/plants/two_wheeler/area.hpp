#pragma once

#include <array>
#include <span>
#include <vector>

#include "maths/lanes.hpp"
#include "maths/matrix.hpp"

namespace furiko {

/// A place on the floor, in metres.
using Spot = Vector<2>;

/// The part of the floor that a vehicle keeps to: a disc about the origin, or a convex polygon.
class Area {
 public:
  static constexpr int kMostCorners = 12;

  /// How far a place is past the edge, negative inside, and the direction in which that grows.
  template <class T>
  struct Excess {
    T distance;
    T x;
    T y;
  };

  /// `corners` holds x and y by turns, either way round. With none it is the disc.
  explicit Area(double radius, std::span<const double> corners = {});

  const Spot& middle() const { return middle_; }

  /// Its corners, or points round the disc.
  std::vector<Spot> outline() const;

  /// Off a polygon's corner, the distance is to the further of the two sides' lines.
  template <class T>
  FURIKO_INLINE Excess<T> excessAt(T x, T y) const {
    if (sides_ == 0) {
      const T distance = squareRoot(x * x + y * y + 1e-18);
      return {distance - radius_, x / distance, y / distance};
    }
    Excess<T> most{-kInfinity, 0, 0};
    for (int i = 0; i < sides_; ++i) {
      const Side& side = side_[i];
      const T distance = side.normal[0] * x + side.normal[1] * y - side.offset;
      const auto isMore = distance > most.distance;
      most = {select(isMore, distance, most.distance), select(isMore, T(side.normal[0]), most.x),
              select(isMore, T(side.normal[1]), most.y)};
    }
    return most;
  }

  double excess(const Spot& spot) const { return excessAt(spot[0], spot[1]).distance; }

  /// The nearest spot that is at least `margin` inside.
  Spot nearest(const Spot& spot, double margin) const;

 private:
  struct Side {
    Spot corner = Spot::Zero();  ///< Where it starts
    Spot normal = Spot::Zero();  ///< Outwards
    double offset = 0;           ///< Of its line from the origin
  };

  double radius_;
  Spot middle_ = Spot::Zero();
  int sides_;
  std::array<Side, kMostCorners> side_{};
};

}  // namespace furiko
