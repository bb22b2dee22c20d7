#include "control/two_wheeler/manners.hpp"

namespace furiko::two_wheeler {

Manners::Manners(const Machine& machine, double timeWeight)
    : scales(machine),
      time(scales.fallingTime),
      lostLean(std::min(0.7, 0.8 * machine.parameters().maxTilt)),
      task{Goal(machine, kAllUp), {}, {.input = 0.8}} {
  // Each motor's share of the torque that holds a radian of lean, and of that which turns it.
  const double leaning = scales.naturalInputs[0] / 2;
  const auto [A, B] = machine.linearised(task.goal.state, task.goal.inputs);
  const double turning = 1 / (2 * B(kTurnRate, 1) * square(time));
  speed = time * (A(kXRate, kTilt) + 2 * leaning * B(kXRate, 0));
  length = speed * time;

  const auto onErrors = [&](double tilt, double place, double heading, double tiltRate, double pace,
                            double turnRate) {
    VectorN each(kStates);
    each << tilt, place / square(length), place / square(length), heading, tiltRate * square(time),
        pace / square(speed), pace / square(speed), turnRate * square(time);
    return diagonal(each);
  };

  constexpr double kComfortableLean = 0.35;  // rad, past which a plan pays a penalty
  task.limits.range = std::min(0.6, kComfortableLean / machine.parameters().maxTilt);
  Weights& weights = task.weights;
  weights.time = square(std::min(0.4 * leaning, machine.parameters().maxTorque / 2));
  weights.R = identity(kMotors);
  weights.inputChange = square(0.8 * time);
  weights.speed =
      scaled(weights.time, onErrors(0, 0, 0, 6, 0.4, 10).bottomRightCorner(kJoints, kJoints));
  weights.arrival = scaled(weights.time * time, onErrors(3e4, 1e4, 0, 2e4, 1e4, 3e3));
  weights.handOver = 0;
  // However dear time is, the body must not be flung about.
  const double usual = weights.time;
  weights = weights.withTime(timeWeight);
  weights.speed(kTilt, kTilt) *= std::max(1.0, weights.time / usual);

  const double steering = square(turning / leaning);
  weights.Q = scaled(2 * square(leaning), onErrors(4, 0.3, steering, 1, 1, 0.5 * steering));
  following = weights;
  weights.Q(kY, kY) = weights.Q(kYRate, kYRate) = 0;
}

}  // namespace furiko::two_wheeler
