#include "fit/track.hpp"

#include <Eigen/LU>
#include <cmath>
#include <utility>

#include "maths/scalar.hpp"

namespace furiko::fit {
namespace {

/// s. Over a longer gap a turn could be missed, and an input could have been anything.
constexpr double kLongestFreeGap = 0.1;
constexpr double kLongestDrivenGap = 0.04;

Column differences(const Column& values) {
  Column steps(values.size() - 1);
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = std::abs(values[i + 1] - values[i]);
  return steps;
}

/// A cell far from both its neighbours, which agree with each other, is a fault of the logger's.
void removeSpikes(Column& cells) {
  const double least = 10 * quantile(differences(cells), 0.9);
  for (std::size_t i = 1; i + 1 < cells.size() && least > 0; ++i) {
    const double between = (cells[i - 1] + cells[i + 1]) / 2;
    const double jump = std::abs(cells[i] - between);
    if (jump > least && jump > 10 * std::abs(cells[i + 1] - cells[i - 1])) cells[i] = between;
  }
}

/// A jump across most of the column's range is a wrap, if its size is a turn in some unit or a
/// counter's overflow. Gives that size, or 0.
double periodOf(const Column& time, const Column& cells, bool isWhole, double longestGap) {
  const auto [low, high] = std::ranges::minmax(cells);
  Column sizes;
  for (std::size_t i = 2; i < cells.size(); ++i) {
    const double jump = cells[i] - cells[i - 1];
    const double before = cells[i - 1] - cells[i - 2];
    if (std::abs(jump) <= (high - low) / 2 || std::abs(before) >= (high - low) / 2) continue;
    if (time[i] - time[i - 2] > 2 * longestGap) continue;
    const double expected = before * (time[i] - time[i - 1]) / (time[i - 1] - time[i - 2]);
    sizes.push_back(std::abs(jump - expected));
  }
  if (sizes.empty()) return 0;
  const double size = std::max(quantile(sizes, 0.5), high - low);
  const auto isNear = [size](double period) { return std::abs(size / period - 1) < 0.01; };
  for (const double period : {2 * kPi, 360.0, 1.0, 4 * kPi, 720.0}) {
    if (isNear(period) && (!isWhole || period >= 360)) return period;
  }
  if (!isWhole || size < 90) return 0;
  for (const double period : {std::exp2(std::rint(std::log2(size))), 100 * std::rint(size / 100)}) {
    if (isNear(period)) return period;
  }
  return std::rint(size);
}

void unwrap(Column& cells, double period) {
  for (std::size_t i = 1; i < cells.size(); ++i) {
    cells[i] -= period * std::rint((cells[i] - cells[i - 1]) / period);
  }
}

/// For a least-squares cubic through samples `first` to `last`: calls `use` with each sample and
/// its weights in the value, the slope and the second derivative at sample `at`.
template <class Use>
void weighCubic(const Column& time, int first, int last, int at, const Use& use) {
  const double reach = std::max(time[at] - time[first], time[last] - time[at]);
  const auto powersAt = [&](int i) {
    const double x = (time[i] - time[at]) / reach;
    return Vector<4>(1, x, x * x, x * x * x);
  };
  Matrix<4> normal = 1e-12 * Matrix<4>::Identity();
  for (int i = first; i <= last; ++i) normal += powersAt(i) * powersAt(i).transpose();
  const Matrix<4> inverse = normal.inverse();
  for (int i = first; i <= last; ++i) {
    const Vector<4> weights = inverse * powersAt(i);
    use(i, weights[0], weights[1] / reach, 2 * weights[2] / square(reach));
  }
}

}  // namespace

double quantile(std::vector<double> values, double share) {
  const auto place = values.begin() + std::lrint(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

Track::Track(Log log, double spacing) {
  const int samples = static_cast<int>(log.time.size());
  const double period = quantile(differences(log.time), 0.5);
  const bool isDriven = std::ranges::any_of(log.inputs, [](auto& cells) { return !cells.empty(); });
  const double longestGap = std::max(3.5 * period, isDriven ? kLongestDrivenGap : kLongestFreeGap);
  for (Column& cells : log.positions) {
    const bool isWhole = std::ranges::all_of(cells, [](double x) { return x == std::rint(x); });
    removeSpikes(cells);
    traits_.push_back({periodOf(log.time, cells, isWhole, longestGap), isWhole});
    if (traits_.back().period > 0) unwrap(cells, traits_.back().period);
  }

  const int every = std::max(1, static_cast<int>(std::lrint(spacing / period)));
  interval_ = every * period;
  std::vector<double> cells;
  for (int first = 0, i = 1; i <= samples; ++i) {
    if (i < samples && log.time[i] - log.time[i - 1] <= longestGap) continue;
    addRun(log, first, i, every, cells);
    first = i;
  }
  breaks_.push_back(nodes());
  positions_ = Eigen::Map<MatrixXd>(cells.data(), std::ssize(log.positions), nodes());

  for (Column& input : log.inputs) {
    double integral = 0;
    for (int i = 0; i < std::ssize(input); ++i) {
      const double held = std::exchange(input[i], integral);
      if (i + 1 < samples) integral += held * (log.time[i + 1] - log.time[i]);
    }
  }
  integrals_ = std::move(log.inputs);
  if (isDriven) sampleTimes_ = std::move(log.time);
}

void Track::addRun(const Log& log, int first, int end, int every, std::vector<double>& cells) {
  breaks_.push_back(nodes());
  const std::size_t joints = log.positions.size();
  for (int at = first; at < end; at += every) {
    // Where samples come in bursts, those of a node may be far apart.
    const auto isNear = [&](int i) { return std::abs(log.time[i] - log.time[at]) < 2 * interval_; };
    int from = at;
    int to = at;
    while (from > std::max(first, at - every) && isNear(from - 1)) --from;
    while (to < std::min(end - 1, at + every) && isNear(to + 1)) ++to;
    time_.push_back(log.time[at]);
    cells.resize(cells.size() + joints);
    const auto add = [&](int i, double weight, double /*slope*/, double /*curvature*/) {
      for (std::size_t j = 0; j < joints; ++j) {
        cells[cells.size() - joints + j] += weight * (log.positions[j][i] - log.positions[j][at]);
      }
    };
    for (std::size_t j = 0; j < joints; ++j)
      cells[cells.size() - joints + j] = log.positions[j][at];
    if (to - from >= 4) weighCubic(log.time, from, to, at, add);
  }
}

int Track::nodeAt(double time) const {
  return static_cast<int>(std::ranges::lower_bound(time_, time) - time_.begin());
}

Window Track::runAt(int node) const {
  const auto next = std::ranges::upper_bound(breaks_, node);
  return {.first = *(next - 1), .last = *next - 1};
}

LocalMotion Track::motionAt(int node, double reach) const {
  const Window run = runAt(node);
  const int side = std::max(2, static_cast<int>(std::lrint(reach / interval_)));
  const int first = std::max(run.first, std::min(node - side, run.last - 4));
  const int last = std::min(run.last, std::max(node + side, run.first + 4));
  const VectorN zero = VectorN::Zero(positions_.rows());
  LocalMotion motion{positions_.col(node), zero, zero};
  if (last - first < 3) return motion;
  weighCubic(time_, first, last, node, [&](int i, double value, double slope, double curvature) {
    const VectorN change = positions_.col(i) - positions_.col(node);
    motion.positions += value * change;
    motion.rates += slope * change;
    motion.accelerations += curvature * change;
  });
  return motion;
}

Track::Inputs::Inputs(const Track& track, double from)
    : track_(track),
      sample_(std::ranges::upper_bound(track.sampleTimes_, from) - track.sampleTimes_.begin()),
      time_(from) {
  sample_ = std::max<std::size_t>(std::min(sample_, track.sampleTimes_.size() - 1), 1);
  integrals_ = integralsAt(from);
}

/// Before the first sample and after the last, the nearest input holds.
VectorN Track::Inputs::integralsAt(double time) {
  const Column& times = track_.sampleTimes_;
  while (sample_ + 1 < times.size() && times[sample_] <= time) ++sample_;
  VectorN integrals(track_.integrals_.size());
  for (int m = 0; m < integrals.size(); ++m) {
    const Column& sums = track_.integrals_[m];
    integrals[m] = 0;
    if (sums.empty()) continue;
    const double share = (time - times[sample_ - 1]) / (times[sample_] - times[sample_ - 1]);
    integrals[m] = sums[sample_ - 1] + share * (sums[sample_] - sums[sample_ - 1]);
  }
  return integrals;
}

VectorN Track::Inputs::meanUntil(double time) {
  VectorN means = integralsAt(time);
  for (int m = 0; m < means.size(); ++m) {
    const double before = std::exchange(integrals_[m], means[m]);
    means[m] = (means[m] - before) / (time - time_);
  }
  time_ = time;
  return means;
}

}  // namespace furiko::fit
