// The views that explain a photo's lines best.
#pragma once

#include <span>
#include <vector>

#include "vision/refine.hpp"
#include "vision/view.hpp"

namespace furiko::vision {

struct Candidate {
  View view;
  /// The log of how likely it is, by the lines and by how people hold cameras.
  double score;
};

/// Where many lines meet, as directions behind a lens whose focal length is 1. Repeatable.
std::vector<Direction> findMeetingPoints(std::span<const Line> lines);

/// Distinct views with an axis through one of those points, the best first.
std::vector<Candidate> searchViews(std::span<const Line> lines, std::span<const Direction> points,
                                   const LensPrior& lens);

/// Radians.
double angleBetween(const Direction& a, const Direction& b);

}  // namespace furiko::vision
