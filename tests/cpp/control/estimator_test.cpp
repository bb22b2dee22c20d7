#include "control/estimator.hpp"

#include <gtest/gtest.h>

#include <deque>

#include "maths/random.hpp"
#include "plants/twin_rotary.hpp"

namespace furiko {
namespace {

constexpr double kPeriod = 0.002;
constexpr double kCount = 2 * kPi / 2048;

/// Shakes a true rig with a wavering input, and shows it to an estimator of the default rig.
class Bench {
 public:
  Bench(const TwinRotary::Parameters& truth, int delay, double resolution)
      : truth_(truth),
        resolution_(resolution),
        estimator_(TwinRotary({}), {.period = kPeriod, .resolution = resolution}),
        inTransit_(delay, 0.0) {}

  Belief<TwinRotary> run(int steps, bool touched = false, double push = 0) {
    for (int i = 1; i < steps; ++i) step(touched, push);
    return step(touched, push);
  }

  Vector<6>& state() { return state_; }

 private:
  Belief<TwinRotary> step(bool touched, double push) {
    Vector<6> reading = state_;
    if (resolution_ > 0) {
      reading.head<3>() = resolution_ * (state_.head<3>() / resolution_).array().rint();
      reading.tail<3>().setZero();
    }
    Belief<TwinRotary> belief = estimator_.observe(reading, touched);
    time_ += kPeriod;
    inTransit_.push_back(10 * std::cos(7 * time_) + 6 * std::cos(23 * time_));
    estimator_.record(inTransit_.back());
    state_[3] += push * kPeriod;
    state_ = rk4(truth_, state_, inTransit_.front(), kPeriod);
    inTransit_.pop_front();
    return belief;
  }

  TwinRotary truth_;
  double resolution_;
  Estimator<TwinRotary> estimator_;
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
    const auto belief = Bench(truth, delay, sample % 2 * kCount).run(750);
    EXPECT_NEAR(belief.plant.length(0) / truth.length1, 1, 0.01) << sample;
    EXPECT_NEAR(belief.plant.length(1) / truth.length2, 1, 0.01) << sample;
    EXPECT_NEAR(belief.latency, delay * kPeriod, 1.01 * kPeriod) << sample;
  }
}

TEST(Estimator, EstimatesRatesFromRoundedAngles) {
  Bench bench({}, 0, kCount);
  bench.run(300);
  for (int i = 0; i < 200; ++i) {
    const Vector<6> truth = bench.state();
    // A difference of two readings would be off by up to 1.5 rad/s.
    EXPECT_LT((ratesOf(bench.run(1).state) - ratesOf(truth)).norm(), 0.1);
  }
}

TEST(Estimator, MistakesNeitherAPokeNorAHandForTheRig) {
  for (const double resolution : {0.0, kCount}) {
    Bench bench({}, 0, resolution);
    bench.run(300);
    bench.state()[4] += 5;
    bool hasNoticed = false;
    for (int i = 0; i < 3; ++i) hasNoticed = bench.run(1).jolted || hasNoticed;
    EXPECT_TRUE(hasNoticed);
    bench.run(300, true, 15);
    const auto belief = bench.run(1);
    EXPECT_NEAR(belief.plant.length(0), 0.485, 0.005);
    EXPECT_NEAR(belief.plant.length(1), 0.2, 0.002);
    EXPECT_EQ(belief.latency, 0);
  }
}

}  // namespace
}  // namespace furiko
