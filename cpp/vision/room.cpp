#include "vision/room.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "vision/rivals.hpp"
#include "vision/support.hpp"

namespace furiko::vision {
namespace {

using Trust = StatedLens::Trust;
using Rivals = std::vector<Rival>;

/// Of the log of the focal length, as are the next two: how lenses differ from the usual one.
constexpr double kLensSpread = 0.25;
/// A measurement less sure than this is not one.
constexpr double kMeasurable = 0.15;
/// How far a stated lens must be off to be overruled, and how often one is.
constexpr double kMisleading = 0.07;
constexpr double kChanceOfMisleading = 0.1;
/// The probability that it takes to overrule a stated lens, or to move the principal point.
constexpr double kConvincing = 0.8;
constexpr double kPlausible = 0.25;
constexpr double kSureOfVertical = 1.75 * kDegree;

bool isCropped(const Rival& rival) { return norm(rival.candidate.lens.shiftSpread) > 0; }

/// The centred and the cropped views under one prior for the focal length, weighed.
/// @param chance That this prior is the one that holds.
Rivals rivalsUnder(std::span<const Line> lines, std::span<const Direction> points, LensPrior lens,
                   std::span<const Crop> crops, double chance) {
  double uncropped = 1;
  for (const Crop& crop : crops) uncropped -= crop.chance;
  Rivals rivals;
  for (const Candidate& candidate : searchViews(lines, points, lens)) {
    rivals.push_back(rivalOf(lines, candidate, chance * uncropped));
  }
  const View centred = rivals.front().candidate.view;
  for (const Crop& crop : crops) {
    lens.shiftSpread = crop.shiftSpread;
    for (const Candidate& candidate : searchCroppedViews(lines, points, lens, centred)) {
      rivals.push_back(rivalOf(lines, candidate, chance * crop.chance));
    }
  }
  weigh(rivals);
  return rivals;
}

double probabilityOfCrop(std::span<const Rival> rivals) {
  double sum = 0;
  for (const Rival& rival : rivals) sum += isCropped(rival) ? rival.probability : 0;
  return sum;
}

/// The likeliest centred view, unless the cropped ones convince.
const View& bestOf(std::span<const Rival> rivals) {
  const double cropped = probabilityOfCrop(rivals);
  const auto rank = [&](const Rival& rival) {
    return std::pair{isCropped(rival) == (cropped > kConvincing), rival.candidate.score()};
  };
  return std::ranges::max_element(rivals, {}, rank)->candidate.view;
}

/// While a crop is plausible, the doubt is at least that of a cropped photo.
Doubt doubtAllowingCrop(const View& view, std::span<const Rival> rivals) {
  const Doubt doubt = doubtAbout(view, rivals);
  const double probability = probabilityOfCrop(rivals);
  if (probability < kPlausible) return doubt;
  Rivals cropped;
  for (const Rival& rival : rivals) {
    if (isCropped(rival)) cropped.emplace_back(rival).probability /= probability;
  }
  const Doubt ifCropped = doubtAbout(view, cropped);
  return {std::max(doubt.vertical, ifCropped.vertical),
          std::max(doubt.focalLength, ifCropped.focalLength)};
}

Room roomOf(std::span<const Line> lines, const View& view, LensSource source,
            std::span<const Rival> rivals) {
  const Doubt doubt = doubtAllowingCrop(view, rivals);
  // A guessed lens does little harm only where the floor's slope hardly depends on it.
  const double limit = source == LensSource::kAssumed ? kSureOfVertical / 2 : kSureOfVertical;
  return {view, source, doubt, doubt.vertical <= limit && supportOf(lines, view).isEvident()};
}

Room chooseLens(std::span<const Line> lines, std::span<const Direction> points,
                const StatedLens& lens, std::span<const Crop> crops) {
  const Rivals free =
      rivalsUnder(lines, points, {lens.focalLength, kLensSpread}, crops, kChanceOfMisleading);
  Room measured = roomOf(lines, bestOf(free), LensSource::kMeasured, free);
  const double doubt = measured.doubt.focalLength;
  const bool isMeasured = measured.isSure && doubt <= kMeasurable;
  if (lens.trust == Trust::kGuess) {
    if (isMeasured) return measured;
    const View assumed = searchViews(lines, points, {lens.focalLength, 0}).front().view;
    return roomOf(lines, assumed, LensSource::kAssumed, free);
  }

  const auto held = [&](double focalLength) {
    return rivalsUnder(lines, points, {focalLength, 0}, crops, 1 - kChanceOfMisleading);
  };
  Rivals rivals = held(lens.focalLength);
  View view = bestOf(rivals);
  LensSource source = LensSource::kGiven;
  if (lens.trust != Trust::kCertain) {
    rivals.insert(rivals.end(), free.begin(), free.end());
    weigh(rivals);
    double refuted = 0;
    for (const Rival& rival : std::span(rivals).last(free.size())) refuted += rival.probability;
    const double zoom = std::log(measured.view.focalLength / lens.focalLength);
    if (isMeasured && refuted > kConvincing && std::abs(zoom) > std::max(kMisleading, 2 * doubt)) {
      measured.lensSource = LensSource::kRefined;
      return measured;
    }
    if (isMeasured && lens.trust == Trust::kWithinSpread) {
      view = bestOf(held(lens.weighedAgainst(measured.view.focalLength, doubt)));
      source = LensSource::kRefined;
    }
  }
  Room room = roomOf(lines, view, source, rivals);
  room.doubt.focalLength = doubt;
  return room;
}

View squaredToPhoto(View view) {
  for (int quarter = 0; quarter < 3; ++quarter) {
    if (view.axes[0].x() >= std::abs(view.axes[1].x())) break;
    view.axes = {view.axes[1], -view.axes[0], view.axes[kUp]};
  }
  return view;
}

}  // namespace

std::optional<Room> findRoom(std::span<const Line> lines, const StatedLens& lens,
                             std::span<const Crop> crops) {
  const std::vector<Direction> points = findMeetingPoints(lines);
  if (points.empty()) return std::nullopt;
  Room room = chooseLens(lines, points, lens, crops);
  if (!supportOf(lines, room.view).isPossible()) return std::nullopt;
  room.view = squaredToPhoto(room.view);
  return room;
}

}  // namespace furiko::vision
