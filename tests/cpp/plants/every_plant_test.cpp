// What must hold for any rig in the list. A new rig is checked here without new code.
#include "simulation/hand.hpp"
#include "support/every_rig.hpp"

namespace furiko {
namespace {

template <class Definition>
class EveryPlant : public testing::Test {};
TYPED_TEST_SUITE(EveryPlant, RigTypes);

/// With any arm at rest: a motor that keeps an arm turning does work.
template <class P>
State<P> unpoweredState(Random& random) {
  State<P> state = randomState<P>(random, 4);
  if constexpr (HasArm<P>) state[P::kPositions + P::kArm] = 0;
  return state;
}

template <class P>
Vector<3> velocityOf(const P& plant, const State<P>& state, int link, double fraction) {
  constexpr double kInstant = 1e-6;
  const Coordinates<P> step = kInstant * ratesOf(state);
  return (plant.pointOn(positionsOf(state) + step, link, fraction) -
          plant.pointOn(positionsOf(state) - step, link, fraction)) /
         (2 * kInstant);
}

TYPED_TEST(EveryPlant, KeepsItsEnergyWithoutLossesAndLosesItWithThem) {
  using P = typename TypeParam::Mechanism;
  const P lossless = variedPlant<TypeParam>(0);
  const P lossy = variedPlant<TypeParam>(0.01);
  Random random(1);
  for (int sample = 0; sample < 5; ++sample) {
    State<P> kept = unpoweredState<P>(random);
    State<P> lost = kept;
    const double energy = lossless.energy(kept);
    for (int i = 0; i < 2000; ++i) {
      kept = rk4(lossless, kept, 0, 2e-4);
      lost = rk4(lossy, lost, 0, 2e-4);
    }
    // RK4's own drift at this step is below 1e-9.
    EXPECT_NEAR(lossless.energy(kept) / energy, 1, 1e-8);
    // The orbit alone has no losses to set.
    const bool hasLosses = !std::is_same_v<P, Orbit>;
    EXPECT_EQ(lossy.energy(lost) / energy < 1 - 1e-5, hasLosses);
  }
}

TYPED_TEST(EveryPlant, TakesAPokeAsATrueImpulse) {
  using P = typename TypeParam::Mechanism;
  const P plant = variedPlant<TypeParam>(0);
  Random random(2);
  for (int sample = 0; sample < 20; ++sample) {
    const int link = sample % P::kLinks;
    const double fraction = random.uniform(0.2, 1);
    const double impulse = random.uniform(-0.1, 0.1);
    const State<P> before = unpoweredState<P>(random);
    const Coordinates<P> positions = positionsOf(before);
    State<P> after = before;
    after.template tail<P::kPositions>() +=
        impulse * pokeResponse(plant, positions, link, fraction);

    // An impulse does work at the mean of its point's velocities before and after.
    const Vector<3> velocity = velocityOf<P>(plant, (before + after) / 2, link, fraction);
    const double speed = plant.pokeLevers(positions, link, fraction)
                             .dot(ratesOf<2 * P::kPositions>((before + after) / 2));
    const Vector<3> along = plant.pointOn(positions, link, 1) - plant.pointOn(positions, link, 0);
    const Vector<3> across = velocity - along * along.dot(velocity) / along.squaredNorm();
    EXPECT_NEAR(std::abs(speed), across.norm(), 1e-7);
    EXPECT_NEAR(plant.energy(after) - plant.energy(before), impulse * speed, 1e-10);
  }
}

TYPED_TEST(EveryPlant, StaysWithinItsReachAndOffTheFloor) {
  using P = typename TypeParam::Mechanism;
  const P plant = variedPlant<TypeParam>(0);
  const auto [axleHeight, reach] = plant.geometry();
  State<P> state = TypeParam::start(plant);
  for (int i = 0; i < 1000; ++i) {
    state = rk4(plant, state, 0, 0.005);
    for (int link = 0; link < P::kLinks; ++link) {
      const Vector<3> tip = plant.pointOn(positionsOf(state), link, 1);
      ASSERT_GT(tip.z(), 0);
      ASSERT_LE((tip - Vector<3>(0, 0, axleHeight)).norm(), reach + 1e-6);
    }
  }
}

TYPED_TEST(EveryPlant, HasTheJacobianOfItsEquations) {
  using P = typename TypeParam::Mechanism;
  if constexpr (Motorised<TypeParam>) {
    constexpr double kNudge = 1e-6;
    const P plant = variedPlant<TypeParam>(0.01);
    Random random(3);
    for (int sample = 0; sample < 50; ++sample) {
      const State<P> state = randomState<P>(random, 15);  // Past any speed limiter.
      const double input = random.uniform(-5, 5);
      const auto slope = [&](const State<P>& change, double push) -> State<P> {
        return (derivative<P>(plant, state + change, input + push) -
                derivative<P>(plant, state - change, input - push)) /
               (2 * kNudge);
      };
      const auto [A, B] = ClosedForm(plant).linearised(state, VectorN::Constant(1, input));
      // Central differences of values up to 1e3 are good to about 1e-6.
      EXPECT_LT((slope(State<P>::Zero(), kNudge) - B).norm(), 1e-5);
      for (int j = 0; j < state.size(); ++j) {
        EXPECT_LT((slope(kNudge * State<P>::Unit(j), 0) - A.col(j)).norm(), 1e-5);
      }
    }
  } else {
    GTEST_SKIP() << "no motor, so no Jacobian";
  }
}

}  // namespace
}  // namespace furiko
