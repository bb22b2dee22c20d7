// An extended Kalman filter for the state, the model's uncertain factors and the motors' delay.
//
// The factors (see AnyPlant::vary) are extra states, as logarithms. The delay is chosen among
// hypotheses. The filter is linear in the input, so each hypothesis needs no filter of its own,
// only its offset from the main estimate and the sum of its squared innovations.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "control/encoders.hpp"
#include "control/law.hpp"

namespace furiko {

class Estimator {
 public:
  /// Delays of 0 to this many periods, less one, can be told apart.
  static constexpr int kDelays = 48;

  /// Unless it `learns`, it estimates the state alone.
  Estimator(std::unique_ptr<AnyPlant> model, const Encoders& encoders, double period, bool learns);

  /// Takes this period's measurement. While a hand is on the rig nothing is learnt, or the hand
  /// would pass for a change of the model.
  const Belief& observe(const VectorN& measurement, bool touched);

  /// Notes the commands sent after the last measurement.
  void record(const VectorN& commands);

  /// How often its estimate stopped being finite, so that it forgot all and began again.
  int resets() const { return resets_; }

 private:
  using PerDelay = Eigen::Array<double, kDelays, 1>;

  VectorN state() const { return estimate_.head(states_); }
  VectorN commandsAt(int age) const;
  double noise(int index) const;
  double factorPrior() const;
  void start(const VectorN& measurement);
  LinearSystem sensitivities(const VectorN& at, const VectorN& inputs);
  void predict(bool touched);
  void predictOffsets(const LinearSystem& slopes, const VectorN& inputs);
  void widenRates(double variance);
  bool isOutlier(const VectorN& measurement) const;
  void correct(const VectorN& measurement, bool touched);
  void chooseDelay();

  std::unique_ptr<AnyPlant> model_;
  Encoders encoders_;
  double period_;  ///< s between measurements
  bool learns_;
  int joints_;
  int states_;
  int size_;  ///< Of the estimate: the state, then the factors

  Belief belief_;
  bool started_ = false;
  int resets_ = 0;
  VectorN estimate_;
  MatrixN covariance_;
  int delay_ = 0;                   ///< In periods
  std::vector<PerDelay> commands_;  ///< For each motor, newest first
  PerDelay misfits_ = PerDelay::Zero();
  std::vector<PerDelay> offsets_;
};

}  // namespace furiko
