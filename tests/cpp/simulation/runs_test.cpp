// Whole runs of every rig in the list and of some trees, natively and so under the sanitizers too.
#include "support/runs.hpp"

#include <gtest/gtest.h>

namespace furiko {
namespace {

double worstTiltAfter(Simulation& run, int link, double impulse) {
  const Goal upright(run.plant(), kAllUp);
  run.advance(1000);
  run.poke(link, impulse, 1);
  double worst = 0;
  for (int i = 0; i < 300 && run.advance(1); ++i)
    worst = std::max(worst, upright.worstTilt(run.state()));
  return worst;
}

TEST(EveryController, SwingsUpCatchesANudgeAndRecoversFromAKnock) {
  for (const AnyRig& rig : rigsAndTrees()) {
    for (const Driver driver : rig.drivers) {
      if (!drivenBy(driver).hasController()) continue;
      SCOPED_TRACE(rig.name + ", " + kDriverNames[static_cast<int>(driver)]);
      const auto run = rig.start(drivenBy(driver));
      ASSERT_LT(secondsToSettle(*run, 8), 8);
      for (int link = 0; link < run->plant().layout().links; ++link) {
        const double nudged = worstTiltAfter(*run, link, run->impulses(link).nudge);
        EXPECT_GT(nudged, 0.08) << "a visitor would not see it, link " << link;
        EXPECT_LT(nudged, 0.7) << link;
        EXPECT_GT(worstTiltAfter(*run, link, run->impulses(link).knock), kPi / 2) << link;
        EXPECT_LT(secondsToSettle(*run, 15), 15) << link;
      }
    }
  }
}

TEST(EveryRig, RepeatsToTheBitHoweverStepsAreSplit) {
  for (const AnyRig& rig : rigsAndTrees()) {
    const auto whole = rig.start(drivenBy(rig.drivers.front()));
    const auto split = rig.start(drivenBy(rig.drivers.front()));
    whole->advance(140);
    for (int i = 0; i < 20; ++i) split->advance(7);
    EXPECT_EQ(whole->state(), split->state()) << rig.name;
  }
}

TEST(EveryRig, FollowsAHandThatPullsItsTip) {
  for (const AnyRig& rig : rigsAndTrees()) {
    const auto run = rig.start({});
    const AnyPlant& plant = run->plant();
    VectorN pose = positionsOf(run->state());
    for (int link = 0; link < plant.layout().links; ++link)
      pose[plant.layout().jointOfLink[link]] += 0.7;
    const int link = plant.layout().links - 1;
    const Vector<3> target = plant.pointOn(pose, link, 1);
    run->pull(link, 1, target);
    run->advance(1500);
    EXPECT_EQ(run->mode(), Mode::kHeld);
    // The spring sags under the links' weight.
    const double miss = (plant.pointOn(positionsOf(run->state()), link, 1) - target).norm();
    EXPECT_LT(miss, 0.15 * plant.geometry().reach) << rig.name;
  }
}

TEST(Run, StopsAtItsLastSoundStateWhenItBlowsUp) {
  Options options;
  options.integrator = Integrator::kEuler;
  options.timeStep = 0.1;
  const auto run = startRun(closedForm("double-pendulum"), options);
  ASSERT_FALSE(run->advance(100000));
  const VectorN last = run->state();
  EXPECT_TRUE(last.allFinite());
  EXPECT_FALSE(run->advance(1));
  EXPECT_EQ(run->state(), last);
}

TEST(Run, ChangesItsGoalOnAChainAndKeepsOffTheStops) {
  const auto run = startRun(cartPole(2), drivenBy(Driver::kOptimal));
  for (const DownLinks down : {0b01U, 0b10U, 0b00U, 0b11U}) {
    run->setGoal(down);
    ASSERT_LT(secondsToSettle(*run, 6), 6) << down;
    const VectorN& state = run->state();
    EXPECT_NEAR(std::cos(state[1]), (down & 1U) != 0 ? 1 : -1, 0.01);
    EXPECT_NEAR(std::cos(state[1] + state[2]), (down & 2U) != 0 ? 1 : -1, 0.01);
  }
}

TEST(Run, TakesAsManyFallingTimesForAToyAsForACrane) {
  for (const auto& [size, mass] : {std::pair{0.05, 0.01}, {0.5, 1.0}, {4.0, 300.0}}) {
    const auto run = startRun(cartPole(1, size, mass), drivenBy(Driver::kOptimal));
    EXPECT_NEAR(secondsToSettle(*run, 12) / Scales(run->plant()).fallingTime, 11, 2) << size;
  }
}

TEST(Run, StandsUnderDryFrictionWhicheverJointHasTheMotor) {
  for (const int joint : {0, 1}) {
    TreeDescription arm = twoLinkArm({{joint, 6}});
    for (BodyDescription& body : arm.bodies) body.joint.value().friction = 0.08;  // NOLINT
    const auto run = startRun(arm, drivenBy(Driver::kOptimal));
    ASSERT_LT(secondsToSettle(*run, 8), 8) << joint;
    EXPECT_LT(worstTiltAfter(*run, 0, 0), 0.1) << joint;
  }
}

TEST(Run, NeverAddsEnergyToASpin) {
  for (const TreeDescription& tree : {cartPole(1), twoLinkArm({{0, 3}})}) {
    Options options = drivenBy(Driver::kOptimal);
    const bool isOnCart = tree.bodies[0].joint.value().upper < kInfinity;  // NOLINT
    options.state = {0, 0, isOnCart ? 0.0 : 26.0, isOnCart ? 40.0 : 0.0};
    const auto run = startRun(tree, options);
    const double energy = run->plant().energy(run->state());
    double most = 0;
    while (run->meter().underWay() && run->steps() < 15000 && run->advance(1)) {
      most = std::max(most, run->plant().energy(run->state()));
    }
    // Only keeping a cart off its stops may add any.
    EXPECT_LT(most / energy, isOnCart ? 1.02 : 1 + 1e-4);
    EXPECT_LT(run->steps(), 15000);
  }
}

}  // namespace
}  // namespace furiko
