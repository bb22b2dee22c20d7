#include <Eigen/LU>

#include "support/every_rig.hpp"

namespace furiko {
namespace {

template <class Definition>
class EveryIntegrator : public testing::Test {};
TYPED_TEST_SUITE(EveryIntegrator, RigTypes);

TYPED_TEST(EveryIntegrator, ConvergesAtItsOrder) {
  using P = typename TypeParam::Mechanism;
  // In the order of the enumeration. The textbook Verlet is second order only without rate terms.
  constexpr std::array<int, kIntegratorNames.size()> kOrders{
      1, 1, 2, 2, 4, 1, Separable<P> ? 2 : 1};
  const P plant = variedPlant<TypeParam>(0.2);  // Losses large enough to show in the error.
  Random random(1);
  const State<P> start = randomState<P>(random, 2);
  for (std::size_t method = 0; method < kOrders.size(); ++method) {
    const auto ending = [&](int steps) {
      State<P> state = start;
      for (int i = 0; i < steps; ++i) {
        state = integrate(static_cast<Integrator>(method), plant, state, 0.5, 0.4 / steps);
      }
      return state;
    };
    // Richardson's estimate needs no exact solution. RK4 takes longer steps to stay above rounding.
    const int steps = kOrders[method] == 4 ? 100 : 1000;
    const State<P> middle = ending(2 * steps);
    const double ratio = (ending(steps) - middle).norm() / (middle - ending(4 * steps)).norm();
    EXPECT_NEAR(std::log2(ratio), kOrders[method], 0.15) << kIntegratorNames[method];
  }
}

/// How far one step is from preserving the symplectic form, in angles and momenta.
double symplecticDefect(Integrator method, const Vector<4>& state) {
  constexpr double kNudge = 1e-5;
  const DoublePendulum plant(DoublePendulumRig::kDefaults);
  const Canonical<DoublePendulum> system(plant, 0);
  const auto canonical = [&](const Vector<4>& x) {
    return joined(positionsOf(x), plant.momenta(x));
  };
  const auto step = [&](const Vector<4>& z) {
    return canonical(integrate(method, plant, system.state(z.head<2>(), z.tail<2>()), 0, 0.02));
  };
  Matrix<4> map;
  for (int i = 0; i < 4; ++i) {
    const Vector<4> nudge = kNudge * Vector<4>::Unit(i);
    map.col(i) = (step(canonical(state) + nudge) - step(canonical(state) - nudge)) / (2 * kNudge);
  }
  const Matrix<4> form{{0, 0, 1, 0}, {0, 0, 0, 1}, {-1, 0, 0, 0}, {0, -1, 0, 0}};
  return (map.transpose() * form * map - form).norm();
}

TEST(Symplectic, MethodsAreSoOnTheDoublePendulumAndTheTextbookFormsAreNot) {
  Random random(1);
  for (int sample = 0; sample < 20; ++sample) {
    const Vector<4> state = randomState<DoublePendulum>(random, 4);
    // The differences themselves are good to about 1e-8.
    EXPECT_LT(symplecticDefect(Integrator::kSymplecticEuler, state), 1e-6);
    EXPECT_LT(symplecticDefect(Integrator::kVerlet, state), 1e-6);
    EXPECT_GT(symplecticDefect(Integrator::kRateFirstEuler, state), 1e-5);
    EXPECT_GT(symplecticDefect(Integrator::kRateFirstVerlet, state), 1e-5);
  }
}

}  // namespace
}  // namespace furiko
