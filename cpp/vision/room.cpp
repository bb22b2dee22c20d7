#include "vision/room.hpp"

#include <algorithm>
#include <cmath>

#include "vision/search.hpp"

namespace furiko::vision {
namespace {

using Trust = StatedLens::Trust;

/// Of the log of the focal length, as are the next four: how lenses differ from the usual one.
constexpr double kLensSpread = 0.4;
/// A measurement less sure than this is not one.
constexpr double kMeasurable = 0.1;
/// No measurement is surer than this.
constexpr double kLeastLensDoubt = 0.01;
/// How far a stated lens is usually off, and how far it must be to be overruled.
constexpr double kStatedSpread = 0.03;
constexpr double kMisleading = 0.07;

constexpr double kSureOfVertical = 1.5 * kDegree;
/// Lines shorter than this, in diagonals, abound in any texture.
constexpr double kTelling = 0.025;

struct Fit {
  Candidate best;
  Doubt doubt;
};

/// Lines are not independent, so a lead in the score means less than it says.
double temperatureOf(double score) { return 2 + 0.015 * std::max(0.0, score); }

/// Other views that do nearly as well add to the doubt.
Fit fitOf(std::span<const Line> lines, std::span<const Candidate> candidates, double lensSpread) {
  const Candidate& best = candidates.front();
  double total = 0;
  Point rivalry;
  for (const Candidate& rival : candidates) {
    const double weight = std::exp((rival.score - best.score) / temperatureOf(best.score));
    const double tilt = angleBetween(rival.view.axes[kUp], best.view.axes[kUp]);
    const double zoom = std::log(rival.view.focalLength / best.view.focalLength);
    total += weight;
    rivalry = rivalry + weight * Point{tilt * tilt, zoom * zoom};
  }
  const Doubt near = doubtOf(lines, best.view, lensSpread);
  return {best,
          {norm({near.vertical, std::sqrt(rivalry.x / total)}),
           norm({norm({near.focalLength, kLeastLensDoubt}), std::sqrt(rivalry.y / total)})}};
}

/// The lengths of the telling lines, in diagonals.
struct Support {
  /// Along each axis.
  std::array<double, 3> axes{};
  /// Along any direction of the view.
  double explained = 0;
  double total = 0;

  /// One direction alone fixes no camera, so the second best decides.
  double second() const {
    return std::max(std::min(axes[0], axes[1]), std::min(std::max(axes[0], axes[1]), axes[2]));
  }

  bool isPossible() const { return second() >= 0.15 && explained >= 0.3 * total; }
  /// The more edge follows the room, the more foliage and cable may lie around it.
  bool isEvident() const {
    return second() >= 0.5 && explained >= (second() >= 1 ? 0.35 : 0.45) * total;
  }
};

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
  return support;
}

bool isSure(std::span<const Line> lines, const Fit& fit) {
  return fit.doubt.vertical <= kSureOfVertical && supportOf(lines, fit.best.view).isEvident();
}

View squaredToPhoto(View view) {
  for (int quarter = 0; quarter < 3; ++quarter) {
    if (view.axes[0].x() >= std::abs(view.axes[1].x())) break;
    view.axes = {view.axes[1], -view.axes[0], view.axes[kUp]};
  }
  return view;
}

struct Choice {
  Fit fit;
  LensSource source;
};

Choice chooseLens(std::span<const Line> lines, std::span<const Direction> points,
                  const StatedLens& lens) {
  const auto search = [&](const LensPrior& prior, double spread) {
    return fitOf(lines, searchViews(lines, points, prior), spread);
  };
  const LensPrior held{lens.focalLength, 0};
  if (lens.trust == Trust::kCertain) return {search(held, 0), LensSource::kGiven};

  const Fit free = search({lens.focalLength, kLensSpread}, kLensSpread);
  const double doubt = free.doubt.focalLength;
  const bool isMeasured = doubt <= kMeasurable && isSure(lines, free);
  if (lens.trust == Trust::kGuess) {
    if (isMeasured) return {free, LensSource::kMeasured};
    Fit assumed = search(held, kLensSpread);
    const double change = angleBetween(assumed.best.view.axes[kUp], free.best.view.axes[kUp]);
    assumed.doubt = {norm({assumed.doubt.vertical, change}), doubt};
    return {assumed, LensSource::kAssumed};
  }

  Fit given = search(held, std::max(lens.spread, kStatedSpread));
  given.doubt.focalLength = doubt;
  const double zoom = std::log(free.best.view.focalLength / lens.focalLength);
  if (isMeasured && std::abs(zoom) > std::max(kMisleading, 2.5 * doubt) &&
      free.best.score > given.best.score + 2 * temperatureOf(free.best.score)) {
    return {free, LensSource::kRefined};
  }
  if (lens.trust == Trust::kUnlessRefuted || !isMeasured) return {given, LensSource::kGiven};
  const double share = lens.spread * lens.spread / (lens.spread * lens.spread + doubt * doubt);
  Fit weighed = search({lens.focalLength * std::exp(share * zoom), 0}, lens.spread);
  weighed.doubt.focalLength = doubt;
  return {weighed, LensSource::kRefined};
}

}  // namespace

std::optional<Room> findRoom(std::span<const Line> lines, const StatedLens& lens) {
  const std::vector<Direction> points = findMeetingPoints(lines);
  if (points.empty()) return std::nullopt;
  const auto [fit, source] = chooseLens(lines, points, lens);
  const View view = squaredToPhoto(fit.best.view);
  const Support support = supportOf(lines, view);
  if (!support.isPossible()) return std::nullopt;
  return Room{view, source, fit.doubt, isSure(lines, fit)};
}

}  // namespace furiko::vision
