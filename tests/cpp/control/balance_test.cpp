#include <gtest/gtest.h>

#include "control/stability.hpp"
#include "maths/random.hpp"
#include "plants/twin_rotary.hpp"

namespace furiko {
namespace {

Balancer<TwinRotary> balancerFor(const TwinRotary::Parameters& parameters) {
  return {TwinRotary(parameters), {10, 10, 1, 1, 2}, 0.002};
}

TEST(Riccati, MatchesTheClosedFormOfAScalarSystem) {
  // With a = 2 and b = q = r = 1, the equation p = 1 + 4p / (1 + p) has the root 2 + √5.
  const auto regulator = solveRiccati<1>({Matrix<1>(2), Vector<1>(1)}, Vector<1>(1), 1);
  EXPECT_NEAR(regulator.costToGo(0, 0), 2 + std::sqrt(5), 1e-12);
  EXPECT_NEAR(regulator.gain[0], (1 + std::sqrt(5)) / 2, 1e-12);
}

TEST(Riccati, DiscretisesAnOscillatorAtAnyStep) {
  for (const double step : {1e-5, 0.002, 0.1, 1.0}) {
    const auto [a, b] = discretised<2>({Matrix<2>{{0, 1}, {-4, 0}}, {0, 1}}, step);
    EXPECT_NEAR(a(0, 0), std::cos(2 * step), 1e-8);
    EXPECT_NEAR(b[1], std::sin(2 * step) / 2, 1e-8);
  }
}

TEST(Balancer, StabilisesAnyRigWithUnlikeRods) {
  Random random(1);
  for (int sample = 0; sample < 20; ++sample) {
    const double longer = random.uniform(0.2, 3);
    const auto balancer = balancerFor({.length1 = longer,
                                       .length2 = longer * random.uniform(0.25, 0.7),
                                       .armRadius = longer * random.uniform(0.6, 1.5)});
    const Stability stability = stabilityOf(balancer, balancer.plant());
    for (const auto& pole : stability.closedPoles) EXPECT_LT(pole.real(), 0);
    EXPECT_GT(stability.recoverableTilt, 0.005);
  }
}

TEST(Balancer, FindsTheOpenPolesOfFallingRods) {
  const auto balancer = balancerFor({.damping1 = 0, .damping2 = 0});
  double fastest = 0;
  for (const auto& pole : stabilityOf(balancer, balancer.plant()).openPoles) {
    fastest = std::max(fastest, pole.real());
  }
  EXPECT_NEAR(fastest, std::sqrt(1.5 * 9.81 / 0.2), 1e-9);
}

TEST(Balancer, RecoversFromLessAsTheRodsGrowAlikeAndKeepsFiniteGains) {
  double previous = 1;
  for (const double length2 : {0.2, 0.3, 0.4, 0.45, 0.485}) {
    const auto balancer = balancerFor({.length2 = length2, .damping1 = 0, .damping2 = 0});
    ASSERT_TRUE(balancer.regulator().gain.allFinite());
    const double tilt = stabilityOf(balancer, balancer.plant()).recoverableTilt;
    EXPECT_LT(tilt, previous);
    previous = tilt;
  }
  EXPECT_EQ(previous, 0);
}

}  // namespace
}  // namespace furiko
