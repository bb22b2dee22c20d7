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

/// Factors f that make f · forces least, with f[kOwn] = 1. Projected Gauss–Seidel.
Forces factorsFor(const Moments& moments) {
  constexpr double kMost = 4;
  const Forces least(1 / 2.5, 1 / kMost, 0, 0, 0, -kInfinity, -kInfinity, 1);
  const Forces most(2.5, kMost, kInfinity, kInfinity, kInfinity, kInfinity, kInfinity, 1);
  Forces factors(1, 1, 0, 0, 0, 0, 0, 1);
  for (int sweep = 0; sweep < 40; ++sweep) {
    for (int i = 0; i < kOwn; ++i) {
      const bool isRounding = i <= kGravity && moments(i, i) < 1e-12 * moments(kOwn, kOwn);
      if (moments(i, i) == 0 || isRounding) continue;
      factors[i] -= moments.col(i).dot(factors) / moments(i, i);
      factors[i] = std::clamp(factors[i], least[i], most[i]);
    }
  }
  return factors;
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
  std::vector<Moments> moments(joints, Moments::Zero());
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
      moments[j] += forces * forces.transpose();
    }
  }

  // A residual is a force, and the determinant turns their errors into those of accelerations.
  Score score{0, VectorN::Ones(layout.motors)};
  MatrixN fitted = MatrixN::Identity(joints, joints);
  for (int j = 0; j < joints; ++j) {
    Moments& own = moments[j];
    // An input far from zero would otherwise take long to part from the constant.
    if (const double ones = own(kConstant, kConstant); ones > 0) {
      own -= Moments(own.col(kConstant) * own.row(kConstant) / ones);
      own(kConstant, kConstant) = 0;
    }
    const Forces factors = factorsFor(own);
    const double residual = factors.dot(own * factors) + 1e-4 * own(kOwn, kOwn) + 1e-30;
    score.error += std::log(residual / count) / 2 - std::log(std::abs(reading.scales[j]));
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
