#include "plants/two_wheeler/area.hpp"

#include "maths/scalar.hpp"

namespace furiko {

Area::Area(double radius, std::span<const double> corners)
    : radius_(radius), sides_(static_cast<int>(corners.size() / 2)) {
  const auto corner = [&](int i) { return Spot(&corners[2 * (i % sides_)]); };
  for (int i = 0; i < sides_; ++i) middle_ += corner(i) / sides_;
  for (int i = 0; i < sides_; ++i) {
    const Spot along = (corner(i + 1) - corner(i)).normalized();
    Spot normal(along[1], -along[0]);
    if (normal.dot(corner(i) - middle_) < 0) normal = -normal;
    side_[i] = {corner(i), normal, normal.dot(corner(i))};
  }
}

std::vector<Spot> Area::outline() const {
  constexpr int kPointsOfDisc = 48;
  std::vector<Spot> points(sides_ > 0 ? sides_ : kPointsOfDisc);
  for (int i = 0; Spot & point : points) {
    const double angle = 2 * kPi * i / kPointsOfDisc;
    point = sides_ > 0 ? side_[i].corner : Spot(radius_ * Spot(std::cos(angle), std::sin(angle)));
    ++i;
  }
  return points;
}

Spot Area::nearest(const Spot& spot, double margin) const {
  if (excess(spot) <= -margin) return spot;
  if (sides_ == 0) return (radius_ - margin) * spot.normalized();

  // It lies on one of the sides, moved in by the margin, or where two of those meet.
  constexpr double kRounding = 1e-6;  // m, for spots up to 10⁹ m away
  Spot best = middle_;
  const auto consider = [&](const Spot& candidate) {
    const bool isNearer = (candidate - best).dot(candidate + best - 2 * spot) < 0;
    if (isNearer && excess(candidate) <= kRounding - margin) best = candidate;
  };
  for (int i = 0; i < sides_; ++i) {
    const Spot& normal = side_[i].normal;
    const Spot foot = (side_[i].offset - margin) * normal;
    const Spot along(-normal[1], normal[0]);
    consider(foot + along.dot(spot) * along);
    for (int j = 0; j < i; ++j) {
      const double slope = side_[j].normal.dot(along);
      if (slope == 0) continue;
      consider(foot + (side_[j].offset - margin - side_[j].normal.dot(foot)) / slope * along);
    }
  }
  return best;
}

}  // namespace furiko
