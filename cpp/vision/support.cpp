#include "vision/support.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace furiko::vision {
namespace {

/// Lines shorter than this abound in any texture.
constexpr double kTelling = 0.025;
/// So much edge along the third axis is half a check.
constexpr double kChecking = 0.25;
/// The share of a room's lines that usually follows it.
constexpr double kUsualShare = 0.5;

}  // namespace

double Support::distrust() const {
  const double share = (explained + kTelling) / (total + kTelling);
  return (1 + kChecking / (kChecking + axes[2])) * std::sqrt(kUsualShare / share);
}

Support supportOf(std::span<const Line> lines, const View& view) {
  Support support;
  const std::vector<Match> matches = matchLines(lines, view);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].seen < kTelling) continue;
    support.total += lines[i].seen;
    if (std::abs(matches[i].miss) > kDegree) continue;
    support.explained += lines[i].seen;
    if (matches[i].direction <= kUp) support.axes[matches[i].direction] += lines[i].seen;
  }
  std::ranges::sort(support.axes, std::greater());
  return support;
}

}  // namespace furiko::vision
