#include "control/estimation/estimator.hpp"

namespace furiko {
namespace {

constexpr double kFaultDrift = 1e-4;  // A coefficient's variance a second; it starts at 1.
constexpr double kDoubt = 0.1;        // The same, while the model fails to explain the motion.
constexpr double kNews = 0.02;        // The change of the coefficients that calls for new gains.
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

constexpr double kStictionTime = 0.02;  // s for which the force on a stuck joint stays alike.
constexpr int kLongestGap = 50;         // Periods, after which it finds the state afresh.

/// to += factor × from. Nearly all of the filter's work is this.
void addScaled(double* __restrict to, double factor, const double* __restrict from,
               Eigen::Index count) {
  if (factor == 0) return;
  FURIKO_VECTORISE
  for (Eigen::Index i = 0; i < count; ++i) to[i] += factor * from[i];
}

}  // namespace

Estimator::Estimator(const AnyPlant& model, const Encoders& encoders, double period, Learns learns)
    : watch_(model),
      learns_(learns == Learns::kStateModelAndDelay),
      model_(model.clone(), learns_),
      encoders_(encoders),
      period_(period),
      joints_(model.layout().joints),
      states_(2 * joints_),
      size_(states_ + model_.count()),
      believed_(model_.count()),
      earlier_(believed_),
      estimate_(size_),
      covariance_(size_, size_),
      scratch_(std::max(size_, kDelays), joints_),
      commands_(model.layout().motors, PerDelay::Zero()),
      offsets_(kDelays, size_),
      leanings_(states_) {
  forget(size_);
}

const Belief& Estimator::observe(const VectorN& measurement, double elapsed) {
  if (started_ && elapsed > kLongestGap * period_) {
    started_ = false;
    belief_.jolted = true;
  }
  if (started_) follow(measurement, elapsed);
  if (!std::isfinite(estimate_.sum())) {
    ++resets_;
    forget(size_);
    std::ranges::fill(earlier_, 0);
    started_ = false;
    belief_.jolted = true;
  }
  if (!started_) start(measurement);
  lastMeasurement_ = measurement;
  const std::span coefficients(estimate_.data() + states_, model_.count());
  model_.bound(coefficients);
  model_.set(coefficients);
  believe();
  belief_.elapsed = elapsed;
  return belief_;
}

/// Where measurements were missed, the last commands were held in their periods.
void Estimator::follow(const VectorN& measurement, double elapsed) {
  const int periods = std::max(1, static_cast<int>(elapsed / period_ + 0.25));
  VectorN commanded = VectorN::Zero(joints_);
  for (int i = 0; i < periods; ++i) {
    if (i > 0) record(commandsAt(0));
    commanded += predict(elapsed / periods);
  }
  const VectorN expected = ratesOf(state());
  listen(measurement, elapsed);
  correct(measurement);
  const VectorN unforeseen = ratesOf(state()) - expected;
  belief_.jolted = belief_.jolted && unforeseen.norm() > kJolt;
  if (std::isfinite(unforeseen.sum() + commanded.sum()))
    watch_.note(commanded, unforeseen, elapsed);
}

/// The law gets new faults only once they have moved enough to matter.
void Estimator::believe() {
  const std::span<double> coefficients(scratch_.data(), believed_.size());
  std::copy_n(estimate_.data() + states_, model_.count(), coefficients.begin());
  model_.sift(coefficients, covariance_);
  double change = 0;
  for (int k = 0; k < model_.count(); ++k) change += square(coefficients[k] - believed_[k]);
  if (change > square(kNews)) {
    std::ranges::copy(coefficients, believed_.begin());
    belief_.faults = model_.faultsOf(believed_);
  }
  belief_.latency = delay_ * period_;
  VectorN ahead = state();
  for (int age = delay_ - 1; age >= 0; --age) {
    ahead = model_.predicted(ahead, commandsAt(age), period_);
  }
  belief_.state = shiftedByZeros(ahead, belief_.faults);
}

void Estimator::record(const VectorN& commands) {
  int motor = 0;
  for (PerDelay& history : commands_) {
    for (int age = kDelays - 1; age > 0; --age) history[age] = history[age - 1];
    history[0] = commands[motor++];
  }
}

VectorN Estimator::commandsAt(int age) const {
  VectorN commands(model_.layout().motors);
  for (int m = 0; m < commands.size(); ++m) commands[m] = commands_[m][age];
  return commands;
}

double Estimator::noise(int index) const {
  const NoiseMeter& meter = meters_[index % joints_];
  return square(kExactNoise) + square(encoders_.resolution(index)) / 12 +
         (index < joints_ ? square(period_) * meter.positionVariance() : meter.rateVariance());
}

/// Takes the first `count` values of the estimate back to what was known at the start.
void Estimator::forget(int count) {
  for (int i = 0; i < count; ++i) {
    estimate_[i] = 0;
    for (int j = 0; j < size_; ++j) covariance_(i, j) = covariance_(j, i) = 0;
    covariance_(i, i) = i < states_ ? square(kUnknownRate) : 1;
  }
  std::fill_n(offsets_.data(), kDelays * count, 0);
  misfits_.setZero();
}

void Estimator::start(const VectorN& measurement) {
  started_ = true;
  meters_ = {};
  rateDrifts_ = VectorN::Constant(joints_, kLeastRateDrift);
  liveliness_ = VectorN::Constant(joints_, encoders_.isExact() ? 1 : 0);
  forget(states_);
  for (int i = 0; i < measurement.size(); ++i) {
    estimate_[i] = measurement[i];
    covariance_(i, i) = noise(i);
    leanings_[i].setZero();
  }
}

/// Follows a reading that is kept within one turn, and measures the readings' noise.
void Estimator::listen(const VectorN& measurement, double elapsed) {
  for (int j = 0; j < joints_; ++j) {
    double turns = 0;
    if (model_.layout().joint[j].turnsFreely()) {
      turns = 2 * kPi * std::rint((measurement[j] - estimate_[j]) / (2 * kPi));
    }
    estimate_[j] += turns;
    const double travel = measurement[j] - lastMeasurement_[j] - turns;
    if (!encoders_.isExact()) {
      liveliness_[j] += kAdaptation * ((travel == 0 ? 0 : 1) - liveliness_[j]);
    } else if (elapsed > 0) {
      meters_[j].note(travel / elapsed, measurement[joints_ + j]);
    }
  }
}

/// Gives the change of the rates that is due to the commands.
VectorN Estimator::predict(double duration) {
  const VectorN inputs = commandsAt(delay_);
  const VectorN next = model_.predicted(state(), inputs, duration);
  const FaultModel::Slopes& slopes = model_.linearised((state() + next) / 2, inputs, covariance_);
  std::ranges::copy(next, estimate_.data());
  // A coefficient may be less than a plant can take on. Were it stopped there, noise could only
  // ever add friction.
  for (int k = 0; k < model_.count(); ++k) {
    const double excess = duration * (estimate_[states_ + k] - model_.takenOn(k));
    addScaled(estimate_.data(), excess * duration / 2, &slopes.A(0, states_ + k), joints_);
    addScaled(estimate_.data() + joints_, excess, &slopes.A(0, states_ + k), joints_);
  }

  // F P Fᵀ, which is (P Fᵀ)ᵀ Fᵀ.
  propagate(covariance_, slopes, duration, nullptr);
  for (int i = 0; i < size_; ++i) {
    for (int j = 0; j < i; ++j) std::swap(covariance_(i, j), covariance_(j, i));
  }
  propagate(covariance_, slopes, duration, nullptr);
  for (int i = 0; i < states_; ++i) {
    for (int j = 0; j < size_; ++j) covariance_(i, j) = covariance_(j, i);
  }
  for (int j = 0; j < joints_; ++j) {
    widenRates(VectorN::Unit(joints_, j), duration * rateDrifts_[j], duration);
    widenRates(slopes.stiction.col(j), duration * kStictionTime, duration);
  }
  if (learns_) propagate(offsets_, slopes, duration, &inputs);
  return duration * (slopes.B * inputs);
}

/// Moves errors of the estimate (rows) on by `duration`. With `inputs`, those are the offsets of
/// the delays, each of which has had other commands.
void Estimator::propagate(Eigen::MatrixXd& errors, const FaultModel::Slopes& slopes,
                          double duration, const VectorN* inputs) {
  const Eigen::Index rows = errors.rows();
  for (int i = 0; i < joints_; ++i) {
    double* change = &scratch_(0, i);
    std::fill_n(change, rows, 0);
    for (int j = 0; j < size_; ++j)
      addScaled(change, duration * slopes.A(i, j), &errors(0, j), rows);
    for (int m = 0; inputs != nullptr && m < inputs->size(); ++m) {
      const PerDelay others = commands_[m] - (*inputs)[m];
      addScaled(change, duration * slopes.B(i, m), others.data(), rows);
    }
  }
  for (int i = 0; i < joints_; ++i) {
    addScaled(&errors(0, i), duration, &errors(0, joints_ + i), rows);
    addScaled(&errors(0, i), duration / 2, &scratch_(0, i), rows);
    addScaled(&errors(0, joints_ + i), 1, &scratch_(0, i), rows);
  }
}

/// Admits an unknown multiple of this change of the rates, at some time in the last `duration`.
void Estimator::widenRates(const VectorN& change, double variance, double duration) {
  for (int i = 0; i < joints_; ++i) {
    for (int j = 0; j < joints_ && change[i] != 0; ++j) {
      const double shared = variance * change[i] * change[j];
      covariance_(i, j) += shared * square(duration) / 3;
      covariance_(i, joints_ + j) += shared * duration / 2;
      covariance_(joints_ + i, j) += shared * duration / 2;
      covariance_(joints_ + i, joints_ + j) += shared;
    }
  }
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
        const double deviations = scale * (measurement[i] - estimate_[i] - offsets_(d, i));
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
  const auto [sudden, lasting] = surpriseAt(measurement);
  const bool struck = sudden > square(kOutlier);
  const double trust =
      kLeastTrust + (1 - kLeastTrust) / (1 + square(square(lasting / square(kLeaning))));
  bool isExact = encoders_.isExact();
  double drift = 0;
  for (int j = 0; j < joints_; ++j) {
    if (struck) widenRates(VectorN::Unit(joints_, j), square(kUnknownRate), period_);
    isExact = isExact && !meters_[j].isNoisy();
    drift = std::max(drift, rateDrifts_[j]);
  }
  // Rounding is noise only while the readings change. A joint that moves by less than a count
  // reads just as one that is stuck.
  const double liveliness = square(liveliness_.minCoeff());
  reopen(trust, liveliness);
  // The model's slopes know nothing of end stops.
  const Layout& layout = model_.layout();
  const double reach =
      std::max(layout.shareOfRange(lastMeasurement_), layout.shareOfRange(measurement));
  const double heed = reach < kAtAStop ? trust : 0;
  for (int i = 0; i < measurement.size(); ++i)
    absorb(i, measurement[i], heed * std::max(liveliness, kLeastTrust), struck ? 0 : heed);
  if (learns_ && !struck) chooseDelay();
  if (isExact && std::isfinite(estimate_.sum())) std::ranges::copy(measurement, estimate_.data());

  belief_.jolted = struck;
  notePush(belief_.pushed ? trust < 0.9 : trust < 0.1 && drift > kPushing);
}

/// A push takes a moment to notice, and what was learned in that moment is taken back.
void Estimator::notePush(bool isPushed) {
  constexpr double kMoment = 0.2;  // s
  for (int k = 0; k < model_.count(); ++k) {
    double& coefficient = estimate_[states_ + k];
    if (isPushed && !belief_.pushed) coefficient = earlier_[k];
    earlier_[k] += (coefficient - earlier_[k]) * period_ / (period_ + kMoment);
  }
  belief_.pushed = isPushed;
}

/// The model may be at fault, so faults that seemed certain come back into question. A model that
/// has proved itself is slow to be doubted: a hand is likelier, and soon lets go.
void Estimator::reopen(double trust, double liveliness) {
  constexpr double kProof = 1;      // s of driven motion that it explains
  constexpr double kPatience = 20;  // s of motion that it does not
  const double proof = watch_.isDriven() ? liveliness * trust / kProof : 0;
  suspicion_ = std::clamp(suspicion_ + period_ * ((1 - trust) / kPatience - proof), 0.0, 1.0);
  const double drift = kFaultDrift + liveliness * (1 - trust) * square(suspicion_) * kDoubt;
  for (int i = states_; i < size_; ++i) {
    if (covariance_(i, i) < 1) covariance_(i, i) += period_ * drift;
  }
}

/// One reading. The faults take the share `trust` of their correction, which is the partial update
/// of Brink's Schmidt–Kalman filter, and the delays' evidence has that `weight`.
void Estimator::absorb(int index, double reading, double trust, double weight) {
  const double precision = 1 / (covariance_(index, index) + noise(index));
  double* column = scratch_.data();
  std::copy_n(&covariance_(0, index), size_, column);
  const double innovation = reading - estimate_[index];
  const PerDelay shift(&offsets_(0, index));
  misfits_ += weight * precision * (innovation - shift).square();
  for (int j = 0; j < size_; ++j) {
    const double gain = precision * column[j];
    const double share = j < states_ ? 1 : trust;
    estimate_[j] += share * gain * innovation;
    addScaled(&offsets_(0, j), -share * gain, shift.data(), kDelays);
    addScaled(&covariance_(0, j), -gain, column, states_);
    addScaled(&covariance_(0, j) + states_, -share * (2 - share) * gain, column + states_,
              size_ - states_);
  }
}

void Estimator::chooseDelay() {
  misfits_ *= 1 - period_ / kEvidenceMemory;
  int best = 0;
  if (!(misfits_[delay_] - misfits_.minCoeff(&best) >= kEvidenceToSwitch)) return;
  delay_ = best;
  for (int i = 0; i < size_; ++i) {
    const double offset = offsets_(best, i);
    estimate_[i] += offset;
    for (int d = 0; d < kDelays; ++d) offsets_(d, i) -= offset;
  }
}

}  // namespace furiko
