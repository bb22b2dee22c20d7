#include "vision/view.hpp"

#include <algorithm>
#include <cmath>

namespace furiko::vision {
namespace {

/// No room is built, and no lens ground, truer than this.
constexpr double kWorkmanship = 0.25 * kDegree;
/// A line of this length has the weight 1.
constexpr double kUsualLength = 0.03;
/// Lines within this distance and this sine of each other are likely to belong to one thing.
constexpr double kBundleRadius = 0.1;
constexpr double kBundleSine = 0.15;
/// Before looking: the odds that a line follows one axis of the room, and those of a turned thing
/// against the room's.
constexpr double kAxisOdds = 0.5;
constexpr double kTurnedOdds = 0.3;
/// Of Student's t with three degrees of freedom.
constexpr double kPeakDensity = 0.3676;

int tileOf(Point point) {
  const auto index = [](double at) {
    return std::clamp(static_cast<int>((at + 0.5) * kTilesAcross), 0, kTilesAcross - 1);
  };
  return kTilesAcross * index(point.y) + index(point.x);
}

}  // namespace

std::vector<Line> linesOf(std::span<const Segment> segments, const Frame& frame) {
  std::vector<Line> lines;
  lines.reserve(segments.size());
  for (const Segment& segment : segments) {
    const Point from = frame.centred(segment.from);
    const Point to = frame.centred(segment.to);
    const double length = norm(to - from);
    lines.push_back({0.5 * (from + to), (1 / length) * (to - from), length,
                     segment.seen / frame.diagonal, norm({segment.wobble, kWorkmanship}), 0,
                     tileOf(0.5 * (from + to))});
  }
  for (Line& line : lines) {
    double bundle = 0;
    for (const Line& other : lines) {
      const Point offset = other.middle - line.middle;
      if (std::abs(cross(line.along, other.along)) < kBundleSine &&
          dot(offset, offset) < kBundleRadius * kBundleRadius) {
        bundle += std::min(1.0, other.seen / line.seen);
      }
    }
    line.weight = std::pow(line.seen / kUsualLength, 0.75) / std::sqrt(bundle);
  }
  return lines;
}

std::array<Direction, kMostDirections> View::directions() const {
  std::array<Direction, kMostDirections> all;
  all.fill(axes[kUp]);
  std::ranges::copy(axes, all.begin());
  for (int i = 0; i < turnCount; ++i) {
    all[3 + 2 * i] = std::cos(turns[i]) * axes[0] + std::sin(turns[i]) * axes[1];
    all[4 + 2 * i] = cross(axes[kUp], all[3 + 2 * i]);
  }
  return all;
}

Direction View::upAtCentre() const {
  const Direction back = Direction(principalPoint.x, principalPoint.y, focalLength).normalized();
  const Direction right = cross(Direction::UnitY(), back).normalized();
  return {axes[kUp].dot(right), axes[kUp].dot(cross(back, right)), axes[kUp].dot(back)};
}

Line View::straightened(const Line& line) const {
  const Point at = line.middle - principalPoint;
  const double stretch = 1 + 4 * barrel * dot(at, at);
  const Point along = stretch * line.along + 8 * barrel * dot(at, line.along) * at;
  Line result = line;
  result.middle = stretch * at;
  result.along = (1 / norm(along)) * along;
  return result;
}

Direction cross(const Direction& a, const Direction& b) {
  return {a.y() * b.z() - a.z() * b.y(), a.z() * b.x() - a.x() * b.z(),
          a.x() * b.y() - a.y() * b.x()};
}

double angleBetween(const Direction& a, const Direction& b) {
  return std::atan2(cross(a, b).norm(), a.dot(b));
}

Direction normalOf(const Line& line, double focalLength) {
  return cross({line.middle.x, line.middle.y, -focalLength}, {line.along.x, line.along.y, 0});
}

double oddsOf(const Line& line, double miss, double slack) {
  const double tolerance = line.tolerance + slack;
  const double tail = 1 + miss * miss / (3 * tolerance * tolerance);
  return kAxisOdds * std::numbers::pi * kPeakDensity / (tolerance * tail * tail);
}

std::vector<Match> matchLines(std::span<const Line> lines, const View& view, double slack) {
  const auto directions = view.directions();
  std::vector<Match> matches(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Line line = view.straightened(lines[i]);
    for (int k = 0; k < view.directionCount(); ++k) {
      const double miss = missOf(line, directions[k], view.focalLength);
      const double odds = oddsOf(line, miss, slack) * (k > kUp ? kTurnedOdds : 1);
      if (odds > matches[i].odds) matches[i] = {k, miss, odds};
    }
  }
  return matches;
}

Evidence evidenceFor(std::span<const Line> lines, const View& view, double slack) {
  const std::vector<Match> matches = matchLines(lines, view, slack);
  Evidence evidence = Evidence::Zero();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    evidence[lines[i].tile] += lines[i].weight * std::log(1 + matches[i].odds);
  }
  return evidence;
}

}  // namespace furiko::vision
