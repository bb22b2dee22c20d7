#include "plants/tree/tree.hpp"

#include <gtest/gtest.h>

#include "plants/closed_form.hpp"
#include "plants/double_pendulum.hpp"
#include "plants/twin_rotary.hpp"
#include "simulation/hand.hpp"
#include "support/trees.hpp"

namespace furiko {
namespace {

constexpr double kStep = 0.002;

// The bodies here have joints by construction.
// NOLINTBEGIN(bugprone-unchecked-optional-access)

VectorN coasted(const Tree& tree, VectorN state, int steps, double step = kStep) {
  const VectorN none = VectorN::Zero(tree.layout().motors);
  for (int i = 0; i < steps; ++i) state = tree.step(Integrator::kRk4, state, none, step);
  return state;
}

/// Calls `check` with seeded trees of every size, each in a random state under random inputs.
template <class Check>
void onRandomTrees(const Check& check) {
  Random random(1);
  for (int sample = 0; sample < 2 * kMostJoints; ++sample) {
    SCOPED_TRACE(sample);
    const Tree tree(randomTree(random, 1 + sample % kMostJoints), kStep);
    const VectorN state = randomValues(random, tree.layout().states(), 1.5);
    check(tree, state, randomValues(random, tree.layout().motors, 2));
  }
}

TEST(Tree, IsThePendubotsClosedFormInJointAngles) {
  TreeDescription arm = twoLinkArm({{0, 6}});
  arm.bodies[0].joint->damping = 0.02;
  arm.bodies[1].joint->damping = 0.01;
  const Tree tree(arm, kStep);
  const DoublePendulum form({0.3, 0.4, 0.6, 0.6, 0.15, 0.2, 0.0045, 0.008, 0.02, 0.01, 9.81, 6,
                             DoublePendulum::Motor::kShoulder});
  Random random(1);
  for (int sample = 0; sample < 50; ++sample) {
    const VectorN x = randomValues(random, 4, 5);
    const Vector<4> absolute(x[0], x[0] + x[1], x[2], x[2] + x[3]);
    const VectorN input = randomValues(random, 1, 6);
    const VectorN a = tree.accelerations(x, input);
    EXPECT_LT((Vector<2>(a[0], a[0] + a[1]) - form.accelerations(absolute, input[0])).norm(),
              1e-10);
    EXPECT_NEAR(tree.energy(x), form.energy(absolute), 1e-12);
    EXPECT_NEAR(tree.linkEnergy(x, 1), form.linkEnergy(absolute, 1), 1e-12);
    const VectorN poked = pokeResponse(tree, positionsOf(x), 1, 0.7);
    EXPECT_NEAR(poked[0] + poked[1], pokeResponse(form, positionsOf(absolute), 1, 0.7)[1], 1e-11);
  }
}

TEST(Tree, IsTheTwinRotarysClosedFormUnderTheSameArmAcceleration) {
  const TwinRotary form({});
  const TwinRotary::Parameters& p = form.parameters();
  TreeDescription twin{.bodies = {{.joint = JointDescription{.armature = 0.1}}},
                       .motors = {{0, 9}}};
  for (int link = 0; link < 2; ++link) {
    const double side = link == 0 ? 1 : -1;
    BodyDescription body = rod(0, {side * p.armRadius, 0, 0}, form.length(link), form.mass(link));
    body.joint->axis = {side, 0, 0};
    body.joint->damping = form.damping(link) * form.mass(link) * square(form.length(link)) / 3;
    twin.bodies.push_back(body);
  }
  const Tree tree(twin, kStep);
  Random random(1);
  for (int sample = 0; sample < 50; ++sample) {
    const VectorN x = randomValues(random, 6, 5);
    const VectorN a = tree.accelerations(x, randomValues(random, 1, 2));
    const Vector<3> expected = form.accelerations({x[1], x[2], x[0], x[4], x[5], x[3]}, a[0]);
    EXPECT_LT((Vector<3>(a[1], a[2], a[0]) - expected).norm(), 1e-10);
  }
}

TEST(Tree, KeepsItsEnergyWithoutLosses) {
  onRandomTrees([](const Tree& tree, const VectorN& state, const VectorN& /*inputs*/) {
    // RK4's own drift at this step is below 1e-9 J.
    EXPECT_NEAR(tree.energy(coasted(tree, state, 1000, 2e-4)), tree.energy(state), 1e-7);
  });
}

TEST(Tree, HasTheJacobianOfItsEquations) {
  onRandomTrees([](const Tree& tree, const VectorN& state, const VectorN& inputs) {
    constexpr double kNudge = 1e-6;
    const MatrixN jacobian = tree.jacobian(state, inputs);
    for (int j = 0; j < jacobian.cols(); ++j) {
      const VectorN nudge = kNudge * VectorN::Unit(jacobian.cols(), j);
      const auto at = [&](double sign) {
        return tree.accelerations(state + sign * nudge.head(state.size()),
                                  inputs + sign * nudge.tail(inputs.size()));
      };
      // Central differences of values up to 1e3 are good to about 1e-6.
      EXPECT_LT(((at(1) - at(-1)) / (2 * kNudge) - jacobian.col(j)).norm(), 1e-5) << j;
    }
  });
}

TEST(Tree, TakesAPokeAsATrueImpulseSquareToTheLink) {
  onRandomTrees([](const Tree& tree, const VectorN& state, const VectorN& /*inputs*/) {
    constexpr double kInstant = 1e-6;
    const VectorN q = positionsOf(state);
    for (int link = 0; link < tree.layout().links; ++link) {
      const VectorN after = ratesOf(state) + 0.1 * pokeResponse(tree, q, link, 0.6);
      const VectorN mean = (ratesOf(state) + after) / 2;
      const VectorN turn = VectorN::Unit(q.size(), tree.layout().jointOfLink[link]);
      const auto velocity = [&](const VectorN& v) -> Vector<3> {
        return (tree.pointOn(q + kInstant * v, link, 0.6) -
                tree.pointOn(q - kInstant * v, link, 0.6)) /
               (2 * kInstant);
      };
      // An impulse does work at the mean of its point's velocities before and after.
      EXPECT_NEAR(tree.energy(joined(q, after)) - tree.energy(state),
                  0.1 * velocity(mean).dot(velocity(turn).normalized()), 1e-8);
    }
  });
}

TEST(Tree, ConvergesAtEachIntegratorsOrder) {
  constexpr std::array<int, kIntegratorNames.size()> kOrders{1, 1, 2, 2, 4, 1, 1};
  Random random(2);
  const Tree tree(randomTree(random, 4), kStep);
  const VectorN start = randomValues(random, 8, 1);
  for (std::size_t method = 0; method < kOrders.size(); ++method) {
    const auto ending = [&](int steps) {
      VectorN state = start;
      for (int i = 0; i < steps; ++i) {
        state = tree.step(static_cast<Integrator>(method), state, VectorN::Ones(2), 0.2 / steps);
      }
      return state;
    };
    const int steps = kOrders[method] == 4 ? 40 : 400;
    const VectorN middle = ending(2 * steps);
    const double ratio = (ending(steps) - middle).norm() / (middle - ending(4 * steps)).norm();
    EXPECT_NEAR(std::log2(ratio), kOrders[method], 0.15) << kIntegratorNames[method];
  }
}

TEST(Tree, DryFrictionHoldsWithinItsLimitAndTakesItsWorkBeyond) {
  TreeDescription lone{.bodies = {rod(-1, {0, 0, 1}, 0.5, 1)}};
  const double friction = lone.bodies[0].joint->friction = 0.3;
  const Tree tree(lone, kStep);
  const double steepest = std::asin(friction / (9.81 * 0.25));
  EXPECT_NEAR(coasted(tree, Vector<2>(0.99 * steepest, 0), 2000)[0], 0.99 * steepest, 1e-12);
  EXPECT_LT(coasted(tree, Vector<2>(1.2 * steepest, 0), 2000)[0], steepest);

  const VectorN start = Vector<2>(1, -0.5);
  const VectorN later = coasted(tree, start, 150);
  EXPECT_NEAR(tree.energy(start) - tree.energy(later), friction * (start[0] - later[0]), 1e-9);
}

TEST(Tree, AnEndStopIsNeverPassedAddsNoEnergyAndLetsTheLinkSwingOn) {
  const Tree tree(cartPole(1), kStep);
  Random random(1);
  for (int sample = 0; sample < 10; ++sample) {
    const double way = random.sign();
    VectorN state = Vector<4>(0, 0, way * random.uniform(1, 8), 0);
    const double energy = tree.energy(state);
    bool hasStruck = false;
    for (int i = 0; i < 400; ++i) {
      const double swing = tree.momenta(state)[1];
      state = coasted(tree, state, 1);
      ASSERT_LE(std::abs(state[0]), 0.5);
      ASSERT_LE(tree.energy(state), energy * (1 + 1e-9));
      if (hasStruck || std::abs(state[0]) < 0.5) continue;
      hasStruck = true;
      EXPECT_NEAR(state[2], 0, 1e-12);
      EXPECT_NEAR(tree.momenta(state)[1] / swing, 1, 0.01);  // The link also turns in that step.
    }
    EXPECT_TRUE(hasStruck);
  }
}

TEST(Tree, FindsWhatEachJointIsFromTheMechanicsAndStandsOffTheFloor) {
  TreeDescription rig{.bodies = {{.joint = JointDescription{}, .mass = 1, .centre = {0.1, 0, 0}},
                                 rod(0, {0, 0.2, 0}, 0.3, 0.2),
                                 {.parent = 1,
                                  .position = {0, 0, -0.3},
                                  .joint = JointDescription{.axis = Vector<3>::UnitY()},
                                  .mass = 0.3,
                                  .centre = {1e-4, 0, 0},  // An imbalance
                                  .inertia = 1e-3 * Matrix<3>::Identity()}}};
  rig.bodies[1].rotation = Eigen::AngleAxisd(1, Vector<3>::UnitY()).toRotationMatrix();
  const Tree tree(rig, kStep);
  const auto& joints = tree.layout().joint;
  EXPECT_TRUE(joints[0].role == Joint::Role::kCarrier && joints[0].isCyclic);
  EXPECT_EQ(joints[1].role, Joint::Role::kLink);
  EXPECT_EQ(joints[2].role, Joint::Role::kFlywheel);
  for (const double angle : {0.0, kPi}) {
    const VectorN pose = tree.posed(VectorN::Constant(1, angle));
    const Vector<3> along = tree.pointOn(pose, 0, 1) - tree.pointOn(pose, 0, 0);
    EXPECT_NEAR(along.z(), -0.3 * std::cos(angle), 1e-6);
    EXPECT_GT(tree.pointOn(pose, 0, 1).z(), 0);
  }
}

TEST(Tree, ShrinksToNearlyAClosedFormHoweverItIsTurned) {
  TreeDescription rig = cartPole(3);
  const std::size_t square = Tree(rig, kStep).smooth().accelerations.body.size();
  EXPECT_LT(square, 100);
  rig.bodies[0].rotation = Eigen::AngleAxisd(0.6, Vector<3>::UnitZ()).toRotationMatrix();
  rig.bodies[2].rotation = Eigen::AngleAxisd(kPi + 7e-6, Vector<3>::UnitZ()).toRotationMatrix();
  EXPECT_LT(Tree(rig, kStep).smooth().accelerations.body.size(), square + 10);
}

// NOLINTEND(bugprone-unchecked-optional-access)

}  // namespace
}  // namespace furiko
