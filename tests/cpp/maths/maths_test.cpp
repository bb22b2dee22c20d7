#include <gtest/gtest.h>

#include "maths/lanes.hpp"
#include "maths/program.hpp"
#include "maths/random.hpp"

namespace furiko {
namespace {

TEST(Lanes, SinesAndCosinesKeepTheirStatedAccuracy) {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Lanes angle = random.uniform(-30, 30);
    Lanes sine = 0;
    Lanes cosine = 0;
    sineAndCosine(angle, sine, cosine);
    EXPECT_NEAR(sine[0], std::sin(angle[0]), 3e-5);
    EXPECT_NEAR(cosine[0], std::cos(angle[0]), 3e-5);
    EXPECT_NEAR(wrapped(wrapped(angle)[0] - angle[0]), 0, 1e-5);
    EXPECT_LE(std::abs(wrapped(angle)[0]), kPi + 1e-5);
  }
}

TEST(Lanes, ArctangentsKeepTheirStatedAccuracy) {
  for (int i = 0; i < 2000; ++i) {
    const double x = square(i / 100.0);
    EXPECT_NEAR(arctangent(Lanes(x))[0], std::atan(x), 3e-4);
  }
}

TEST(Random, RepeatsForASeedAndFillsItsRange) {
  Random first(7);
  Random second(7);
  double sum = 0;
  for (int i = 0; i < 10000; ++i) {
    const double value = first.uniform(2, 4);
    ASSERT_EQ(value, second.uniform(2, 4));
    ASSERT_TRUE(value >= 2 && value < 4);
    sum += value;
  }
  EXPECT_NEAR(sum / 10000, 3, 0.03);  // Five standard errors.
  EXPECT_NE(Random(7).uniform(0, 1), Random(8).uniform(0, 1));
}

TEST(Matrices, SolveAtEverySize) {
  Random random(1);
  for (int size = 1; size <= kMostValues; ++size) {
    MatrixN a(size, size);
    for (double& value : a.reshaped()) value = random.uniform(-1, 1);
    if (size > 1) a(0, 0) = 0;  // Needs a pivot.
    const MatrixN b = a.transpose() * a;
    EXPECT_LT((a * solve(a, b) - b).norm(), 1e-9);
  }
}

TEST(Program, ComputesWhatWasRecordedAndItsDerivatives) {
  Graph graph;
  const Term x = graph.input(0);
  const Term y = graph.input(1);
  Term sine;
  Term cosine;
  sineAndCosine(x, sine, cosine);
  const Term f =
      graph.setting(0) * 3 * sine * y - reciprocal(squareRoot(2 + cosine * cosine)) + held(y * y);
  EXPECT_TRUE((2 * (x * y) - y * (2 * x) + 0 * sine).isZero());
  const Program program(graph, 2, 1,
                        {f, graph.derivatives({f}, 0)[0], graph.derivatives({f}, 1)[0]});
  Machine<double> machine(program);

  Random random(1);
  for (int sample = 0; sample < 20; ++sample) {
    const double k = random.uniform(-2, 2);
    machine.set(std::array{k});
    const double a = machine.inputs()[0] = random.uniform(-9, 9);
    const double b = machine.inputs()[1] = random.uniform(-9, 9);
    const double* outputs = machine.run();
    const double root = std::sqrt(2 + square(std::cos(a)));
    EXPECT_NEAR(outputs[0], 3 * k * std::sin(a) * b - 1 / root + b * b, 1e-12);
    EXPECT_NEAR(outputs[1], std::cos(a) * (3 * k * b - std::sin(a) / std::pow(root, 3)), 1e-12);
    EXPECT_NEAR(outputs[2], 3 * k * std::sin(a), 1e-12);
  }
}

TEST(Program, SharesSumsThatDifferOnlyByRoundingAndKeepsEveryBitOfAWeight) {
  Graph graph;
  const Term y = graph.input(0);
  const Term x = graph.input(1);
  EXPECT_EQ((x + 0.3 * y).node, (x + (0.1 + 0.2) * y).node);
  EXPECT_EQ(graph.nodes()[(x + kPi * y).node].weight, kPi);
  EXPECT_EQ(graph.nodes()[(0.3 * x + (0.1 + 0.2) * y).node].weight, 1);
}

}  // namespace
}  // namespace furiko
