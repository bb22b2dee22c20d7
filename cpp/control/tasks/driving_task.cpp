#include "control/tasks/driving_task.hpp"

namespace furiko::two_wheeler {

DrivingTask::DrivingTask(const Machine& machine, double timeWeight)
    : Task{Goal(machine, kAllUp), {}, {.input = 0.8}},
      scales(machine),
      tau(scales.fallingTime),
      lostLean(std::min(0.7, 0.8 * machine.parameters().maxTilt)) {
  // Each motor's share of the torque that holds a radian of lean, and of that which turns it.
  const double leaning = scales.naturalInputs[0] / 2;
  const auto [A, B] = machine.linearised(goal.state, goal.inputs);
  const double turning = 1 / (2 * B(kTurnRate, 1) * square(tau));
  speed = tau * (A(kXRate, kTilt) + 2 * leaning * B(kXRate, 0));
  length = speed * tau;

  const auto onErrors = [&](double tilt, double place, double heading, double tiltRate, double pace,
                            double turnRate) {
    VectorN each(kStates);
    each << tilt, place / square(length), place / square(length), heading, tiltRate * square(tau),
        pace / square(speed), pace / square(speed), turnRate * square(tau);
    return MatrixN(each.asDiagonal());
  };

  constexpr double kComfortableLean = 0.35;  // rad, past which a plan pays a penalty
  limits.range = std::min(0.6, kComfortableLean / machine.parameters().maxTilt);
  weights.time = square(std::min(0.4 * leaning, machine.parameters().maxTorque / 2));
  weights.R = MatrixN::Identity(kMotors, kMotors);
  weights.inputRate = square(0.8 * tau);
  weights.S = weights.time * onErrors(0, 0, 0, 6, 0.4, 10).bottomRightCorner(kJoints, kJoints);
  weights.Qf = weights.time * tau * onErrors(3e4, 1e4, 0, 2e4, 1e4, 3e3);
  weights.range = 200;
  weights.costToGo = 0;
  // However dear time is, the body must not be flung about.
  const double usual = weights.time;
  weights = weights.withTime(timeWeight);
  weights.S(kTilt, kTilt) *= std::max(1.0, weights.time / usual);
  reversing = 0.8 * weights.time / speed;

  const double steering = square(turning / leaning);
  weights.Q = 2 * square(leaning) * onErrors(4, 0.3, steering, 1, 1, 0.5 * steering);
  following = weights;
  weights.Q(kY, kY) = weights.Q(kYRate, kYRate) = 0;
}

}  // namespace furiko::two_wheeler
