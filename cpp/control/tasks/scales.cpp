#include "control/tasks/scales.hpp"

#include "maths/eigenvalues.hpp"

namespace furiko {
namespace {

constexpr double kSlowestFall = 0.3;  // 1/s; a weightless rig never falls

/// Where the rig has a ball, in place of the units that links would give.
void measureByBall(const AnyPlant& plant, const LinearSystem& system, Scales& scales) {
  const auto& [A, B] = system;
  const Layout& layout = plant.layout();
  const int ball = ballOf(layout);
  if (ball < 0) return;
  const int beam = ball - 1;
  const int row = layout.joints + beam;
  const int m = layout.motorAt(beam);
  // m: files also say "no limit" with a huge range, and may have no shapes.
  scales.travels[ball] =
      std::clamp(std::min(layout.joint[ball].halfRange(), plant.geometry().reach), 0.02, 2.0);
  scales.travels[beam] = 1;
  const double pace =
      std::max(kSlowestFall, std::sqrt(std::abs(A(row + 1, beam)) / scales.travels[ball]));
  scales.fallingTime = 1 / pace;
  scales.fastestPole = std::max(scales.fastestPole, pace);
  const double againstBall = std::abs(A(row, ball)) * scales.travels[ball];
  scales.naturalInputs[m] =
      (square(pace) + againstBall) / std::abs(B(row, m)) + pace * scales.drags[m];
  scales.strength = layout.motor[m].limit / scales.naturalInputs[m];
}

}  // namespace

Scales::Scales(const AnyPlant& plant) {
  const Layout& layout = plant.layout();
  const Goal upright(plant, kAllUp);
  const LinearSystem system = plant.linearised(upright.state, upright.inputs);
  const auto& [A, B] = system;

  double slowest = kInfinity;
  fastestPole = kSlowestFall;
  for (const auto& pole : eigenvalues(A)) {
    if (pole.real() > kSlowestFall) slowest = std::min(slowest, pole.real());
    // Motion that dies away need only stay stable, and RK4 allows it three times the step.
    const double pace = std::max({pole.real(), std::abs(pole.imag()), -pole.real() / 3});
    fastestPole = std::max(fastestPole, pace);
  }
  fallingTime = 1 / (slowest < kInfinity ? slowest : fastestPole);

  // The lean at which gravity cancels a unit of each input, on the links' own joints.
  MatrixN stiffness = 1e-6 / square(fallingTime) * MatrixN::Identity(layout.links, layout.links);
  MatrixN pushes(layout.links, layout.motors);
  for (int link = 0; link < layout.links; ++link) {
    const int row = layout.joints + layout.jointOfLink[link];
    for (int k = 0; k < layout.links; ++k) stiffness(link, k) += A(row, layout.jointOfLink[k]);
    pushes.row(link) = B.row(row);
  }
  const MatrixN leans = solve(stiffness, pushes);

  naturalInputs.resize(layout.motors);
  drags.resize(layout.motors);
  travels = VectorN::Zero(layout.joints);
  for (int m = 0; m < layout.motors; ++m) {
    const int rate = layout.joints + layout.motor[m].joint;
    drags[m] = std::abs(A(rate, rate) / B(rate, m));
    VectorN pose = VectorN::Zero(layout.states());
    for (int link = 0; link < layout.links; ++link)
      pose[layout.jointOfLink[link]] = -leans(link, m);
    const double lean =
        (upright.linkTurns * positionsOf(pose)).norm() / std::sqrt(std::max(1, layout.links));
    const double limit = layout.motor[m].limit;
    // A motor that cannot lean the links, or has no weight to lean, is measured by its own limit.
    naturalInputs[m] = lean * limit > 1e-7 && lean * limit < 1e5 ? 1 / lean : limit;
    strength = std::max(strength, limit / naturalInputs[m]);
    const VectorN accelerations = A * pose + B.col(m);
    for (int j = 0; j < layout.joints; ++j) {
      const double acceleration = naturalInputs[m] * std::abs(accelerations[layout.joints + j]);
      travels[j] = std::max(travels[j], acceleration * square(fallingTime));
    }
  }
  needsPumping = isWeak();
  for (int j = 0; j < layout.joints; ++j) {
    const Joint& joint = layout.joint[j];
    if (layout.motorAt(j) >= 0 && (joint.role != Joint::Role::kLink || joint.hasRange()))
      needsPumping = false;
    const double usual = joint.isHinge ? 1 : plant.geometry().reach;
    if (joint.role == Joint::Role::kLink || travels[j] < 0.01 * usual) travels[j] = usual;
  }
  measureByBall(plant, system, *this);
}

}  // namespace furiko
