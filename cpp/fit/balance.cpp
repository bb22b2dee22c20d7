#include "fit/balance.hpp"

namespace furiko::fit {
namespace {

constexpr int kInstants = 150;

enum Force { kCoupling, kGravity, kViscous, kDry, kSpring, kConstant, kInput, kOwn, kForces };
using Forces = Vector<kForces>;
using Moments = Matrix<kForces>;

/// A cubic's second derivative is the mean of the true one, with this weight from −1 to 1.
VectorN smoothedInputs(const Track& track, double time, double reach) {
  constexpr int kParts = 8;
  Track::Inputs inputs(track, time - reach);
  VectorN sum;
  double total = 0;
  for (int i = 0; i < kParts; ++i) {
    const double weight = square(1 - square((2 * i + 1.0) / kParts - 1));
    const VectorN mean = inputs.meanUntil(time - reach + 2 * reach * (i + 1) / kParts);
    sum = i == 0 ? VectorN(weight * mean) : VectorN(sum + weight * mean);
    total += weight;
  }
  return sum / total;
}

/// Moves the factors f towards those that make f · forces least, with f[kOwn] = 1. Projected
/// Gauss–Seidel.
void improveFactors(Moments moments, Forces& factors) {
  constexpr double kMost = 4;
  const Forces least(1 / 2.5, 1 / kMost, 0, 0, 0, 0, -kInfinity, 1);
  const Forces most(2.5, kMost, kInfinity, kInfinity, kInfinity, 0, kInfinity, 1);
  // The constant is eliminated first, or an input far from zero would take long to part from it.
  const double ones = moments(kConstant, kConstant);
  const Forces means = ones > 0 ? Forces(moments.col(kConstant) / ones) : Forces::Zero();
  const Forces whole = moments.diagonal();
  moments -= ones * means * means.transpose();
  factors[kConstant] = 0;
  for (int sweep = 0; sweep < 15; ++sweep) {
    for (int i = 0; i < kOwn; ++i) {
      // What is left of a constant force, or of none, is rounding.
      if (!(moments(i, i) > 1e-12 * (i <= kGravity ? whole[kOwn] : whole[i]))) continue;
      factors[i] -= moments.col(i).dot(factors) / moments(i, i);
      factors[i] = std::clamp(factors[i], least[i], most[i]);
    }
  }
  factors[kConstant] = -means.dot(factors);
}

struct Regression {
  Forces factors{1, 1, 0, 0, 0, 0, 0, 1};
  double variance = 0;
};

/// With Student's errors, by expectation–maximisation: a hand may hold the rig at some instants.
Regression regress(const std::vector<Forces>& instants) {
  constexpr double kFreedom = 2;
  const auto count = static_cast<double>(instants.size());
  Regression result;
  Column weights(instants.size(), 1);
  for (int pass = 0; pass < 5; ++pass) {
    Moments moments = Moments::Zero();
    for (std::size_t i = 0; i < instants.size(); ++i) {
      moments.noalias() += weights[i] * instants[i] * instants[i].transpose();
    }
    improveFactors(moments, result.factors);
    const double left = result.factors.dot(moments * result.factors);
    result.variance = (left + 1e-4 * moments(kOwn, kOwn)) / count + 1e-30;
    for (std::size_t i = 0; i < instants.size(); ++i) {
      const double residual = result.factors.dot(instants[i]);
      weights[i] = (kFreedom + 1) / (kFreedom + square(residual) / result.variance);
    }
  }
  return result;
}

}  // namespace

Balance::Balance(const Experiment& experiment)
    : experiment_(experiment), tree_(bare(experiment.guess), 0) {
  for (const Window& window :
       experiment.trainingWindows(experiment.windowLength(0), 0, kInstants)) {
    const Track& track = experiment.tracks[window.log];
    const double reach = std::max(0.5 / experiment.fastest, 2 * track.interval());
    const int node = (window.first + window.last) / 2;
    Instant instant{window.log, track.motionAt(node, reach), {}};
    for (std::size_t i = 0; i < kLags.size(); ++i) {
      instant.inputs[i] =
          smoothedInputs(track, track.time(node) - kLags[i], reach + track.interval() / 2);
    }
    instants_.push_back(instant);
  }
}

Balance::Score Balance::score(const Reading& reading, int lag) const {
  const Layout& layout = experiment_.layout;
  const int joints = layout.joints;
  std::vector<std::vector<Forces>> rows(joints);
  MatrixN meanMass = MatrixN::Zero(joints, joints);
  VectorN middle = VectorN::Zero(joints);
  const auto count = static_cast<double>(instants_.size());
  for (const Instant& at : instants_)
    middle += reading.positionsOf(at.log, at.motion.positions) / count;

  const VectorN still = VectorN::Zero(joints);
  for (const auto& [log, motion, inputs] : instants_) {
    const VectorN q = reading.positionsOf(log, motion.positions);
    const VectorN v = reading.toJoints(motion.rates);
    const VectorN a = reading.toJoints(motion.accelerations);
    const MatrixN M = massMatrix(tree_, q);
    const VectorN falling = tree_.smoothAccelerations(joined(q, still), {});
    const VectorN whirling = tree_.smoothAccelerations(joined(q, v), {}) - falling;
    meanMass += M / count;
    for (int j = 0; j < joints; ++j) {
      const int m = layout.motorAt(j);
      Forces forces = Forces::Zero();
      forces[kInput] = m < 0 ? 0 : -inputs[lag][m];
      forces[kOwn] = a[j];
      if (!layout.isImposed(j)) {
        const bool mayHaveSpring = !experiment_.isLink(j) || layout.joint[j].hasSpring;
        forces[kCoupling] = M.col(j).dot(a - whirling) - M(j, j) * a[j];
        forces[kGravity] = -M.col(j).dot(falling);
        forces[kViscous] = v[j];
        forces[kDry] =
            v[j] / (std::abs(v[j]) + 0.01 * experiment_.slowest * experiment_.strides[j]);
        forces[kSpring] = mayHaveSpring ? q[j] - middle[j] : 0;
        forces[kConstant] = mayHaveSpring || m >= 0 ? 1 : 0;
        forces[kOwn] *= M(j, j);
      }
      rows[j].push_back(forces);
    }
  }

  // A residual is a force, and the determinant turns their errors into those of accelerations.
  Score score{0, VectorN::Ones(layout.motors)};
  MatrixN fitted = MatrixN::Identity(joints, joints);
  for (int j = 0; j < joints; ++j) {
    const auto [factors, variance] = regress(rows[j]);
    score.error += std::log(variance) / 2 - std::log(std::abs(reading.scales[j]));
    score.error +=
        0.1 * (square(std::log(factors[kCoupling])) + square(std::log(factors[kGravity])));
    if (!layout.isImposed(j)) {
      fitted.row(j) = factors[kCoupling] * meanMass.row(j);
      fitted(j, j) = meanMass(j, j);
    }
    const int m = layout.motorAt(j);
    if (m < 0 || factors[kInput] == 0) continue;
    score.inputScales[m] = factors[kInput] / layout.motor[m].gain();
    const double stated = experiment_.units.inputs[m];
    if (stated == kArbitrary) continue;
    const double off =
        std::abs(std::log(std::abs(score.inputScales[m]) / (stated > 0 ? stated : 1)));
    score.error += 0.1 * std::min(off, stated > 0 ? 10.0 : 1.5);
  }
  for (int k = 0; k < joints; ++k) {
    // Large factors can make that matrix singular, as no rig's is.
    const double least = 0.03 * (layout.isImposed(k) ? 1 : meanMass(k, k));
    fitted(k, k) = std::max(fitted(k, k), least);
    score.error -= std::log(fitted(k, k));
    for (int i = k + 1; i < joints; ++i)
      fitted.row(i) -= fitted(i, k) / fitted(k, k) * fitted.row(k);
  }
  if (!std::isfinite(score.error)) score.error = 1e9;
  return score;
}

}  // namespace furiko::fit
