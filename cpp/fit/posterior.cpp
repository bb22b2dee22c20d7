#include "fit/posterior.hpp"

#include <Eigen/Cholesky>

namespace furiko::fit {
namespace {

/// Adds (residual + slopes · d)² weight / 2. A row of the prior has only a few slopes.
void addRow(Quadratic& sum, const VectorXd& slopes, double residual, double weight) {
  for (int k = 0; k < slopes.size(); ++k) {
    if (slopes[k] == 0) continue;
    sum.H.col(k) += weight * slopes[k] * slopes;
    sum.g[k] += weight * slopes[k] * residual;
  }
}

Quadratic priorAt(const Unknowns& unknowns, const VectorXd& x) {
  const MatrixXd slopes = slopesAt(unknowns, x, [&](auto& at) { return unknowns.departures(at); });
  const VectorXd departures = unknowns.departures(x);
  Quadratic prior{MatrixXd::Zero(slopes.cols(), slopes.cols()), VectorXd::Zero(slopes.cols())};
  for (const int i : unknowns.free()) addRow(prior, slopes.row(i), departures[i], 1);
  return prior;
}

/// The least of the quadratic where no margin, taken as linear, is negative: an active-set method
/// with stiff springs for walls.
VectorXd leastWithin(const Quadratic& cost, const VectorXd& margins, const MatrixXd& slopes) {
  const double stiffness = 1e4 * cost.H.diagonal().maxCoeff();
  std::vector<char> isActive(margins.size());
  VectorXd change;
  for (int pass = 0; pass < 12; ++pass) {
    Quadratic walled = cost;
    for (int i = 0; i < margins.size(); ++i) {
      if (isActive[i] != 0) addRow(walled, slopes.row(i), margins[i], stiffness);
    }
    change = -walled.H.ldlt().solve(walled.g);
    const VectorXd after = margins + slopes * change;
    const std::vector<char> before = isActive;
    for (int i = 0; i < margins.size(); ++i) isActive[i] = static_cast<char>(after[i] < 0);
    if (isActive == before) break;
  }
  return change;
}

}  // namespace

VectorXd moved(const Unknowns& unknowns, const VectorXd& change) {
  VectorXd x = unknowns.values;
  int k = 0;
  for (const int i : unknowns.free()) x[i] += change[k++] * unknowns.size(i);
  return x;
}

VectorXd bestChange(const Unknowns& unknowns, const Quadratic& logs, double damping) {
  const MatrixXd H = logs.H + damping * priorAt(unknowns, unknowns.values).H;
  const auto marginsAt = [&](const VectorXd& x) { return unknowns.margins(x); };
  const auto costOf = [&](const VectorXd& d) {
    // A wall that curves is met a little late, so each step must gain more than this loses.
    constexpr double kTrespass = 100;
    const VectorXd x = moved(unknowns, d);
    return d.dot(logs.g + H * d / 2) + unknowns.departures(x).squaredNorm() / 2 -
           kTrespass * marginsAt(x).cwiseMin(0).sum();
  };
  VectorXd change = VectorXd::Zero(logs.g.size());
  double cost = costOf(change);
  for (int iteration = 0; iteration < 20; ++iteration) {
    const VectorXd x = moved(unknowns, change);
    Quadratic whole = priorAt(unknowns, x);
    whole.H += H;
    whole.g += logs.g + H * change;
    VectorXd step = leastWithin(whole, marginsAt(x), slopesAt(unknowns, x, marginsAt));
    for (int halvings = 0; halvings < 12 && !(costOf(change + step) < cost); ++halvings) step /= 2;
    const double gain = cost - costOf(change + step);
    if (gain > 0) change += step;
    if (!(gain > 1e-4)) break;
    cost -= gain;
  }
  return change;
}

MatrixXd covarianceOf(const Unknowns& unknowns, const MatrixXd& H) {
  const MatrixXd information = H + priorAt(unknowns, unknowns.values).H;
  const auto factors = information.ldlt();
  MatrixXd covariance(H.rows(), H.rows());
  for (int k = 0; k < H.rows(); ++k) {
    covariance.col(k) = factors.solve(VectorXd(VectorXd::Unit(H.rows(), k)));
  }
  return covariance;
}

}  // namespace furiko::fit
