#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "maths/random.hpp"
#include "vision/light.hpp"
#include "vision/marks.hpp"
#include "vision/room.hpp"
#include "vision/search.hpp"

namespace furiko::vision {
namespace {

template <class GreyAt>
Image painted(int width, int height, double diagonal, GreyAt greyAt) {
  Shrinker shrinker(width, height, diagonal);
  std::vector<std::uint8_t> row(4L * width, 255);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      std::fill_n(row.begin() + 4L * x, 3,
                  static_cast<std::uint8_t>(greyAt(Point{x + 0.5, y + 0.5})));
    }
    shrinker.addRows(row);
  }
  return shrinker.image();
}

TEST(Vision, ShrinkingKeepsBrightnessAndPlace) {
  const Image image = painted(200, 150, 92.5, [](Point at) { return at.x - 0.5; });
  ASSERT_EQ(image.width(), 74);
  for (const double x : {5.0, 33.3, 70.0}) EXPECT_NEAR(sample(image, x, 20), x / 0.37 - 0.5, 0.1);
}

TEST(Vision, AnEdgeAtAnyAngleIsOneSegmentThoughPartlyHidden) {
  Random random(1);
  for (int trial = 0; trial < 12; ++trial) {
    const double angle = (7 + 30 * trial) * kDegree;
    const Point along{std::cos(angle), std::sin(angle)};
    const Point centre{80, 80};
    const auto segments = findSegments(painted(160, 160, kWorkingDiagonal, [&](Point at) {
      if (norm(at - centre) < 8) return 250.0;
      return 100 + 40 * std::clamp(cross(along, at - centre), -1.0, 1.0) + random.uniform(-6, 6);
    }));
    ASSERT_FALSE(segments.empty());
    const Segment& found = segments.front();
    EXPECT_GT(norm(found.to - found.from), 140) << trial;
    for (const Point end : {found.from, found.to}) EXPECT_NEAR(cross(along, end - centre), 0, 0.1);
  }
}

TEST(Vision, ThreeDirectionsAndTheLensAreFoundAmongStrayLines) {
  Random random(2);
  const Frame frame{{640, 480}, 1600};
  for (int trial = 0; trial < 2; ++trial) {
    const double focalLength = random.uniform(0.45, 1);
    const Direction up =
        Direction(random.uniform(-0.1, 0.1), 1, random.uniform(0.1, 0.6)).normalized();
    const Direction x = cross(up, {random.uniform(0.4, 1), 0, 1}).normalized();
    const std::array axes{x, cross(up, x), up};
    std::vector<Segment> segments;
    for (int i = 0; i < 60; ++i) {
      const Point middle{random.uniform(-0.35, 0.35), random.uniform(-0.25, 0.25)};
      const Point way = i % 4 == 3 ? Point{random.uniform(-1, 1), random.uniform(-1, 1)}
                                   : towards(axes[i % 4], focalLength, middle);
      const Point half = (0.04 / norm(way)) * way;
      segments.push_back({frame.pixel(middle - half), frame.pixel(middle + half), 128, 0.001});
    }
    const std::vector<Line> lines = linesOf(segments, frame);
    const Room room = findRoom(lines, {0.65, StatedLens::Trust::kGuess}).value_or(Room{});
    ASSERT_TRUE(room.isSure);
    EXPECT_LT(angleBetween(room.view.axes[kUp], up), 0.2 * kDegree);
    EXPECT_NEAR(room.view.focalLength / focalLength, 1, 0.01);
    EXPECT_GT(chooseMarks(lines, room.view).size(), 25U);
  }
}

TEST(Vision, PicturesOfAnyShapeAndContentAreReadWithinTheirBounds) {
  Random random(3);
  for (const auto& [width, height] : {std::pair{1, 1}, {1, 300}, {300, 2}, {7, 9}, {121, 95}}) {
    for (const double diagonal : {50.0, kWorkingDiagonal}) {
      const Image image = painted(width, height, diagonal, [&](Point at) {
        const bool isLight =
            std::sin((at.x + 0.2 * at.y) / 9) * std::sin((at.y - 0.1 * at.x) / 9) > 0;
        return (isLight ? 200 : 40) + random.uniform(0, 20);
      });
      const Frame frame{{image.width() / 2.0, image.height() / 2.0},
                        std::hypot(image.width(), image.height())};
      const std::vector<Line> lines = linesOf(findSegments(image), frame);
      const auto room = findRoom(lines, {0.65, StatedLens::Trust::kUnlessRefuted});
      if (!room) continue;
      EXPECT_NEAR(room->view.axes[kUp].norm(), 1, 1e-9);
      const auto light = suggestLight(image, frame, lines, room->view);
      EXPECT_TRUE(!light || light->elevation > 0);
    }
  }
}

}  // namespace
}  // namespace furiko::vision
