// An extended Kalman filter for the state, the model's uncertain factors and the motors' delay.
//
// The factors (see AnyPlant::vary) are extra states, as logarithms. The delay is chosen among
// hypotheses. The filter is linear in the input, so each hypothesis needs no filter of its own,
// only its offset from the main estimate and the sum of its squared innovations.
//
// Nothing tells it of a hand, or of how noisy a motor is. Each joint's process noise rises until it
// covers the innovations. Where those lean to one side under every hypothesis, a force is at work
// that the model does not know, and learning all but stops, or that force would pass for the rig.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "control/estimation/encoders.hpp"
#include "control/estimation/noise_meter.hpp"
#include "control/law.hpp"

namespace furiko {

class Estimator {
 public:
  /// Delays of 0 to this many periods, less one, can be told apart.
  static constexpr int kDelays = 48;

  enum class Learns { kState, kStateModelAndDelay };

  Estimator(std::unique_ptr<AnyPlant> model, const Encoders& encoders, double period,
            Learns learns);

  /// Takes this period's measurement, whose free hinges may jump by whole turns.
  const Belief& observe(const VectorN& measurement);

  /// Notes the commands sent after the last measurement.
  void record(const VectorN& commands);

  /// How often its estimate stopped being finite, so that it forgot all and began again.
  int resets() const { return resets_; }

 private:
  using PerDelay = Eigen::Array<double, kDelays, 1>;

  /// Squared innovations, in standard deviations, under the delay that explains them best.
  struct Surprise {
    double sudden;   ///< Of this measurement
    double lasting;  ///< Of their recent mean
  };

  VectorN state() const { return estimate_.head(states_); }
  VectorN commandsAt(int age) const;
  double noise(int index) const;
  double factorPrior() const;
  void start(const VectorN& measurement);
  LinearSystem sensitivities(const VectorN& at, const VectorN& inputs);
  void listen(const VectorN& measurement);
  void predict();
  void predictOffsets(const LinearSystem& slopes, const VectorN& inputs);
  void widenRate(int joint, double variance);
  Surprise surpriseAt(const VectorN& measurement);
  void correct(const VectorN& measurement);
  void absorb(int index, double reading, double trust, double weight);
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
  std::vector<PerDelay> leanings_;  ///< Each reading's recent mean innovation, in deviations
  VectorN lastMeasurement_;
  VectorN rateDrifts_;  ///< Each joint's process noise: its rate's variance a second
  std::array<NoiseMeter, kMostJoints> meters_;
};

}  // namespace furiko
