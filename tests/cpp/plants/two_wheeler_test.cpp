#include <gtest/gtest.h>

#include "maths/random.hpp"
#include "plants/two_wheeler/machine.hpp"

namespace furiko::two_wheeler {
namespace {

VectorN anyValues(Random& random, int size, double most) {
  VectorN values(size);
  for (double& value : values) value = random.uniform(-most, most);
  return values;
}

TEST(TwoWheeler, ItsJacobianIsTheSlopeOfItsAccelerations) {
  constexpr double kNudge = 1e-6;
  const Machine machine({}, Area(1));
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const VectorN at = anyValues(random, kStates + kMotors, 2);
    const MatrixN jacobian = machine.jacobian(at.head(kStates), at.tail(kMotors));
    for (int j = 0; j < at.size(); ++j) {
      const auto moved = [&](double by) {
        const VectorN values = at + by * VectorN::Unit(at.size(), j);
        return machine.smoothAccelerations(values.head(kStates), values.tail(kMotors));
      };
      const VectorN slope = (moved(kNudge) - moved(-kNudge)) / (2 * kNudge);
      EXPECT_LT((slope - jacobian.col(j)).norm(), 1e-5) << "column " << j;
    }
  }
}

TEST(TwoWheeler, ItsEnergyChangesByTheWorkOfItsMotors) {
  constexpr double kStep = 1e-5;
  const Parameters p{.friction = 0};
  const Machine machine(p, Area(10));
  Random random(2);
  for (int trial = 0; trial < 50; ++trial) {
    const VectorN state = machine.adopted(anyValues(random, kStates - 1, 1));
    const VectorN inputs = anyValues(random, kMotors, 1);
    const VectorN next = machine.step(Integrator::kRk4, state, inputs, kStep);
    const VectorN middle = (state + next) / 2;
    const double rolling = speedOf(middle) / p.wheelRadius - middle[kTiltRate];
    const double turning = middle[kTurnRate] * p.track / (2 * p.wheelRadius);
    const double power = inputs[0] * (rolling - turning) + inputs[1] * (rolling + turning);
    EXPECT_NEAR((machine.energy(next) - machine.energy(state)) / kStep, power, 1e-4);
  }
}

TEST(TwoWheeler, NoTorqueTakesItThroughTheFloorOrOverTheKerb) {
  const std::array corners{-0.3, -0.2, 0.4, -0.2, 0.0, 0.3};
  Random random(3);
  for (const Area& area : {Area(0.3), Area(1, corners)}) {
    const Machine machine({}, area);
    VectorN state = VectorN::Zero(kStates);
    VectorN inputs;
    for (int i = 0; i < 4000; ++i) {
      if (i % 100 == 0) inputs = anyValues(random, kMotors, 3);
      state = machine.step(Integrator::kRk4, state, inputs, 0.002);
      ASSERT_LE(std::abs(state[kTilt]), machine.parameters().maxTilt);
      ASSERT_LE(area.excess(placeOf(state)), Machine::kKerb);
    }
  }
}

TEST(Area, NoSpotInsideIsNearerThanItsNearest) {
  constexpr double kMargin = 0.02;
  const std::array corners{-1.0, -0.5, 0.0, -0.5, 1.0, -0.5, 1.5, 0.2, -0.7, 0.6};
  const Area area(1, corners);
  Random random(4);
  for (int trial = 0; trial < 50; ++trial) {
    const Spot wanted = anyValues(random, 2, 3);
    const Spot nearest = area.nearest(wanted, kMargin);
    EXPECT_LT(area.excess(nearest), 1e-6 - kMargin);
    for (int i = 0; i < 200; ++i) {
      const Spot other = nearest + Spot(anyValues(random, 2, 0.3));
      if (area.excess(other) > -kMargin) continue;
      EXPECT_GE((other - wanted).norm(), (nearest - wanted).norm());
    }
  }
}

}  // namespace
}  // namespace furiko::two_wheeler
