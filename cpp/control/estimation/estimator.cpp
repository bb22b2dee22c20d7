#include "control/estimation/estimator.hpp"

namespace furiko {
namespace {

constexpr double kFactorSpread = 0.1;      // Standard deviation at the start.
constexpr double kMostLogFactor = 0.5;     // About −40 % to +65 %.
constexpr double kFactorDrift = 1e-6;      // Variance a second.
constexpr double kDoubt = 1e-3;            // The same, while the model fails to explain the motion.
constexpr double kLeastRateDrift = 0.004;  // (rad/s)² a second, of unmodelled forces.
constexpr double kMostRateDrift = 2000;
constexpr double kAdaptation = 0.03;  // Of that drift and of the leanings, in each period.
constexpr double kUsualSurprise = 2;  // The squared innovation at which the drift stays as it is.
constexpr double kLeaning = 0.45;     // Standard deviations, at which learning halves.
constexpr double kAtAStop = 0.995;    // Of a range.
constexpr double kLeastTrust = 0.005;
constexpr double kUnknownRate = 4;        // rad/s, at the start and after a poke.
constexpr double kExactNoise = 1e-5;      // Keeps the covariance positive.
constexpr double kOutlier = 5;            // Standard deviations.
constexpr double kJolt = 0.3;             // rad/s
constexpr double kPushing = 0.2;          // The rates' drift under a light hand.
constexpr double kEvidenceMemory = 5;     // s
constexpr double kEvidenceToSwitch = 25;  // In squared standard deviations.

}  // namespace

Estimator::Estimator(std::unique_ptr<AnyPlant> model, const Encoders& encoders, double period,
                     Learns learns)
    : model_(std::move(model)),
      encoders_(encoders),
      period_(period),
      learns_(learns == Learns::kStateModelAndDelay),
      joints_(model_->layout().joints),
      states_(2 * joints_),
      size_(states_ + model_->layout().uncertainties),
      belief_{.state = {}, .factors = VectorN::Ones(size_ - states_)},
      commands_(model_->layout().motors, PerDelay::Zero()),
      offsets_(size_),
      leanings_(states_) {}

const Belief& Estimator::observe(const VectorN& measurement) {
  if (started_) {
    predict();
    listen(measurement);
    correct(measurement);
    if (!std::isfinite(estimate_.sum())) {
      ++resets_;
      started_ = false;
      belief_.jolted = true;
    }
  }
  if (!started_) start(measurement);
  lastMeasurement_ = measurement;
  for (int i = states_; i < size_; ++i) belief_.factors[i - states_] = exponential(estimate_[i]);
  model_->vary(scaledBy(belief_.factors));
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
  const NoiseMeter& meter = meters_[index % joints_];
  return square(kExactNoise) + square(encoders_.resolution(index)) / 12 +
         (index < joints_ ? square(period_) * meter.positionVariance() : meter.rateVariance());
}

double Estimator::factorPrior() const { return learns_ ? square(kFactorSpread) : 0; }

void Estimator::start(const VectorN& measurement) {
  started_ = true;
  meters_ = {};
  rateDrifts_ = VectorN::Constant(joints_, kLeastRateDrift);
  estimate_ = VectorN::Zero(size_);
  covariance_ = MatrixN::Zero(size_, size_);
  for (int i = 0; i < size_; ++i) {
    covariance_(i, i) = i < states_ ? square(kUnknownRate) : factorPrior();
    offsets_[i].setZero();
  }
  for (int i = 0; i < measurement.size(); ++i) {
    estimate_[i] = measurement[i];
    covariance_(i, i) = noise(i);
    leanings_[i].setZero();
  }
  misfits_.setZero();
}

/// Derivatives of the accelerations by the estimate, and then by the inputs.
LinearSystem Estimator::sensitivities(const VectorN& at, const VectorN& inputs) {
  constexpr double kNudge = 1e-5;
  const MatrixN jacobian = model_->jacobian(at, inputs);
  LinearSystem result{MatrixN(joints_, size_), jacobian.rightCols(inputs.size())};
  result.A.leftCols(states_) = jacobian.leftCols(states_);
  const VectorN usual = model_->smoothAccelerations(at, inputs);
  for (int k = 0; k < belief_.factors.size(); ++k) {
    VectorN factors = belief_.factors;
    factors[k] *= 1 + kNudge;
    model_->vary(scaledBy(factors));
    result.A.col(states_ + k) = (model_->smoothAccelerations(at, inputs) - usual) / kNudge;
  }
  return result;
}

/// Follows a reading that is kept within one turn, and measures the readings' noise.
void Estimator::listen(const VectorN& measurement) {
  for (int j = 0; j < joints_; ++j) {
    double turns = 0;
    if (model_->layout().joint[j].turnsFreely()) {
      turns = 2 * kPi * std::rint((measurement[j] - estimate_[j]) / (2 * kPi));
    }
    estimate_[j] += turns;
    if (!encoders_.isExact()) continue;
    const double travel = measurement[j] - lastMeasurement_[j] - turns;
    meters_[j].note(travel / period_, measurement[joints_ + j]);
  }
}

void Estimator::predict() {
  const VectorN inputs = commandsAt(delay_);
  const VectorN next = model_->predicted(state(), inputs, period_);
  const LinearSystem slopes = sensitivities((state() + next) / 2, inputs);
  estimate_.head(states_) = next;

  MatrixN F = MatrixN::Identity(size_, size_);
  F.middleRows(joints_, joints_) += period_ * slopes.A;
  F.topRows(joints_) += square(period_) / 2 * slopes.A;
  F.diagonal(joints_).head(joints_).array() += period_;
  covariance_ = symmetric(F * covariance_ * F.transpose());
  for (int j = 0; j < joints_; ++j) widenRate(j, period_ * rateDrifts_[j]);
  if (learns_) predictOffsets(slopes, inputs);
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
void Estimator::widenRate(int joint, double variance) {
  const double lever = period_ / 2;
  const int rate = joints_ + joint;
  covariance_(joint, joint) += variance * square(lever) * 4 / 3;
  covariance_(joint, rate) += variance * lever;
  covariance_(rate, joint) += variance * lever;
  covariance_(rate, rate) += variance;
}

/// Also moves the leanings, and each joint's process noise.
Estimator::Surprise Estimator::surpriseAt(const VectorN& measurement) {
  PerDelay sudden = PerDelay::Zero();
  PerDelay lasting = PerDelay::Zero();
  for (int joint = 0; joint < joints_; ++joint) {
    double worst = 0;
    for (int i = joint; i < measurement.size(); i += joints_) {
      const double scale = 1 / std::sqrt(covariance_(i, i) + noise(i));
      for (int d = 0; d < kDelays; ++d) {
        const double deviations = scale * (measurement[i] - estimate_[i] - offsets_[i][d]);
        double& leaning = leanings_[i][d];
        leaning += kAdaptation * (clipped(deviations, kOutlier) - leaning);
        sudden[d] = std::max(sudden[d], square(deviations));
        lasting[d] = std::max(lasting[d], square(leaning));
        if (d == delay_) worst = std::max(worst, square(deviations));
      }
    }
    const double growth = 1 + kAdaptation * (std::min(worst, 100.0) - kUsualSurprise);
    rateDrifts_[joint] = std::clamp(growth * rateDrifts_[joint], kLeastRateDrift, kMostRateDrift);
  }
  Surprise least{kInfinity, kInfinity};
  for (int d = 0; d < kDelays; ++d) {
    // A hypothesis that has long fitted badly may match a poke or a hand by chance.
    const double handicap = misfits_[d] - misfits_[delay_];
    least.sudden = std::min(least.sudden, sudden[d] + handicap);
    if (handicap < kEvidenceToSwitch) least.lasting = std::min(least.lasting, lasting[d]);
  }
  return least;
}

void Estimator::correct(const VectorN& measurement) {
  const VectorN expected = state();
  const auto [sudden, lasting] = surpriseAt(measurement);
  const bool struck = sudden > square(kOutlier);
  const double trust =
      kLeastTrust + (1 - kLeastTrust) / (1 + square(square(lasting / square(kLeaning))));
  bool isExact = encoders_.isExact();
  double drift = 0;
  for (int j = 0; j < joints_; ++j) {
    if (struck) widenRate(j, square(kUnknownRate));
    isExact = isExact && !meters_[j].isNoisy();
    drift = std::max(drift, rateDrifts_[j]);
  }
  // The model may be at fault, so factors that seemed certain come back into question.
  for (int i = states_; i < size_; ++i) {
    if (covariance_(i, i) < factorPrior())
      covariance_(i, i) += period_ * (kFactorDrift + (1 - trust) * kDoubt);
  }
  // The model's slopes know nothing of end stops.
  const Layout& layout = model_->layout();
  const double reach =
      std::max(layout.shareOfRange(lastMeasurement_), layout.shareOfRange(measurement));
  const double heed = reach < kAtAStop ? trust : 0;
  for (int i = 0; i < measurement.size(); ++i) absorb(i, measurement[i], heed, struck ? 0 : heed);
  if (learns_ && !struck) chooseDelay();
  if (isExact && std::isfinite(estimate_.sum())) estimate_.head(states_) = measurement;
  for (int i = states_; i < size_; ++i) estimate_[i] = clipped(estimate_[i], kMostLogFactor);

  belief_.jolted = struck && ratesOf(VectorN(state() - expected)).norm() > kJolt;
  belief_.pushed = belief_.pushed ? trust < 0.9 : trust < 0.1 && drift > kPushing;
}

/// One reading. The factors take the share `trust` of their correction, which is the partial update
/// of Brink's Schmidt–Kalman filter, and the delays' evidence has that `weight`.
void Estimator::absorb(int index, double reading, double trust, double weight) {
  const double precision = 1 / (covariance_(index, index) + noise(index));
  const VectorN column = covariance_.col(index);
  const double innovation = reading - estimate_[index];
  const PerDelay shift = offsets_[index];
  misfits_ += weight * precision * (innovation - shift).square();
  for (int j = 0; j < size_; ++j) {
    const double gain = precision * column[j];
    const double share = j < states_ ? 1 : trust;
    estimate_[j] += share * gain * innovation;
    offsets_[j] -= share * gain * shift;
    for (int k = 0; k < size_; ++k) {
      covariance_(k, j) -= (k < states_ ? 1 : share * (2 - share)) * gain * column[k];
    }
  }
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
