#include <gtest/gtest.h>

#include <memory>

#include "plants/tree/tree.hpp"
#include "support/samples.hpp"
#include "support/trees.hpp"
#include "twin-rotary/rig.hpp"

namespace furiko {
namespace {

class Planner : public testing::Test {
 protected:
  const TwinRotary form{{.maxAcceleration = 18}};
  const ClosedForm<TwinRotary> plant{form};
  const Task task{Goal(plant, kAllUp), TwinRotaryRig::weights(), {}};
  const Scales scales{plant};
  const Balancer balancer{plant, task, scales, 0.002};
  const Tuning tuning;
  const VectorN still = VectorN::Zero(1);
  const Trajectory none{plant.layout(), tuning.mostIntervals};
  Random random{1};

  std::unique_ptr<Ilqr> newSolver() const {
    auto solver = std::make_unique<IlqrPasses<ClosedFormLanes<TwinRotary>>>(plant, tuning);
    solver->setTask(task, scales, balancer);
    return solver;
  }

  Trajectory search(const VectorN& start, double work, int slices) const {
    Search round(newSolver(), plant, task, scales, tuning, 1);
    round.begin({start, still, work, tuning.mostIntervals}, none, 0);
    double credit = 0;
    while (!round.work(credit)) credit += work / slices;
    const Trajectory* best = round.takeBest();
    return best != nullptr ? *best : none;
  }
};

/// Compares an interval in lanes with the plant's own step, and its slopes with differences.
template <class Model, class Source>
void checkLaneStep(const Source& plant, double tolerance) {
  constexpr double kNudge = 0.02;  // Large, since these are floats.
  constexpr double kLength = 0.01;
  LaneStep<Model> step(plant);
  step.refresh();
  Random random(1);
  for (int sample = 0; sample < 10; ++sample) {
    const VectorN state = randomValues(random, step.states(), 2);
    const VectorN inputs = randomValues(random, step.motors(), 2);
    const VectorN expected = rk4<AnyPlant>(plant, state, inputs, kLength);
    for (int variable = 0; variable < step.variables(); ++variable) {
      if (variable == Model::kCyclic) continue;
      // Lane 0 is nudged down, lane 1 up, and lane 2 not at all.
      const auto nudged = [variable](int index, double value) {
        Lanes lanes = value;
        for (int lane = 0; lane < 2 && index == variable; ++lane) {
          lanes.set(lane, value + (2 * lane - 1) * kNudge);
        }
        return lanes;
      };
      typename LaneStep<Model>::Row from{};
      typename LaneStep<Model>::Row to{};
      for (int i = 0; i < step.states(); ++i) from[i] = nudged(i, state[i]);
      for (int m = 0; m < step.motors(); ++m) {
        from[step.states() + m] = nudged(step.states() + m, inputs[m]);
        to[step.states() + m] = nudged(step.nextInputs() + m, inputs[m]);
      }
      const Lanes length = kLength * nudged(step.stretch(), 1);
      step.advance(from.data(), to.data(), length);
      typename LaneStep<Model>::Slopes slopes{};
      step.differentiate(from.data(), to.data(), length, slopes);
      for (int i = 0, rate = step.joints(); i < step.joints(); ++i, ++rate) {
        // Floats and short series: a part in 1e4 of accelerations up to 1e3.
        EXPECT_NEAR(to[rate][2], expected[rate], 1e-3);
        const Lanes change = to[rate] - from[rate];
        EXPECT_NEAR(slopes[i][variable][2], (change[1] - change[0]) / (2 * kNudge), tolerance);
      }
    }
  }
}

TEST_F(Planner, StepsAndDifferentiatesAnIntervalToSecondOrderOnEveryKindOfPlant) {
  // Entries reach 2, and the neglected terms are about (10 rad/s × 0.01 s)² / 4 of that.
  constexpr double kTolerance = 0.005;
  checkLaneStep<ClosedFormLanes<TwinRotary>>(plant, kTolerance);
  const DoublePendulum acrobot(
      {.friction2 = 0.01, .maxTorque = 6, .motor = DoublePendulum::Motor::kElbow});
  checkLaneStep<ClosedFormLanes<DoublePendulum>>(ClosedForm(acrobot), kTolerance);
  checkLaneStep<TreeLanes<3, 1>>(Tree(cartPole(2), 0.002), kTolerance);
  checkLaneStep<TreeLanes<Eigen::Dynamic, Eigen::Dynamic>>(Tree(randomTree(random, 5), 0.002),
                                                           kTolerance);
}

TEST_F(Planner, SolvesTheBoundedStepOfTwoInputsExactly) {
  for (int sample = 0; sample < 500; ++sample) {
    const Vector<2> Qu = randomValues(random, 2, 4);
    const Matrix<2> root = randomValues(random, 4, 1).reshaped(2, 2);
    const Matrix<2> Quu = root * root.transpose() + 0.05 * Matrix<2>::Identity();
    const BoxStep step =
        boxStep({Qu[0], Qu[1]}, {Quu(0, 0), Quu(1, 1)}, Quu(0, 1), {-1, -2}, {3, 1});
    // The conditions of Karush, Kuhn and Tucker, and feedback that keeps a free slope at zero.
    const Vector<2> k(step.k[0][0], step.k[1][0]);
    const Vector<2> slope = Qu + Quu * k;
    for (int m = 0; m < 2; ++m) {
      const bool isLeast = k[m] == (m == 0 ? -1 : -2);
      const bool isMost = k[m] == (m == 0 ? 3 : 1);
      const Vector<2> row(step.negatedInverse[m][0][0], step.negatedInverse[m][1][0]);
      EXPECT_TRUE(isLeast || slope[m] < 1e-4);
      EXPECT_TRUE(isMost || slope[m] > -1e-4);
      EXPECT_NEAR(row.dot(Quu.col(m)), isLeast || isMost ? 0 : -1, 1e-4);
    }
  }
}

TEST_F(Planner, NeverRaisesACandidatesCost) {
  const auto solver = newSolver();
  Guesser guesser(task, scales, tuning, 1);
  Trajectory guess = none;
  solver->setProblem(VectorN::Zero(6), still, 24, 3);
  for (int lane = 0; lane < kLanes; ++lane) {
    guesser.guess(24, 1.5, still, guess);
    solver->load(lane, guess, Ilqr::Start::kOpenLoop, tuning.softness);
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
    const Trajectory plan = search(randomState<TwinRotary>(random, 3), 15000, 1);
    ASSERT_TRUE(plan.exists());
    for (int k = 0; k < plan.intervals; ++k) {
      constexpr int kPieces = 20;
      VectorN state = plan.states.at(k);
      for (int i = 0; i < kPieces; ++i) {
        const double time = (k + (i + 0.5) / kPieces) * plan.interval;
        state = plant.predicted(state, plan.inputsAt(time), plan.interval / kPieces);
      }
      EXPECT_LT((state - plan.states.at(k + 1)).norm(), 0.005);
      EXPECT_LE(std::abs(plan.inputs(k, 0)), form.inputLimit());
    }
    EXPECT_TRUE(balancer.bestHold(plan.states.at(plan.intervals)).settles());
  }
}

TEST_F(Planner, FindsTheSamePlanHoweverItsWorkIsSliced) {
  const VectorN start = randomState<TwinRotary>(random, 3);
  const Trajectory whole = search(start, 6000, 1);
  const Trajectory sliced = search(start, 6000, 37);
  ASSERT_TRUE(whole.exists());
  for (int k = 0; k <= whole.intervals; ++k) EXPECT_EQ(whole.inputs(k, 0), sliced.inputs(k, 0));
}

}  // namespace
}  // namespace furiko
