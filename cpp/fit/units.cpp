#include "fit/units.hpp"

namespace furiko::fit {
namespace {

/// Counts a turn: common encoders and steppers, and angles in tenths or hundredths of a degree.
constexpr std::array kCounts{200,   256,   400,   512,   600,   720,    800,    1000,   1024,
                             1200,  1440,  1600,  2000,  2048,  2400,   3200,   3600,   4000,
                             4096,  5000,  6400,  8000,  8192,  10000,  14400,  16384,  20000,
                             32768, 36000, 40000, 65536, 80000, 131072, 262144, 524288, 1048576};

std::vector<Unit> namedUnits(bool isHinge) {
  if (isHinge) return {{1}, {kPi / 180, false, kUnusual}, {2 * kPi, false, kRare}};
  return {{1}, {1e-3, false, kUnusual}, {1e-2, false, 2 * kUnusual}};
}

std::vector<Unit> everyUnit(const Experiment& experiment, int joint) {
  const ColumnSummary& column = experiment.columns[joint];
  const bool isHinge = experiment.layout.joint[joint].isHinge;
  const bool isArbitrary = experiment.units.positions[joint] == kArbitrary;
  const bool isCounted = experiment.isCounted(joint);
  std::vector<Unit> units;
  if (isHinge && column.traits.period > 0) {
    units.push_back({2 * kPi / column.traits.period, false, -kUnusual});
  }
  if (!isArbitrary) {
    for (const Unit& unit : namedUnits(isHinge)) {
      if (!isCounted || unit.scale < 0.1) units.push_back(unit);
    }
  }
  if (isHinge && column.traits.isWhole) {
    for (const int counts : kCounts) units.push_back({2 * kPi / counts, true, 2 * kUnusual});
  } else if (column.span > 0) {
    // Such as a potentiometer's volts, or a belt's counts.
    for (double span = 0.05; span < 10; span *= 2) {
      const double scale = span * experiment.strides[joint] / column.span;
      units.push_back({scale, true, isCounted ? 2 * kUnusual : kRare});
    }
  }
  return units;
}

}  // namespace

std::vector<Unit> unitsFor(const Experiment& experiment, int joint, bool mayBeRare) {
  if (const double stated = experiment.units.positions[joint]; stated > 0) return {{stated}};
  const ColumnSummary& column = experiment.columns[joint];
  const Joint& own = experiment.layout.joint[joint];
  const double stride = experiment.strides[joint];
  const double topRate = (own.role == Joint::Role::kFlywheel ? 300 : 15) * experiment.fastest;
  std::vector<Unit> units;
  for (Unit unit : everyUnit(experiment, joint)) {
    if (unit.penalty == kRare && !mayBeRare) continue;
    const double span = unit.scale * column.span;
    if (unit.scale * column.topRate > topRate * stride || span < 1e-3 * stride) continue;
    if (span < 0.03 * stride) unit.penalty += 2 * kUnusual;
    if (span > 2.5 * own.halfRange()) unit.penalty += 2 * kUnusual;
    units.push_back(unit);
  }
  if (units.empty()) units.push_back({1});
  return units;
}

double nearestScale(const Experiment& experiment, int joint, double scale) {
  const bool isHinge = experiment.layout.joint[joint].isHinge;
  std::vector<Unit> units = namedUnits(isHinge);
  if (isHinge && experiment.columns[joint].traits.isWhole) {
    for (const int counts : kCounts) units.push_back({2 * kPi / counts});
  }
  const auto distance = [scale](const Unit& unit) {
    return std::abs(std::log(unit.scale / scale));
  };
  return std::ranges::min(units, {}, distance).scale;
}

}  // namespace furiko::fit
