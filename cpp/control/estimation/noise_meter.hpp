// How noisy the readings of a whole state are, with no model of the forces.
//
// Over a period, a position changes by the mean of its rates. What the readings leave of that is
// their noise, and its change from one period to the next is free of a plant's smooth errors too.
// Noise of variance r on a rate, and p × period² on a position, gives that change a variance of
// r/2 + 6p, and a covariance of −4p with the one before.
#pragma once

#include "maths/scalar.hpp"

namespace furiko {

/// For one joint.
class NoiseMeter {
 public:
  /// `travel` is the change of the position's reading over the period, divided by the period.
  void note(double travel, double rate) {
    constexpr int kMemory = 100;  // Periods
    constexpr int kTrusted = 8;   // So many come first, to set the scale.
    const double slip = (rate + rate_) / 2 - travel;
    double change = slip - slip_;
    rate_ = rate;
    slip_ = slip;
    if (count_ < kMemory) ++count_;
    if (count_ < 3) return;
    // A blow is no noise.
    if (count_ > kTrusted) change = clipped(change, 4 * std::sqrt(variance_) + kNegligible);
    variance_ += (square(change) - variance_) / (count_ - 2);
    covariance_ += (change * change_ - covariance_) / (count_ - 2);
    change_ = change;
  }

  bool isNoisy() const { return variance_ > square(kNegligible); }

  // Neither kind is ever ruled out, since the covariance is itself a noisy figure.
  double rateVariance() const {
    return isNoisy() ? std::max(2 * variance_ + 3 * covariance_, variance_ / 5) : 0;
  }

  /// Over the square of the period.
  double positionVariance() const {
    return isNoisy() ? std::max(-covariance_ / 4, variance_ / 50) : 0;
  }

 private:
  static constexpr double kNegligible = 0.002;  ///< rad/s or m/s

  int count_ = 0;
  double rate_ = 0;
  double slip_ = 0;
  double change_ = 0;
  double variance_ = 0;
  double covariance_ = 0;
};

}  // namespace furiko
