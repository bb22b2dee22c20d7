#include "simulation/diagnosis.hpp"

#include <gtest/gtest.h>

#include "plants/tree/tree.hpp"
#include "support/trees.hpp"

namespace furiko {
namespace {

constexpr Diagnosis::Moment kUp{true, false, 0, false};
constexpr Diagnosis::Moment kDown{false, false, 0, false};

void spend(Diagnosis& diagnosis, const Diagnosis::Moment& moment, int seconds) {
  for (int i = 0; i < 10 * seconds; ++i) diagnosis.record(moment, 0.1);
}

Task cartPoleWith(double friction, double stiffness) {
  TreeDescription tree = cartPole(1);
  tree.bodies[1].joint = {.axis = Vector<3>::UnitY(), .friction = friction, .stiffness = stiffness};
  const Tree plant(tree, 0.002);
  return naturalTask(plant, Scales(plant));
}

TEST(Diagnosis, CountsOnlyFallsThatNothingProvokedAndForgetsThemAfterALongStand) {
  const Task task = cartPoleWith(0, 0);
  for (const bool isPoked : {false, true}) {
    Diagnosis diagnosis(Diagnosis::Patience{});
    for (int fall = 0; fall < 2; ++fall) {
      EXPECT_FALSE(diagnosis.isFailing());
      spend(diagnosis, kUp, 4);
      if (isPoked) diagnosis.interrupt();
      spend(diagnosis, kDown, 2);
    }
    spend(diagnosis, kUp, 10);
    EXPECT_EQ(diagnosis.warnings(task), bitOf(Warning::kKeepsFalling, !isPoked));
    EXPECT_EQ(diagnosis.isFailing(), !isPoked);
    spend(diagnosis, kUp, 21);
    EXPECT_FALSE(diagnosis.isFailing());
  }
}

TEST(Diagnosis, CallsARigUnsteadyForAWhileAfterItStraysUnprovoked) {
  const Task task = cartPoleWith(0, 0);
  for (const bool isPoked : {false, true}) {
    Diagnosis diagnosis(Diagnosis::Patience{});
    spend(diagnosis, kUp, 4);
    if (isPoked) diagnosis.interrupt();
    spend(diagnosis, {true, false, 0, false, true}, 1);
    spend(diagnosis, kUp, 20);
    EXPECT_EQ(diagnosis.warnings(task), bitOf(Warning::kUnsteady, !isPoked));
    EXPECT_FALSE(diagnosis.isFailing());
    spend(diagnosis, kUp, 11);
    EXPECT_EQ(diagnosis.warnings(task), 0);
  }
}

TEST(Diagnosis, NamesTheCauseOfALateSwingUp) {
  const auto expectCause = [](Warning cause, const Task& task, const Diagnosis::Moment& moment) {
    Diagnosis diagnosis(Diagnosis::Patience{});
    spend(diagnosis, moment, 4);
    EXPECT_EQ(diagnosis.warnings(task), 0);
    spend(diagnosis, moment, 17);
    EXPECT_EQ(diagnosis.warnings(task), bitOf(Warning::kNotRising) | bitOf(cause));
  };
  const Task sticky = cartPoleWith(0.001, 0);
  expectCause(Warning::kDryFriction, sticky, kDown);
  expectCause(Warning::kSpring, cartPoleWith(0, 0.001), kDown);
  expectCause(Warning::kSpinning, sticky, {false, true, 0, true});
  expectCause(Warning::kEndStop, sticky, {false, false, 1, false});
  expectCause(Warning::kMotorAtLimit, sticky, {false, false, 0, true});
}

}  // namespace
}  // namespace furiko
