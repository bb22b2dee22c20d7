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
        estimator_(ClosedForm(TwinRotary({})).clone(), encoders_, kPeriod,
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
    Belief belief = estimator_.observe(encoders_.measure(state_));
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
    EXPECT_NEAR(0.485 * belief.factors[0] / truth.length1, 1, 0.01) << sample;
    EXPECT_NEAR(0.2 * belief.factors[1] / truth.length2, 1, 0.01) << sample;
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
    Bench bench({}, 0, counts);
    bench.run(300);
    bench.state()[4] += 5;
    bool hasNoticed = false;
    for (int i = 0; i < 3; ++i) hasNoticed = bench.run(1).jolted || hasNoticed;
    EXPECT_TRUE(hasNoticed);
    EXPECT_FALSE(bench.run(100).pushed);
    EXPECT_TRUE(bench.run(300, 15).pushed || counts > 0);
    const auto belief = bench.run(1);
    EXPECT_NEAR(0.485 * belief.factors[0], 0.485, 0.005);
    EXPECT_NEAR(0.2 * belief.factors[1], 0.2, 0.002);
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
    Estimator estimator(model.clone(), Encoders(model.layout(), 0), kPeriod,
                        Estimator::Learns::kStateModelAndDelay);
    VectorN state = Vector<4>(1, 2, 0, 0);
    Belief belief;
    for (int i = 0; i < 1200; ++i) {
      VectorN reading = state;
      for (int j = 2; j < 4; ++j) reading[j] += random.uniform(-0.5, 0.5);
      belief = estimator.observe(reading);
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
    model.vary(belief.factors);
    EXPECT_LT(gap(), before / 4) << sample;
  }
}

TEST(Estimator, LearnsTheMassesOfATree) {
  Tree truth(cartPole(1), kPeriod);
  Estimator estimator(truth.clone(), Encoders(truth.layout(), 0), kPeriod,
                      Estimator::Learns::kStateModelAndDelay);
  const VectorN factors = Vector<2>(1.2, 0.8);
  truth.vary(factors);
  VectorN state = Vector<4>(0, 1, 0, 0);
  for (int i = 0; i < 1500; ++i) {
    estimator.observe(state);
    const VectorN input = VectorN::Constant(1, 8 * std::cos(9 * i * kPeriod));
    estimator.record(input);
    state = truth.predicted(state, input, kPeriod);
  }
  EXPECT_LT((estimator.observe(state).factors - factors).norm(), 0.05);
}

}  // namespace
}  // namespace furiko
