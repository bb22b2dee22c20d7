#pragma once

#include <algorithm>
#include <cmath>

namespace furiko::vision {

struct Point {
  double x = 0;
  double y = 0;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(double factor, Point a) { return {factor * a.x, factor * a.y}; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double norm(Point a) { return std::sqrt(dot(a, a)); }
inline Point quarterTurned(Point a) { return {-a.y, a.x}; }

/// The straight line nearest to some points, by total least squares.
class LineFit {
 public:
  void add(Point point) {
    count_ += 1;
    sum_ = sum_ + point;
    xx_ += point.x * point.x;
    xy_ += point.x * point.y;
    yy_ += point.y * point.y;
  }

  void add(const LineFit& other) {
    count_ += other.count_;
    sum_ = sum_ + other.sum_;
    xx_ += other.xx_;
    xy_ += other.xy_;
    yy_ += other.yy_;
  }

  double count() const { return count_; }
  Point centre() const { return (1 / count_) * sum_; }

  /// A unit vector, in the sense of `roughly`, which must not be square to it.
  Point direction(Point roughly) const {
    const Spread s = spread();
    const Point along{(s.difference + s.radius) * roughly.x + s.xy * roughly.y,
                      s.xy * roughly.x + (s.radius - s.difference) * roughly.y};
    const double size = norm(along);
    return size > 0 ? (1 / size) * along : roughly;
  }

  /// The points' variances across the line and along it.
  double across() const { return std::max(0.0, spread().mean - spread().radius); }
  double along() const { return spread().mean + spread().radius; }

 private:
  /// The covariance as Mohr's circle.
  struct Spread {
    double mean;
    double difference;
    double xy;
    double radius;
  };

  Spread spread() const {
    const Point c = centre();
    const double xx = xx_ / count_ - c.x * c.x;
    const double xy = xy_ / count_ - c.x * c.y;
    const double yy = yy_ / count_ - c.y * c.y;
    return {(xx + yy) / 2, (xx - yy) / 2, xy, norm({(xx - yy) / 2, xy})};
  }

  double count_ = 0;
  Point sum_;
  double xx_ = 0;
  double xy_ = 0;
  double yy_ = 0;
};

}  // namespace furiko::vision
