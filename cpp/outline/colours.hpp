// What colours a part of a photo has.
#pragma once

#include <span>

#include "outline/grid.hpp"

namespace furiko::outline {

using Colour = Eigen::Vector3f;

/// From RGBA bytes, lightly blurred against noise. Channels run from 0 to 255, with the dark ones
/// spread out, so that an edge in shade counts as much as one in the light.
Grid<Colour> coloursOf(std::span<const std::uint8_t> rgba, int width, int height);

/// A mixture of Gaussians.
class Palette {
 public:
  explicit Palette(const std::vector<Colour>& samples);

  /// The negative logarithm of the density, up to a constant. Bounded, so that a colour that two
  /// palettes both lack favours neither.
  float surprise(const Colour& colour) const;

 private:
  struct Cluster {
    Colour mean;
    Eigen::Matrix3f precision;
    float offset;
  };
  std::vector<Cluster> clusters_;
};

}  // namespace furiko::outline
