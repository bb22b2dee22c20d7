#include "vision/ridges.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace furiko::vision {
namespace {

/// Levels a pixel. The steps between a JPEG's blocks on a plain wall stay below this.
constexpr float kFaintest = 1.2F;
/// Times the slope that the flattest quarter of the picture stays under, which is its noise.
constexpr float kAboveNoise = 2.5F;
/// The cosine of how far an edge point may face from its run.
constexpr double kAgreement = 0.92;
/// Pixels, as are the next two.
constexpr double kStray = 0.9;
constexpr int kLongestGap = 3;
constexpr std::size_t kShortestRun = 8;
constexpr int kNone = -1;

struct EdgePoint {
  Point at;
  Point direction;
  float slope;
  bool isTaken = false;
  bool isTried = false;
};

Image steepnessOf(const Image& smooth) {
  Image steepness(smooth.width(), smooth.height());
  for (int y = 1; y < smooth.height() - 1; ++y) {
    for (int x = 1; x < smooth.width() - 1; ++x) {
      const Slope slope = slopeAt(smooth, x, y);
      steepness(x, y) = std::sqrt(slope.x * slope.x + slope.y * slope.y);
    }
  }
  return steepness;
}

float noiseOf(const Image& steepness) {
  std::vector<float> some;
  for (int y = 0; y < steepness.height(); y += 7) {
    for (int x = 0; x < steepness.width(); x += 7) some.push_back(steepness(x, y));
  }
  if (some.empty()) return 0;
  const auto quarter = some.begin() + std::ssize(some) / 4;
  std::ranges::nth_element(some, quarter);
  return *quarter;
}

class Tracer {
 public:
  explicit Tracer(const Image& smooth) : indices_(smooth.width(), smooth.height(), kNone) {
    const Image steepness = steepnessOf(smooth);
    const float least = std::max(kFaintest, kAboveNoise * noiseOf(steepness));
    for (int y = 2; y < smooth.height() - 2; ++y) {
      for (int x = 2; x < smooth.width() - 2; ++x) {
        if (steepness(x, y) >= least) addIfRidge(steepness, slopeAt(smooth, x, y), x, y);
      }
    }
  }

  /// The strongest edges choose their points first.
  std::vector<Run> runs() {
    std::array<std::vector<int>, 32> bySlope;
    for (int i = 0; i < std::ssize(points_); ++i) {
      bySlope[31 - std::min(31, static_cast<int>(points_[i].slope))].push_back(i);
    }
    std::vector<Run> found;
    for (const auto& seeds : bySlope) {
      for (const int seed : seeds) {
        if (points_[seed].isTaken || points_[seed].isTried) continue;
        trace(seed);
        if (members_.size() >= kShortestRun) found.push_back(take());
      }
    }
    return found;
  }

 private:
  void addIfRidge(const Image& steepness, Slope slope, int x, int y) {
    const int dx = std::abs(slope.x) >= std::abs(slope.y) ? 1 : 0;
    const int dy = 1 - dx;
    const float before = steepness(x - dx, y - dy);
    const float here = steepness(x, y);
    const float after = steepness(x + dx, y + dy);
    if (here <= before || here < after) return;
    const double peak = (after - before) / (2 * (2.0 * here - before - after));
    indices_(x, y) = static_cast<int>(points_.size());
    points_.push_back(
        {{x + 0.5 + peak * dx, y + 0.5 + peak * dy}, {slope.y / here, -slope.x / here}, here});
  }

  void trace(int seed) {
    members_.clear();
    fit_ = {};
    direction_ = points_[seed].direction;
    join(seed);
    // In turns, so that each end is followed with what the other has shown of the direction.
    std::array<Point, 2> ends{points_[seed].at, points_[seed].at};
    std::array<bool, 2> isOpen{true, true};
    while (isOpen[0] || isOpen[1]) {
      if (isOpen[0]) isOpen[0] = extend(ends[0], -1);
      if (isOpen[1]) isOpen[1] = extend(ends[1], 1);
    }
  }

  bool extend(Point& end, double sense) {
    const bool isSteep = std::abs(direction_.y) > std::abs(direction_.x);
    const Point step = (sense / std::abs(isSteep ? direction_.y : direction_.x)) * direction_;
    for (int steps = 1; steps <= kLongestGap + 1; ++steps) {
      const int next = pointNear(end + steps * step, isSteep);
      if (next == kNone || sense * dot(points_[next].at - end, direction_) < 0.1) continue;
      join(next);
      end = points_[next].at;
      return true;
    }
    return false;
  }

  int pointNear(Point spot, bool isSteep) const {
    const Point centre = fit_.centre();
    int best = kNone;
    double least = kStray;
    for (int side = -1; side <= 1; ++side) {
      const int x = static_cast<int>(spot.x) + (isSteep ? side : 0);
      const int y = static_cast<int>(spot.y) + (isSteep ? 0 : side);
      if (!indices_.holds(x, y) || indices_(x, y) == kNone) continue;
      const EdgePoint& point = points_[indices_(x, y)];
      const double stray = std::abs(cross(direction_, point.at - centre));
      if (point.isTaken || dot(point.direction, direction_) < kAgreement || stray >= least)
        continue;
      best = indices_(x, y);
      least = stray;
    }
    return best;
  }

  void join(int index) {
    points_[index].isTried = true;
    members_.push_back(index);
    fit_.add(points_[index].at);
    if (members_.size() >= 5) direction_ = fit_.direction(direction_);
  }

  Run take() {
    Run run{{}, direction_, 0};
    for (const int index : members_) {
      points_[index].isTaken = true;
      run.points.push_back(points_[index].at);
      run.contrast += points_[index].slope / fit_.count();
    }
    return run;
  }

  Grid<int> indices_;
  std::vector<EdgePoint> points_;
  std::vector<int> members_;
  LineFit fit_;
  Point direction_;
};

}  // namespace

std::vector<Run> traceRuns(const Image& smooth) { return Tracer(smooth).runs(); }

}  // namespace furiko::vision
