// An extended Kalman filter for the state, the machine's faults and the motors' delay.
//
// Each fault is one more state, which changes only slowly: see FaultModel. The delay is chosen
// among hypotheses. The filter is linear in the input, so each hypothesis needs no filter of its
// own, only its offset from the main estimate and the sum of its squared innovations.
//
// Nothing tells it of a hand, or of how noisy a motor is. Each joint's process noise rises until it
// covers the innovations. Where those lean to one side under every hypothesis, a force is at work
// that the model does not know, and learning all but stops, or that force would pass for the rig.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "control/estimation/encoders.hpp"
#include "control/estimation/fault_model.hpp"
#include "control/estimation/noise_meter.hpp"
#include "control/estimation/response_watch.hpp"
#include "control/law.hpp"

namespace furiko {

class Estimator {
 public:
  /// Delays of 0 to this many periods, less one, can be told apart.
  static constexpr int kDelays = 48;

  enum class Learns { kState, kStateModelAndDelay };

  Estimator(const AnyPlant& model, const Encoders& encoders, double period, Learns learns);

  /// Takes a measurement, `elapsed` seconds after the last. Its free hinges may jump by whole
  /// turns.
  const Belief& observe(const VectorN& measurement, double elapsed);
  const Belief& belief() const { return belief_; }

  /// Notes the commands sent after the last measurement.
  void record(const VectorN& commands);

  /// Its best values, however unsure. A belief has only the faults that are beyond doubt.
  const Faults& faults() const { return model_.faults(); }
  bool learns() const { return learns_; }

  /// See ResponseWatch.
  bool isUnexplained() const { return watch_.isUnexplained(); }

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
  void forget(int count);
  void start(const VectorN& measurement);
  void follow(const VectorN& measurement, double elapsed);
  void listen(const VectorN& measurement, double elapsed);
  VectorN predict(double duration);
  void propagate(Eigen::MatrixXd& errors, const FaultModel::Slopes& slopes, double duration,
                 const VectorN* inputs);
  void widenRates(const VectorN& change, double variance, double duration);
  Surprise surpriseAt(const VectorN& measurement);
  void correct(const VectorN& measurement);
  void reopen(double trust, double liveliness);
  void absorb(int index, double reading, double trust, double weight);
  void notePush(bool isPushed);
  void chooseDelay();
  void believe();

  ResponseWatch watch_;
  bool learns_;
  FaultModel model_;
  Encoders encoders_;
  double period_;  ///< s that usually pass between measurements
  int joints_;
  int states_;
  int size_;  ///< Of the estimate: the state, then the faults' coefficients

  Belief belief_;
  std::vector<double> believed_;  ///< The coefficients of its faults
  std::vector<double> earlier_;   ///< The estimate's, as they were a moment ago
  bool started_ = false;
  int resets_ = 0;
  double suspicion_ = 1;  ///< Of the model: 0 once it has explained a driven motion
  Eigen::VectorXd estimate_;
  Eigen::MatrixXd covariance_;
  Eigen::MatrixXd scratch_;
  int delay_ = 0;                   ///< In periods
  std::vector<PerDelay> commands_;  ///< For each motor, newest first
  PerDelay misfits_ = PerDelay::Zero();
  Eigen::MatrixXd offsets_;         ///< Of each delay's estimate (rows)
  std::vector<PerDelay> leanings_;  ///< Each reading's recent mean innovation, in deviations
  VectorN lastMeasurement_;
  VectorN liveliness_;  ///< For each joint, the share of its recent readings that were new
  VectorN rateDrifts_;  ///< Each joint's process noise: its rate's variance a second
  std::array<NoiseMeter, kMostJoints> meters_;
};

}  // namespace furiko
