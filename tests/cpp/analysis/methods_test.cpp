#include <gtest/gtest.h>

#include "analysis/convergence.hpp"
#include "analysis/energy_watch.hpp"
#include "plants/double_pendulum.hpp"
#include "plants/orbit.hpp"

namespace furiko {
namespace {

using enum Integrator;

const Orbit kOrbit({});
const Vector<4> kOnCircle(1, 0, 0, 1);
const DoublePendulum kPendulum({});
const Vector<4> kRaised(0.75 * kPi, 0.75 * kPi, 0, 0);

template <Plant P>
EnergyReport watched(const Course<P>& course, const State<P>& start, int steps) {
  EnergyWatch<P> watch(course, start, steps);
  while (!watch.advance(777)) continue;
  return watch.report();
}

TEST(MeasuredOrder, IsEachMethodsOwn) {
  const Convergence<Orbit> orbit(kOrbit, kOnCircle);
  const Convergence<DoublePendulum> pendulum(kPendulum, kRaised);
  const std::array<std::pair<Integrator, double>, 5> orders{
      {{kEuler, 1}, {kSymplecticEuler, 1}, {kMidpoint, 2}, {kVerlet, 2}, {kRk4, 4}}};
  // The page shows one decimal.
  for (const auto& [method, order] : orders) {
    EXPECT_NEAR(measuredOrder(orbit.trials(method)).value_or(0), order, 0.05);
    EXPECT_NEAR(measuredOrder(pendulum.trials(method)).value_or(0), order, 0.15);
  }
  EXPECT_NEAR(measuredOrder(orbit.trials(kRateFirstVerlet)).value_or(0), 2, 0.05);
  EXPECT_NEAR(measuredOrder(pendulum.trials(kRateFirstVerlet)).value_or(0), 1, 0.15);
}

TEST(MeasuredOrder, IsEmptyWhereNothingMoves) {
  const Convergence<DoublePendulum> hanging(kPendulum, Vector<4>::Zero());
  EXPECT_FALSE(measuredOrder(hanging.trials(kEuler)));
}

TEST(Trials, GiveEulersErrorFromTheTrueCircleAndItsCost) {
  for (const Trial& trial : Convergence<Orbit>(kOrbit, kOnCircle).trials(kEuler)) {
    const double time = Convergence<Orbit>::kDuration;
    const double steps = time / trial.timeStep;
    const double radius = std::pow(1 + square(trial.timeStep), steps / 2);
    const double angle = steps * std::atan(trial.timeStep);
    const double error = std::hypot(radius * std::cos(angle) - std::cos(time),
                                    radius * std::sin(angle) - std::sin(time));
    EXPECT_NEAR(trial.error, error, 1e-10);
    EXPECT_DOUBLE_EQ(trial.evaluations, 1 / trial.timeStep);
  }
}

TEST(EnergyWatch, MatchesTheClosedFormsOnTheOrbit) {
  constexpr double kStep = 0.05;
  const EnergyReport euler = watched<Orbit>({kOrbit, kEuler, kStep}, kOnCircle, 2000);
  EXPECT_EQ(euler.trend, EnergyTrend::kGrows);
  EXPECT_NEAR(euler.finalError, std::pow(1 + square(kStep), 2000) - 1, 1e-9);
  EXPECT_EQ(euler.evaluations, 1);

  const EnergyReport midpoint = watched<Orbit>({kOrbit, kMidpoint, kStep}, kOnCircle, 2000);
  EXPECT_EQ(midpoint.trend, EnergyTrend::kGrows);
  EXPECT_NEAR(midpoint.finalError, std::pow(1 + std::pow(kStep, 4) / 4, 2000) - 1, 1e-12);
  EXPECT_EQ(midpoint.evaluations, 2);

  const EnergyReport rk4 = watched<Orbit>({kOrbit, kRk4, kStep}, kOnCircle, 2000);
  EXPECT_EQ(rk4.trend, EnergyTrend::kDecays);
  EXPECT_EQ(rk4.evaluations, 4);
}

TEST(EnergyWatch, TellsSymplecticMethodsFromTheirTextbookForms) {
  const auto trendOf = [](Integrator method) {
    return watched<DoublePendulum>({kPendulum, method, 0.004}, kRaised, 25000).trend;
  };
  EXPECT_EQ(trendOf(kSymplecticEuler), EnergyTrend::kBounded);
  EXPECT_EQ(trendOf(kVerlet), EnergyTrend::kBounded);
  EXPECT_EQ(trendOf(kRateFirstEuler), EnergyTrend::kDecays);
  EXPECT_EQ(trendOf(kRateFirstVerlet), EnergyTrend::kDecays);
}

TEST(EnergyWatch, NeverCallsALargeLastingErrorBounded) {
  for (const Integrator method : {kEuler, kMidpoint, kRk4, kRateFirstEuler, kRateFirstVerlet}) {
    for (const double step : {0.02, 0.05, 0.1}) {
      const EnergyReport report =
          watched<DoublePendulum>({kPendulum, method, step}, kRaised, static_cast<int>(600 / step));
      if (std::abs(report.finalError) < 0.5) continue;
      EXPECT_NE(report.trend, EnergyTrend::kBounded) << static_cast<int>(method) << " " << step;
    }
  }
}

TEST(EnergyWatch, NamesABlowUpAndMereRounding) {
  const EnergyReport blown = watched<Orbit>({kOrbit, kEuler, 0.5}, kOnCircle, 10000);
  EXPECT_EQ(blown.trend, EnergyTrend::kBlowsUp);
  EXPECT_NEAR(blown.time, 0.5 * std::log(1e12) / std::log(1.25), 0.5);
  EXPECT_EQ(watched<Orbit>({kOrbit, kRk4, 1e-4}, kOnCircle, 10000).trend, EnergyTrend::kRounding);
}

}  // namespace
}  // namespace furiko
