#include "analysis/fan.hpp"

#include <gtest/gtest.h>

#include "support/runs.hpp"

namespace furiko {
namespace {

const Vector<4> kChaoticStart(0.75 * kPi, 0.75 * kPi, 0, 0);

Course<DoublePendulum> courseOf(Integrator method = Integrator::kRk4, double step = 0.002) {
  return {DoublePendulum({}), method, step};
}

double trustedTime(Integrator method, double step) {
  Fan fan(courseOf(method, step), kChaoticStart, 2, 1e-6);
  for (int i = 0; i < 60 / step && !fan.trustedUntil(); ++i) fan.advance(1);
  return fan.trustedUntil().value_or(60);
}

TEST(Fan, ItsFirstPendulumIsTheSimulationToTheBit) {
  for (std::size_t index = 0; index < kIntegratorNames.size(); ++index) {
    Options options;
    options.integrator = static_cast<Integrator>(index);
    const auto course = courseOf(options.integrator);
    Simulation run(closedForm("double-pendulum").make({}, options), nullptr, options);
    Fan fan(course, kChaoticStart, 3, 1e-6);
    const auto advance = [&] {
      run.advance(200);
      fan.advance(200);
    };
    advance();
    run.poke(1, 0.2, 0.7);
    fan.poke(1, 0.2, 0.7);
    advance();
    run.pull(1, 0.9, {0.3, 0, 2});
    fan.pull({1, 0.9, {0.3, 0, 2}});
    advance();
    run.release();
    fan.release();
    advance();
    EXPECT_EQ(fan.states()[0], Vector<4>(run.state().data())) << kIntegratorNames[index];
  }
}

TEST(Fan, MovesAsOneAndThenScatters) {
  Fan fan(courseOf(Integrator::kRk4, 0.005), kChaoticStart, 10, 1e-6);
  EXPECT_NEAR(fan.separation(), 1e-6, 1e-15);
  fan.advance(200);
  EXPECT_LT(fan.separation(), 1e-4);
  fan.advance(5800);
  EXPECT_GT(fan.separation(), 1);
  EXPECT_LE(fan.separation(), kPi * std::sqrt(2));
}

TEST(Fan, TrustLastsLongerAtAFinerStepAndAHigherOrder) {
  EXPECT_LT(trustedTime(Integrator::kEuler, 0.002), trustedTime(Integrator::kMidpoint, 0.002));
  EXPECT_LT(trustedTime(Integrator::kMidpoint, 0.002), trustedTime(Integrator::kRk4, 0.002));
  EXPECT_LT(trustedTime(Integrator::kRk4, 0.02), trustedTime(Integrator::kRk4, 0.002));
}

TEST(Fan, TheTrueErrorIsAboutTheTrustedGapWhenTrustEnds) {
  constexpr double kStep = 0.01;
  const int steps = static_cast<int>(std::rint(trustedTime(Integrator::kRk4, kStep) / kStep));
  Vector<4> run = kChaoticStart;
  Vector<4> truth = kChaoticStart;
  courseOf(Integrator::kRk4, kStep).advance(run, steps);
  courseOf(Integrator::kRk4, kStep / 64).advance(truth, 64 * steps);
  // The repetition has 1/256 of the run's error, and the gap may jump within its last step.
  EXPECT_NEAR(positionsOf<4>(run - truth).norm(), 0.85 * Fan::kTrustedGap, 0.2 * Fan::kTrustedGap);
}

TEST(Fan, StopsAtTheLastFiniteStateWhenItBlowsUp) {
  Fan fan(courseOf(Integrator::kEuler, 0.1), kChaoticStart, 5, 1e-3);
  fan.advance(10000);
  for (const Vector<4>& state : fan.states()) EXPECT_TRUE(state.allFinite());
  EXPECT_TRUE(std::isfinite(fan.lyapunovExponent()));
  EXPECT_LT(fan.trustedUntil().value_or(1), 1);
}

double exponentOf(const Vector<4>& start, int steps) {
  Fan fan(courseOf(), start, 2, 1e-6);
  fan.advance(steps);
  return fan.lyapunovExponent();
}

/// The same exponent from the linearised equations, which need no small distance.
double tangentExponent(Vector<4> state, int steps) {
  const auto course = courseOf();
  const auto slope = [&](const Vector<4>& at) {
    const auto rows = course.plant.equations().jacobian(motionOf<DoublePendulum>(at, 0));
    Matrix<4> matrix = Matrix<4>::Zero();
    matrix.topRightCorner<2, 2>().setIdentity();
    matrix.row(2) = Matrix<1, 4>(rows[0].data());
    matrix.row(3) = Matrix<1, 4>(rows[1].data());
    return matrix;
  };
  Vector<4> tangent = Vector<4>::Ones().normalized();
  for (int i = 0; i < steps; ++i) {
    const Vector<4> first = course.timeStep * slope(state) * tangent;
    course.step(state);
    tangent += (first + course.timeStep * slope(state) * (tangent + first)) / 2;
  }
  return std::log(tangent.norm()) / (steps * course.timeStep);
}

TEST(Lyapunov, AgreesWithTheLinearisedEquations) {
  const double exponent = exponentOf(kChaoticStart, 15000);
  EXPECT_GT(exponent, 0.5);
  // The tangent is stepped at second order only.
  EXPECT_NEAR(exponent, tangentExponent(kChaoticStart, 15000), 0.01);
}

TEST(Lyapunov, VanishesForSmallSwings) {
  EXPECT_NEAR(exponentOf({0.1, 0.1, 0, 0}, 30000), 0, 0.03);
}

}  // namespace
}  // namespace furiko
