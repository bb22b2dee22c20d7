#include "control/estimator.hpp"

namespace furiko {
namespace {

constexpr double kFactorSpread = 0.1;     // Standard deviation at the start.
constexpr double kMostLogFactor = 0.5;    // About −40 % to +65 %.
constexpr double kFactorDrift = 1e-6;     // Variance a second.
constexpr double kRateDrift = 0.004;      // (rad/s)² a second, of unmodelled forces.
constexpr double kHandDrift = 500;        // The same under a hand.
constexpr double kUnknownRate = 4;        // rad/s, at the start and after a poke.
constexpr double kExactNoise = 1e-5;      // Keeps the covariance positive.
constexpr double kOutlier = 5;            // Standard deviations.
constexpr double kJolt = 0.3;             // rad/s
constexpr double kEvidenceMemory = 5;     // s
constexpr double kEvidenceToSwitch = 25;  // In squared standard deviations.

}  // namespace

Estimator::Estimator(std::unique_ptr<AnyPlant> model, const Encoders& encoders, double period,
                     bool learns)
    : model_(std::move(model)),
      encoders_(encoders),
      period_(period),
      learns_(learns),
      joints_(model_->layout().joints),
      states_(2 * joints_),
      size_(states_ + model_->layout().uncertainties),
      belief_{.state = {}, .factors = VectorN::Ones(size_ - states_)},
      commands_(model_->layout().motors, PerDelay::Zero()),
      offsets_(size_) {}

const Belief& Estimator::observe(const VectorN& measurement, bool touched) {
  if (started_) {
    predict(touched);
    const VectorN expected = state();
    correct(measurement, touched);
    belief_.jolted = ratesOf(VectorN(state() - expected)).norm() > kJolt;
    if (!std::isfinite(estimate_.sum())) {
      ++resets_;
      started_ = false;
      belief_.jolted = true;
    }
  }
  if (!started_) start(measurement);
  belief_.touched = touched;
  for (int i = states_; i < size_; ++i) belief_.factors[i - states_] = exponential(estimate_[i]);
  model_->vary(belief_.factors);
  belief_.latency = delay_ * period_;
  belief_.state = state();
  for (int age = delay_ - 1; age >= 0; --age) {
    belief_.state = model_->predicted(belief_.state, commandsAt(age), period_);
  }
  return belief_;
}

void Estimator::record(const VectorN& commands) {
  int motor = 0;
  for (PerDelay& history : commands_) {
    for (int age = kDelays - 1; age > 0; --age) history[age] = history[age - 1];
    history[0] = commands[motor++];
  }
}

VectorN Estimator::commandsAt(int age) const {
  VectorN commands(model_->layout().motors);
  for (int m = 0; m < commands.size(); ++m) commands[m] = commands_[m][age];
  return commands;
}

double Estimator::noise(int index) const {
  return square(kExactNoise) + square(encoders_.resolution(index)) / 12;
}

double Estimator::factorPrior() const { return learns_ ? square(kFactorSpread) : 0; }

void Estimator::start(const VectorN& measurement) {
  started_ = true;
  estimate_ = VectorN::Zero(size_);
  covariance_ = zeros(size_, size_);
  for (int i = 0; i < size_; ++i) {
    covariance_(i, i) = i < states_ ? square(kUnknownRate) : factorPrior();
    offsets_[i].setZero();
  }
  for (int i = 0; i < measurement.size(); ++i) {
    estimate_[i] = measurement[i];
    covariance_(i, i) = noise(i);
  }
  misfits_.setZero();
}

/// Derivatives of the accelerations by the estimate, and then by the inputs.
LinearSystem Estimator::sensitivities(const VectorN& at, const VectorN& inputs) {
  constexpr double kNudge = 1e-5;
  const MatrixN jacobian = model_->jacobian(at, inputs);
  LinearSystem result{zeros(joints_, size_), zeros(joints_, inputs.size())};
  std::copy_n(jacobian.data(), joints_ * states_, result.A.data());
  std::copy_n(jacobian.data() + joints_ * states_, result.B.size(), result.B.data());
  const VectorN usual = model_->smoothAccelerations(at, inputs);
  for (int k = 0; k < belief_.factors.size(); ++k) {
    VectorN factors = belief_.factors;
    factors[k] *= 1 + kNudge;
    model_->vary(factors);
    const VectorN changed = model_->smoothAccelerations(at, inputs);
    for (int i = 0; i < joints_; ++i) result.A(i, states_ + k) = (changed[i] - usual[i]) / kNudge;
  }
  return result;
}

void Estimator::predict(bool touched) {
  const VectorN inputs = commandsAt(delay_);
  const VectorN next = model_->predicted(state(), inputs, period_);
  const LinearSystem slopes = sensitivities((state() + next) / 2, inputs);
  estimate_.head(states_) = next;

  MatrixN transposedTransition = identity(size_);
  for (int i = 0; i < joints_; ++i) {
    transposedTransition(joints_ + i, i) = period_;
    for (int j = 0; j < size_; ++j) {
      const double kick = period_ * slopes.A(i, j);
      transposedTransition(j, i) += period_ / 2 * kick;
      transposedTransition(j, joints_ + i) += kick;
    }
  }
  covariance_ = sandwich(transposedTransition, covariance_);
  widenRates(period_ * (touched ? kHandDrift : kRateDrift));
  if (!learns_) return;
  for (int i = states_; i < size_; ++i) covariance_(i, i) += period_ * kFactorDrift;
  predictOffsets(slopes, inputs);
}

void Estimator::predictOffsets(const LinearSystem& slopes, const VectorN& inputs) {
  std::array<PerDelay, kMostJoints> rateChanges;
  for (int i = 0; i < joints_; ++i) {
    rateChanges[i].setZero();
    for (int m = 0; m < inputs.size(); ++m) {
      rateChanges[i] += period_ * slopes.B(i, m) * (commands_[m] - inputs[m]);
    }
    for (int j = 0; j < size_; ++j) {
      const double kick = period_ * slopes.A(i, j);
      if (kick != 0) rateChanges[i] += kick * offsets_[j];
    }
  }
  for (int i = 0; i < joints_; ++i) {
    offsets_[i] += period_ * (offsets_[joints_ + i] + rateChanges[i] / 2);
    offsets_[joints_ + i] += rateChanges[i];
  }
}

/// Admits an unknown change of rate, of this variance, in the middle of the last period.
void Estimator::widenRates(double variance) {
  const double lever = period_ / 2;
  for (int i = 0; i < joints_; ++i) {
    covariance_(i, i) += variance * square(lever) * 4 / 3;
    covariance_(i, joints_ + i) += variance * lever;
    covariance_(joints_ + i, i) += variance * lever;
    covariance_(joints_ + i, joints_ + i) += variance;
  }
}

/// Whether no delay explains the measurement, so that something must have struck the rig.
bool Estimator::isOutlier(const VectorN& measurement) const {
  PerDelay worst = PerDelay::Zero();
  for (int i = 0; i < measurement.size(); ++i) {
    const double precision = 1 / (covariance_(i, i) + noise(i));
    worst = worst.max(precision * (measurement[i] - estimate_[i] - offsets_[i]).square());
  }
  // A hypothesis that has long fitted badly may match a poke by chance.
  return (worst + misfits_ - misfits_[delay_]).minCoeff() > square(kOutlier);
}

void Estimator::correct(const VectorN& measurement, bool touched) {
  const bool struck = isOutlier(measurement);
  if (struck) {
    widenRates(square(kUnknownRate));
    // The model may be at fault, so factors that seemed certain come back into question.
    for (int i = states_; i < size_; ++i) {
      covariance_(i, i) = std::min(factorPrior(), 1.2 * covariance_(i, i));
    }
  }
  const bool weighsEvidence = learns_ && !touched && !struck;
  for (int i = 0; i < measurement.size(); ++i) {
    const double precision = 1 / (covariance_(i, i) + noise(i));
    const VectorN column = covariance_.col(i);
    const double innovation = measurement[i] - estimate_[i];
    for (int j = 0; j < size_; ++j) {
      const double gain = precision * column[j];
      estimate_[j] += gain * innovation;
      for (int k = 0; k < size_; ++k) covariance_(k, j) -= gain * column[k];
    }
    if (!learns_) continue;
    const PerDelay shift = offsets_[i];
    if (weighsEvidence) misfits_ += precision * (innovation - shift).square();
    for (int j = 0; j < size_; ++j) offsets_[j] -= precision * column[j] * shift;
  }
  if (weighsEvidence) chooseDelay();
  if (encoders_.isExact() && std::isfinite(estimate_.sum())) estimate_.head(states_) = measurement;
  for (int i = states_; i < size_; ++i) estimate_[i] = clipped(estimate_[i], kMostLogFactor);
}

void Estimator::chooseDelay() {
  misfits_ *= 1 - period_ / kEvidenceMemory;
  int best = 0;
  if (!(misfits_[delay_] - misfits_.minCoeff(&best) >= kEvidenceToSwitch)) return;
  delay_ = best;
  for (int i = 0; i < size_; ++i) {
    const double offset = offsets_[i][best];
    estimate_[i] += offset;
    offsets_[i] -= offset;
  }
}

}  // namespace furiko
