#include "vision/marked_room.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "vision/change.hpp"

namespace furiko::vision {
namespace {

/// Focal lengths to start from, and the plausible ones.
constexpr std::array kStarts{0.35, 0.8, 2.5};
constexpr double kWidest = 0.2;
constexpr double kLongest = 12;
/// Of the log of the focal length. A measurement less sure than this is no better than a guess.
constexpr double kMeasurable = 0.15;
/// How well a handle is placed at best: 2 px at 1600 × 1200.
constexpr double kHandleNoise = 0.001;
constexpr int kMostSteps = 60;

Line lineOf(const Mark& mark) {
  const double length = norm(mark.to - mark.from);
  Line line{};
  line.middle = 0.5 * (mark.from + mark.to);
  line.along = length > 0 ? (1 / length) * (mark.to - mark.from) : Point{1, 0};
  // A squared miss of this weight is the sum of both ends' squared distances.
  line.weight = length * length / 2;
  return line;
}

struct Fit {
  View view;
  Equations equations;
  /// Squared distances, summed over the ends of all marks.
  double cost = 0;
};

Fit fitAt(std::span<const Mark> marks, const View& view) {
  Fit fit{view, {}};
  for (const Mark& mark : marks) {
    const Line line = lineOf(mark);
    const Direction& axis = view.axes[mark.axis];
    const Point way = towards(axis, view.focalLength, line.middle);
    const double miss = cross(line.along, way) / norm(way);
    fit.equations.add(slopeOf(line, view, axis, mark.axis), miss, line.weight);
    fit.cost += line.weight * miss * miss;
  }
  return fit;
}

/// Holds all but the first `unknowns`, and damps those by a share of the stiffest.
Equations damped(Equations equations, int unknowns, double share) {
  const double ridge = share * equations.stiffness.diagonal().head(unknowns).maxCoeff();
  for (int k = 0; k < kChanges; ++k) equations.believe(k, k < unknowns ? 1 / ridge : 0);
  return equations;
}

/// Levenberg–Marquardt.
Fit minimised(std::span<const Mark> marks, Fit fit, int unknowns) {
  double damping = 1e-3;
  for (int step = 0; step < kMostSteps && damping < 1e8; ++step) {
    const Change change = damped(fit.equations, unknowns, damping).solution();
    const Fit trial = fitAt(marks, changed(fit.view, change));
    const bool isBetter = trial.cost < fit.cost;
    if (isBetter) fit = trial;
    damping *= isBetter ? 0.1 : 10;
    if (change.norm() < 1e-8) break;
  }
  return fit;
}

/// For unit noise at each end of each mark.
double standardErrorOf(const Fit& fit, int unknowns, int unknown) {
  const double variance = damped(fit.equations, unknowns, 1e-13).covariance()(unknown, unknown);
  return variance > 0 ? std::sqrt(variance) : std::numeric_limits<double>::infinity();
}

/// The direction that is square to the most different pair, one from each list.
std::optional<Direction> squareToBoth(std::span<const Direction> as,
                                      std::span<const Direction> bs) {
  Direction longest = Direction::Zero();
  for (const Direction& a : as) {
    for (const Direction& b : bs) {
      if (cross(a, b).squaredNorm() > longest.squaredNorm()) longest = cross(a, b);
    }
  }
  if (longest.norm() < 1e-12) return std::nullopt;
  return longest.normalized();
}

/// A mark and the lens span a plane that holds the mark's axis. Two such planes fix one axis, and
/// a third plane fixes the next.
std::vector<View> firstGuesses(std::span<const Mark> marks, double focalLength) {
  const auto ray = [&](Point at) { return Direction(at.x, at.y, -focalLength).normalized(); };
  std::array<std::vector<Direction>, 3> normals;
  for (const Mark& mark : marks) normals[mark.axis].push_back(cross(ray(mark.from), ray(mark.to)));
  std::vector<View> guesses;
  for (int first = 0; first < 3; ++first) {
    const auto direction = squareToBoth(normals[first], normals[first]);
    if (!direction) continue;
    const int next = (first + 1) % 3;
    const int last = (first + 2) % 3;
    for (const int second : {next, last}) {
      const auto square = squareToBoth({&*direction, 1}, normals[second]);
      if (!square) continue;
      View& view = guesses.emplace_back(View{.axes = {}, .focalLength = focalLength});
      view.axes[first] = *direction;
      view.axes[next] = second == next ? *square : cross(*square, *direction);
      view.axes[last] = cross(*direction, view.axes[next]);
    }
  }
  return guesses;
}

std::optional<Fit> bestFit(std::span<const Mark> marks, std::span<const double> focalLengths,
                           int unknowns) {
  std::optional<Fit> best;
  for (const double focalLength : focalLengths) {
    for (const View& guess : firstGuesses(marks, focalLength)) {
      const Fit fit = minimised(marks, fitAt(marks, guess), unknowns);
      if (std::isfinite(fit.cost) && (!best || fit.cost < best->cost)) best = fit;
    }
  }
  return best;
}

}  // namespace

std::optional<MarkedRoom> fitMarks(std::span<const Mark> marks, const StatedLens& lens) {
  const auto count = static_cast<double>(marks.size());
  const auto roomOf = [&](const Fit& fit, int unknowns, LensSource source, double noise) {
    const Point tilt{standardErrorOf(fit, unknowns, 0), standardErrorOf(fit, unknowns, 1)};
    return MarkedRoom{fit.view, source, noise * norm(tilt), std::sqrt(fit.cost / (2 * count))};
  };
  const auto withLens = [&](double focalLength, LensSource source) -> std::optional<MarkedRoom> {
    const auto fit = bestFit(marks, {&focalLength, 1}, kZoom);
    if (!fit) return std::nullopt;
    return roomOf(*fit, kZoom, source, kHandleNoise);
  };

  constexpr int kWithZoom = kZoom + 1;
  const bool isGuess = lens.trust == StatedLens::Trust::kGuess;
  const bool mayMeasure = lens.trust != StatedLens::Trust::kCertain && count >= kWithZoom;
  if (const auto free = mayMeasure ? bestFit(marks, kStarts, kWithZoom) : std::nullopt) {
    const double spare = count - kWithZoom;
    const double noise = std::max(kHandleNoise, spare > 0 ? std::sqrt(free->cost / spare) : 0);
    const double doubt = noise * standardErrorOf(*free, kWithZoom, kZoom);
    const double measured = free->view.focalLength;
    if (doubt <= kMeasurable && measured >= kWidest && measured <= kLongest) {
      if (isGuess) return roomOf(*free, kWithZoom, LensSource::kMeasured, noise);
      return withLens(lens.weighedAgainst(measured, doubt), LensSource::kRefined);
    }
  }
  return withLens(lens.focalLength, isGuess ? LensSource::kAssumed : LensSource::kGiven);
}

}  // namespace furiko::vision
