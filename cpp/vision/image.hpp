// Grey pictures and their slopes. The pixel (x, y) covers x to x + 1 and y to y + 1, with y down.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace furiko::vision {

template <class Value>
class Grid {
 public:
  Grid(int width, int height, Value fill = {})
      : width_(width), height_(height), values_(static_cast<std::size_t>(width) * height, fill) {}

  int width() const { return width_; }
  int height() const { return height_; }
  bool holds(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }
  Value& operator()(int x, int y) { return values_[y * width_ + x]; }
  const Value& operator()(int x, int y) const { return values_[y * width_ + x]; }

 private:
  int width_;
  int height_;
  std::vector<Value> values_;
};

/// Luma from 0 to 255, with the photo's own gamma.
using Image = Grid<float>;

/// Averages a photo down to a grey picture, a few rows at a time, so that it is never held whole.
class Shrinker {
 public:
  /// A photo whose diagonal is within `diagonal` pixels keeps its size.
  Shrinker(int width, int height, double diagonal);

  /// Whole rows, from the top down. What is transparent counts as mid grey.
  void addRows(std::span<const std::uint8_t> rgba);

  const Image& image() const { return image_; }
  /// The picture's pixels for each of the photo's.
  double scale() const { return scale_; }

 private:
  int width_;
  double scale_;
  int rowsAdded_ = 0;
  Image image_;
};

/// By a Gaussian of one pixel.
Image blurred(const Image& image);

/// From `a` at a share of 0, to `b` at 1. They have one size.
Image mixed(Image a, const Image& b, float share);

Image halved(const Image& image);

/// Between pixels too. Past the border it is the border's.
float sample(const Image& image, double x, double y);

/// In levels a pixel.
struct Slope {
  float x;
  float y;
};

/// Scharr's stencil, whose direction is true to a fraction of a degree. Not for the border's
/// pixels.
inline Slope slopeAt(const Image& image, int x, int y) {
  const float falling = image(x + 1, y + 1) - image(x - 1, y - 1);
  const float rising = image(x + 1, y - 1) - image(x - 1, y + 1);
  return {(3 * (falling + rising) + 10 * (image(x + 1, y) - image(x - 1, y))) / 32,
          (3 * (falling - rising) + 10 * (image(x, y + 1) - image(x, y - 1))) / 32};
}

}  // namespace furiko::vision
