// Whole runs of every rig in the list, natively and so under the sanitizers too.
#include "support/runs.hpp"

#include <gtest/gtest.h>

namespace furiko {
namespace {

TEST(EveryController, SwingsUpCatchesANudgeAndRecoversFromAKnock) {
  for (const Rig& rig : rigs()) {
    for (const Controller controller : rig.controllers) {
      if (controller == Controller::kNone) continue;
      SCOPED_TRACE(testing::Message()
                   << rig.name << ", " << kControllerNames[static_cast<int>(controller)]);
      Options options;
      options.controller = controller;
      const auto run = rig.create(options);
      ASSERT_LT(secondsToSettle(*run, rig.links, 8), 8);
      for (int link = 0; link < rig.links; ++link) {
        const auto worstTiltAfter = [&](double impulse) {
          run->advance(1000);
          run->poke(link, impulse, 1);
          double worst = 0;
          for (int i = 0; i < 300 && run->advance(1); ++i) {
            for (const double angle : run->state().first(rig.links)) {
              worst = std::max(worst, std::abs(wrapped(angle - kPi)));
            }
          }
          return worst;
        };
        const double nudged = worstTiltAfter(run->impulses(link).nudge);
        EXPECT_GT(nudged, 0.08) << "a visitor would not see it, link " << link;
        EXPECT_LT(nudged, 0.7) << link;
        EXPECT_GT(worstTiltAfter(run->impulses(link).knock), kPi / 2) << link;
        EXPECT_LT(secondsToSettle(*run, rig.links, 15), 15) << link;
      }
    }
  }
}

TEST(EveryRig, RepeatsToTheBitHoweverStepsAreSplit) {
  for (const Rig& rig : rigs()) {
    Options options;
    options.controller = rig.controllers.front();
    const auto whole = rig.create(options);
    const auto split = rig.create(options);
    whole->advance(140);
    for (int i = 0; i < 20; ++i) split->advance(7);
    EXPECT_EQ(stateOf(*whole), stateOf(*split)) << rig.name;
  }
}

TEST(EveryRig, FollowsAHandThatPullsItsTip) {
  for (const Rig& rig : rigs()) {
    const auto run = rig.create({});
    std::vector<double> pose = stateOf(*run);
    for (int link = 0; link < rig.links; ++link) pose[link] += 0.7;
    const int link = rig.links - 1;
    const Vector<3> target = run->pointOn(pose, link, 1);
    run->pull(link, 1, target);
    run->advance(1500);
    EXPECT_EQ(run->mode(), Mode::kHeld);
    // The spring sags under the links' weight.
    const double miss = (run->pointOn(run->state(), link, 1) - target).norm();
    EXPECT_LT(miss, 0.15 * run->geometry().reach) << rig.name;
  }
}

TEST(Run, StopsAtItsLastSoundStateWhenItBlowsUp) {
  Options options;
  options.integrator = Integrator::kEuler;
  options.timeStep = 0.1;
  const auto run = startRun("double-pendulum", options);
  ASSERT_FALSE(run->advance(100000));
  const std::vector<double> last = stateOf(*run);
  for (const double value : last) EXPECT_TRUE(std::isfinite(value));
  EXPECT_FALSE(run->advance(1));
  EXPECT_EQ(stateOf(*run), last);
}

}  // namespace
}  // namespace furiko
