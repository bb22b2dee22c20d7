#include "vision/refine.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "vision/change.hpp"

namespace furiko::vision {
namespace {

constexpr double kBarrelSpread = 0.005;
/// A lens sits this far off its sensor's centre, and a stated focal length is this far off.
constexpr double kUsualShift = 0.005;
constexpr double kUsualZoom = 0.03;
/// A fit picks the lines that suit it. Those that miss it by this much count in its doubt too.
constexpr double kNearMiss = 0.5 * kDegree;

std::vector<Equations> equationsByTile(std::span<const Line> lines, const View& view,
                                       double slack = 0) {
  std::vector<Equations> tiles(kTiles);
  const auto directions = view.directions();
  const std::vector<Match> matches = matchLines(lines, view, slack);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Match& match = matches[i];
    if (match.odds < 0.05) continue;
    const Line line = view.straightened(lines[i]);
    const double tolerance = line.tolerance + slack;
    const double weight =
        4 * line.weight * match.belief() / (3 * tolerance * tolerance + match.miss * match.miss);
    tiles[line.tile].add(slopeOf(line, view, directions[match.direction], match.direction),
                         match.miss, weight);
  }
  return tiles;
}

/// @param weight How many times the lens's prior counts.
Equations withPrior(const std::vector<Equations>& tiles, const View& view, const LensPrior& lens,
                    double weight) {
  Equations equations = std::accumulate(tiles.begin(), tiles.end(), Equations{});
  // What no line bears on stays where it is.
  equations.stiffness.diagonal().array() += 1;
  const auto believe = [&](int unknown, double spread, double offset) {
    equations.believe(unknown, spread * spread / weight, offset);
  };
  believe(kZoom, lens.spread, std::log(view.focalLength / lens.focalLength));
  believe(kShift, lens.shiftSpread.x, view.principalPoint.x);
  believe(kShift + 1, lens.shiftSpread.y, view.principalPoint.y);
  equations.believe(kBarrel, kBarrelSpread * kBarrelSpread, view.barrel);
  return equations;
}

/// The lines' own tolerances, and the jackknife: how far the fit moves without each tile.
Square covarianceOf(const std::vector<Equations>& tiles, const View& view, const LensPrior& lens) {
  Equations all = withPrior(tiles, view, lens, 1);
  all.pull.setZero();
  Square covariance = all.covariance();
  for (const Equations& tile : tiles) {
    const Change move = (all - tile).solution();
    covariance += move * move.transpose();
  }
  return covariance;
}

}  // namespace

double LensPrior::logDensityOf(const View& view) const {
  const auto term = [](double offset, double deviation) {
    return deviation > 0 ? -offset * offset / (2 * deviation * deviation) : 0;
  };
  return term(std::log(view.focalLength / focalLength), spread) +
         term(view.principalPoint.x, shiftSpread.x) + term(view.principalPoint.y, shiftSpread.y);
}

View refined(std::span<const Line> lines, View view, const LensPrior& lens,
             std::span<const double> slacks) {
  for (const double slack : slacks) {
    const Equations all = withPrior(equationsByTile(lines, view, slack), view, lens, kOvercount);
    view = changed(view, all.solution());
  }
  return view;
}

Doubt doubtOf(std::span<const Line> lines, const View& view, const LensPrior& lens) {
  const LensPrior real{
      lens.focalLength,
      std::max(lens.spread, kUsualZoom),
      {std::max(lens.shiftSpread.x, kUsualShift), std::max(lens.shiftSpread.y, kUsualShift)}};
  const Square covariance = covarianceOf(equationsByTile(lines, view, kNearMiss), view, real);
  constexpr double kNudge = 1e-6;
  Eigen::Matrix<double, 3, kChanges> tilts;
  for (int k = 0; k < kChanges; ++k) {
    tilts.col(k) =
        (changed(view, kNudge * Change::Unit(k)).upAtCentre() - view.upAtCentre()) / kNudge;
  }
  return {std::sqrt((tilts * covariance * tilts.transpose()).trace()),
          std::sqrt(covariance(kZoom, kZoom))};
}

double logShareOf(std::span<const Line> lines, const View& view, const LensPrior& lens) {
  const Square covariance =
      withPrior(equationsByTile(lines, view), view, lens, kOvercount).covariance();
  const Direction spreads(lens.spread, lens.shiftSpread.x, lens.shiftSpread.y);
  Eigen::Matrix3d ratios = Eigen::Matrix3d::Identity();
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      const double prior = spreads[i] * spreads[j] / kOvercount;
      if (prior > 0) ratios(i, j) = covariance(kZoom + i, kZoom + j) / prior;
    }
  }
  return std::log(cross(ratios.col(0), ratios.col(1)).dot(ratios.col(2))) / 2;
}

}  // namespace furiko::vision
