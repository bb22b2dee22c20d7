// Values on a photo's pixels. Pixel (x, y) spans x to x + 1, rightwards, and y to y + 1, downwards.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

namespace furiko::outline {

template <class Value>
struct Grid {
  Grid(int columns, int rows, const Value& value)
      : width(columns), height(rows), values(static_cast<std::size_t>(columns) * rows, value) {}

  Value& operator()(int x, int y) { return values[y * width + x]; }
  const Value& operator()(int x, int y) const { return values[y * width + x]; }
  bool holds(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
  int size() const { return width * height; }

  int width;
  int height;
  std::vector<Value> values;
};

/// 1 on the thing, and 0 off it.
using Mask = Grid<std::uint8_t>;
using Point = Eigen::Vector2d;
using Path = std::vector<Point>;

}  // namespace furiko::outline
