#include "outline/stroke.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "outline/mask.hpp"
#include "outline/min_cut.hpp"

namespace furiko::outline {
namespace {

/// Shares of the photo's longer side: how far a loop may snap, a brush's radius, and its reach.
constexpr float kSnap = 0.012F;
constexpr float kBrush = 0.002F;
constexpr float kReach = 0.05F;
/// Costs are in units of parting two neighbours of one colour. The cut counts in these steps.
constexpr float kSteps = 1000;
constexpr float kCertain = 100;

struct Neighbour {
  int x;
  int y;
  float nearness;
};
/// Half of the eight; the rest see this pixel as theirs.
constexpr std::array<Neighbour, 4> kNeighbours{{{1, 0, 1}, {0, 1, 1}, {1, 1, 0.7F}, {-1, 1, 0.7F}}};

/// Calls `visit` with the indices of each two neighbours of which one is in doubt, and their
/// nearness.
template <class Visit>
void forPairs(const Grid<int>& nodes, const Visit& visit) {
  for (int y = 0; y < nodes.height; ++y) {
    for (int x = 0; x < nodes.width; ++x) {
      for (const Neighbour& to : kNeighbours) {
        if (!nodes.holds(x + to.x, y + to.y)) continue;
        const int a = y * nodes.width + x;
        const int b = a + to.y * nodes.width + to.x;
        if (nodes.values[a] >= 0 || nodes.values[b] >= 0) visit(a, b, to.nearness);
      }
    }
  }
}

/// The pixels to take. `wishes` holds what it costs to leave each out, or ±kCertain.
Mask cut(const Grid<Colour>& photo, const Grid<float>& wishes) {
  Grid<int> nodes(photo.width, photo.height, -1);
  int count = 0;
  for (int i = 0; i < nodes.size(); ++i) {
    if (std::abs(wishes.values[i]) < kCertain) nodes.values[i] = count++;
  }
  const auto contrast = [&](int a, int b) {
    return (photo.values[a] - photo.values[b]).squaredNorm();
  };

  // An edge is a contrast well above the usual one, which is grain and noise.
  std::vector<float> contrasts{0};
  forPairs(nodes, [&](int a, int b, float /*nearness*/) { contrasts.push_back(contrast(a, b)); });
  const auto median = contrasts.begin() + std::ssize(contrasts) / 2;
  std::ranges::nth_element(contrasts, median);
  const float grain = 4 * *median + 8;

  MinCut graph(count);
  forPairs(nodes, [&](int a, int b, float nearness) {
    const int cost =
        static_cast<int>(kSteps * nearness * (0.04F + 1 / (1 + contrast(a, b) / grain)));
    if (nodes.values[a] < 0) std::swap(a, b);
    if (nodes.values[b] >= 0) {
      graph.join(nodes.values[a], nodes.values[b], cost);
    } else {
      graph.prefer(nodes.values[a], wishes.values[b] > 0 ? cost : -cost);
    }
  });
  for (int i = 0; i < nodes.size(); ++i) {
    if (nodes.values[i] >= 0)
      graph.prefer(nodes.values[i], static_cast<int>(kSteps * wishes.values[i]));
  }
  graph.solve();

  Mask taken(photo.width, photo.height, 0);
  for (int i = 0; i < nodes.size(); ++i) {
    const bool takes = nodes.values[i] < 0 ? wishes.values[i] > 0 : graph.takes(nodes.values[i]);
    taken.values[i] = takes ? 1 : 0;
  }
  return taken;
}

template <class Test>
Palette paletteWhere(const Grid<Colour>& photo, const Test& holds) {
  std::vector<Colour> samples;
  for (int i = 0; i < photo.size(); ++i) {
    if (holds(i)) samples.push_back(photo.values[i]);
  }
  return Palette(samples);
}

/// From −1, for a colour of `others` alone, to 1.
float likeness(const Colour& colour, const Palette& own, const Palette& others) {
  return std::clamp((others.surprise(colour) - own.surprise(colour)) / 4, -1.0F, 1.0F);
}

/// Whether a pixel lies midway between two sides of a loop.
bool isMidway(const Grid<float>& distances, int index) {
  const int x = index % distances.width;
  const int y = index / distances.width;
  return std::ranges::any_of(kNeighbours, [&](const Neighbour& to) {
    const int i = 2 * to.x;
    const int j = 2 * to.y;
    return distances.holds(x + i, y + j) && distances.holds(x - i, y - j) &&
           std::max(distances(x + i, y + j), distances(x - i, y - j)) < distances(x, y) - 1.5F;
  });
}

Grid<float> wishesOfLoop(const Grid<Colour>& photo, Path loop, float snap) {
  const Mask inside = fill({loop}, photo.width, photo.height);
  loop.push_back(loop.front());
  const Grid<float> distances = distancesFrom(loop, photo.width, photo.height);
  const auto paletteOn = [&](int side) {
    return paletteWhere(photo, [&](int i) {
      const float distance = distances.values[i];
      if (std::cmp_not_equal(inside.values[i], side) || distance > 2 * snap) return false;
      return distance > snap || (distance > 3 && isMidway(distances, i));
    });
  };
  const Palette own = paletteOn(1);
  const Palette others = paletteOn(0);

  Grid<float> wishes = distances;
  for (int i = 0; i < photo.size(); ++i) {
    const float side = inside.values[i] != 0 ? 1 : -1;
    const float distance = distances.values[i];
    if (distance >= snap) {
      wishes.values[i] = side * kCertain;
      continue;
    }
    // A thin leg has no pixel far from the loop, so its middle speaks for it.
    const float middle = distance > 3 && isMidway(distances, i) ? 0.6F : 0;
    // People draw around a thing more often than within it.
    const float pull = (side > 0 ? 3.0F : -8.0F) * distance / snap;
    wishes.values[i] =
        side * middle + (pull + 2.5F * likeness(photo.values[i], own, others)) / snap;
  }
  return wishes;
}

/// `has` marks the pixels that are on the brush's side already.
Grid<float> wishesOfBrush(const Grid<Colour>& photo, const Grid<float>& distances, const Mask& has,
                          float radius, float reach) {
  const Palette own = paletteWhere(photo, [&](int i) { return distances.values[i] <= 2 * radius; });
  const Palette others = paletteWhere(photo, [&](int i) {
    return has.values[i] == 0 && std::abs(distances.values[i] / reach - 0.9F) < 0.4F;
  });
  Grid<float> wishes = distances;
  for (int i = 0; i < photo.size(); ++i) {
    const float distance = distances.values[i];
    if (has.values[i] != 0 || distance <= radius) {
      wishes.values[i] = kCertain;
    } else if (distance >= reach) {
      wishes.values[i] = -kCertain;
    } else {
      wishes.values[i] =
          0.3F * (likeness(photo.values[i], own, others) + 0.2F - 0.6F * distance / reach);
    }
  }
  return wishes;
}

/// Adds to `has` the taken pixels that the brush touches, or that join on to those.
void spread(const Mask& taken, const Grid<float>& distances, float radius, Mask& has) {
  std::vector<std::pair<int, int>> front;
  for (int i = 0; i < has.size(); ++i) {
    if (distances.values[i] <= radius) front.emplace_back(i % has.width, i / has.width);
  }
  while (!front.empty()) {
    const auto [x, y] = front.back();
    front.pop_back();
    if (!has.holds(x, y) || has(x, y) != 0 || taken(x, y) == 0) continue;
    has(x, y) = 1;
    front.insert(front.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
  }
}

void invert(Mask& mask) {
  for (std::uint8_t& value : mask.values) value ^= 1U;
}

}  // namespace

std::vector<Path> afterStroke(const Grid<Colour>& photo, const std::vector<Path>& outlines,
                              const Stroke& stroke) {
  if (stroke.points.empty()) return outlines;
  const auto side = static_cast<float>(std::max(photo.width, photo.height));
  Mask mask = fill(outlines, photo.width, photo.height);
  if (stroke.kind == Stroke::Kind::kAround) {
    const Mask taken = cut(photo, wishesOfLoop(photo, stroke.points, kSnap * side));
    for (int i = 0; i < mask.size(); ++i) mask.values[i] |= taken.values[i];
    return trace(mask);
  }
  // Removing from the thing is adding to the rest.
  if (stroke.kind == Stroke::Kind::kRemove) invert(mask);
  const Grid<float> distances = distancesFrom(stroke.points, photo.width, photo.height);
  const float radius = std::max(1.0F, kBrush * side);
  spread(cut(photo, wishesOfBrush(photo, distances, mask, radius, kReach * side)), distances,
         radius, mask);
  if (stroke.kind == Stroke::Kind::kRemove) invert(mask);
  return trace(mask);
}

}  // namespace furiko::outline
