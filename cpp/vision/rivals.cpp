#include "vision/rivals.hpp"

#include <algorithm>
#include <cmath>

#include "maths/random.hpp"
#include "vision/support.hpp"

namespace furiko::vision {
namespace {

constexpr int kDraws = 200;
/// The rivals' errors are no Gaussian. Their standard error is that of the Gaussian which leaves
/// this probability outside the same radius; their variance would follow the remotest rival alone.
constexpr double kOutside = 0.25;

/// Where a rival puts the truth, from the answer.
struct Offset {
  double probability;
  double distance;
  double spread;
};

double standardErrorOf(std::span<const Offset> offsets) {
  const auto outside = [&](double radius) {
    double sum = 0;
    for (const auto& [probability, distance, spread] : offsets) {
      const double beyond = std::max(0.0, radius - distance) / spread;
      sum += probability * std::exp(-beyond * beyond);
    }
    return sum;
  };
  double low = 0;
  double high = 2;
  while (high - low > 1e-6) {
    const double middle = (low + high) / 2;
    (outside(middle) <= kOutside ? high : low) = middle;
  }
  return high / std::sqrt(-std::log(kOutside));
}

}  // namespace

Rival rivalOf(std::span<const Line> lines, Candidate candidate, double chance) {
  candidate.usualness += std::log(chance) + logShareOf(lines, candidate.view, candidate.lens);
  const Doubt doubt = doubtOf(lines, candidate.view, candidate.lens);
  const double distrust = supportOf(lines, candidate.view).distrust();
  return {candidate, {distrust * doubt.vertical, distrust * doubt.focalLength}};
}

void weigh(std::span<Rival> rivals) {
  for (Rival& rival : rivals) rival.probability = 0;
  Random random(1);
  Eigen::ArrayXd odds(rivals.size());
  for (int draw = 0; draw < kDraws; ++draw) {
    Evidence weights;
    for (double& weight : weights) weight = -std::log(1 - random.uniform(0, 1));
    for (int i = 0; i < odds.size(); ++i) {
      const Candidate& candidate = rivals[i].candidate;
      odds[i] = candidate.usualness + weights.dot(candidate.evidence) / kOvercount;
    }
    odds = (odds - odds.maxCoeff()).exp();
    odds /= kDraws * odds.sum();
    for (int i = 0; i < odds.size(); ++i) rivals[i].probability += odds[i];
  }
}

Doubt doubtAbout(const View& answer, std::span<const Rival> rivals) {
  std::vector<Offset> tilts;
  std::vector<Offset> zooms;
  for (const auto& [candidate, doubt, probability] : rivals) {
    const View& view = candidate.view;
    tilts.push_back(
        {probability, angleBetween(view.upAtCentre(), answer.upAtCentre()), doubt.vertical});
    zooms.push_back({probability, std::abs(std::log(view.focalLength / answer.focalLength)),
                     doubt.focalLength});
  }
  return {standardErrorOf(tilts), standardErrorOf(zooms)};
}

}  // namespace furiko::vision
