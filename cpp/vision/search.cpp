#include "vision/search.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "maths/random.hpp"

namespace furiko::vision {
namespace {

constexpr int kPairsTried = 1200;
constexpr int kMeetingPoints = 8;
/// The search looks at so many of the longest lines, and only the last refinement at all.
constexpr std::size_t kLongLines = 300;
constexpr std::size_t kFinalists = 8;
constexpr std::size_t kCroppedFinalists = 2;
/// From a 12 mm to a 110 mm equivalent.
constexpr double kWidest = 0.28;
constexpr double kLensStep = 1.16;
constexpr int kLenses = 16;
/// The log of the odds against a turned thing, and the evidence that chance gives any heading.
constexpr double kPriceOfTurn = 2;
constexpr double kChanceEvidence = 0.06;
constexpr int kHeadings = 180;
constexpr double kQuarterTurn = std::numbers::pi / 2;

constexpr double kRough = 0.7 * kDegree;
constexpr std::array kClosingIn{kRough, kRough, kRough / 2, kRough / 2, kRough / 4, 0.0, 0.0};
constexpr std::array kSettling{kRough / 4, 0.0, 0.0, 0.0, 0.0, 0.0};

std::span<const Line> longestOf(std::span<const Line> lines) {
  return lines.first(std::min(lines.size(), kLongLines));
}

/// The heading about `axes[kUp]`, within a quarter turn of `axes[0]`, that most lines follow.
/// @param freedom The share of each line that is not yet explained.
double commonestHeading(std::span<const Line> lines, const View& view,
                        std::span<const double> freedom) {
  std::array<double, kHeadings> votes{};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (freedom[i] < 0.1) continue;
    const Direction normal = normalOf(view.straightened(lines[i]), view.focalLength);
    const double heading = std::atan2(normal.dot(view.axes[1]), normal.dot(view.axes[0]));
    const int bin = static_cast<int>((heading / kQuarterTurn + 4) * kHeadings);
    for (int step = -3; step <= 3; ++step) {
      votes[(bin + step) % kHeadings] += freedom[i] * lines[i].weight * (4 - std::abs(step));
    }
  }
  const auto best = std::ranges::max_element(votes) - votes.begin();
  return (static_cast<double>(best) + 0.5) * kQuarterTurn / kHeadings;
}

/// The log of how usual it is to hold a camera so: nearly level, and looking a little down.
double postureOf(const Direction& up) {
  const double roll = std::atan2(up.x(), up.y()) / (5 * kDegree);
  const double pitch = (std::asin(std::clamp(up.z(), -1.0, 1.0)) - 15 * kDegree) / (15 * kDegree);
  return -2 * std::log(1 + roll * roll / 3) - pitch * pitch / 2;
}

/// Lines cannot tell which of three square directions is up.
View upright(View view) {
  const std::array<Direction, 3> axes = view.axes;
  double best = -1e300;
  for (int k = 0; k < 3; ++k) {
    const Direction up = axes[k].y() < 0 ? Direction(-axes[k]) : axes[k];
    if (postureOf(up) <= best) continue;
    best = postureOf(up);
    view.axes = {axes[(k + 1) % 3], cross(up, axes[(k + 1) % 3]), up};
  }
  return view;
}

Candidate judged(std::span<const Line> lines, const View& view, const LensPrior& lens,
                 double slack = 0) {
  Evidence evidence = evidenceFor(lines, view, slack);
  for (const Line& line : lines) {
    evidence[line.tile] -= view.turnCount * kChanceEvidence * line.weight;
  }
  return {view, lens,
          postureOf(view.axes[kUp]) + lens.logDensityOf(view) - kPriceOfTurn * view.turnCount,
          evidence};
}

View viewThrough(std::span<const Line> lines, const Direction& point, double focalLength) {
  const Direction first = Direction(point.x(), point.y(), point.z() * focalLength).normalized();
  const Direction across =
      cross(first, std::abs(first.x()) < 0.7 ? Direction(1, 0, 0) : Direction(0, 1, 0))
          .normalized();
  View view{.axes = {across, cross(first, across), first}, .focalLength = focalLength};
  std::vector<double> freedom(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    freedom[i] = 1 / (1 + oddsOf(lines[i], missOf(lines[i], point, 1), kRough));
  }
  const double heading = commonestHeading(lines, view, freedom);
  view.axes[0] = std::cos(heading) * view.axes[0] + std::sin(heading) * view.axes[1];
  view.axes[1] = cross(first, view.axes[0]);
  return upright(view);
}

Candidate withTurnedThings(std::span<const Line> lines, const View& view, const LensPrior& lens) {
  Candidate best = judged(lines, refined(lines, view, lens, kSettling), lens);
  while (best.view.turnCount < kMostTurns) {
    std::vector<double> freedom;
    for (const Match& match : matchLines(lines, best.view)) freedom.push_back(1 - match.belief());
    View next = best.view;
    next.turns[next.turnCount++] = commonestHeading(lines, best.view, freedom);
    const Candidate candidate = judged(lines, refined(lines, next, lens, kSettling), lens);
    if (candidate.score() <= best.score()) break;
    best = candidate;
  }
  return best;
}

bool areAlike(const View& a, const View& b) {
  const double heading = std::abs(a.axes[0].dot(b.axes[0]) * a.axes[0].dot(b.axes[1]));
  return angleBetween(a.axes[kUp], b.axes[kUp]) < 0.5 * kDegree && heading < kDegree &&
         std::abs(a.focalLength / b.focalLength - 1) < 0.03 &&
         norm(a.principalPoint - b.principalPoint) < 0.01;
}

std::vector<Candidate> bestDistinct(std::vector<Candidate> candidates, std::size_t count) {
  std::vector<Candidate> kept;
  while (!candidates.empty() && kept.size() < count) {
    kept.push_back(*std::ranges::max_element(candidates, {}, &Candidate::score));
    const double score = kept.back().score();
    std::erase_if(candidates, [&](const Candidate& other) {
      return !(other.score() < score) || areAlike(other.view, kept.back().view);
    });
  }
  return kept;
}

std::vector<Candidate> finalistsOf(std::span<const Line> lines,
                                   const std::vector<Candidate>& candidates, std::size_t count) {
  std::vector<Candidate> finalists = bestDistinct(candidates, count);
  for (Candidate& finalist : finalists) {
    finalist = withTurnedThings(lines, finalist.view, finalist.lens);
  }
  return bestDistinct(finalists, count);
}

/// The principal point is the orthocentre of three square directions' vanishing points (Caprile
/// and Torre). Nothing where no lens makes them square.
std::optional<View> viewThrough(const std::array<Direction, 3>& points) {
  const auto onPhoto = [](const Direction& p) { return (-1 / p.z()) * Point{p.x(), p.y()}; };
  const Point corner = onPhoto(points[0]);
  const Point b = onPhoto(points[1]) - corner;
  const Point c = onPhoto(points[2]) - corner;
  const Point centre = (dot(b, c) / cross(b, c)) * quarterTurned(b - c);
  const double squared = dot(centre, b - centre);
  if (!std::isfinite(squared) || squared <= kWidest * kWidest) return std::nullopt;
  View view{.axes = {}, .focalLength = std::sqrt(squared), .principalPoint = corner + centre};
  view.axes[0] = Direction(-centre.x, -centre.y, -view.focalLength).normalized();
  view.axes[1] = Direction(b.x - centre.x, b.y - centre.y, -view.focalLength).normalized();
  view.axes[kUp] = cross(view.axes[0], view.axes[1]);
  return upright(view);
}

std::vector<View> viewsThroughTriples(std::span<const Direction> points) {
  std::vector<View> views;
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      for (std::size_t k = 0; k < j; ++k) {
        if (const auto view = viewThrough({points[i], points[j], points[k]})) {
          views.push_back(*view);
        }
      }
    }
  }
  return views;
}

}  // namespace

std::vector<Direction> findMeetingPoints(std::span<const Line> lines) {
  lines = longestOf(lines);
  if (lines.size() < 2) return {};
  Random random(1);
  const auto drawn = [&] {
    const double share = random.uniform(0, 1);
    const double rank = share * share * static_cast<double>(lines.size());
    return normalOf(lines[static_cast<std::size_t>(rank)], 1);
  };
  std::vector<Direction> crossings;
  Image gains(static_cast<int>(lines.size()), kPairsTried);
  for (int pair = 0; pair < kPairsTried; ++pair) {
    const Direction first = drawn();
    const Direction crossing = cross(first, drawn());
    if (crossing.norm() < 1e-3) continue;
    for (int i = 0; i < gains.width(); ++i) {
      const double odds = oddsOf(lines[i], missOf(lines[i], crossing, 1), kRough / 2);
      gains(i, static_cast<int>(crossings.size())) =
          odds < 0.05 ? 0 : static_cast<float>(lines[i].weight * std::log(1 + odds));
    }
    crossings.push_back(crossing.normalized());
  }

  // Each next point is the one that adds most to what the earlier ones explain.
  std::vector<Direction> points;
  std::vector<float> explained(lines.size());
  while (points.size() < kMeetingPoints && !crossings.empty()) {
    std::vector<float> added(crossings.size());
    for (int k = 0; k < std::ssize(crossings); ++k) {
      for (int i = 0; i < gains.width(); ++i)
        added[k] += std::max(0.0F, gains(i, k) - explained[i]);
    }
    const int best = static_cast<int>(std::ranges::max_element(added) - added.begin());
    if (added[best] == 0) break;
    points.push_back(crossings[best]);
    for (int i = 0; i < gains.width(); ++i) explained[i] = std::max(explained[i], gains(i, best));
  }
  return points;
}

std::vector<Candidate> searchViews(std::span<const Line> lines, std::span<const Direction> points,
                                   const LensPrior& lens) {
  const std::span<const Line> longest = longestOf(lines);
  const bool isHeld = lens.spread == 0;
  std::vector<Candidate> candidates;
  for (int step = 0; step < (isHeld ? 1 : kLenses); ++step) {
    const double focalLength = isHeld ? lens.focalLength : kWidest * std::pow(kLensStep, step);
    std::vector<Candidate> rough;
    for (const Direction& point : points) {
      rough.push_back(judged(longest, viewThrough(longest, point, focalLength), lens, kRough));
    }
    for (const Candidate& start : bestDistinct(rough, isHeld ? kFinalists : 2)) {
      const View view = upright(refined(longest, start.view, lens, kClosingIn));
      candidates.push_back(judged(longest, view, lens));
    }
  }
  return finalistsOf(lines, candidates, kFinalists);
}

std::vector<Candidate> searchCroppedViews(std::span<const Line> lines,
                                          std::span<const Direction> points, const LensPrior& lens,
                                          const View& centred) {
  const std::span<const Line> longest = longestOf(lines);
  std::vector<Candidate> rough;
  for (View view : viewsThroughTriples(points)) {
    if (lens.shiftSpread.x == 0) view.principalPoint.x = 0;
    if (lens.shiftSpread.y == 0) view.principalPoint.y = 0;
    if (lens.spread == 0) view.focalLength = lens.focalLength;
    rough.push_back(judged(longest, view, lens, kRough));
  }
  rough = bestDistinct(rough, kCroppedFinalists);
  rough.push_back(judged(longest, centred, lens));
  std::vector<Candidate> candidates;
  for (Candidate& start : rough) {
    start.view.turnCount = 0;
    const View view = upright(refined(longest, start.view, lens, kClosingIn));
    candidates.push_back(judged(longest, view, lens));
  }
  return finalistsOf(lines, candidates, kCroppedFinalists);
}

}  // namespace furiko::vision
