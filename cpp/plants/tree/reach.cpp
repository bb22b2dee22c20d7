#include "plants/tree/reach.hpp"

#include <algorithm>

namespace furiko {
namespace {

/// For each of about 80 directions, the ball that lies farthest that way.
std::vector<Ball> outermost(const std::vector<Ball>& balls) {
  constexpr int kSteps = 6;  // In half a turn
  std::vector<Ball> kept;
  for (int around = 0; around < 2 * kSteps; ++around) {
    for (int down = 0; down <= kSteps; ++down) {
      const Vector<3> way = Frame::at({0, 0, 0}, kPi * around / kSteps, kPi * down / kSteps).axis();
      const Ball& farthest = *std::ranges::max_element(
          balls, {}, [&](const Ball& ball) { return ball.centre.dot(way) + ball.radius; });
      const auto isSame = [&](const Ball& ball) { return ball.centre == farthest.centre; };
      if (std::ranges::none_of(kept, isSame)) kept.push_back(farthest);
    }
  }
  return kept;
}

/// Adds where a segment's balls go, in its parent's frame, as its joint runs through its travel.
/// `endless` is how far a slide without stops is taken to go.
void addSweep(const Segment& segment, const std::vector<Ball>& balls, double endless,
              std::vector<Ball>& swept) {
  constexpr double kLongestRail = 40;  // Of `endless`: files also say "no limit" with a huge range.
  const JointDescription& joint = segment.joint;
  const double usual = joint.isHinge ? kPi : endless;
  const bool hasStops = joint.upper - joint.lower < kLongestRail * usual;
  const double low = hasStops ? joint.lower : -usual;
  const double high = hasStops ? joint.upper : usual;
  const int steps = joint.isHinge ? kStepsInTurn : 1;
  for (int step = 0; step <= steps; ++step) {
    const Frame frame = segment.frameAt(low + (high - low) * step / steps);
    for (const Ball& ball : balls) swept.push_back({frame.pointAt(ball.centre), ball.radius});
  }
}

}  // namespace

Points reachOf(const Skeleton& skeleton) {
  const std::vector<Segment>& segments = skeleton.segments();
  double linkLength = 0;
  for (const Segment& segment : segments) linkLength += segment.tip.norm();
  const double endless = std::max(1.5 * linkLength, skeleton.geometry().axleHeight / 2);

  std::vector<Ball> world = skeleton.fixedOutline();
  std::vector<std::vector<Ball>> carried(segments.size());
  for (int i = static_cast<int>(segments.size()) - 1; i >= 0; --i) {
    const Segment& segment = segments[i];
    std::vector<Ball>& balls = carried[i];
    balls.insert(balls.end(), segment.outline.begin(), segment.outline.end());
    balls.push_back({segment.tip});
    addSweep(segment, outermost(balls), endless,
             segment.parent < 0 ? world : carried[segment.parent]);
    if (segment.parent >= 0) continue;
    std::vector<Ball> anchors;
    addSweep(segment, {{Vector<3>::Zero()}}, endless, anchors);
    for (const Ball& anchor : anchors) world.push_back({{anchor.centre.x(), anchor.centre.y(), 0}});
  }

  Points points;
  for (const Ball& ball : outermost(world)) points.push_back(ball.centre);
  return points;
}

}  // namespace furiko
