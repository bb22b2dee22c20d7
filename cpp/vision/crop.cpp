#include "vision/crop.hpp"

#include <algorithm>
#include <cmath>

namespace furiko::vision {
namespace {

/// Cutting a quarter from one side of a photo moves its centre by about this much.
constexpr double kShiftSpread = 0.08;
/// The shapes of sensors.
constexpr double kSquarest = 4.0 / 3;
constexpr double kLongest = 3.0 / 2;

}  // namespace

std::vector<Crop> cropsOf(Point size) {
  const double aspect = std::max(size.x / size.y, size.y / size.x);
  const auto chances = [&](double alongLong, double alongShort, double both) {
    const bool isWide = size.x >= size.y;
    return std::vector<Crop>{{{kShiftSpread, 0}, isWide ? alongLong : alongShort},
                             {{0, kShiftSpread}, isWide ? alongShort : alongLong},
                             {{kShiftSpread, kShiftSpread}, both}};
  };
  const auto isNear = [&](double shape) { return std::abs(aspect / shape - 1) < 0.01; };
  if (isNear(kSquarest) || isNear(kLongest)) return chances(0.008, 0.008, 0.004);
  if (aspect > kLongest) return chances(0.05, 0.4, 0.1);
  return aspect < kSquarest ? chances(0.3, 0.15, 0.1) : chances(0.15, 0.3, 0.1);
}

}  // namespace furiko::vision
