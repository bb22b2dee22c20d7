#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "maths/random.hpp"
#include "vision/change.hpp"
#include "vision/light.hpp"
#include "vision/marked_room.hpp"
#include "vision/marks.hpp"
#include "vision/room.hpp"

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

constexpr Frame kFrame{{640, 480}, 1600};
constexpr StatedLens kUnknown{0.65, StatedLens::Trust::kGuess};

View seededView(Random& random) {
  const double focalLength = random.uniform(0.45, 1);
  const Direction up =
      Direction(random.uniform(-0.1, 0.1), 1, random.uniform(0.1, 0.6)).normalized();
  const Direction x = cross(up, {random.uniform(0.4, 1), 0, 1}).normalized();
  return {.axes = {x, cross(up, x), up}, .focalLength = focalLength};
}

/// Every fourth is a stray. The others follow the axes in turn.
std::vector<Segment> segmentsIn(const View& view, Random& random) {
  std::vector<Segment> segments;
  for (int i = 0; i < 80; ++i) {
    const Point middle{random.uniform(-0.35, 0.35), random.uniform(-0.25, 0.25)};
    const Point way =
        i % 4 == 3 ? Point{random.uniform(-1, 1), random.uniform(-1, 1)}
                   : towards(view.axes[i % 4], view.focalLength, middle - view.principalPoint);
    const Point half = (0.04 / norm(way)) * way;
    segments.push_back({kFrame.pixel(middle - half), kFrame.pixel(middle + half), 128, 0.001});
  }
  return segments;
}

TEST(Vision, ThreeDirectionsAndTheLensAreFoundAmongStrayLines) {
  Random random(2);
  for (int trial = 0; trial < 2; ++trial) {
    const View truth = seededView(random);
    const std::vector<Line> lines = linesOf(segmentsIn(truth, random), kFrame);
    const Room room = findRoom(lines, kUnknown, cropsOf({4, 3})).value_or(Room{});
    ASSERT_TRUE(room.isSure);
    EXPECT_LT(angleBetween(room.view.axes[kUp], truth.axes[kUp]), 0.2 * kDegree);
    EXPECT_NEAR(room.view.focalLength / truth.focalLength, 1, 0.01);
    EXPECT_LT(norm(room.view.principalPoint), 1e-15);
    EXPECT_GT(chooseMarks(lines, room.view).size(), 25U);
  }
}

TEST(Vision, TheSlopeOfAMissIsItsDerivative) {
  Random random(4);
  View view = seededView(random);
  view.turns = {0.3, 1.1};
  view.turnCount = kMostTurns;
  view.principalPoint = {0.03, -0.05};
  const std::vector<Line> lines = linesOf(segmentsIn(view, random), kFrame);
  for (int index = 0; index < kMostDirections; ++index) {
    const Line& line = lines[index];
    const Change slope = slopeOf(view.straightened(line), view, view.directions()[index], index);
    for (int k = 0; k < kChanges; ++k) {
      const auto missAfter = [&](double step) {
        const View moved = changed(view, step * Change::Unit(k));
        return missOf(moved.straightened(line), moved.directions()[index], moved.focalLength);
      };
      EXPECT_NEAR(slope[k], (missAfter(1e-6) - missAfter(-1e-6)) / 2e-6, 1e-6) << index << k;
    }
  }
}

TEST(Vision, ExactMarksGiveTheExactViewAndNoneGiveNone) {
  Random random(5);
  const View truth = seededView(random);
  const std::vector<Segment> segments = segmentsIn(truth, random);
  std::vector<Mark> marks;
  for (const int i : {0, 1, 2, 4, 5, 6, 8, 9, 10}) {
    marks.push_back({i % 4, kFrame.centred(segments[i].from), kFrame.centred(segments[i].to), 0});
  }
  const MarkedRoom room = fitMarks(marks, kUnknown).value_or(MarkedRoom{});
  EXPECT_NEAR(room.view.focalLength, truth.focalLength, 1e-6);
  EXPECT_LT(cross(room.view.axes[kUp], truth.axes[kUp]).norm(), 1e-6);
  EXPECT_FALSE(fitMarks({}, kUnknown));
}

/// Such as the rim of a patch of sun, which some lens makes square with any other direction.
TEST(Vision, ASlantedDirectionDoesNotMoveAnExactLens) {
  Random random(6);
  for (int trial = 0; trial < 3; ++trial) {
    View view = seededView(random);
    const double focalLength = view.focalLength;
    std::vector<Segment> segments = segmentsIn(view, random);
    view.axes[0] = (view.axes[0] + random.uniform(0.2, 0.5) * view.axes[kUp]).normalized();
    const std::vector<Segment> slanted = segmentsIn(view, random);
    for (std::size_t i = 0; i < segments.size(); i += 4) segments[i] = slanted[i];
    const auto room = findRoom(linesOf(segments, kFrame),
                               {focalLength, StatedLens::Trust::kUnlessRefuted}, cropsOf({4, 3}));
    EXPECT_EQ(room.value_or(Room{}).view.focalLength, focalLength) << trial;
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
      const auto room =
          findRoom(lines, {0.65, StatedLens::Trust::kUnlessRefuted}, cropsOf(2 * frame.centre));
      if (!room) continue;
      EXPECT_NEAR(room->view.axes[kUp].norm(), 1, 1e-9);
      const auto light = suggestLight(image, frame, lines, room->view);
      EXPECT_TRUE(!light || light->elevation > 0);
    }
  }
}

}  // namespace
}  // namespace furiko::vision
