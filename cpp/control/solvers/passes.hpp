// The backward and the forward pass of ilqr.hpp, compiled for one kind and size of plant.
#pragma once

#include "control/solvers/box_qp.hpp"
#include "control/solvers/ilqr.hpp"
#include "control/solvers/lane_step.hpp"

namespace furiko {

/// A model that drives on a floor, with x and y at kPlace and the next. It tells how far a knot is
/// outside its area, and what a square metre of that costs, in prices of time.
template <class Model>
concept KeepsToArea = requires(const Model model, const Lanes* knot) {
  model.trespass(knot);
  model.trespassPrice();
};

template <class Model>
class IlqrPasses final : public Ilqr {
  using Step = LaneStep<Model>;
  using Row = typename Step::Row;

 public:
  /// The plant must outlive this.
  template <class Source>
  IlqrPasses(const Source& plant, const Tuning& tuning)
      : Ilqr(plant.layout(), tuning), step_(plant) {}

 private:
  /// As V it holds Vx and Vxx. As Q it holds Qx and Qu, and the upper triangle of Qxx, Qxu and Quu.
  struct Quadratic {
    Row slope;
    std::array<Row, Step::kVariables> curvature;
  };

  FURIKO_INLINE int joints() const { return step_.joints(); }
  FURIKO_INLINE int motors() const { return step_.motors(); }
  FURIKO_INLINE int states() const { return step_.states(); }
  FURIKO_INLINE int width() const { return step_.stretch(); }
  FURIKO_INLINE int stretch() const { return step_.stretch(); }
  FURIKO_INLINE int sizeOfX() const { return step_.nextInputs(); }

  /// K's row, and then k.
  FURIKO_INLINE Lanes* policyOf(int knot, int motor) {
    return &policies_[(knot * motors() + motor) * (sizeOfX() + 1)];
  }

  void refreshModel() override { step_.refresh(); }

  void backwardPass() override {
    Quadratic V;
    for (int i = 0; i < sizeOfX(); ++i) {
      V.slope[i] = i < width() ? endSlope_[i] : 0;
      for (int j = 0; j < sizeOfX(); ++j) {
        V.curvature[i][j] = i < width() && j < width() ? endCurvature_[i * width() + j] : 0;
      }
    }
    for (int knot = intervals_ - 1; knot >= 0; --knot) {
      const Lanes* from = &path_.knots[knot * width()];
      Quadratic Q;
      pullBack(V, from, Q);
      addRunningCost(from, Q);
      minimise(Q, knot + 1, V);
    }
    chooseStart(V);
  }

  /// Q = fᵀ V f, for the derivatives f of the next knot by this interval's variables.
  FURIKO_INLINE void pullBack(const Quadratic& V, const Lanes* from, Quadratic& Q) {
    const Lanes h = path_.interval;
    const Lanes* to = from + width();
    typename Step::Slopes slopes;
    step_.differentiate(from, to, h, slopes);
    std::array<Lanes, Step::kJoints> travel;
    FURIKO_UNROLL
    for (int i = 0; i < joints(); ++i) travel[i] = to[i] - from[i];

    std::array<Row, Step::kVariables> fV;
    for (int i = 0; i <= sizeOfX(); ++i) {
      if (i == Model::kCyclic) continue;
      Row row;
      step_.chain(i < sizeOfX() ? V.curvature[i] : V.slope, slopes, travel.data(), h, 0, row);
      FURIKO_UNROLL
      for (int j = 0; j < step_.variables(); ++j) {
        if (j != Model::kCyclic) fV[j][i] = row[j];
      }
    }
    FURIKO_UNROLL
    for (int i = 0; i < step_.variables(); ++i) {
      if (i == Model::kCyclic) continue;
      Q.slope[i] = fV[i][sizeOfX()];
      step_.chain(fV[i], slopes, travel.data(), h, i, Q.curvature[i]);
    }
  }

  /// How far a position is past where a plan may go freely, with its sign.
  FURIKO_INLINE Lanes excess(const Lanes* knot, int joint) const {
    const Lanes offset = knot[joint] - costs_.middles[joint];
    return offset - clipped(offset, costs_.freeTravels[joint]);
  }

  /// The cost of a second of an interval, apart from the change of its inputs.
  FURIKO_INLINE Lanes perSecond(const Lanes* from) const {
    Lanes cost = costs_.time;
    FURIKO_UNROLL
    for (int m = 0; m < motors(); ++m) {
      const Lanes first = from[states() + m];
      const Lanes last = from[width() + states() + m];
      cost += costs_.R[m] * (1.0 / 3) * (square(first + last) - first * last);
    }
    for (int i = 0; i < joints() && costs_.weighsSpeed; ++i) {
      FURIKO_UNROLL
      for (int j = 0; j < joints(); ++j) {
        cost += costs_.speed[i * joints() + j] * from[joints() + i] * from[joints() + j];
      }
    }
    for (int i = 0; i < joints() && costs_.hasRanges; ++i) {
      cost += costs_.rangeWeights[i] * square(excess(from, i));
    }
    if constexpr (KeepsToArea<Model>) {
      const Model& model = step_.model();
      cost +=
          costs_.time * model.trespassPrice() * square(larger(model.trespass(from).distance, 0));
    }
    return cost;
  }

  /// Gauss–Newton: the terms that mix the length with other variables are left out.
  FURIKO_INLINE void addRunningCost(const Lanes* from, Quadratic& Q) const {
    const Lanes h = path_.interval;
    Q.slope[stretch()] += h * perSecond(from);
    FURIKO_UNROLL
    for (int m = 0; m < motors(); ++m) {
      const int now = states() + m;
      const int next = sizeOfX() + m;
      const Lanes first = from[now];
      const Lanes last = from[width() + now];
      const Lanes third = costs_.R[m] * h * (1.0 / 3);
      const Lanes stiffness = 2 * costs_.R[m] * costs_.inputRate / h;
      Q.slope[now] += third * (first + first + last) - stiffness * (last - first);
      Q.slope[next] += third * (first + last + last) + stiffness * (last - first);
      Q.slope[stretch()] += -0.5 * stiffness * square(last - first);
      Q.curvature[now][now] += third + third + stiffness;
      Q.curvature[next][next] += third + third + stiffness;
      Q.curvature[now][next] += third - stiffness;
    }
    for (int i = 0; i < joints() && costs_.weighsSpeed; ++i) {
      FURIKO_UNROLL
      for (int j = 0; j < joints(); ++j) {
        const Lanes weight = (h + h) * costs_.speed[i * joints() + j];
        Q.slope[joints() + i] += weight * from[joints() + j];
        if (j >= i) Q.curvature[joints() + i][joints() + j] += weight;
      }
    }
    for (int i = 0; i < joints() && costs_.hasRanges; ++i) {
      if (i == Model::kCyclic) continue;
      const Lanes past = excess(from, i);
      const Lanes weight = select(magnitude(past) > 0, (h + h) * costs_.rangeWeights[i], 0);
      Q.slope[i] += weight * past;
      Q.curvature[i][i] += weight;
    }
    if constexpr (KeepsToArea<Model>) {
      constexpr int kX = Model::kPlace;
      const auto [past, x, y] = step_.model().trespass(from);
      const Lanes weight =
          select(past > 0, (h + h) * costs_.time * step_.model().trespassPrice(), 0);
      Q.slope[kX] += weight * past * x;
      Q.slope[kX + 1] += weight * past * y;
      Q.curvature[kX][kX] += weight * x * x;
      Q.curvature[kX][kX + 1] += weight * x * y;
      Q.curvature[kX + 1][kX + 1] += weight * y * y;
    }
  }

  /// The best bounded change of `inputs`, which are Q's variables from `first` on. Rounding in
  /// floats can cost Quu its sign, so it gets at least what the effort alone would give it.
  FURIKO_INLINE BoxStep bestStep(const Quadratic& Q, int first, const Lanes* inputs,
                                 Lanes leastTime) const {
    LanePair Qu{};
    LanePair diagonal{};
    LanePair least{};
    LanePair most{};
    FURIKO_UNROLL
    for (int m = 0; m < motors(); ++m) {
      Qu[m] = Q.slope[first + m];
      diagonal[m] = larger(Q.curvature[first + m][first + m], costs_.R[m] * leastTime);
      least[m] = -costs_.inputLimits[m] - inputs[m];
      most[m] = costs_.inputLimits[m] - inputs[m];
    }
    if (motors() == 1) return boxStep(Qu[0], diagonal[0], least[0], most[0]);
    const Lanes cross =
        clipped(Q.curvature[first][first + 1], 0.9999 * squareRoot(diagonal[0] * diagonal[1]));
    return boxStep(Qu, diagonal, cross, least, most);
  }

  /// k = argmin, K = −Quu⁻¹ Qux, Vx = Qx + Qxu k and Vxx = Qxx + Qxu K. The other terms of V
  /// cancel, since an input either has no slope left or no feedback.
  FURIKO_INLINE void minimise(const Quadratic& Q, int knot, Quadratic& V) {
    const int u = sizeOfX();
    const BoxStep step =
        bestStep(Q, u, &path_.knots[knot * width() + states()], 0.5 * path_.interval);
    std::array<Row, Step::kMotors> K;
    FURIKO_UNROLL
    for (int m = 0; m < motors(); ++m) {
      Lanes* policy = policyOf(knot, m);
      policy[sizeOfX()] = step.k[m];
      FURIKO_UNROLL
      for (int i = 0; i < sizeOfX(); ++i) {
        if (i == Model::kCyclic) continue;
        K[m][i] = step.negatedInverse[m][0] * Q.curvature[i][u];
        if (motors() > 1) K[m][i] += step.negatedInverse[m][1] * Q.curvature[i][u + 1];
        policy[i] = K[m][i];
      }
    }
    FURIKO_UNROLL
    for (int i = 0; i < sizeOfX(); ++i) {
      if (i == Model::kCyclic) continue;
      V.slope[i] = Q.slope[i];
      FURIKO_UNROLL
      for (int m = 0; m < motors(); ++m) V.slope[i] += Q.curvature[i][u + m] * step.k[m];
      FURIKO_UNROLL
      for (int j = 0; j <= i; ++j) {
        if (j == Model::kCyclic) continue;
        Lanes entry = Q.curvature[j][i];
        FURIKO_UNROLL
        for (int m = 0; m < motors(); ++m) entry += Q.curvature[i][u + m] * K[m][j];
        V.curvature[i][j] = V.curvature[j][i] = entry;
      }
    }
  }

  /// The first inputs, as a policy on the stretch, and then the stretch.
  void chooseStart(Quadratic& V) {
    const Lanes h = path_.interval;
    const Lanes* inputs = &path_.knots[states()];
    for (int m = 0; m < motors(); ++m) {
      const Lanes jump = 2 * costs_.R[m] * costs_.jump;
      V.slope[states() + m] += jump * (inputs[m] - start_[states() + m]);
      V.curvature[states() + m][states() + m] += jump;
    }
    const BoxStep step = bestStep(V, states(), inputs, 0.25 * h);
    Lanes slope = V.slope[stretch()];
    Lanes curvature = V.curvature[stretch()][stretch()];
    for (int m = 0; m < motors(); ++m) {
      Lanes K = 0;
      for (int other = 0; other < motors(); ++other) {
        K += step.negatedInverse[m][other] * V.curvature[states() + other][stretch()];
      }
      policyOf(0, m)[stretch()] = K;
      policyOf(0, m)[sizeOfX()] = step.k[m];
      slope += V.curvature[states() + m][stretch()] * step.k[m];
      curvature += V.curvature[states() + m][stretch()] * K;
    }
    curvature = larger(curvature, 0) + tuning_.stretchStiffness * path_.runningCost;
    stretch_ = clamped(clipped(-slope / curvature, tuning_.mostStretch),
                       tuning_.shortestPlan / intervals_ / h - 1, longestInterval_ / h - 1);
  }

  /// u + α k + K δx at a knot, where `before` is the trial's knot before it.
  FURIKO_INLINE Lanes inputAt(int knot, int motor, const Lanes* before, Lanes sigma) {
    const Lanes* policy = policyOf(knot, motor);
    const Lanes* old = &path_.knots[knot * width()];
    Lanes change = select(isFresh_, 0, alpha_ * policy[sizeOfX()] + policy[stretch()] * sigma);
    if (before != nullptr) {
      FURIKO_UNROLL
      for (int i = 0; i < width(); ++i) change += policy[i] * (before[i] - old[i - width()]);
      const int j = layout_.motor[motor].joint;
      const Lanes restraint = restraint_[motor][0] * (costs_.middles[j] - before[j]) -
                              restraint_[motor][1] * before[joints() + j];
      change = select(isOpenLoop_, restraint, change);
    }
    return clipped(old[states() + motor] + change, costs_.inputLimits[motor]);
  }

  void forwardPass() override {
    const Lanes sigma = select(isFresh_, 0, alpha_ * stretch_);
    const Lanes h = path_.interval * (1 + sigma);
    const Lanes changeWeight = costs_.inputRate / h;
    Lanes* from = trial_.knots.data();
    Lanes cost = 0;
    for (int i = 0; i < width(); ++i) {
      from[i] = i < states() ? start_[i] : inputAt(0, i - states(), nullptr, sigma);
      if (i >= states()) cost += costs_.R[i - states()] * costs_.jump * square(from[i] - start_[i]);
    }
    for (int knot = 1; knot <= intervals_; ++knot, from += width()) {
      Lanes* to = from + width();
      FURIKO_UNROLL
      for (int m = 0; m < motors(); ++m) {
        to[states() + m] = inputAt(knot, m, from, sigma);
        cost += costs_.R[m] * changeWeight * square(to[states() + m] - from[states() + m]);
      }
      cost += h * perSecond(from);
      step_.advance(from, to, h);
    }
    trial_.interval = h;
    trial_.runningCost = cost;
  }

  Step step_;
};

}  // namespace furiko
