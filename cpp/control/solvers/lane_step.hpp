#pragma once

#include <array>

#include "maths/lanes.hpp"
#include "plants/any_plant.hpp"

namespace furiko {

/// One interval of a plan, and its derivatives, for four candidates at once.
///
/// A Model gives accelerations and their Jacobian in lanes. Where its kJoints and kMotors are
/// numbers, the inner loops unroll; where they are Eigen::Dynamic, one text serves any size. Its
/// kCyclic, unless −1, is a position that nothing depends on, whose derivatives are skipped.
template <class Model>
class LaneStep {
  static constexpr bool kIsFixed = Model::kJoints != Eigen::Dynamic;

 public:
  static constexpr int kJoints = kIsFixed ? Model::kJoints : kMostJoints;
  static constexpr int kMotors = kIsFixed ? Model::kMotors : kMostMotors;
  static constexpr int kCyclic = Model::kCyclic;
  static constexpr int kVariables = 2 * kJoints + 2 * kMotors + 1;

  /// Over what an interval depends on: the positions, the rates, the inputs at its start, the
  /// relative change of its length, and the inputs at its end.
  using Row = std::array<Lanes, kVariables>;

  /// Derivatives of the change in each rate. A position changes by the interval times its mean
  /// rate, so these rows are all that there is to compute.
  using Derivatives = std::array<Row, kJoints>;

  template <class Source>
  explicit LaneStep(const Source& plant)
      : model_(plant), joints_(plant.layout().joints), motors_(plant.layout().motors) {}

  void refresh() { model_.refresh(); }

  FURIKO_INLINE int joints() const { return kIsFixed ? kJoints : joints_; }
  FURIKO_INLINE int motors() const { return kIsFixed ? kMotors : motors_; }
  FURIKO_INLINE int states() const { return 2 * joints(); }
  FURIKO_INLINE int width() const { return states() + motors(); }
  FURIKO_INLINE int stretch() const { return width(); }
  FURIKO_INLINE int nextInputs() const { return stretch() + 1; }
  FURIKO_INLINE int variables() const { return nextInputs() + motors(); }

  /// RK4 from one knot to the next, whose inputs must be there already.
  FURIKO_INLINE void advance(const Lanes* from, Lanes* to, Lanes length) {
    const Lanes half = 0.5 * length;
    const Lanes sixth = length * (1.0 / 6);
    const std::array<Lanes, 4> reach{half, half, length, 0};
    const std::array<Lanes, 4> weight{sixth, sixth + sixth, sixth + sixth, sixth};
    std::array<Lanes, kMotors> middle;
    FURIKO_UNROLL
    for (int m = 0; m < motors(); ++m) middle[m] = 0.5 * (from[states() + m] + to[states() + m]);
    const std::array<const Lanes*, 4> inputs{from + states(), middle.data(), middle.data(),
                                             to + states()};
    std::array<Lanes, 2 * kJoints> next;
    std::array<Lanes, 2 * kJoints> probe;
    FURIKO_UNROLL
    for (int i = 0; i < states(); ++i) next[i] = probe[i] = from[i];
    FURIKO_UNROLL
    for (int stage = 0; stage < 4; ++stage) {
      std::array<Lanes, kJoints> accelerations;
      model_.accelerations(probe.data(), inputs[stage], length, accelerations.data());
      FURIKO_UNROLL
      for (int i = 0; i < states(); ++i) {
        const Lanes slope = i < joints() ? probe[joints() + i] : accelerations[i - joints()];
        next[i] += weight[stage] * slope;
        probe[i] = from[i] + reach[stage] * slope;
      }
    }
    FURIKO_UNROLL
    for (int i = 0; i < states(); ++i) to[i] = next[i];
  }

  /// To second order, from one Jacobian at the middle. Differentiating RK4 itself costs four times
  /// as much; the rollout stays exact, so only the direction of search is approximate.
  FURIKO_INLINE void differentiate(const Lanes* from, const Lanes* to, Lanes length,
                                   Derivatives& result) {
    const Lanes half = 0.5 * length;
    const int n = joints();
    std::array<Lanes, 2 * kJoints + kMotors> middle;
    FURIKO_UNROLL
    for (int i = 0; i < stretch(); ++i) {
      middle[i] = 0.5 * (from[i] + to[i]);
      if (i < n) middle[i] += 0.25 * half * (from[n + i] - to[n + i]);
    }
    std::array<Lanes, kJoints*(2 * kJoints + kMotors)> jacobian;
    model_.jacobian(middle.data(), middle.data() + states(), length, jacobian.data());

    // First with the rates frozen, then corrected for their own change over half the interval.
    Derivatives direct;
    for (int i = 0; i < n; ++i) {
      const Lanes* row = &jacobian[i * stretch()];
      direct[i][stretch()] = to[n + i] - from[n + i];
      FURIKO_UNROLL
      for (int j = 0; j < n; ++j) {
        direct[i][j] = length * row[j];
        direct[i][n + j] = length * row[n + j] + half * direct[i][j];
        direct[i][stretch()] += 0.5 * direct[i][j] * (to[j] - from[j]);
      }
      FURIKO_UNROLL
      for (int j = states(); j < stretch(); ++j) direct[i][j] = half * row[j];
    }
    for (int i = 0; i < n; ++i) {
      Row row;
      FURIKO_UNROLL
      for (int j = 0; j < nextInputs(); ++j) row[j] = direct[i][j];
      FURIKO_UNROLL
      for (int k = 0; k < n; ++k) {
        const Lanes coupling =
            half * jacobian[i * stretch() + n + k] + length * (1.0 / 6) * direct[i][k];
        FURIKO_UNROLL
        for (int j = 0; j < nextInputs(); ++j) {
          if (j != Model::kCyclic) row[j] += coupling * direct[k][j];
        }
      }
      FURIKO_UNROLL
      for (int j = 0; j < variables(); ++j) {
        result[i][j] = row[j < nextInputs() ? j : j - nextInputs() + states()];
      }
    }
  }

  /// Multiplies a row over the next knot's variables by their derivatives by this interval's.
  /// Only columns from `first` on are computed.
  FURIKO_INLINE void chain(const Row& row, const Derivatives& derivatives, const Lanes* travel,
                           Lanes length, int first, Row& result) const {
    const int n = joints();
    std::array<Lanes, kJoints> byChange;
    FURIKO_UNROLL
    for (int i = 0; i < n; ++i) {
      byChange[i] = row[n + i];
      if (i != Model::kCyclic) byChange[i] += 0.5 * length * row[i];
    }
    FURIKO_UNROLL
    for (int j = 0; j < variables(); ++j) {
      if (j < first || j == Model::kCyclic) continue;
      Lanes total = byChange[0] * derivatives[0][j];
      FURIKO_UNROLL
      for (int i = 1; i < n; ++i) total += byChange[i] * derivatives[i][j];
      if (j < states() || j == stretch()) total += row[j];
      if (j >= n && j < states() && j - n != Model::kCyclic) total += length * row[j - n];
      if (j >= nextInputs()) total += row[j - nextInputs() + states()];
      if (j == stretch()) {
        FURIKO_UNROLL
        for (int i = 0; i < n; ++i) {
          if (i != Model::kCyclic) total += travel[i] * row[i];
        }
      }
      result[j] = total;
    }
  }

 private:
  Model model_;
  int joints_;
  int motors_;
};

}  // namespace furiko
