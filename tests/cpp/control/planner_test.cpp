#include <gtest/gtest.h>

#include <memory>

#include "plants/double_pendulum.hpp"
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
  const Settings settings;
  const VectorN still = VectorN::Zero(1);
  const Trajectory none{plant.layout()};
  Random random{1};

  std::unique_ptr<Ilqr> newSolver() const {
    auto solver =
        std::make_unique<IlqrPasses<ClosedFormLanes<TwinRotary>, PlanCost>>(plant, settings);
    solver->setTask(task, balancer.regulator(), balancer.period());
    return solver;
  }

  Trajectory search(const VectorN& start, double work, int slices) const {
    Search round(newSolver(), plant, task, scales, settings, 1);
    round.setHorizon(1.5, 3);
    round.begin({start, still, none, 0, work});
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
      typename LaneStep<Model>::Derivatives slopes{};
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

/// The conditions of Karush, Kuhn and Tucker, and feedback that keeps a free gradient at zero.
template <int Size>
void checkBoxQp(Random& random) {
  const Vector<Size> Qu = randomValues(random, Size, 4);
  const Matrix<Size> root = randomValues(random, Size * Size, 1).reshaped(Size, Size);
  const Matrix<Size> Quu = root * root.transpose() + 0.05 * Matrix<Size>::Identity();
  BoxQp<Size> qp{};
  for (int m = 0; m < Size; ++m) {
    qp.Qu[m] = Qu[m];
    qp.lower[m] = random.uniform(-3, 0);
    qp.upper[m] = random.uniform(0, 3);
    for (int i = 0; i < Size; ++i) qp.Quu[m][i] = Quu(m, i);
  }
  typename BoxQp<Size>::Column k;
  qp.solve(k);
  const auto W = qp.negatedInverse(k);
  const auto isFree = [&](int m) { return k[m][0] > qp.lower[m][0] && k[m][0] < qp.upper[m][0]; };
  for (int m = 0; m < Size; ++m) {
    double gradient = Qu[m];
    for (int i = 0; i < Size; ++i) gradient += Quu(m, i) * k[i][0];
    EXPECT_TRUE(k[m][0] == qp.lower[m][0] || gradient < 1e-3);
    EXPECT_TRUE(k[m][0] == qp.upper[m][0] || gradient > -1e-3);
    for (int j = 0; j < Size; ++j) {
      double product = 0;
      for (int i = 0; i < Size; ++i) product += W[m][i][0] * Quu(i, j);
      if (isFree(m) && isFree(j)) {
        EXPECT_NEAR(product, m == j ? -1 : 0, 1e-3);
      } else {
        EXPECT_EQ(W[m][j][0], 0);
      }
    }
  }
}

TEST_F(Planner, SolvesTheBoundedStepOfAnyNumberOfInputsExactly) {
  for (int sample = 0; sample < 300; ++sample) {
    checkBoxQp<1>(random);
    checkBoxQp<2>(random);
    checkBoxQp<3>(random);
    checkBoxQp<4>(random);
  }
}

TEST_F(Planner, NeverRaisesACandidatesCost) {
  const auto solver = newSolver();
  Trajectory guess = none;
  guess.intervals = 24;
  guess.interval = 0.05;
  solver->setProblem({VectorN::Zero(6), still, guess.intervals, 0.04, 3});
  for (int lane = 0; lane < kLanes; ++lane) {
    guessAtRandom(still, VectorN::Constant(1, 15), random, guess);
    solver->load(lane, guess, Ilqr::Start::kOpenLoop, settings.softTerminalWeight);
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
      VectorN state = plan.states.col(k);
      for (int i = 0; i < kPieces; ++i) {
        const double time = (k + (i + 0.5) / kPieces) * plan.interval;
        state = plant.predicted(state, plan.inputsAt(time), plan.interval / kPieces);
      }
      EXPECT_LT((state - plan.states.col(k + 1)).norm(), 0.005);
      EXPECT_LE(std::abs(plan.inputs(0, k)), form.inputLimit());
    }
    EXPECT_TRUE(balancer.bestHold(plan.states.col(plan.intervals)).settles());
  }
}

TEST_F(Planner, FindsTheSamePlanHoweverItsWorkIsSliced) {
  const VectorN start = randomState<TwinRotary>(random, 3);
  const Trajectory whole = search(start, 6000, 1);
  const Trajectory sliced = search(start, 6000, 37);
  ASSERT_TRUE(whole.exists());
  for (int k = 0; k <= whole.intervals; ++k) EXPECT_EQ(whole.inputs(0, k), sliced.inputs(0, k));
}

}  // namespace
}  // namespace furiko
