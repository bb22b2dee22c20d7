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
constexpr std::size_t kFewestCreases = 3;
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

/// For each side of a line, left first, how much edge leaves its ends along each axis.
using Branches = std::array<std::array<double, 3>, 2>;

Branches branchesOf(std::span<const Line> lines, std::span<const int> axes, std::size_t index) {
  const Line& line = lines[index];
  Branches branches{};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (axes[i] < 0 || axes[i] == axes[index]) continue;
    for (const double sense : {-1.0, 1.0}) {
      const Point end = endOf(lines[i], sense);
      if (std::min(norm(end - endOf(line, -1)), norm(end - endOf(line, 1))) > kCorner) continue;
      const bool isLeft = cross(line.along, lines[i].middle - line.middle) > 0;
      branches[isLeft ? 0 : 1][axes[i]] += lines[i].seen;
    }
  }
  return branches;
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

std::vector<Crease> findCreases(const Image& image, const Frame& frame, std::span<const Line> lines,
                                const View& view) {
  std::vector<int> axes;
  for (const Match& match : matchLines(lines, view, 0.5 * kDegree)) {
    axes.push_back(match.odds > 2 && match.direction <= kUp ? match.direction : -1);
  }
  std::vector<Crease> creases;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Line& line = lines[i];
    if (axes[i] < 0 || line.seen < kShortest) continue;
    const auto [left, right] = branchesOf(lines, axes, i);
    const int a = (axes[i] + 1) % 3;
    const int b = (axes[i] + 2) % 3;
    const double oneWay = left[a] * right[b];
    const double otherWay = left[b] * right[a];
    if (oneWay == otherWay) continue;
    // A face that shows is turned to the camera.
    const auto normal = [&](int axis) -> Direction {
      const Direction ray(line.middle.x, line.middle.y, -view.focalLength);
      return Direction::Unit(axis) * (ray.dot(view.axes[axis]) < 0 ? 1 : -1);
    };
    const bool isOneWay = oneWay > otherWay;
    creases.push_back(
        {{normal(isOneWay ? b : a), normal(isOneWay ? a : b)},
         stepAcross(image, frame, line),
         std::min(1.0, line.weight) * std::abs(oneWay - otherWay) / (oneWay + otherWay)});
  }
  return creases;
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
  if (creases.size() < kFewestCreases) return std::nullopt;

  // The mean of all lights, each by its likelihood. Where that leaves the side open, it is
  // overhead.
  std::vector<std::pair<Eigen::Vector4d, double>> lights;
  double most = -1e300;
  for (int azimuth = 0; azimuth < 360; azimuth += 15) {
    for (int elevation = 25; elevation < 80; elevation += 10) {
      const double level = std::cos(elevation * kDegree);
      const Direction lamp(level * std::cos(azimuth * kDegree), level * std::sin(azimuth * kDegree),
                           std::sin(elevation * kDegree));
      for (const double strength : {0.25, 0.35, 0.45, 0.55, 0.65, 0.75}) {
        lights.emplace_back(Eigen::Vector4d(lamp.x(), lamp.y(), lamp.z(), strength),
                            evidenceOf(creases, lamp, strength));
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
