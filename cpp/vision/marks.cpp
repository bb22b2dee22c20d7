#include "vision/marks.hpp"

#include <algorithm>
#include <cmath>

namespace furiko::vision {
namespace {

constexpr int kMostOfAnAxis = 20;
/// In diagonals, as are the next three.
constexpr double kShortest = 0.025;
constexpr double kMostMoved = 0.001;
/// Marks nearer than the first are the two sides of one thing. Past the second, farther is no
/// better.
constexpr double kTooNear = 0.008;
constexpr double kFarEnough = 0.25;

struct Option {
  Mark mark;
  double worth;
  double clearance = kFarEnough;
};

std::vector<Option> optionsAlong(std::span<const Line> lines, const View& view, int axis) {
  std::vector<Option> options;
  for (const Line& line : lines) {
    const auto miss = [&](int k) {
      return std::abs(missOf(line, view.axes[k % 3], view.focalLength));
    };
    const double moved = miss(axis) * line.length / 2;
    if (line.seen < kShortest || miss(axis) > kDegree || moved > kMostMoved) continue;
    // One that two axes explain, as on the horizon, may be marked wrongly.
    if (std::min(miss(axis + 1), miss(axis + 2)) < 2 * kDegree) continue;
    const Point way = towards(view.axes[axis], view.focalLength, line.middle);
    const Point half = (line.length / 2 / norm(way)) * way;
    const double worth = line.seen * line.seen / line.length / (1 + miss(axis) / line.tolerance);
    options.push_back({{axis, line.middle - half, line.middle + half, moved}, worth});
  }
  return options;
}

}  // namespace

std::vector<Mark> chooseMarks(std::span<const Line> lines, const View& view) {
  std::vector<Mark> marks;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<Option> options = optionsAlong(lines, view, axis);
    for (int count = 0; count < kMostOfAnAxis && !options.empty(); ++count) {
      const auto merit = [](const Option& option) { return option.worth * option.clearance; };
      const Mark mark = std::ranges::max_element(options, {}, merit)->mark;
      marks.push_back(mark);
      const Point along = mark.to - mark.from;
      for (Option& option : options) {
        const Point offset = 0.5 * (option.mark.from + option.mark.to) - mark.from;
        option.clearance = std::min(option.clearance, std::abs(cross(along, offset)) / norm(along));
      }
      std::erase_if(options, [](const Option& option) { return option.clearance < kTooNear; });
    }
  }
  return marks;
}

}  // namespace furiko::vision
