#include "fit/selection.hpp"

#include "fit/units.hpp"

namespace furiko::fit {
namespace {

/// The posterior as a Gaussian, in which unknowns are fixed one after another.
class Gaussian {
 public:
  Gaussian(const Unknowns& unknowns, const MatrixXd& information)
      : mean(unknowns.values), covariance_(MatrixXd::Zero(mean.size(), mean.size())) {
    const MatrixXd own = covarianceOf(unknowns, information);
    const std::vector<int> free = unknowns.free();
    for (int a = 0; a < own.rows(); ++a) {
      for (int b = 0; b < own.rows(); ++b) {
        covariance_(free[a], free[b]) = own(a, b) * unknowns.size(free[a]) * unknowns.size(free[b]);
      }
    }
  }

  double deviation(int index) const { return std::sqrt(std::max(covariance_(index, index), 0.0)); }

  /// Gives the rise of the cost.
  double fix(int index, double value) {
    const double variance = covariance_(index, index);
    if (!(variance > 0)) return 0;
    const double change = value - mean[index];
    const VectorXd column = covariance_.col(index);
    mean += column * change / variance;
    covariance_ -= column * column.transpose() / variance;
    return square(change) / variance / 2;
  }

  VectorXd mean;

 private:
  MatrixXd covariance_;
};

/// Unknowns that go to zero together, unless that raises the cost by `worth`.
struct Extra {
  std::vector<int> indices;
  double worth;
};

/// The gain of cost from taking that share off one column's error, and no less than chance gives.
double gainOf(const Shooting& fit, double share) { return 8 + share * fit.evidence(); }

/// What a new spring must take off, and what an offset must, which would lessen almost any error.
constexpr double kSpringsWorth = 0.1;
constexpr double kOffsetsWorth = 0.3;

constexpr double kDegree = kPi / 180;

/// The nearest quarter turn, or a slide's zero.
double roundZero(const Experiment& experiment, int joint, double offset) {
  return experiment.layout.joint[joint].isHinge ? kPi / 2 * std::rint(offset / (kPi / 2)) : 0;
}

/// Where the logs leave a cart's zero open, it is the log's own, unless that puts the cart off its
/// rail.
double offsetOnRail(const Experiment& experiment, int log, int j, double scale) {
  const Joint& joint = experiment.layout.joint[j];
  const VectorXd x = scale * experiment.tracks[log].positions().row(j);
  const double slack = 0.05 * joint.halfRange();
  if (x.minCoeff() > joint.lower - slack && x.maxCoeff() < joint.upper + slack) return 0;
  return joint.middle() - (x.minCoeff() + x.maxCoeff()) / 2;
}

/// A zero a few degrees off a quarter turn is taken to be meant as that, and the difference to be a
/// centre of mass a little to one side, unless the logs can tell the two apart.
void settleZero(const Experiment& experiment, Shooting& fit, int log, int j, Gaussian& belief) {
  Unknowns& unknowns = fit.unknowns();
  const int index = unknowns.atOffset(log, j);
  const double stride = experiment.strides[j];
  const Joint& joint = experiment.layout.joint[j];
  const bool isOpen = !joint.isHinge && joint.hasRange() && belief.deviation(index) > 0.99 * stride;
  const double round =
      isOpen ? offsetOnRail(experiment, log, j, belief.mean[Unknowns::at(j, Unknowns::kScale)])
             : roundZero(experiment, j, belief.mean[index]);
  if (!isOpen && std::abs(belief.mean[index] - round) > 4 * kDegree * stride) return;
  Gaussian there = belief;
  if (there.fix(index, round) > gainOf(fit, kOffsetsWorth) && !isOpen) return;
  belief = there;
  unknowns.expect(index, round, 1e-3 * stride);
}

std::vector<Extra> extrasOf(const Experiment& experiment, const Shooting& fit) {
  constexpr double kTwoDeviations = 2;
  const Unknowns& unknowns = fit.unknowns();
  std::vector<Extra> extras;
  const auto add = [&](const std::vector<int>& indices, double worth) {
    if (unknowns.isFree(indices[0]) && unknowns.guess(indices[0]) == 0)
      extras.push_back({indices, worth});
  };
  for (int m = 0; m < experiment.motors(); ++m)
    add({unknowns.atMotor(m, Unknowns::kInputOffset)}, gainOf(fit, kOffsetsWorth));
  for (int j = 0; j < experiment.joints(); ++j) {
    add({Unknowns::at(j, Unknowns::kStiffness), Unknowns::at(j, Unknowns::kPreload)},
        gainOf(fit, kSpringsWorth));
    for (const int which : {Unknowns::kArmature, Unknowns::kFriction})
      add({Unknowns::at(j, which)}, kTwoDeviations);
  }
  return extras;
}

}  // namespace

void widen(const Experiment& experiment, Unknowns& unknowns) {
  for (int m = 0; m < experiment.motors(); ++m) {
    if (experiment.hasInput(m)) unknowns.release(unknowns.atMotor(m, Unknowns::kInputOffset));
  }
  for (int j = 0; j < experiment.joints(); ++j) {
    const Joint& joint = experiment.layout.joint[j];
    const double span =
        std::abs(unknowns.values[Unknowns::at(j, Unknowns::kScale)]) * experiment.columns[j].span;
    if (joint.role != Joint::Role::kCarrier || experiment.layout.isImposed(j)) continue;
    if (joint.isHinge && span > 4 * kPi) continue;
    unknowns.release(Unknowns::at(j, Unknowns::kStiffness));
    unknowns.release(Unknowns::at(j, Unknowns::kPreload));
  }
}

void narrow(const Experiment& experiment, Shooting& fit) {
  Unknowns& unknowns = fit.unknowns();
  Gaussian belief(unknowns, fit.information());
  std::vector<std::pair<int, double>> held;
  for (int j = 0; j < experiment.joints(); ++j) {
    const int index = Unknowns::at(j, Unknowns::kScale);
    if (!unknowns.isFree(index)) continue;
    const double scale = belief.mean[index];
    const double round = std::copysign(nearestScale(experiment, j, std::abs(scale)), scale);
    // Some encoder is near any scale, so counts must be sure. Other columns are seldom arbitrary.
    const bool isCounted = experiment.isCounted(j);
    const double doubt = belief.deviation(index) / std::abs(scale);
    const double off = std::abs(std::log(round / scale));
    if (isCounted ? doubt > 0.03 || off > 0.005 + 3 * doubt : off > 0.2) continue;
    Gaussian there = belief;
    // A scale also takes up an error in a distance between joints, so the error must double.
    if (there.fix(index, round) > 8 + fit.evidence() * experiment.joints() && off > 0.03) continue;
    belief = there;
    held.emplace_back(index, round);
  }
  for (const auto& [indices, worth] : extrasOf(experiment, fit)) {
    Gaussian without = belief;
    double rise = 0;
    for (const int index : indices) rise += without.fix(index, 0);
    if (!(rise < worth)) continue;
    belief = without;
    for (const int index : indices) held.emplace_back(index, 0);
  }
  for (int log = 0; log < experiment.logs(); ++log) {
    for (int j = 0; j < experiment.joints(); ++j) settleZero(experiment, fit, log, j, belief);
  }
  // The others follow, so that the predictions stay as they were.
  if (unknowns.departures(belief.mean).allFinite()) unknowns.values = belief.mean;
  for (const auto& [index, value] : held) unknowns.hold(index, value);
  unknowns.values = unknowns.madePossible(unknowns.values);
}

}  // namespace furiko::fit
