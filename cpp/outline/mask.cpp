#include "outline/mask.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace furiko::outline {
namespace {

/// Pixels, and square pixels.
constexpr double kTolerance = 0.7;
constexpr double kSpeck = 16;

double cross(const Point& a, const Point& b) { return a.x() * b.y() - a.y() * b.x(); }

double areaOf(const Path& loop) {
  double twice = 0;
  for (std::size_t i = 0; i < loop.size(); ++i)
    twice += cross(loop[i], loop[(i + 1) % loop.size()]);
  return std::abs(twice) / 2;
}

double distanceToSegment(const Point& point, const Point& from, const Point& to) {
  const Point along = to - from;
  const double share = (point - from).dot(along) / std::max(along.squaredNorm(), 1e-12);
  return (point - from - std::clamp(share, 0.0, 1.0) * along).norm();
}

/// Douglas and Peucker's method.
Path simplified(const Path& loop) {
  const std::size_t count = loop.size();
  Path kept{loop[0]};
  std::vector<std::size_t> ends{count};
  for (std::size_t first = 0; !ends.empty();) {
    const std::size_t last = ends.back();
    std::size_t farthest = last;
    double greatest = kTolerance;
    for (std::size_t i = first + 1; i < last; ++i) {
      const double distance = distanceToSegment(loop[i], loop[first], loop[last % count]);
      if (distance <= greatest) continue;
      greatest = distance;
      farthest = i;
    }
    if (farthest != last) {
      ends.push_back(farthest);
      continue;
    }
    if (last < count) kept.push_back(loop[last]);
    first = last;
    ends.pop_back();
  }
  return kept;
}

/// Walks along pixels' sides from the top of (x, y), with the mask on its right hand.
Path walkAround(const Mask& mask, int x, int y, Mask& walkedTops) {
  constexpr std::array kStepX{1, 0, -1, 0};
  constexpr std::array kStepY{0, 1, 0, -1};
  const auto isSet = [&](int i, int j) { return mask.holds(i, j) && mask(i, j) != 0; };
  Path loop;
  for (int heading = 0; heading != 0 || walkedTops(x, y) == 0;) {
    if (heading == 0) walkedTops(x, y) = 1;
    const int left = (heading + 3) % 4;
    loop.emplace_back(x + 0.5 + 0.5 * kStepX[left], y + 0.5 + 0.5 * kStepY[left]);
    if (!isSet(x + kStepX[heading], y + kStepY[heading])) {
      heading = (heading + 1) % 4;
      continue;
    }
    x += kStepX[heading];
    y += kStepY[heading];
    if (!isSet(x + kStepX[left], y + kStepY[left])) continue;
    x += kStepX[left];
    y += kStepY[left];
    heading = left;
  }
  return loop;
}

/// Passes distances on from the neighbours that come earlier, going forwards (1) or backwards (−1).
void sweep(Grid<float>& distances, int way) {
  constexpr float kDiagonal = std::numbers::sqrt2_v<float>;
  for (int step = 0; step < distances.size(); ++step) {
    const int index = way > 0 ? step : distances.size() - 1 - step;
    const int x = index % distances.width;
    const int y = index / distances.width;
    const auto take = [&](int i, int j, float gap) {
      if (distances.holds(i, j)) distances(x, y) = std::min(distances(x, y), distances(i, j) + gap);
    };
    take(x - way, y, 1);
    take(x, y - way, 1);
    take(x - 1, y - way, kDiagonal);
    take(x + 1, y - way, kDiagonal);
  }
}

}  // namespace

Mask fill(const std::vector<Path>& outlines, int width, int height) {
  // Each crossing of a row flips all that lies to its right.
  Mask mask(width, height, 0);
  const auto firstPast = [](double place, int limit) {
    return static_cast<int>(std::clamp(std::ceil(place - 0.5), 0.0, static_cast<double>(limit)));
  };
  for (const Path& loop : outlines) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const Point& a = loop[i];
      const Point& b = loop[(i + 1) % loop.size()];
      const int end = firstPast(std::max(a.y(), b.y()), height);
      for (int y = firstPast(std::min(a.y(), b.y()), height); y < end; ++y) {
        const int x =
            firstPast(a.x() + (y + 0.5 - a.y()) * (b.x() - a.x()) / (b.y() - a.y()), width);
        if (x < width) mask(x, y) ^= 1U;
      }
    }
  }
  for (int y = 0; y < height; ++y) {
    for (int x = 1; x < width; ++x) mask(x, y) ^= mask(x - 1, y);
  }
  return mask;
}

std::vector<Path> trace(const Mask& mask) {
  std::vector<Path> outlines;
  Mask walkedTops(mask.width, mask.height, 0);
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (mask(x, y) == 0 || walkedTops(x, y) != 0 || (y > 0 && mask(x, y - 1) != 0)) continue;
      const Path loop = simplified(walkAround(mask, x, y, walkedTops));
      if (areaOf(loop) >= kSpeck) outlines.push_back(loop);
    }
  }
  return outlines;
}

Grid<float> distancesFrom(const Path& path, int width, int height) {
  Grid<float> distances(width, height, 1e9F);
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Point along = path[std::min(i + 1, path.size() - 1)] - path[i];
    const int steps = 1 + static_cast<int>(2 * along.norm());
    for (int step = 0; step < steps; ++step) {
      const Point point = path[i] + along * step / steps;
      if (point.x() < 1 || point.y() < 1 || point.x() >= width - 1 || point.y() >= height - 1)
        continue;
      distances(static_cast<int>(point.x()), static_cast<int>(point.y())) = 0;
    }
  }
  sweep(distances, 1);
  sweep(distances, -1);
  return distances;
}

}  // namespace furiko::outline
