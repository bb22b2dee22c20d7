#include "vision/segments.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "vision/ridges.hpp"

namespace furiko::vision {
namespace {

constexpr std::size_t kMostPieces = 2500;
constexpr std::size_t kMostSegments = 700;
/// The share of the blur that a small picture is spared.
constexpr double kSpared = 0.6;
/// Pixels, as are the next four.
constexpr double kShortest = 15;
constexpr double kShortestIfSmall = 9;
constexpr double kLeastScatter = 0.12;
/// Blur, and edges that are not quite straight, make this many neighbouring edge points err
/// together.
constexpr double kCorrelation = 12;
/// How far a piece may lie from the line that it shares with another.
constexpr double kJoinedMiss = 0.35;

struct Piece {
  LineFit fit;
  Point direction;
  Point from;
  Point to;
  double seen;
  double contrast;
};

/// Puts the ends on the fitted line, as far out as any of these points.
void span(Piece& piece, std::span<const Point> points) {
  piece.direction = piece.fit.direction(piece.direction);
  const Point centre = piece.fit.centre();
  double low = 0;
  double high = 0;
  for (const Point point : points) {
    low = std::min(low, dot(point - centre, piece.direction));
    high = std::max(high, dot(point - centre, piece.direction));
  }
  piece.from = centre + low * piece.direction;
  piece.to = centre + high * piece.direction;
}

/// Corners bend an edge's last points, so those count for its length alone.
Piece pieceOf(const Run& run) {
  Piece piece{{}, run.direction, {}, {}, 0, run.contrast};
  for (const Point point : run.points) piece.fit.add(point);
  span(piece, run.points);
  const Point middle = 0.5 * (piece.from + piece.to);
  piece.seen = norm(piece.to - piece.from);
  piece.fit = {};
  for (const Point point : run.points) {
    if (std::abs(dot(point - middle, piece.direction)) <= 0.5 * piece.seen - 1.5) {
      piece.fit.add(point);
    }
  }
  if (piece.fit.count() >= 2) span(piece, run.points);
  return piece;
}

/// 0 at the working size, and 1 from half of that down. A small picture's edges are short, and lie
/// so close together that the whole blur would merge them.
double smallnessOf(const Image& image) {
  return std::clamp(2 - 2 * std::hypot(image.width(), image.height()) / kWorkingDiagonal, 0.0, 1.0);
}

/// Sharp edges come from the picture itself, and soft or faint ones from it at half the size.
std::vector<Piece> findPieces(const Image& image) {
  const Image smooth = blurred(image);
  std::vector<Run> runs =
      traceRuns(mixed(smooth, image, static_cast<float>(kSpared * smallnessOf(image))));
  Grid<std::uint8_t> isCovered(image.width() / 2 + 2, image.height() / 2 + 2);
  for (const Run& run : runs) {
    if (run.points.size() < 25) continue;
    for (const Point point : run.points) {
      const int x = static_cast<int>(point.x / 2 - 0.5);
      const int y = static_cast<int>(point.y / 2 - 0.5);
      isCovered(x, y) = isCovered(x + 1, y) = isCovered(x, y + 1) = isCovered(x + 1, y + 1) = 1;
    }
  }
  for (Run& run : traceRuns(blurred(halved(smooth)))) {
    const auto covered = std::ranges::count_if(run.points, [&](Point point) {
      return isCovered(static_cast<int>(point.x), static_cast<int>(point.y)) != 0;
    });
    if (run.points.size() < 20 || 2 * covered > std::ssize(run.points)) continue;
    for (Point& point : run.points) point = 2 * point;
    runs.push_back(std::move(run));
  }
  std::vector<Piece> pieces;
  for (const Run& run : runs) {
    if (const Piece piece = pieceOf(run); piece.fit.count() >= 5) pieces.push_back(piece);
  }
  return pieces;
}

void keepLongest(std::vector<Piece>& pieces, std::size_t count) {
  std::ranges::stable_sort(pieces, std::greater(), &Piece::seen);
  if (pieces.size() > count) pieces.resize(count);
}

/// Takes in a shorter piece if both are parts of one edge.
bool absorb(Piece& piece, const Piece& other) {
  if (dot(piece.direction, other.direction) < 0.997) return false;
  const Point offset = other.fit.centre() - piece.fit.centre();
  if (std::abs(cross(piece.direction, offset)) > 3) return false;
  const double gap = std::max(dot(other.from - piece.to, piece.direction),
                              dot(piece.from - other.to, piece.direction));
  if (gap > std::min(piece.seen, 3 * other.seen)) return false;

  Piece both = piece;
  both.fit.add(other.fit);
  const std::array ends{piece.from, piece.to, other.from, other.to};
  span(both, ends);
  const auto miss = [&](Point end) { return std::abs(cross(both.direction, end - both.from)); };
  const double allowed = kJoinedMiss + std::sqrt(std::max(piece.fit.across(), other.fit.across()));
  if (std::ranges::any_of(ends, [&](Point end) { return miss(end) > allowed; })) return false;
  both.seen += std::max(0.0, other.seen + std::min(gap, 0.0));
  piece = both;
  return true;
}

std::vector<Piece> joined(std::vector<Piece> pieces) {
  std::vector<Piece> result;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (pieces[i].seen == 0) continue;
    for (bool hasGrown = true; hasGrown;) {
      hasGrown = false;
      for (std::size_t j = i + 1; j < pieces.size(); ++j) {
        if (pieces[j].seen == 0 || !absorb(pieces[i], pieces[j])) continue;
        pieces[j].seen = 0;
        hasGrown = true;
      }
    }
    result.push_back(pieces[i]);
  }
  return result;
}

/// A border or a JPEG's blocks: exactly along the rows or columns, and right across or very faint.
bool isOfTheFile(const Piece& piece, const Image& image) {
  const double wide = std::abs(piece.to.x - piece.from.x);
  const double high = std::abs(piece.to.y - piece.from.y);
  if (std::min(wide, high) > 0.4) return false;
  return piece.contrast < 2.5 || wide > 0.85 * image.width() || high > 0.85 * image.height();
}

}  // namespace

std::vector<Segment> findSegments(const Image& image) {
  std::vector<Piece> pieces = findPieces(image);
  keepLongest(pieces, kMostPieces);
  pieces = joined(std::move(pieces));
  const double shortest = std::lerp(kShortest, kShortestIfSmall, smallnessOf(image));
  std::erase_if(pieces, [&](const Piece& piece) {
    return piece.seen < shortest || isOfTheFile(piece, image);
  });
  keepLongest(pieces, kMostSegments);

  std::vector<Segment> segments;
  segments.reserve(pieces.size());
  for (const Piece& piece : pieces) {
    const double scatter = piece.fit.across() + kLeastScatter * kLeastScatter;
    const double wobble =
        std::sqrt(kCorrelation * scatter / (piece.fit.count() * piece.fit.along()));
    segments.push_back({piece.from, piece.to, piece.seen, wobble});
  }
  return segments;
}

}  // namespace furiko::vision
