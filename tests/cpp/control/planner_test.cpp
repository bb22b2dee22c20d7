#include <gtest/gtest.h>

#include <memory>

#include "simulation/rigs/twin_rotary.hpp"
#include "support/samples.hpp"

namespace furiko {
namespace {

class Planner : public testing::Test {
 protected:
  const TwinRotary plant{{.maxAcceleration = 18}};
  const Objective<TwinRotary> objective = TwinRotaryRig::objective();
  const Balancer<TwinRotary> balancer{plant, objective.balance, 0.002};
  Random random{1};

  Trajectory<TwinRotary> search(const Vector<6>& start, int work, int slices) {
    const auto round = std::make_unique<Search<TwinRotary>>(objective, balancer, 1);
    round->begin({reduced<TwinRotary>(start), 0, work}, {}, 0);
    for (int i = 0; i < slices; ++i) round->work(work / slices + 1);
    return round->result();
  }
};

TEST_F(Planner, DifferentiatesAnIntervalToSecondOrder) {
  using Dynamics = LaneDynamics<TwinRotary>;
  constexpr double kNudge = 0.02;  // Large, since these are floats.
  const Dynamics dynamics(plant);
  for (int sample = 0; sample < 20; ++sample) {
    const Reduced<TwinRotary> state = reduced<TwinRotary>(randomState<TwinRotary>(random, 5));
    for (int variable = 0; variable < Dynamics::kVariables; ++variable) {
      // Lane 0 is nudged down, lane 1 up, and lane 2 not at all.
      const auto nudged = [variable](int index, double value) {
        Lanes lanes = value;
        for (int lane = 0; lane < 2 && index == variable; ++lane) {
          lanes.set(lane, value + (2 * lane - 1) * kNudge);
        }
        return lanes;
      };
      Dynamics::Point from{};
      for (int i = 0; i < Dynamics::kStates; ++i) from[i] = nudged(i, state[i]);
      const Lanes input = nudged(Dynamics::kInput, 4);
      const Lanes nextInput = nudged(Dynamics::kNextInput, 5);
      const Lanes length = 0.02 * nudged(Dynamics::kStretch, 1);
      const Dynamics::Point to = dynamics.step(from, input, nextInput, length);
      const Dynamics::Kicks kicks = dynamics.kicks(from, to, input, nextInput, length);
      for (int i = 0; i < TwinRotary::kPositions; ++i) {
        const Lanes change = to[2 + i] - from[2 + i];
        // Entries reach 2, and the neglected terms are about (10 rad/s × 0.02 s)² / 4 of that.
        EXPECT_NEAR(kicks[i][variable][2], (change[1] - change[0]) / (2 * kNudge), 0.02);
      }
    }
  }
}

TEST_F(Planner, NeverRaisesACandidatesCost) {
  const auto solver = std::make_unique<Ilqr<TwinRotary>>(objective, balancer);
  Guesser<TwinRotary> guesser(plant, objective.time, 1);
  Trajectory<TwinRotary> guess;
  solver->setProblem(Reduced<TwinRotary>::Zero(), 0, 24, 3);
  for (int lane = 0; lane < kLanes; ++lane) {
    guesser.guess(24, 1.5, 0, guess);
    solver->load(lane, guess, Ilqr<TwinRotary>::Start::kOpenLoop, kSoftness);
  }
  solver->iterate();
  const double first = solver->cost(0);
  for (int i = 0; i < 30; ++i) {
    const double before = solver->cost(i % kLanes);
    solver->iterate();
    EXPECT_LE(solver->cost(i % kLanes), before);
  }
  EXPECT_LT(solver->cost(0), 0.8 * first);
}

TEST_F(Planner, GivesPlansThatObeyThePlantAndTheMotorAndArrive) {
  for (int sample = 0; sample < 5; ++sample) {
    const auto plan = search(randomState<TwinRotary>(random, 3), 15000, 1);
    ASSERT_TRUE(plan.exists());
    for (int k = 0; k < plan.intervals; ++k) {
      constexpr int kPieces = 20;
      Vector<6> state = expanded<TwinRotary>(plan.states[k]);
      for (int i = 0; i < kPieces; ++i) {
        const double time = (k + (i + 0.5) / kPieces) * plan.interval;
        state = rk4(plant, state, plan.blend(plan.inputs, time), plan.interval / kPieces);
      }
      EXPECT_LT(deviation<TwinRotary>(state, plan.states[k + 1]).norm(), 0.005);
      EXPECT_LE(std::abs(plan.inputs[k]), plant.inputLimit());
    }
    EXPECT_TRUE(balancer.holds(expanded<TwinRotary>(plan.states[plan.intervals])));
  }
}

TEST_F(Planner, FindsTheSamePlanHoweverItsWorkIsSliced) {
  const Vector<6> start = randomState<TwinRotary>(random, 3);
  EXPECT_EQ(search(start, 6000, 1).inputs, search(start, 6000, 37).inputs);
}

}  // namespace
}  // namespace furiko
