#include <gtest/gtest.h>

#include <Eigen/LU>

#include "control/feedback/stability.hpp"
#include "maths/random.hpp"
#include "plants/tree/tree.hpp"
#include "support/trees.hpp"
#include "twin-rotary/rig.hpp"

namespace furiko {
namespace {

Stability stabilityFor(const TwinRotary::Parameters& parameters) {
  const ClosedForm<TwinRotary> plant{TwinRotary(parameters)};
  const Task task{Goal(plant, kAllUp), TwinRotaryRig::weights(), {}};
  const Balancer balancer(plant, task, Scales(plant), 0.002);
  EXPECT_TRUE(balancer.regulator().K.allFinite());
  return stabilityOf(balancer, plant);
}

TEST(Riccati, MatchesTheClosedFormOfAScalarSystem) {
  // With a = 2 and b = q = r = 1, the equation p = 1 + 4p / (1 + p) has the root 2 + √5.
  const MatrixN one = MatrixN::Identity(1, 1);
  const auto [K, P] = solveRiccati({2 * one, one}, one, one);
  EXPECT_NEAR(P(0, 0), 2 + std::sqrt(5), 1e-12);
  EXPECT_NEAR(K(0, 0), (1 + std::sqrt(5)) / 2, 1e-12);
}

TEST(Riccati, SolvesItsEquationForTwoInputs) {
  Random random(1);
  for (int sample = 0; sample < 20; ++sample) {
    const MatrixN A = randomValues(random, 16, 1).reshaped(4, 4);
    const MatrixN B = randomValues(random, 8, 1).reshaped(4, 2);
    const MatrixN R = Vector<2>(1, 7).asDiagonal();
    const auto [K, P] = solveRiccati({A, B}, MatrixN::Identity(4, 4), R);
    const Eigen::MatrixXd expected = (R + B.transpose() * P * B).inverse() * B.transpose() * P * A;
    EXPECT_LT((K - expected).norm(), 1e-9 * K.norm());
    EXPECT_LT((MatrixN::Identity(4, 4) + A.transpose() * P * (A - B * K) - P).norm(),
              1e-9 * P.norm());
  }
}

TEST(Riccati, DiscretisesAnOscillatorAtAnyStep) {
  for (const double step : {1e-5, 0.002, 0.1, 1.0}) {
    const auto [a, b] = discretised({Matrix<2>{{0, 1}, {-4, 0}}, Vector<2>(0, 1)}, step);
    EXPECT_NEAR(a(0, 0), std::cos(2 * step), 1e-8);
    EXPECT_NEAR(b(1, 0), std::sin(2 * step) / 2, 1e-8);
  }
}

TEST(Balancer, StabilisesAnyRigWithUnlikeRods) {
  Random random(1);
  for (int sample = 0; sample < 20; ++sample) {
    const double longer = random.uniform(0.2, 3);
    const Stability stability = stabilityFor({.length1 = longer,
                                              .length2 = longer * random.uniform(0.25, 0.7),
                                              .armRadius = longer * random.uniform(0.6, 1.5)});
    for (const auto& pole : stability.closedPoles) EXPECT_LT(pole.real(), 0);
    EXPECT_GT(stability.recoverableTilt, 0.005);
  }
}

TEST(Balancer, HoldsAChainStillWhoseOuterJointSticksWhileTheInnerTurns) {
  Random random(4);
  for (int sample = 0; sample < 6; ++sample) {
    const double size = random.uniform(0.3, 0.8);
    TreeDescription tree = cartPole(2, size);
    // Of the torque that holds one rod level. The free gains hunt by 0.1 rad or more at this.
    const double moment = 0.15 * 9.81 * 0.4 * size;
    for (const auto& [body, share] : {std::pair{1, 0.002}, {2, random.uniform(0.012, 0.02)}}) {
      tree.bodies[body].joint = {.axis = -Vector<3>::UnitY(), .friction = share * moment};
    }
    const Tree plant(tree, 0.002);
    const Scales scales(plant);
    const Balancer balancer(plant, naturalTask(plant, scales), scales, 0.002);
    VectorN state = balancer.goal().state + randomValues(random, 6, 0.002);
    const Balancer::Hold hold = balancer.bestHold(state);
    EXPECT_TRUE(hold.settles()) << sample;
    for (int step = 0; step < 3000; ++step) {
      state = plant.predicted(state, balancer.inputs(state, hold.stance), 0.002);
      ASSERT_LT(balancer.goal().worstTilt(state), 0.03) << sample;
    }
  }
}

TEST(Balancer, FindsTheOpenPolesOfFallingRods) {
  const Stability stability = stabilityFor({.damping1 = 0, .damping2 = 0});
  double fastest = 0;
  for (const auto& pole : stability.openPoles) {
    fastest = std::max(fastest, pole.real());
  }
  EXPECT_NEAR(fastest, std::sqrt(1.5 * 9.81 / 0.2), 1e-9);
}

TEST(Balancer, RecoversFromLessAsTheRodsGrowAlikeAndKeepsFiniteGains) {
  double previous = 1;
  for (const double length2 : {0.2, 0.3, 0.4, 0.45, 0.485}) {
    const double tilt =
        stabilityFor({.length2 = length2, .damping1 = 0, .damping2 = 0}).recoverableTilt;
    EXPECT_LT(tilt, previous);
    previous = tilt;
  }
  EXPECT_EQ(previous, 0);
}

}  // namespace
}  // namespace furiko
