#include <gtest/gtest.h>

#include <Eigen/Eigenvalues>

#include "maths/eigenvalues.hpp"
#include "maths/lanes.hpp"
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

TEST(Eigenvalues, MatchEigensSolver) {
  Random random(1);
  for (int i = 0; i < 50; ++i) {
    Matrix<5> matrix;
    for (double& value : matrix.reshaped()) value = random.uniform(-10, 10);
    const auto found = eigenvalues(matrix);
    const Eigen::EigenSolver<Matrix<5>> reference(matrix, false);
    for (const std::complex<double> expected : reference.eigenvalues()) {
      double nearest = 1;
      for (const auto& value : found) nearest = std::min(nearest, std::abs(value - expected));
      EXPECT_LT(nearest, 1e-8);
    }
  }
}

}  // namespace
}  // namespace furiko
