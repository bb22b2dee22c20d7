#include "control/two_wheeler/reflex.hpp"

namespace furiko::two_wheeler {

Regulator facing(const Regulator& regulator, double heading) {
  const Spot ahead = aheadOf(heading);
  MatrixN toOwn = MatrixN::Identity(kStates, kStates);
  for (const int x : {kX, kXRate}) {
    toOwn(x, x) = toOwn(x + 1, x + 1) = ahead[0];
    toOwn(x, x + 1) = ahead[1];
    toOwn(x + 1, x) = -ahead[1];
  }
  return {regulator.K * toOwn, toOwn.transpose() * regulator.P * toOwn};
}

Reflex::Reflex(const Balancer& balancer, const DrivingTask& task)
    : gains_(balancer.regulator().K.row(1).transpose()),
      limit_(balancer.goal().layout.motor[0].limit),
      cruise_(0.6 * task.speed),
      lean_(std::min(
          {0.3, 0.2 * task.scales.strength, 0.25 * balancer.goal().layout.joint[kTilt].upper})) {}

VectorN Reflex::inputs(const VectorN& state, double distance, double turn) const {
  constexpr double kWidestTurn = 0.8;  // rad
  const double speed = clipped(gains_[kX] / gains_[kXRate] * distance, cruise_);
  const double lean = clipped(gains_[kXRate] / gains_[kTilt] * (speed - speedOf(state)), lean_);
  const double both =
      clipped(gains_[kTilt] * (lean - state[kTilt]) - gains_[kTiltRate] * state[kTiltRate], limit_);
  const double between =
      clipped(gains_[kHeading] * clipped(turn, kWidestTurn) - gains_[kTurnRate] * state[kTurnRate],
              limit_ - std::abs(both));
  return Vector<kMotors>(both - between, both + between);
}

VectorN Reflex::hold(const VectorN& state, const Spot& spot, double heading) const {
  return inputs(state, aheadOf(state[kHeading]).dot(spot - placeOf(state)),
                wrapped(heading - state[kHeading]));
}

VectorN Reflex::pursue(const VectorN& state, const Spot& spot, double way) const {
  constexpr double kThere = 0.02;  // m, within which the bearing means little
  const Spot offset = spot - placeOf(state);
  const Spot ahead = aheadOf(state[kHeading]);
  const double along = ahead.dot(offset);
  const double across = ahead[0] * offset[1] - ahead[1] * offset[0];
  // Close by, either end may lead, or it would spin round whenever it overran the spot.
  if (offset.norm() < 5 * kThere) way = std::copysign(1.0, along);
  const double turn = std::atan2(way * across, way * along + kThere);
  return inputs(state, along * square(std::max(0.0, std::cos(turn))), turn);
}

}  // namespace furiko::two_wheeler
