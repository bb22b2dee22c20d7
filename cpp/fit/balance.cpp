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

struct Dynamics {
  VectorN q;
  VectorN v;
  VectorN a;
  VectorN falling;   ///< The accelerations that gravity alone would give
  VectorN whirling;  ///< And those that the rates would add
  MatrixN M;
};

Forces forcesOn(const Experiment& experiment, int j, const Dynamics& at, const VectorN& inputs) {
  const int m = experiment.layout.motorAt(j);
  Forces forces = Forces::Zero();
  forces[kInput] = m < 0 ? 0 : -inputs[m];
  forces[kOwn] = at.a[j];
  if (experiment.layout.isImposed(j)) return forces;
  const bool mayHaveSpring = !experiment.isLink(j) || experiment.layout.joint[j].hasSpring;
  forces[kOwn] *= at.M(j, j);
  forces[kCoupling] = at.M.col(j).dot(at.a - at.whirling) - forces[kOwn];
  forces[kGravity] = -at.M.col(j).dot(at.falling);
  forces[kViscous] = at.v[j];
  forces[kDry] = at.v[j] / (std::abs(at.v[j]) + 0.01 * experiment.slowest * experiment.strides[j]);
  forces[kSpring] = mayHaveSpring ? at.q[j] : 0;
  forces[kConstant] = mayHaveSpring || m >= 0 ? 1 : 0;
  return forces;
}

/// At an input's scale. A silent header makes SI likely, but no more than that.
double surpriseAt(double scale, double stated) {
  if (stated == kArbitrary) return 0;
  return stated == kUnstated ? std::min(std::abs(std::log(scale)), 1.5)
                             : std::abs(std::log(scale / stated));
}

/// Large factors can make the mass matrix singular, as no rig's is, so pivots have a floor.
double logDeterminant(MatrixN M) {
  const VectorN least = 0.03 * M.diagonal();
  double sum = 0;
  for (int k = 0; k < M.rows(); ++k) {
    M(k, k) = std::max(M(k, k), least[k]);
    sum += std::log(M(k, k));
    for (int i = k + 1; i < M.rows(); ++i) M.row(i) -= M(i, k) / M(k, k) * M.row(k);
  }
  return sum;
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
  for (const auto& [log, motion, inputs] : instants_) {
    const VectorN q = reading.positionsOf(log, motion.positions);
    const VectorN v = reading.toJoints(motion.rates);
    const VectorN falling = tree_.smoothAccelerations(joined(q, VectorN::Zero(joints)), {});
    const Dynamics at{q,
                      v,
                      reading.toJoints(motion.accelerations),
                      falling,
                      tree_.smoothAccelerations(joined(q, v), {}) - falling,
                      massMatrix(tree_, q)};
    meanMass += at.M / static_cast<double>(instants_.size());
    for (int j = 0; j < joints; ++j) rows[j].push_back(forcesOn(experiment_, j, at, inputs[lag]));
  }

  // What a factor costs for each square of its logarithm, which ranks scales that fit alike.
  constexpr double kStrain = 0.1;
  Score score{0, VectorN::Ones(layout.motors)};
  MatrixN fitted = MatrixN::Identity(joints, joints);
  for (int j = 0; j < joints; ++j) {
    const auto [factors, variance] = regress(rows[j]);
    score.error += std::log(variance) / 2 - std::log(std::abs(reading.scales[j]));
    score.error +=
        kStrain * (square(std::log(factors[kCoupling])) + square(std::log(factors[kGravity])));
    if (!layout.isImposed(j)) {
      fitted.row(j) = factors[kCoupling] * meanMass.row(j);
      fitted(j, j) = meanMass(j, j);
    }
    const int m = layout.motorAt(j);
    if (m < 0 || factors[kInput] == 0) continue;
    score.inputScales[m] = factors[kInput] / layout.motor[m].gain();
    score.error +=
        kStrain * surpriseAt(std::abs(score.inputScales[m]), experiment_.units.inputs[m]);
  }
  // A residual is a force, and the determinant turns their errors into those of accelerations.
  score.error -= logDeterminant(fitted);
  if (!std::isfinite(score.error)) score.error = 1e9;
  return score;
}

}  // namespace furiko::fit
