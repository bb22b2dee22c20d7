// One log, made ready for a fit. Time is in seconds; positions and inputs are still the log's own
// cells, whose units, signs and zeros are for a Reading to say.
#pragma once

#include <algorithm>
#include <vector>

#include "maths/matrix.hpp"

namespace furiko::fit {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using Column = std::vector<double>;

struct Log {
  Column time;                    ///< Rising
  std::vector<Column> positions;  ///< For each joint
  std::vector<Column> inputs;     ///< For each motor; empty for one that was off
};

/// Nodes from `first` to `last`, both included, of one log.
struct Window {
  int log = 0;
  int first = 0;
  int last = 0;

  int nodes() const { return last - first + 1; }
};

/// The cells, and their first two derivatives by time.
struct LocalMotion {
  VectorN positions;
  VectorN rates;
  VectorN accelerations;
};

/// What a column of positions shows of its own unit.
struct ColumnTraits {
  double period = 0;     ///< At which it wrapped round, or 0
  bool isWhole = false;  ///< Whole numbers, as an encoder counts
};

/// Positions are unwrapped, cleared of single wild cells, and smoothed onto nodes: some of the
/// log's own sample times. Inputs keep every sample, and each is held until the next.
class Track {
 public:
  /// `spacing` is the wanted time between nodes. A sparser log keeps all its samples.
  Track(Log log, double spacing);

  int nodes() const { return static_cast<int>(time_.size()); }
  double time(int node) const { return time_[node]; }
  const MatrixXd& positions() const { return positions_; }  ///< A column for each node
  const ColumnTraits& traits(int joint) const { return traits_[joint]; }
  bool hasInput(int motor) const { return !integrals_[motor].empty(); }

  /// The usual time between nodes.
  double interval() const { return interval_; }

  /// The first node of each stretch without a gap, and then the count of nodes.
  const std::vector<int>& breaks() const { return breaks_; }

  /// The first node at or after that time.
  int nodeAt(double time) const;

  /// The stretch without a gap that holds this node. Its `log` is not set.
  Window runAt(int node) const;

  /// From a cubic through the nodes within `reach` seconds, or the five nearest.
  LocalMotion motionAt(int node, double reach) const;

  /// Gives the inputs' means over back-to-back intervals.
  class Inputs {
   public:
    Inputs(const Track& track, double from);
    VectorN meanUntil(double time);

   private:
    VectorN integralsAt(double time);

    const Track& track_;
    std::size_t sample_;
    double time_;
    VectorN integrals_;
  };

 private:
  void addRun(const Log& log, int first, int end, int every, std::vector<double>& cells);

  Column time_;
  MatrixXd positions_;
  std::vector<int> breaks_;
  std::vector<ColumnTraits> traits_;
  double interval_ = 0;
  Column sampleTimes_;
  std::vector<Column> integrals_;  ///< Of each input over time, up to each sample
};

/// The value that this share of the values lies below. There must be one at least.
double quantile(std::vector<double> values, double share);

/// At most `count` of the items, evenly spread.
template <class T>
std::vector<T> spread(const std::vector<T>& items, std::size_t count) {
  count = std::min(count, items.size());
  std::vector<T> chosen;
  chosen.reserve(count);
  const double stride = static_cast<double>(items.size()) / static_cast<double>(count);
  for (std::size_t i = 0; i < count; ++i) {
    chosen.push_back(items[static_cast<std::size_t>((static_cast<double>(i) + 0.5) * stride)]);
  }
  return chosen;
}

}  // namespace furiko::fit
