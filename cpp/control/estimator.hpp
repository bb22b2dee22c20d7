// An extended Kalman filter for the state, the link lengths and the motor's delay.
//
// The lengths are extra states: the logarithm of each link's stretch. The delay is chosen among
// hypotheses. The filter is linear in the input, so each hypothesis needs no filter of its own,
// only its offset from the main estimate and the sum of its squared innovations.
#pragma once

#include <array>

#include "control/law.hpp"

namespace furiko {

struct EstimatorOptions {
  double period = 0.002;  ///< s between readings
  double resolution = 0;  ///< rad a count; 0 where the whole state is read exactly
  bool learns = true;     ///< Whether lengths and delay are estimated too
};

template <Driven P>
class Estimator {
 public:
  /// Delays of 0 to this many periods, less one, can be told apart.
  static constexpr int kDelays = 48;

  Estimator(const P& nominal, const EstimatorOptions& options)
      : nominal_(nominal), options_(options), belief_{State<P>::Zero(), nominal} {
    covariance_.diagonal().template tail<P::kLinks>().setConstant(stretchPrior());
    offsets_.fill(PerDelay::Zero());
  }

  /// Takes this period's reading. With encoders, its rates are ignored. While a hand is on the
  /// rig nothing is learnt, or the hand would pass for a change of length.
  const Belief<P>& observe(const State<P>& reading, bool touched) {
    if (started_) {
      predict(touched);
      const Coordinates<P> expectedRates = ratesOf(state());
      correct(reading, touched);
      belief_.jolted = (ratesOf(state()) - expectedRates).squaredNorm() > square(kJolt);
    }
    if (!started_ || !estimate_.allFinite()) start(reading);
    belief_.touched = touched;
    belief_.plant = nominal_.stretched(stretches());
    belief_.latency = delay_ * options_.period;
    belief_.state = state();
    for (int age = delay_ - 1; age >= 0; --age) {
      belief_.state = predicted(belief_.plant, belief_.state, commands_[age], options_.period);
    }
    return belief_;
  }

  /// Notes the command sent after the last reading.
  void record(double command) {
    for (int age = kDelays - 1; age > 0; --age) commands_[age] = commands_[age - 1];
    commands_[0] = command;
  }

 private:
  static constexpr int kPositions = P::kPositions;
  static constexpr int kStates = 2 * kPositions;
  static constexpr int kSize = kStates + P::kLinks;

  static constexpr double kStretchSpread = 0.1;    // Standard deviation at the start.
  static constexpr double kMostStretch = 0.5;      // About −40 % to +65 %.
  static constexpr double kStretchDrift = 1e-6;    // Variance a second.
  static constexpr double kRateDrift = 0.004;      // (rad/s)² a second, of unmodelled forces.
  static constexpr double kHandDrift = 500;        // The same under a hand.
  static constexpr double kUnknownRate = 4;        // rad/s, at the start and after a poke.
  static constexpr double kExactNoise = 1e-5;      // Keeps the covariance positive.
  static constexpr double kOutlier = 5;            // Standard deviations.
  static constexpr double kJolt = 0.3;             // rad/s
  static constexpr double kEvidenceMemory = 5;     // s
  static constexpr double kEvidenceToSwitch = 25;  // In squared standard deviations.

  using PerDelay = Eigen::Array<double, kDelays, 1>;

  State<P> state() const { return estimate_.template head<kStates>(); }
  bool isExact() const { return options_.resolution == 0; }
  int readingCount() const { return isExact() ? kStates : kPositions; }
  double noise() const { return square(kExactNoise) + square(options_.resolution) / 12; }
  double stretchPrior() const { return options_.learns ? square(kStretchSpread) : 0; }

  Vector<P::kLinks> stretches() const {
    Vector<P::kLinks> factors;
    for (int i = 0; i < P::kLinks; ++i) factors[i] = std::exp(estimate_[kStates + i]);
    return factors;
  }

  void start(const State<P>& reading) {
    started_ = true;
    estimate_.setZero();
    covariance_.setZero();
    for (int i = 0; i < kSize; ++i) {
      covariance_(i, i) = i < kStates ? square(kUnknownRate) : stretchPrior();
    }
    for (int i = 0; i < readingCount(); ++i) {
      estimate_[i] = reading[i];
      covariance_(i, i) = noise();
    }
    offsets_.fill(PerDelay::Zero());
    misfits_.setZero();
  }

  /// Derivatives of the accelerations by the estimate; the last column is by the input.
  Matrix<kPositions, kSize + 1> sensitivities(const State<P>& at, double input) const {
    constexpr double kNudge = 1e-5;
    const P& plant = belief_.plant;
    const MotionOf<P> motion = motionOf<P>(at, input);
    const auto jacobian = plant.equations().jacobian(motion);
    const auto accelerations = plant.equations().accelerations(motion);
    Matrix<kPositions, kSize + 1> result = Matrix<kPositions, kSize + 1>::Zero();
    for (int link = 0; link < P::kLinks; ++link) {
      const P longer =
          plant.stretched(Vector<P::kLinks>::Ones() + kNudge * Vector<P::kLinks>::Unit(link));
      const auto changed = longer.equations().accelerations(motion);
      for (int i = 0; i < kPositions; ++i) {
        result(i, link) = jacobian[i][link];
        result(i, kStates + link) = (changed[i] - accelerations[i]) / kNudge;
      }
    }
    for (int i = 0; i < kPositions; ++i) {
      for (int j = 0; j < kPositions; ++j) result(i, kPositions + j) = jacobian[i][P::kLinks + j];
      result(i, kSize) = jacobian[i][kReducedSize<P>];
    }
    return result;
  }

  void predict(bool touched) {
    const double step = options_.period;
    const double input = commands_[delay_];
    const State<P> next = predicted(belief_.plant, state(), input, step);
    const Matrix<kPositions, kSize + 1> kicks = step * sensitivities((state() + next) / 2, input);
    estimate_.template head<kStates>() = next;

    Matrix<kSize> transition = Matrix<kSize>::Identity();
    for (int i = 0; i < kPositions; ++i) {
      transition(i, kPositions + i) = step;
      for (int j = 0; j < kSize; ++j) {
        transition(i, j) += step / 2 * kicks(i, j);
        transition(kPositions + i, j) += kicks(i, j);
      }
    }
    covariance_ = symmetrised(product(product(transition, covariance_), transposed(transition)));
    widenRates(step * (touched ? kHandDrift : kRateDrift));
    if (!options_.learns) return;
    covariance_.diagonal().template tail<P::kLinks>().array() += step * kStretchDrift;

    std::array<PerDelay, kPositions> rateChanges;
    for (int i = 0; i < kPositions; ++i) {
      rateChanges[i] = kicks(i, kSize) * (commands_ - input);
      for (int j = 0; j < kSize; ++j) {
        if (kicks(i, j) != 0) rateChanges[i] += kicks(i, j) * offsets_[j];
      }
    }
    for (int i = 0; i < kPositions; ++i) {
      offsets_[i] += step * (offsets_[kPositions + i] + rateChanges[i] / 2);
      offsets_[kPositions + i] += rateChanges[i];
    }
  }

  /// Admits an unknown change of rate, of this variance, in the middle of the last period.
  void widenRates(double variance) {
    const double lever = options_.period / 2;
    for (int i = 0; i < kPositions; ++i) {
      covariance_(i, i) += variance * square(lever) * 4 / 3;
      covariance_(i, kPositions + i) += variance * lever;
      covariance_(kPositions + i, i) += variance * lever;
      covariance_(kPositions + i, kPositions + i) += variance;
    }
  }

  /// Whether no delay explains the reading, so that something must have struck the rig.
  bool isOutlier(const State<P>& reading) const {
    PerDelay worst = PerDelay::Zero();
    for (int i = 0; i < readingCount(); ++i) {
      const double precision = 1 / (covariance_(i, i) + noise());
      worst = worst.max(precision * (reading[i] - estimate_[i] - offsets_[i]).square());
    }
    // A hypothesis that has long fitted badly may match a poke by chance.
    return (worst + misfits_ - misfits_[delay_]).minCoeff() > square(kOutlier);
  }

  void correct(const State<P>& reading, bool touched) {
    const bool struck = isOutlier(reading);
    if (struck) {
      widenRates(square(kUnknownRate));
      // The model may be at fault, so lengths that seemed certain come back into question.
      for (int i = kStates; i < kSize; ++i) {
        covariance_(i, i) = std::min(stretchPrior(), 1.2 * covariance_(i, i));
      }
    }
    const bool weighsEvidence = options_.learns && !touched && !struck;
    for (int i = 0; i < readingCount(); ++i) {
      const double precision = 1 / (covariance_(i, i) + noise());
      const Vector<kSize> column = covariance_.col(i);
      const double innovation = reading[i] - estimate_[i];
      estimate_ += precision * innovation * column;
      covariance_ -= precision * product(column, transposed(column));
      if (!options_.learns) continue;
      const PerDelay shift = offsets_[i];
      if (weighsEvidence) misfits_ += precision * (innovation - shift).square();
      for (int j = 0; j < kSize; ++j) offsets_[j] -= precision * column[j] * shift;
    }
    if (weighsEvidence) chooseDelay();
    if (isExact()) estimate_.template head<kStates>() = reading;
    for (int i = kStates; i < kSize; ++i) estimate_[i] = clipped(estimate_[i], kMostStretch);
  }

  void chooseDelay() {
    misfits_ *= 1 - options_.period / kEvidenceMemory;
    int best = 0;
    if (misfits_[delay_] - misfits_.minCoeff(&best) < kEvidenceToSwitch) return;
    delay_ = best;
    for (int i = 0; i < kSize; ++i) {
      const double offset = offsets_[i][best];
      estimate_[i] += offset;
      offsets_[i] -= offset;
    }
  }

  P nominal_;
  EstimatorOptions options_;
  Belief<P> belief_;
  bool started_ = false;
  Vector<kSize> estimate_ = Vector<kSize>::Zero();
  Matrix<kSize> covariance_ = Matrix<kSize>::Zero();
  int delay_ = 0;                         ///< In periods
  PerDelay commands_ = PerDelay::Zero();  ///< Newest first
  PerDelay misfits_ = PerDelay::Zero();
  std::array<PerDelay, kSize> offsets_;
};

}  // namespace furiko
