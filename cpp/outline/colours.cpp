#include "outline/colours.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <array>
#include <cmath>

namespace furiko::outline {
namespace {

constexpr int kClusters = 8;
constexpr std::size_t kMostSamples = 4000;
/// No cluster is narrower than this, in levels squared: the colour of one surface varies with its
/// shading.
constexpr float kLeastVariance = 12;
constexpr float kGreatestSurprise = 16;

struct Spread {
  Colour mean = Colour::Zero();
  Eigen::Matrix3f covariance = Eigen::Matrix3f::Zero();
};

Spread spreadOf(const std::vector<Colour>& colours) {
  Spread spread;
  const auto count = static_cast<float>(colours.size());
  for (const Colour& colour : colours) spread.mean += colour / count;
  for (const Colour& colour : colours) {
    spread.covariance += (colour - spread.mean) * (colour - spread.mean).transpose() / count;
  }
  return spread;
}

/// Halves the widest group across its longest axis, again and again (Orchard and Bouman, 1991).
std::vector<std::vector<Colour>> groupsOf(const std::vector<Colour>& colours) {
  std::vector<std::vector<Colour>> groups{colours};
  while (groups.size() < kClusters) {
    const auto widest = std::ranges::max_element(groups, {}, [](const auto& group) {
      return spreadOf(group).covariance.trace() * static_cast<float>(group.size());
    });
    const auto [mean, covariance] = spreadOf(*widest);
    if (covariance.trace() < kLeastVariance) break;
    Colour axis(1, 0.7F, 0.4F);
    for (int i = 0; i < 12; ++i) axis = (covariance * axis).normalized();
    std::array<std::vector<Colour>, 2> halves;
    for (const Colour& colour : *widest)
      halves[axis.dot(colour - mean) > 0 ? 1 : 0].push_back(colour);
    if (halves[0].empty() || halves[1].empty()) break;
    *widest = halves[0];
    groups.push_back(halves[1]);
  }
  return groups;
}

}  // namespace

Grid<Colour> coloursOf(std::span<const std::uint8_t> rgba, int width, int height) {
  std::array<float, 256> levels{};
  for (int byte = 0; byte < 256; ++byte)
    levels[byte] = std::sqrt(static_cast<float>(byte + 8)) * 19 - 54;
  const auto at = [&](int x, int y) {
    const std::size_t first =
        4 * (std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1));
    return Colour(levels[rgba[first]], levels[rgba[first + 1]], levels[rgba[first + 2]]);
  };
  Grid<Colour> colours(width, height, Colour::Zero());
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      colours(x, y) =
          (2 * at(x, y) + at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1)) / 6;
    }
  }
  return colours;
}

Palette::Palette(const std::vector<Colour>& samples) {
  if (samples.empty()) return;
  std::vector<Colour> some;
  for (std::size_t i = 0; i < samples.size(); i += 1 + samples.size() / kMostSamples) {
    some.push_back(samples[i]);
  }
  for (const std::vector<Colour>& group : groupsOf(some)) {
    auto [mean, covariance] = spreadOf(group);
    covariance.diagonal().array() += kLeastVariance;
    const float share = static_cast<float>(group.size()) / static_cast<float>(some.size());
    clusters_.push_back(
        {mean, covariance.inverse(), std::log(std::sqrt(covariance.determinant()) / share)});
  }
}

float Palette::surprise(const Colour& colour) const {
  float least = kGreatestSurprise;
  for (const auto& [mean, precision, offset] : clusters_) {
    least = std::min(least, offset + (colour - mean).dot(precision * (colour - mean)) / 2);
  }
  return least;
}

}  // namespace furiko::outline
