#include "control/estimation/estimator.hpp"

#include <gtest/gtest.h>

#include <deque>

#include "maths/random.hpp"
#include "plants/closed_form.hpp"
#include "plants/double_pendulum.hpp"
#include "plants/tree/tree.hpp"
#include "plants/twin_rotary.hpp"
#include "support/trees.hpp"

namespace furiko {
namespace {

constexpr double kPeriod = 0.002;
constexpr int kCounts = 2048;

/// Shakes a true rig with a wavering input, and shows it to an estimator of the default rig.
class Bench {
 public:
  Bench(const TwinRotary::Parameters& truth, int delay, int counts)
      : truth_(truth),
        encoders_(ClosedForm(truth_).layout(), counts),
        estimator_(ClosedForm(TwinRotary({})), encoders_, kPeriod,
                   Estimator::Learns::kStateModelAndDelay),
        inTransit_(delay, 0.0) {}

  Belief run(int steps, double push = 0) {
    for (int i = 1; i < steps; ++i) step(push);
    return step(push);
  }

  Vector<6>& state() { return state_; }
  Estimator& estimator() { return estimator_; }

 private:
  Belief step(double push) {
    Belief belief = estimator_.observe(encoders_.measure(state_), kPeriod);
    time_ += kPeriod;
    inTransit_.push_back(10 * std::cos(7 * time_) + 6 * std::cos(23 * time_));
    estimator_.record(VectorN::Constant(1, inTransit_.back()));
    state_[3] += push * kPeriod;
    state_ = rk4(truth_, state_, inTransit_.front(), kPeriod);
    inTransit_.pop_front();
    return belief;
  }

  TwinRotary truth_;
  Encoders encoders_;
  Estimator estimator_;
  std::deque<double> inTransit_;
  Vector<6> state_ = Vector<6>::Zero();
  double time_ = 0;
};

TEST(Estimator, LearnsLengthsAndDelayTogetherWithOrWithoutEncoders) {
  Random random(1);
  for (int sample = 0; sample < 12; ++sample) {
    const TwinRotary::Parameters truth{.length1 = 0.485 * random.uniform(0.85, 1.15),
                                       .length2 = 0.2 * random.uniform(0.85, 1.15)};
    const int delay = static_cast<int>(random.uniform(0, 30));
    const auto belief = Bench(truth, delay, sample % 2 * kCounts).run(750);
    EXPECT_NEAR(0.485 * std::exp(belief.faults.scale[0]) / truth.length1, 1, 0.01) << sample;
    EXPECT_NEAR(0.2 * std::exp(belief.faults.scale[1]) / truth.length2, 1, 0.01) << sample;
    EXPECT_NEAR(belief.latency, delay * kPeriod, 1.01 * kPeriod) << sample;
  }
}

TEST(Estimator, EstimatesRatesFromRoundedAngles) {
  Bench bench({}, 0, kCounts);
  bench.run(300);
  for (int i = 0; i < 200; ++i) {
    const Vector<6> truth = bench.state();
    // A difference of two readings would be off by up to 1.5 rad/s.
    EXPECT_LT((ratesOf(bench.run(1).state) - ratesOf(truth)).norm(), 0.1);
  }
}

TEST(Estimator, MistakesNeitherAPokeNorAHandForTheRig) {
  for (const int counts : {0, kCounts}) {
    SCOPED_TRACE(counts);
    Bench bench({}, 0, counts);
    bench.run(300);
    bench.state()[4] += 5;
    bool hasNoticed = false;
    for (int i = 0; i < 3; ++i) hasNoticed = bench.run(1).jolted || hasNoticed;
    EXPECT_TRUE(hasNoticed);
    EXPECT_FALSE(bench.run(100).pushed);
    EXPECT_TRUE(bench.run(300, 15).pushed || counts > 0);
    const auto belief = bench.run(1);
    EXPECT_LT(std::abs(belief.faults.zero[0]) + std::abs(belief.faults.tilt[0]), 0.005);
    EXPECT_EQ(belief.faults.friction[0], 0);
    EXPECT_NEAR(0.485 * std::exp(belief.faults.scale[0]), 0.485, 0.005);
    EXPECT_NEAR(0.2 * std::exp(belief.faults.scale[1]), 0.2, 0.002);
    EXPECT_EQ(belief.latency, 0);
  }
}

TEST(Estimator, CountsEachResetAndCarriesOn) {
  Bench bench({}, 0, 0);
  bench.run(100);
  EXPECT_EQ(bench.estimator().resets(), 0);
  bench.estimator().record(VectorN::Constant(1, 1e300));
  const Belief belief = bench.run(1);
  EXPECT_EQ(bench.estimator().resets(), 1);
  EXPECT_TRUE(belief.jolted && belief.state.allFinite());
  EXPECT_TRUE(bench.run(100).state.allFinite());
}

TEST(Estimator, LearnsADoublePendulumsMotionThroughNoisyRates) {
  using Parameters = DoublePendulum::Parameters;
  const Parameters believed{.maxTorque = 5, .motor = DoublePendulum::Motor::kShoulder};
  Random random(2);
  for (int sample = 0; sample < 4; ++sample) {
    Parameters real = believed;
    real.mass1 *= random.uniform(0.85, 1.15);
    real.mass2 *= random.uniform(0.85, 1.15);
    real.inertia2 = random.uniform(0, 0.008);
    real.friction1 = random.uniform(0, 0.2);
    const ClosedForm truth{DoublePendulum(real)};
    ClosedForm model{DoublePendulum(believed)};
    Estimator estimator(model, Encoders(model.layout(), 0), kPeriod,
                        Estimator::Learns::kStateModelAndDelay);
    VectorN state = Vector<4>(1, 2, 0, 0);
    Belief belief;
    for (int i = 0; i < 1200; ++i) {
      VectorN reading = state;
      for (int j = 2; j < 4; ++j) reading[j] += random.uniform(-0.5, 0.5);
      belief = estimator.observe(reading, kPeriod);
      if (i > 600) {
        ASSERT_LT((belief.state - state).norm(), 0.1) << sample;
      }
      const VectorN input = VectorN::Constant(1, 3 * std::cos(9 * i * kPeriod));
      estimator.record(input);
      state = truth.predicted(state, input, kPeriod);
    }
    const auto gap = [&] {
      const VectorN at = Vector<4>(1, -1, 2, -1);
      const VectorN input = VectorN::Constant(1, 2);
      return (model.accelerations(at, input) - truth.accelerations(at, input)).norm();
    };
    const double before = gap();
    model.vary(belief.faults);
    EXPECT_LT(gap(), before / 4) << sample;
  }
}

/// Shakes a cart-pole with these faults for 6 s, at uneven times, and reads it through encoders.
Faults learnedOf(const Faults& faults, Random& random) {
  Tree truth(cartPole(1, 2), kPeriod);
  const Encoders encoders(truth.layout(), 1 << 14);
  Estimator estimator(truth, encoders, kPeriod, Estimator::Learns::kStateModelAndDelay);
  truth.vary(faults);
  VectorN state = Vector<4>(0, 2, 0, 0);
  for (double time = 0, elapsed = kPeriod; time < 6; time += elapsed) {
    estimator.observe(encoders.measure(shiftedByZeros(state, faults, 1)), elapsed);
    const double shaking = 6 * std::cos(9 * time) + 5 * std::cos(3.7 * time);
    const VectorN command = VectorN::Constant(1, shaking - 8 * state[0] - 3 * state[2]);
    estimator.record(command);
    elapsed = kPeriod * random.uniform(0.7, 1.3);
    state = truth.predicted(state, pastDeadBands(command, faults, truth.layout()), elapsed);
  }
  return estimator.faults();
}

TEST(Estimator, LearnsEveryKindOfFaultAtOnceFromUnevenSamples) {
  Random random(3);
  for (int sample = 0; sample < 4; ++sample) {
    SCOPED_TRACE(sample);
    const Faults truth{.scale = {random.uniform(-0.15, 0.15), random.uniform(-0.15, 0.15)},
                       .friction = {random.uniform(0, 1), random.uniform(0, 0.05)},
                       .damping = {random.uniform(0, 4), random.uniform(0, 0.03)},
                       .tilt = {random.uniform(-0.03, 0.03)},
                       .zero = {0, random.uniform(-0.03, 0.03)},
                       .deadBand = {random.uniform(0, 1)}};
    // About a tenth of each kind's range.
    const Faults tolerances{.scale = {0.03, 0.03},
                            .friction = {0.1, 0.008},
                            .damping = {0.4, 0.005},
                            .tilt = {0.005},
                            .zero = {0, 0.005},
                            .deadBand = {0.1}};
    const Faults learned = learnedOf(truth, random);
    for (const auto& [kind, name] : kFaultKinds) {
      for (int j = 0; j < 2; ++j) {
        EXPECT_NEAR((learned.*kind)[j], (truth.*kind)[j], (tolerances.*kind)[j]) << name << j;
      }
    }
  }
}

TEST(Estimator, KeepsWhatItHasLearnedAcrossAPause) {
  Bench bench({.length1 = 0.52}, 0, 0);
  const double learned = bench.run(500).faults.scale[0];
  const Vector<6> elsewhere(1, 2, 3, 0, 0, 0);
  const Belief belief = bench.estimator().observe(elsewhere, 60);
  EXPECT_GT(learned, 0.05);
  EXPECT_EQ(belief.faults.scale[0], learned);
  EXPECT_LT((belief.state - elsewhere).norm(), 0.01);
  EXPECT_EQ(bench.estimator().resets(), 0);
}

}  // namespace
}  // namespace furiko
