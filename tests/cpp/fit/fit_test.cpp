#include "fit/fit.hpp"

#include <gtest/gtest.h>

#include <Eigen/Eigenvalues>
#include <Eigen/Geometry>

#include "fit/mass.hpp"
#include "fit/stretch.hpp"
#include "maths/random.hpp"

namespace furiko::fit {
namespace {

TEST(Track, UnwrapsAndAveragesInputsOverUnevenSamples) {
  Log log{{}, {{}}, {{}}};
  for (int i = 0; i < 200; ++i) {
    const double time = 0.01 * i + (i % 2 == 0 ? 0 : 0.003) + (i < 150 ? 0 : 0.5);
    log.time.push_back(time);
    log.positions[0].push_back(i == 40 ? 0 : wrapped(5 * time));
    log.inputs[0].push_back(i % 2);
  }
  const Track track(log, 0.01);
  EXPECT_EQ(track.traits(0).period, 2 * kPi);
  EXPECT_EQ(track.breaks(), (std::vector{0, 150, 200}));
  EXPECT_NEAR(track.positions()(0, 40), 5 * track.time(40), 0.02);
  EXPECT_NEAR(track.motionAt(63, 0.05).rates[0], 5, 1e-6);
  EXPECT_NEAR(Track::Inputs(track, 0.2).meanUntil(0.4)[0], 0.35, 1e-9);
}

TEST(Lump, TakesAnyPossibleShapeWithEachBodyStillPossible) {
  Random random(1);
  const auto point = [&] {
    return Vector<3>(random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1));
  };
  const auto turn = [&] { return Matrix<3>(Eigen::AngleAxisd(1, point().normalized())); };
  for (int trial = 0; trial < 20; ++trial) {
    TreeDescription rig;
    rig.bodies = {{.joint = JointDescription{}, .mass = 1, .centre = point()},
                  {.parent = 0,
                   .position = point(),
                   .rotation = turn(),
                   .mass = 2,
                   .inertia = Vector<3>(1, 1, 0).asDiagonal()}};
    const Matrix<3> axes = turn();
    const Vector<3> centre = point();
    const Vector<3> variances = point().cwiseAbs2();
    reshape(rig, 0, 5, centre, axes, variances);
    const Lump lump = lumpOf(rig, 0);
    EXPECT_NEAR(lump.mass, 5, 1e-12);
    EXPECT_TRUE(lump.centre.isApprox(centre));
    EXPECT_TRUE((axes.transpose() * lump.spread * axes).diagonal().isApprox(variances));
    for (const BodyDescription& body : rig.bodies) {
      Eigen::SelfAdjointEigenSolver<Matrix<3>> solver;
      const Vector<3> moments = solver.computeDirect(body.inertia).eigenvalues();
      EXPECT_LE(moments[2], moments[0] + moments[1] + 1e-7);
    }
  }
}

TEST(Fit, FindsADrivenRodFromAReversedColumnInDegrees) {
  TreeDescription guess;
  guess.bodies = {
      {.joint = JointDescription{.axis = Vector<3>::UnitY()}, .mass = 0.2, .centre = {0, 0, -0.2}}};
  guess.motors = {{.joint = 0, .limit = 1}};
  TreeDescription truth = guess;
  truth.bodies[0].mass = 0.25;
  jointOf(truth, 0).damping = 0.01;

  constexpr double kPeriod = 0.01;
  const Tree tree(truth, kPeriod);
  Log log{{}, {{}}, {{}}};
  VectorN state = VectorN::Zero(2);
  for (int i = 0; i < 500; ++i) {
    const double torque = 0.1 * std::sin(0.05 * i) + 0.1 * std::sin(0.13 * i);
    log.time.push_back(kPeriod * i);
    log.positions[0].push_back(180 - state[0] * 180 / kPi);
    log.inputs[0].push_back(torque);
    state = tree.step(Integrator::kRk4, state, VectorN::Constant(1, torque), kPeriod);
  }
  const Experiment experiment(guess, {log}, {VectorN::Constant(1, kUnstated), VectorN::Ones(1)});
  Result result;
  for (Job job = fitRig(experiment, result); job.advance();) EXPECT_LE(job.share(), 1);

  // Its mirror image keeps the column's sign, and reverses the motor's.
  EXPECT_DOUBLE_EQ(result.reading.scales[0], kPi / 180);
  EXPECT_EQ(result.reading.inputScales[0], -1);
  const BodyDescription& body = result.rig.bodies[0];
  EXPECT_NEAR(body.mass * body.centre.z(), -0.05, 1e-4);
  EXPECT_NEAR(jointOf(result.rig, 0).damping, 0.01, 1e-4);
  const Model model = modelOf(experiment, result.rig, result.reading);
  const Stretch stretch = stretchOf(experiment, model, 1, 2, 0.4);
  EXPECT_NEAR(stretch.starts[1][0], stretch.positions(0, 40), 1e-4);
}

}  // namespace
}  // namespace furiko::fit
