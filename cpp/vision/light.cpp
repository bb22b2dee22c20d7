#include "vision/light.hpp"

#include <algorithm>
#include <cmath>

namespace furiko::vision {
namespace {

/// In diagonals, as are the next two: how near two lines' ends must be to make a corner.
constexpr double kCorner = 0.008;
constexpr double kShortest = 0.015;
/// How far from an edge its faces are read.
constexpr double kBeside = 0.002;
constexpr std::size_t kFewestClues = 3;
constexpr double kGamma = 2.2;

/// An edge between two faces.
struct Crease {
  /// Their normals, in the room's axes.
  std::array<Direction, 2> normals;
  /// The log of how much brighter the first is.
  double step;
  double weight;
};

Point endOf(const Line& line, double sense) {
  return line.middle + (sense * line.length / 2) * line.along;
}

bool endsAt(const Line& line, Point corner) {
  return std::min(norm(endOf(line, -1) - corner), norm(endOf(line, 1) - corner)) <= kCorner;
}

/// For each side of a line, left first, how much edge leaves a corner along each axis.
using Branches = std::array<std::array<double, 3>, 2>;

Branches branchesAt(Point corner, std::span<const Line> lines, std::span<const int> axes,
                    std::size_t index) {
  Branches branches{};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (axes[i] < 0 || axes[i] == axes[index] || !endsAt(lines[i], corner)) continue;
    const bool isLeft = cross(lines[index].along, lines[i].middle - corner) > 0;
    branches[isLeft ? 0 : 1][axes[i]] += lines[i].seen;
  }
  return branches;
}

/// From 1, if the face on the left holds the next axis and that on the right the last, to −1 for
/// the reverse. Three edges meet at the corner of a box, one along each axis.
double handOf(std::span<const Line> lines, std::span<const int> axes, std::size_t index) {
  const int next = (axes[index] + 1) % 3;
  const int last = (axes[index] + 2) % 3;
  double hand = 0;
  for (const double sense : {-1.0, 1.0}) {
    const auto [left, right] = branchesAt(endOf(lines[index], sense), lines, axes, index);
    const double all = (left[next] + left[last]) * (right[next] + right[last]);
    if (all > 0) hand += (left[next] * right[last] - left[last] * right[next]) / all;
  }
  return std::clamp(hand, -1.0, 1.0);
}

/// The median, since things may lie on either face.
double stepAcross(const Image& image, const Frame& frame, const Line& line) {
  std::array<double, 9> steps{};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto level = [&](double side) {
      const Point at = frame.pixel(endOf(line, 0.2 * static_cast<double>(i) - 0.8) +
                                   side * kBeside * quarterTurned(line.along));
      return sample(image, at.x, at.y) + 4.0;
    };
    steps[i] = kGamma * std::log(level(1) / level(-1));
  }
  std::ranges::nth_element(steps, steps.begin() + 4);
  return steps[4];
}

/// Which of three directions each line follows, or −1.
std::vector<int> axesOf(std::span<const Line> lines, const View& view) {
  std::vector<int> axes;
  for (const Match& match : matchLines(lines, view, 0.5 * kDegree)) {
    axes.push_back(match.odds > 2 ? match.direction : -1);
  }
  return axes;
}

/// Those of things that stand square to the room, or turned as one of the view's turns.
std::vector<Crease> findCreases(const Image& image, const Frame& frame, std::span<const Line> lines,
                                const View& room) {
  std::vector<Crease> creases;
  const auto directions = room.directions();
  for (int turn = 0; turn <= room.turnCount; ++turn) {
    View view = room;
    view.turnCount = 0;
    if (turn > 0) view.axes = {directions[2 * turn + 1], directions[2 * turn + 2], room.axes[kUp]};
    const std::vector<int> axes = axesOf(lines, view);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const Line& line = lines[i];
      const double hand = axes[i] < 0 || line.seen < kShortest ? 0 : handOf(lines, axes, i);
      if (hand == 0) continue;
      const auto normal = [&](int step) {
        Direction way = view.axes[(axes[i] + step) % 3];
        // A face that shows is turned to the camera.
        if (way.dot(Direction(line.middle.x, line.middle.y, -view.focalLength)) > 0) way = -way;
        return Direction(way.dot(room.axes[0]), way.dot(room.axes[1]), way.dot(room.axes[kUp]));
      };
      creases.push_back({{normal(hand > 0 ? 2 : 1), normal(hand > 0 ? 1 : 2)},
                         stepAcross(image, frame, line),
                         std::min(1.0, line.weight) * std::abs(hand)});
    }
  }
  return creases;
}

/// What may be the edge of an upright thing's shadow.
struct Shadow {
  /// Along the floor from its tip to that thing, in the room's axes.
  Direction towardsLamp;
  double weight;
};

/// The level direction, in the room's axes, of a line that starts at a point.
Direction headingOf(const Line& line, Point start, const View& view) {
  const Direction plane =
      cross({line.middle.x, line.middle.y, -view.focalLength}, {line.along.x, line.along.y, 0});
  Direction way = cross(plane, view.axes[kUp]).normalized();
  if (dot(towards(way, view.focalLength, start), line.middle - start) < 0) way = -way;
  return {way.dot(view.axes[0]), way.dot(view.axes[1]), 0};
}

/// Lines that leave the foot of an upright edge, follow no wall, and have no twin at its top.
std::vector<Shadow> findShadows(std::span<const Line> lines, const View& view) {
  const std::vector<int> axes = axesOf(lines, view);
  const auto leaving = [&](Point corner) {
    std::vector<Shadow> found;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if ((axes[i] >= 0 && axes[i] <= kUp) || !endsAt(lines[i], corner)) continue;
      found.push_back({-headingOf(lines[i], corner, view), std::min(1.0, lines[i].weight)});
    }
    return found;
  };
  std::vector<Shadow> shadows;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (axes[i] != kUp || lines[i].seen < kShortest) continue;
    const double upwards = lines[i].along.y > 0 ? 1 : -1;
    const Point foot = endOf(lines[i], -upwards);
    if (view.axes[kUp].dot(Direction(foot.x, foot.y, -view.focalLength).normalized()) > -0.15)
      continue;
    const std::vector<Shadow> atTop = leaving(endOf(lines[i], upwards));
    for (const Shadow& shadow : leaving(foot)) {
      const auto isTwin = [&](const Shadow& top) {
        return top.towardsLamp.dot(shadow.towardsLamp) > 0.99;
      };
      if (std::ranges::none_of(atTop, isTwin)) shadows.push_back(shadow);
    }
  }
  return shadows;
}

/// The log of how likely they are, if either many are true shadows or, as under soft light, none.
double evidenceOf(std::span<const Shadow> shadows, double azimuth) {
  const Direction way(std::cos(azimuth), std::sin(azimuth), 0);
  double evidence = 0;
  for (const Shadow& shadow : shadows) {
    const double miss = (shadow.towardsLamp - way).norm() / (6 * kDegree);
    evidence += shadow.weight * std::log(0.6 + 8 / (1 + miss * miss));
  }
  return std::log(1 + std::exp(evidence));
}

/// The log of how likely the creases are under one distant lamp and an even glow.
double evidenceOf(std::span<const Crease> creases, const Direction& lamp, double strength) {
  const auto brightness = [&](const Direction& normal) {
    return 1 - strength + strength * std::max(0.0, normal.dot(lamp)) / lamp.z();
  };
  double evidence = 0;
  for (const Crease& crease : creases) {
    const double step = std::log(brightness(crease.normals[0]) / brightness(crease.normals[1]));
    const double miss = (crease.step - step) / 0.15;
    // Many an edge parts two things of different colours.
    evidence += crease.weight * std::log(0.15 + 1 / (1 + miss * miss));
  }
  return evidence;
}

}  // namespace

std::optional<Light> suggestLight(const Image& image, const Frame& frame,
                                  std::span<const Line> lines, const View& view) {
  const std::vector<Crease> creases = findCreases(image, frame, lines, view);
  const std::vector<Shadow> shadows = findShadows(lines, view);
  if (creases.size() + shadows.size() < kFewestClues) return std::nullopt;

  // The mean of all lights, each by its likelihood. Where that leaves the side open, it is
  // overhead.
  std::vector<std::pair<Eigen::Vector4d, double>> lights;
  double most = -1e300;
  for (int azimuth = 0; azimuth < 360; azimuth += 5) {
    const double byShadows = evidenceOf(shadows, azimuth * kDegree);
    for (int elevation = 25; elevation < 80; elevation += 10) {
      const double level = std::cos(elevation * kDegree);
      const Direction lamp(level * std::cos(azimuth * kDegree), level * std::sin(azimuth * kDegree),
                           std::sin(elevation * kDegree));
      for (const double strength : {0.25, 0.35, 0.45, 0.55, 0.65, 0.75}) {
        lights.emplace_back(Eigen::Vector4d(lamp.x(), lamp.y(), lamp.z(), strength),
                            byShadows + evidenceOf(creases, lamp, strength));
        most = std::max(most, lights.back().second);
      }
    }
  }
  Eigen::Vector4d sum = Eigen::Vector4d::Zero();
  double total = 0;
  for (const auto& [light, evidence] : lights) {
    sum += std::exp(evidence - most) * light;
    total += std::exp(evidence - most);
  }
  return Light{std::atan2(sum.y(), sum.x()), std::atan2(sum.z(), norm({sum.x(), sum.y()})),
               sum.w() / total};
}

}  // namespace furiko::vision
