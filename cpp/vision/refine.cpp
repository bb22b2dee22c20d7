#include "vision/refine.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

namespace furiko::vision {
namespace {

/// A change of view: radians about the room's three axes, and then these.
constexpr int kZoom = 3;
constexpr int kBarrel = 4;
constexpr int kTurns = 5;
/// The principal point is never fitted, but it adds to the doubt.
constexpr int kShift = kTurns + kMostTurns;
constexpr int kChanges = kShift + 2;
using Change = Eigen::Matrix<double, kChanges, 1>;
using Square = Eigen::Matrix<double, kChanges, kChanges>;

constexpr double kBarrelSpread = 0.005;
constexpr double kShiftSpread = 0.005;
constexpr double kHeld = 1e14;
/// Lines in one tile of the photo tend to err together. So many tiles span its diagonal.
constexpr int kTiles = 6;

View changed(View view, const Change& change) {
  auto& [x, y, z] = view.axes;
  const Direction turn = change[0] * x + change[1] * y + change[2] * z;
  z = (z + cross(turn, z)).normalized();
  y = cross(z, x + cross(turn, x)).normalized();
  x = cross(y, z);
  view.focalLength *= std::exp(std::clamp(change[kZoom], -0.2, 0.2));
  view.barrel += change[kBarrel];
  for (int i = 0; i < kMostTurns; ++i) view.turns[i] += change[kTurns + i];
  view.principalPoint = view.principalPoint + Point{change[kShift], change[kShift + 1]};
  return view;
}

/// The normal equations, with the pull of each tile kept apart.
struct Equations {
  Square stiffness = Square::Zero();
  std::vector<Change> pulls{kTiles * kTiles, Change::Zero()};
};

int tileOf(Point point) {
  const auto index = [](double at) {
    return std::clamp(static_cast<int>((at + 0.5) * kTiles), 0, kTiles - 1);
  };
  return kTiles * index(point.y) + index(point.x);
}

Equations equationsOf(std::span<const Line> lines, const View& view, double slack) {
  constexpr double kNudge = 1e-6;
  std::array<View, kChanges> nudged;
  std::array<std::array<Direction, kMostDirections>, kChanges> directions;
  for (int k = 0; k < kChanges; ++k) {
    nudged[k] = changed(view, kNudge * Change::Unit(k));
    directions[k] = nudged[k].directions();
  }
  Equations equations;
  const std::vector<Match> matches = matchLines(lines, view, slack);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Match& match = matches[i];
    if (match.odds < 0.05) continue;
    const Line line = view.straightened(lines[i]);
    Change slope;
    for (int k = 0; k < kChanges; ++k) {
      const Line moved = k == kBarrel || k >= kShift ? nudged[k].straightened(lines[i]) : line;
      const double miss = missOf(moved, directions[k][match.direction], nudged[k].focalLength);
      slope[k] = miss == 1 ? 0 : (miss - match.miss) / kNudge;
    }
    const double tolerance = line.tolerance + slack;
    const double weight =
        4 * line.weight * match.belief() / (3 * tolerance * tolerance + match.miss * match.miss);
    for (int k = 0; k < kChanges; ++k) equations.stiffness.col(k) += weight * slope[k] * slope;
    equations.pulls[tileOf(line.middle)] -= weight * match.miss * slope;
  }
  return equations;
}

Eigen::LLT<Square> factorised(Square stiffness, double lensSpread) {
  // What no line bears on stays where it is.
  stiffness.diagonal().array() += 1;
  stiffness(kZoom, kZoom) += lensSpread > 0 ? 1 / (lensSpread * lensSpread) : kHeld;
  stiffness(kBarrel, kBarrel) += 1 / (kBarrelSpread * kBarrelSpread);
  stiffness(kShift, kShift) += kHeld;
  stiffness(kShift + 1, kShift + 1) += kHeld;
  return Eigen::LLT<Square>(stiffness);
}

/// From the lines' tolerances, from how the tiles disagree, and from the principal point.
Change variancesOf(const Equations& equations, double lensSpread) {
  const Eigen::LLT<Square> factors = factorised(equations.stiffness, lensSpread);
  const auto response = [&](const Change& pull) -> Change { return factors.solve(pull); };
  Change variances;
  for (int k = 0; k < kChanges; ++k) variances[k] = response(Change::Unit(k))[k];
  for (const Change& pull : equations.pulls) variances += response(pull).cwiseAbs2();
  for (const int k : {kShift, kShift + 1}) {
    variances += response(kShiftSpread * equations.stiffness.col(k)).cwiseAbs2();
  }
  return variances;
}

}  // namespace

View refined(std::span<const Line> lines, View view, const LensPrior& lens,
             std::span<const double> slacks) {
  for (const double slack : slacks) {
    const Equations equations = equationsOf(lines, view, slack);
    Change pull = Change::Zero();
    for (const Change& part : equations.pulls) pull += part;
    pull[kBarrel] -= view.barrel / (kBarrelSpread * kBarrelSpread);
    if (lens.spread > 0) {
      pull[kZoom] -= std::log(view.focalLength / lens.focalLength) / (lens.spread * lens.spread);
    }
    view = changed(view, factorised(equations.stiffness, lens.spread).solve(pull));
  }
  return view;
}

Doubt doubtOf(std::span<const Line> lines, const View& view, double lensSpread) {
  const Equations equations = equationsOf(lines, view, 0);
  const Change variances = variancesOf(equations, lensSpread);
  return {std::sqrt(variances[0] + variances[1]), std::sqrt(variancesOf(equations, 1)[kZoom])};
}

}  // namespace furiko::vision
