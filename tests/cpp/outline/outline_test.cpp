#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "outline/mask.hpp"
#include "outline/min_cut.hpp"
#include "outline/stroke.hpp"

namespace furiko::outline {
namespace {

constexpr int kWidth = 400;
constexpr int kHeight = 100;

int differing(const Mask& a, const Mask& b) {
  int count = 0;
  for (int i = 0; i < a.size(); ++i) count += a.values[i] == b.values[i] ? 0 : 1;
  return count;
}

Path circle(const Point& centre, double radius, int corners = 64) {
  Path loop;
  for (int i = 0; i < corners; ++i) {
    const double angle = 2 * std::numbers::pi * i / corners;
    loop.emplace_back(centre + radius * Point(std::cos(angle), std::sin(angle)));
  }
  return loop;
}

Mask maskOf(const std::vector<Path>& outlines) { return fill(outlines, kWidth, kHeight); }

/// A dark thing on a slightly lighter ground, with noise.
Grid<Colour> photoOf(const Mask& thing) {
  std::mt19937 random(1);
  std::vector<std::uint8_t> rgba;
  for (const std::uint8_t isOn : thing.values) {
    for (int channel = 0; channel < 4; ++channel)
      rgba.push_back((isOn != 0 ? 30 : 60) + random() % 16);
  }
  return coloursOf(rgba, thing.width, thing.height);
}

TEST(MinCut, FindsTheCheapestOfAllPartings) {
  constexpr int kNodes = 9;
  std::mt19937 random(7);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  for (int trial = 0; trial < 200; ++trial) {
    MinCut graph(kNodes);
    std::array<int, kNodes> wishes{};
    std::array<std::array<int, 3>, 16> joins{};
    for (int node = 0; node < kNodes; ++node) {
      wishes[node] = below(3) == 0 ? 0 : below(41) - 20;
      graph.prefer(node, wishes[node]);
    }
    for (auto& join : joins) {
      const int a = below(kNodes);
      join = {a, (a + 1 + below(kNodes - 1)) % kNodes, below(10)};
      graph.join(join[0], join[1], join[2]);
    }
    const auto costOf = [&](int taken) {
      int cost = 0;
      for (int node = 0; node < kNodes; ++node) cost -= ((taken >> node) & 1) * wishes[node];
      for (const auto& [a, b, price] : joins) cost += (((taken >> a) ^ (taken >> b)) & 1) * price;
      return cost;
    };
    graph.solve();
    int found = 0;
    for (int node = 0; node < kNodes; ++node) found |= graph.takes(node) ? 1 << node : 0;
    int least = 0;
    for (int taken = 0; taken < 1 << kNodes; ++taken) least = std::min(least, costOf(taken));
    ASSERT_EQ(costOf(found), least) << "trial " << trial;
  }
}

TEST(Outline, TracingAMaskGivesItBackWithItsHolesAndBorders) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 20; ++trial) {
    const Point centre(random() % kWidth, random() % kHeight);
    const double radius = 20.0 + static_cast<double>(random() % 40);
    const Mask mask = maskOf({circle(centre, radius, 5 + trial), circle(centre, radius / 2)});
    EXPECT_LT(differing(maskOf(trace(mask)), mask), 3 * radius) << "trial " << trial;
  }
  EXPECT_TRUE(trace(maskOf({circle({50, 50}, 1.5)})).empty());
}

TEST(Outline, ALoopSnapsToTheEdgeFromEitherSide) {
  const Mask thing = maskOf({circle({200, 50}, 30)});
  for (const double radius : {28.0, 34.0}) {
    const Path loop = circle({200, 50}, radius, 24);
    const auto outlines = afterStroke(photoOf(thing), {}, {Stroke::Kind::kAround, loop});
    EXPECT_LT(differing(maskOf(outlines), thing), differing(maskOf({loop}), thing) / 3);
  }
}

TEST(Outline, ALoopStaysWhereItWasDrawnOnAPlainPhoto) {
  const Path loop = circle({200, 50}, 30);
  const auto outlines = afterStroke(photoOf(maskOf({})), {}, {Stroke::Kind::kAround, loop});
  EXPECT_LT(differing(maskOf(outlines), maskOf({loop})), 2 * 190);
}

TEST(Outline, BrushesAddAThingAndOpenItsHoleButLeaveItsNeighbour) {
  const Path outer = circle({200, 50}, 24);
  const Path hole = circle({200, 50}, 10);
  const Grid<Colour> photo = photoOf(maskOf({outer, hole, circle({240, 50}, 10)}));
  Path line = circle({200, 50}, 17, 12);
  line.push_back(line.front());
  const Mask ring = maskOf({outer, hole});
  EXPECT_LT(differing(maskOf(afterStroke(photo, {}, {Stroke::Kind::kAdd, line})), ring), 120);
  const auto opened = afterStroke(photo, {outer}, {Stroke::Kind::kRemove, {{198, 50}, {202, 50}}});
  EXPECT_LT(differing(maskOf(opened), ring), 120);
}

}  // namespace
}  // namespace furiko::outline
