// What a real machine adds to a mechanism: its motors' types, and its faults.
#include <gtest/gtest.h>

#include "plants/closed_form.hpp"
#include "plants/double_pendulum.hpp"
#include "plants/tree/tree.hpp"
#include "plants/twin_rotary.hpp"
#include "support/trees.hpp"

namespace furiko {
namespace {

constexpr double kStep = 0.002;

TreeDescription withMotors(TreeDescription tree, Motor::Type type) {
  for (Motor& motor : tree.motors) {
    motor = {motor.joint, motor.limit, type, 0.05, 4, 12};
  }
  return tree;
}

TEST(Motors, InVoltsGiveTheirStallForceLessTheBackEmf) {
  Random random(1);
  for (int joints = 1; joints <= kMostJoints; ++joints) {
    const TreeDescription tree = randomTree(random, joints);
    const Tree forced(tree, kStep);
    const Tree direct(withMotors(tree, Motor::Type::kVoltage), kStep);
    const VectorN state = randomValues(random, 2 * joints, 2);
    const VectorN volts = randomValues(random, forced.layout().motors, 10);
    VectorN forces = volts;
    for (int m = 0; m < volts.size(); ++m) {
      forces[m] = 12 * 0.05 * (volts[m] - 12 * 0.05 * state[joints + tree.motors[m].joint]) / 4;
    }
    EXPECT_LT((direct.accelerations(state, volts) - forced.accelerations(state, forces)).norm(),
              1e-9);
  }
}

TEST(Motors, ThatImposeAnAccelerationActAsTheForceThatGivesIt) {
  Random random(2);
  for (int joints = 1; joints <= kMostJoints; ++joints) {
    const TreeDescription tree = randomTree(random, joints);
    const Tree forced(tree, kStep);
    const Tree stepped(withMotors(tree, Motor::Type::kAcceleration), kStep);
    const VectorN state = randomValues(random, 2 * joints, 2);
    VectorN inputs = randomValues(random, forced.layout().motors, 2);
    const VectorN expected = forced.accelerations(state, inputs);
    for (int m = 0; m < inputs.size(); ++m) inputs[m] = expected[tree.motors[m].joint];
    EXPECT_LT((stepped.accelerations(state, inputs) - expected).norm(), 1e-9);

    const MatrixN jacobian = stepped.jacobian(state, inputs);
    const VectorN nudge = randomValues(random, static_cast<int>(jacobian.cols()), 1e-6);
    const VectorN nudged =
        stepped.accelerations(state + nudge.head(2 * joints), inputs + nudge.tail(inputs.size()));
    EXPECT_LT((nudged - expected - jacobian * nudge).norm(), 1e-8);

    // Methods that step momenta follow the same motion, and no impulse moves such a joint.
    const auto after = [&](Integrator method) { return stepped.step(method, state, inputs, 1e-4); };
    EXPECT_LT((after(Integrator::kVerlet) - after(Integrator::kRk4)).norm(), 1e-7);
    EXPECT_EQ(stepped.inverseMass(positionsOf(state)).row(0).norm(), 0);
  }
}

TEST(Motors, GainNoSpeedPastTheirTopAndStopAtAnEndStop) {
  TreeDescription tree = withMotors(cartPole(1), Motor::Type::kAcceleration);
  tree.motors[0].maxSpeed = 0.7;
  const Tree plant(tree, kStep);
  for (const double way : {-1.0, 1.0}) {
    VectorN state = VectorN::Zero(4);
    double fastest = 0;
    for (int step = 0; step < 600; ++step) {
      state = plant.step(Integrator::kRk4, state, VectorN::Constant(1, 9 * way), kStep);
      fastest = std::max(fastest, way * state[2]);
    }
    EXPECT_NEAR(fastest, 0.7, 1e-12);
    EXPECT_NEAR(way * state[0], 0.5, 1e-12);
    EXPECT_NEAR(state[2], 0, 1e-12);
  }
}

TEST(Faults, OfATreeAreThoseOfItsDescription) {
  Random random(3);
  for (int joints = 1; joints <= kMostJoints; ++joints) {
    TreeDescription tree = randomTree(random, joints);
    Tree varied(tree, kStep);
    Faults faults{.tilt = {0.02, -0.03}};
    tree.gravity += 9.81 * Vector<3>(0.02, -0.03, 0);
    int j = 0;
    for (BodyDescription& body : tree.bodies) {
      if (!body.joint) continue;
      body.joint->friction = faults.friction[j] = random.uniform(0, 0.5);
      body.joint->damping = faults.damping[j++] = random.uniform(0, 0.5);
    }
    varied.vary(faults);
    const VectorN state = randomValues(random, 2 * joints, 2);
    const VectorN inputs = randomValues(random, varied.layout().motors, 2);
    EXPECT_LT((varied.accelerations(state, inputs) - Tree(tree, kStep).accelerations(state, inputs))
                  .norm(),
              1e-9);
  }
}

Faults randomFaults(Random& random, double size) {
  const auto loss = [&] { return random.uniform(0, size); };
  return {.friction = {loss(), loss()},
          .damping = {loss(), loss()},
          .tilt = {random.uniform(-0.1, 0.1), random.uniform(-0.1, 0.1)}};
}

TEST(Faults, OfThePendubotsClosedFormAreThoseOfItsTree) {
  Tree tree(twoLinkArm({{0, 6}}), kStep);
  ClosedForm form{DoublePendulum({0.3, 0.4, 0.6, 0.6, 0.15, 0.2, 0.0045, 0.008, 0, 0, 9.81, 6,
                                  DoublePendulum::Motor::kShoulder})};
  Random random(4);
  for (int sample = 0; sample < 50; ++sample) {
    const Faults faults = randomFaults(random, 1);
    tree.vary(faults);
    form.vary(faults);
    VectorN x = randomValues(random, 4, 3);
    x[3] *= sample % 2;  // An elbow at rest may stick.
    const VectorN input = randomValues(random, 1, 2);
    const VectorN a = tree.accelerations(x, input);
    const VectorN absolute = Vector<4>(x[0], x[0] + x[1], x[2], x[2] + x[3]);
    EXPECT_LT((Vector<2>(a[0], a[0] + a[1]) - form.accelerations(absolute, input)).norm(), 1e-8);
  }
}

TEST(Faults, OfTheTwinRotarysClosedFormAreThoseOfItsTree) {
  ClosedForm form{TwinRotary({.damping1 = 0, .damping2 = 0})};
  const TwinRotary& twin = form.form();
  TreeDescription description{.bodies = {{.joint = JointDescription{}}},
                              .motors = {{0, 30, Motor::Type::kAcceleration}}};
  for (int link = 0; link < 2; ++link) {
    const double side = link == 0 ? 1 : -1;
    description.bodies.push_back(rod(0, {side * 0.52, 0, 0}, twin.length(link), twin.mass(link)));
    description.bodies.back().joint = {.axis = {side, 0, 0}};
  }
  Tree tree(description, kStep);
  Random random(5);
  for (int sample = 0; sample < 50; ++sample) {
    Faults faults = randomFaults(random, 0.01);
    form.vary(faults);
    // The tree counts its arm first.
    for (const FaultKind kind : {&Faults::friction, &Faults::damping}) {
      faults.*kind = {0, (faults.*kind)[0], (faults.*kind)[1]};
    }
    tree.vary(faults);
    const VectorN x = randomValues(random, 6, 4);
    const VectorN input = randomValues(random, 1, 9);
    const VectorN a = tree.accelerations(x, input);
    const VectorN own = form.accelerations(Vector<6>(x[1], x[2], x[0], x[4], x[5], x[3]), input);
    EXPECT_LT((Vector<3>(a[1], a[2], a[0]) - own).norm(), 1e-9);
  }
}

}  // namespace
}  // namespace furiko
