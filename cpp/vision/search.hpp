// The views that explain a photo's lines best.
#pragma once

#include <span>
#include <vector>

#include "vision/refine.hpp"
#include "vision/view.hpp"

namespace furiko::vision {

struct Candidate {
  View view;
  /// That under which it was fitted.
  LensPrior lens;
  /// The log of how likely it is before looking, by how people hold cameras and by that prior.
  double usualness;
  Evidence evidence;

  double score() const { return usualness + evidence.sum() / kOvercount; }
};

/// Where many lines meet, as directions behind a lens whose focal length is 1. Repeatable.
std::vector<Direction> findMeetingPoints(std::span<const Line> lines);

/// Distinct views with an axis through one of those points, the best first.
std::vector<Candidate> searchViews(std::span<const Line> lines, std::span<const Direction> points,
                                   const LensPrior& lens);

/// The same for a photo that may be cropped to one side, which `lens` allows for.
/// @param centred The best view with the principal point at the centre.
std::vector<Candidate> searchCroppedViews(std::span<const Line> lines,
                                          std::span<const Direction> points, const LensPrior& lens,
                                          const View& centred);

}  // namespace furiko::vision
