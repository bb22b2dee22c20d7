#include "control/feedback/stability.hpp"

namespace furiko {
namespace {

MatrixN withoutCyclic(const MatrixN& matrix, const Layout& layout) {
  MatrixN kept = MatrixN::Zero(layout.states(), layout.states());
  int size = 0;
  for (int j = 0; j < layout.states(); ++j) {
    if (j >= layout.joints || !layout.joint[j].isCyclic) kept(j, size++) = 1;
  }
  kept.resize(layout.states(), size);
  return kept.transpose() * matrix * kept;
}

double recoverableTilt(const Balancer& balancer, const AnyPlant& plant) {
  constexpr int kBisections = 14;
  const Goal& goal = balancer.goal();
  const int links = goal.layout.links;
  const auto holdsEach = [&](double tilt) {
    for (int link = 0; link < links; ++link) {
      // That link alone leans in the world, so those beyond it turn back.
      VectorN state = goal.state;
      for (int other = link; other < links; ++other) {
        const double turned =
            goal.linkTurns.row(other).dot(positionsOf(VectorN(state - goal.state)));
        state[goal.layout.jointOfLink[other]] += (other == link ? tilt : 0) - turned;
      }
      if (!balancer.catches(plant, state)) return false;
    }
    return true;
  };
  double held = 1e-5;
  double lost = 1;
  if (!holdsEach(held)) return 0;
  for (int i = 0; i < kBisections; ++i) {
    const double middle = std::sqrt(held * lost);
    (holdsEach(middle) ? held : lost) = middle;
  }
  return held;
}

}  // namespace

Stability stabilityOf(const Balancer& balancer, const AnyPlant& plant) {
  const double period = balancer.period();
  const Layout& layout = plant.layout();
  const LinearSystem open = plant.linearised(balancer.goal().state, balancer.goal().inputs);
  const auto [A, B] = discretised(open, period);
  // The sampled poles z crowd round 1, so find (z − 1) / period instead.
  const MatrixN closed = A - B * balancer.regulator().K - MatrixN::Identity(A.rows(), A.rows());

  Stability result{eigenvalues(withoutCyclic(open.A, layout)),
                   eigenvalues(withoutCyclic(closed / period, layout)), 0};
  bool isStable = true;
  for (std::size_t i = 0; i < result.closedPoles.count; ++i) {
    std::complex<double>& pole = result.closedPoles.values[i];
    const std::complex<double> z = 1.0 + period * pole;
    pole = {std::log1p(std::norm(z) - 1) / (2 * period), std::arg(z) / period};
    isStable = isStable && pole.real() < 1e-9;  // Momentum that no motor changes gives a zero.
  }
  if (isStable) result.recoverableTilt = recoverableTilt(balancer, plant);
  return result;
}

}  // namespace furiko
