// The backward and the forward pass of ilqr.hpp, compiled for one kind and size of plant. The task
// supplies the Cost: tasks/plan_cost.hpp shows its members.
#pragma once

#include "control/solvers/box_qp.hpp"
#include "control/solvers/ilqr.hpp"
#include "control/solvers/lane_step.hpp"

namespace furiko {

template <class Model, class Cost>
class IlqrPasses final : public Ilqr {
  using Step = LaneStep<Model>;
  using Row = typename Step::Row;
  using Qp = BoxQp<Step::kMotors>;

 public:
  /// The plant must outlive this.
  template <class Source>
  IlqrPasses(const Source& plant, const Settings& settings)
      : Ilqr(plant.layout(), settings),
        step_(plant),
        cost_(plant),
        terminalGradient_(width()),
        terminalHessian_(width() * width()),
        policies_((kMostIntervals + 1) * motors() * (sizeOfX() + 1)) {}

  void setTask(const Task& task, const Regulator& regulator, double period) override {
    step_.refresh();
    cost_.setTask(task, regulator, period);
  }

 private:
  /// As V it holds Vx and Vxx. As Q it holds Qx and Qu, and the upper triangle of Qxx, Qxu and Quu.
  struct Expansion {
    Row gradient;
    std::array<Row, Step::kVariables> hessian;
  };

  struct InputStep {
    typename Qp::Column k;
    typename Qp::Square negatedInverse;
  };

  FURIKO_INLINE int joints() const { return step_.joints(); }
  FURIKO_INLINE int motors() const { return step_.motors(); }
  FURIKO_INLINE int states() const { return step_.states(); }
  FURIKO_INLINE int width() const { return step_.width(); }
  FURIKO_INLINE int stretch() const { return step_.stretch(); }
  FURIKO_INLINE int sizeOfX() const { return step_.nextInputs(); }

  /// K's row, and then k.
  FURIKO_INLINE Lanes* policyOf(int knot, int motor) {
    return &policies_[(knot * motors() + motor) * (sizeOfX() + 1)];
  }

  Lanes terminalCost(const Path& path) override {
    return cost_.terminal(&path.knots[intervals_ * width()], terminalWeight_, terminalGradient_,
                          terminalHessian_);
  }

  void backwardPass() override {
    Expansion V;
    for (int i = 0; i < sizeOfX(); ++i) {
      V.gradient[i] = i < width() ? terminalGradient_[i] : 0;
      for (int j = 0; j < sizeOfX(); ++j) {
        V.hessian[i][j] = i < width() && j < width() ? terminalHessian_[i * width() + j] : 0;
      }
    }
    for (int knot = intervals_ - 1; knot >= 0; --knot) {
      const Lanes* from = &path_.knots[knot * width()];
      Expansion Q;
      pullBack(V, from, Q);
      cost_.expandRunning(step_, from, path_.interval, Q);
      FURIKO_UNROLL
      for (int i = 0; i < joints(); ++i) {
        if (i != Model::kCyclic) Q.hessian[i][i] += damping_[i];
      }
      minimise(Q, knot + 1, V);
    }
    chooseStart(V);
  }

  /// Q = fᵀ V f, for the derivatives f of the next knot by this interval's variables.
  FURIKO_INLINE void pullBack(const Expansion& V, const Lanes* from, Expansion& Q) {
    const Lanes h = path_.interval;
    const Lanes* to = from + width();
    typename Step::Derivatives derivatives;
    step_.differentiate(from, to, h, derivatives);
    std::array<Lanes, Step::kJoints> travel;
    FURIKO_UNROLL
    for (int i = 0; i < joints(); ++i) travel[i] = to[i] - from[i];

    std::array<Row, Step::kVariables> fV;
    for (int i = 0; i <= sizeOfX(); ++i) {
      if (i == Model::kCyclic) continue;
      Row row;
      step_.chain(i < sizeOfX() ? V.hessian[i] : V.gradient, derivatives, travel.data(), h, 0, row);
      FURIKO_UNROLL
      for (int j = 0; j < step_.variables(); ++j) {
        if (j != Model::kCyclic) fV[j][i] = row[j];
      }
    }
    for (int i = 0; i < step_.variables(); ++i) {
      if (i == Model::kCyclic) continue;
      Q.gradient[i] = fV[i][sizeOfX()];
      step_.chain(fV[i], derivatives, travel.data(), h, i, Q.hessian[i]);
    }
  }

  /// The best bounded change of a knot's inputs, which are Q's variables from `first` on.
  FURIKO_INLINE InputStep bestStep(const Expansion& Q, int first, int knot) const {
    const Lanes* inputs = &path_.knots[knot * width() + states()];
    Qp qp{};
    qp.leastPivot.fill(1);  // Any input that the plant lacks stays between bounds of zero.
    FURIKO_UNROLL
    for (int m = 0; m < motors(); ++m) {
      qp.Qu[m] = Q.gradient[first + m];
      for (int i = 0; i <= m; ++i) qp.Quu[i][m] = qp.Quu[m][i] = Q.hessian[first + i][first + m];
      qp.lower[m] = -cost_.inputLimit(m) - inputs[m];
      qp.upper[m] = cost_.inputLimit(m) - inputs[m];
      qp.leastPivot[m] = cost_.leastHessian(m, path_.interval);
    }
    typename Qp::Column k;
    qp.solve(k);
    return {k, qp.negatedInverse(k)};
  }

  /// k = argmin, K = −Quu⁻¹ Qux, Vx = Qx + Qxu k and Vxx = Qxx + Qxu K. The other terms of V
  /// cancel, since an input either has no gradient left or no feedback.
  FURIKO_INLINE void minimise(const Expansion& Q, int knot, Expansion& V) {
    const int u = sizeOfX();
    const InputStep step = bestStep(Q, u, knot);
    std::array<Row, Step::kMotors> K;
    FURIKO_UNROLL
    for (int m = 0; m < motors(); ++m) {
      Lanes* policy = policyOf(knot, m);
      policy[sizeOfX()] = step.k[m];
      FURIKO_UNROLL
      for (int i = 0; i < sizeOfX(); ++i) {
        if (i == Model::kCyclic) continue;
        K[m][i] = step.negatedInverse[m][0] * Q.hessian[i][u];
        FURIKO_UNROLL
        for (int j = 1; j < motors(); ++j)
          K[m][i] += step.negatedInverse[m][j] * Q.hessian[i][u + j];
        policy[i] = K[m][i];
      }
    }
    for (int i = 0; i < sizeOfX(); ++i) {
      if (i == Model::kCyclic) continue;
      V.gradient[i] = Q.gradient[i];
      FURIKO_UNROLL
      for (int m = 0; m < motors(); ++m) V.gradient[i] += Q.hessian[i][u + m] * step.k[m];
      FURIKO_UNROLL
      for (int j = 0; j <= i; ++j) {
        if (j == Model::kCyclic) continue;
        Lanes entry = Q.hessian[j][i];
        FURIKO_UNROLL
        for (int m = 0; m < motors(); ++m) entry += Q.hessian[i][u + m] * K[m][j];
        V.hessian[i][j] = V.hessian[j][i] = entry;
      }
    }
  }

  /// The first inputs, as a policy on the stretch, and then the stretch.
  void chooseStart(Expansion& V) {
    for (int m = 0, i = states(); m < motors(); ++m, ++i) {
      V.gradient[i] += cost_.initialHessian(m) * (path_.knots[i] - start_[i]);
      V.hessian[i][i] += cost_.initialHessian(m);
    }
    const InputStep step = bestStep(V, states(), 0);
    Lanes gradient = V.gradient[stretch()];
    Lanes hessian = V.hessian[stretch()][stretch()];
    for (int m = 0; m < motors(); ++m) {
      Lanes K = 0;
      for (int other = 0; other < motors(); ++other) {
        K += step.negatedInverse[m][other] * V.hessian[states() + other][stretch()];
      }
      policyOf(0, m)[stretch()] = K;
      policyOf(0, m)[sizeOfX()] = step.k[m];
      gradient += V.hessian[states() + m][stretch()] * step.k[m];
      hessian += V.hessian[states() + m][stretch()] * K;
    }
    hessian = larger(hessian, 0) + settings_.stretchDamping * path_.runningCost;
    const Lanes wanted = clipped(-gradient / hessian, settings_.mostStretch);
    stretch_ = smaller(larger(wanted, shortestInterval_ / path_.interval - 1),
                       longestInterval_ / path_.interval - 1);
  }

  /// u + α k + K δx at a knot, where `before` is the trial's knot before it.
  FURIKO_INLINE Lanes inputAt(int knot, int motor, const Lanes* before, Lanes sigma) {
    const Lanes* policy = policyOf(knot, motor);
    const Lanes* old = &path_.knots[knot * width()];
    Lanes change = select(isFresh_, 0, alpha_ * policy[sizeOfX()] + policy[stretch()] * sigma);
    if (before != nullptr) {
      FURIKO_UNROLL
      for (int i = 0; i < width(); ++i) change += policy[i] * (before[i] - old[i - width()]);
    }
    return clipped(old[states() + motor] + select(isOpenLoop_, 0, change), cost_.inputLimit(motor));
  }

  void forwardPass() override {
    const Lanes sigma = select(isFresh_, 0, alpha_ * stretch_);
    const Lanes h = path_.interval * (1 + sigma);
    Lanes* from = trial_.knots.data();
    Lanes cost = 0;
    std::copy_n(start_.begin(), states(), from);
    for (int m = 0, i = states(); m < motors(); ++m, ++i) {
      from[i] = inputAt(0, m, nullptr, sigma);
      cost += cost_.initial(m, from[i] - start_[i]);
    }
    for (int knot = 1; knot <= intervals_; ++knot, from += width()) {
      Lanes* to = from + width();
      FURIKO_UNROLL
      for (int m = 0; m < motors(); ++m) to[states() + m] = inputAt(knot, m, from, sigma);
      cost += cost_.running(step_, from, h);
      step_.advance(from, to, h);
    }
    trial_.interval = h;
    trial_.runningCost = cost;
  }

  Step step_;
  Cost cost_;
  std::vector<Lanes> terminalGradient_;
  std::vector<Lanes> terminalHessian_;
  std::vector<Lanes> policies_;  ///< For each knot and each motor; see policyOf
  Lanes stretch_ = 0;
};

}  // namespace furiko
