#include "vision/image.hpp"

#include <algorithm>
#include <cmath>

namespace furiko::vision {
namespace {

/// How a pixel of the photo divides between a cell of the picture and the next.
struct Share {
  int cell;
  float first;
  float second;
};

Share shareOf(int pixel, double scale) {
  const double start = pixel * scale;
  const int cell = static_cast<int>(start);
  const double first = std::min(scale, cell + 1 - start);
  return {cell, static_cast<float>(first), static_cast<float>(scale - first)};
}

float lumaOf(std::span<const std::uint8_t> pixel) {
  const int luma = 77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2];
  return 128 + static_cast<float>((luma - 128 * 256) * pixel[3]) * (1.0F / (255 * 256));
}

int shrunk(int side, double scale) { return std::max(1, static_cast<int>(side * scale)); }

float binomial(float a, float b, float c, float d, float e) {
  return (a + e + 4 * (b + d) + 6 * c) * (1.0F / 16);
}

}  // namespace

Shrinker::Shrinker(int width, int height, double diagonal)
    : width_(width),
      scale_(std::min(1.0, diagonal / std::hypot(width, height))),
      image_(shrunk(width, scale_), shrunk(height, scale_)) {}

void Shrinker::addRows(std::span<const std::uint8_t> rgba) {
  std::vector<Share> shares(width_);
  for (int x = 0; x < width_; ++x) shares[x] = shareOf(x, scale_);
  std::vector<float> row(image_.width() + 2);
  const std::size_t rowBytes = 4 * shares.size();
  for (; rgba.size() >= rowBytes; rgba = rgba.subspan(rowBytes)) {
    std::ranges::fill(row, 0.0F);
    for (std::size_t x = 0; x < shares.size(); ++x) {
      const float luma = lumaOf(rgba.subspan(4 * x, 4));
      row[shares[x].cell] += shares[x].first * luma;
      row[shares[x].cell + 1] += shares[x].second * luma;
    }
    const auto add = [&](int y, float part) {
      if (y >= image_.height()) return;
      for (int x = 0; x < image_.width(); ++x) image_(x, y) += part * row[x];
    };
    const Share down = shareOf(rowsAdded_++, scale_);
    add(down.cell, down.first);
    add(down.cell + 1, down.second);
  }
}

Image blurred(const Image& image) {
  const int width = image.width();
  const int height = image.height();
  Image result(width, height);
  if (width == 0) return result;
  std::vector<float> row(width + 4);
  for (int y = 0; y < height; ++y) {
    const auto near = [&](int step) { return &image(0, std::clamp(y + step, 0, height - 1)); };
    const float* a = near(-2);
    const float* b = near(-1);
    const float* d = near(1);
    const float* e = near(2);
    for (int x = 0; x < width; ++x) row[x + 2] = binomial(a[x], b[x], image(x, y), d[x], e[x]);
    row[0] = row[1] = row[2];
    row[width + 3] = row[width + 2] = row[width + 1];
    for (int x = 0; x < width; ++x) {
      result(x, y) = binomial(row[x], row[x + 1], row[x + 2], row[x + 3], row[x + 4]);
    }
  }
  return result;
}

Image mixed(Image a, const Image& b, float share) {
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) a(x, y) += share * (b(x, y) - a(x, y));
  }
  return a;
}

Image halved(const Image& image) {
  Image result(image.width() / 2, image.height() / 2);
  for (int y = 0; y < result.height(); ++y) {
    for (int x = 0; x < result.width(); ++x) {
      const float upper = image(2 * x, 2 * y) + image(2 * x + 1, 2 * y);
      result(x, y) = (upper + image(2 * x, 2 * y + 1) + image(2 * x + 1, 2 * y + 1)) / 4;
    }
  }
  return result;
}

float sample(const Image& image, double x, double y) {
  const double column = std::clamp(x - 0.5, 0.0, image.width() - 1.0);
  const double row = std::clamp(y - 0.5, 0.0, image.height() - 1.0);
  const int left = static_cast<int>(column);
  const int top = static_cast<int>(row);
  const int right = std::min(left + 1, image.width() - 1);
  const auto across = [&](int line) {
    return image(left, line) + (column - left) * (image(right, line) - image(left, line));
  };
  const double upper = across(top);
  const double lower = across(std::min(top + 1, image.height() - 1));
  return static_cast<float>(upper + (row - top) * (lower - upper));
}

}  // namespace furiko::vision
