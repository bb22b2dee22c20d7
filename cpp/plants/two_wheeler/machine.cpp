#include "plants/two_wheeler/machine.hpp"

namespace furiko::two_wheeler {
namespace {

/// A dragging skid slows the machine by this share of gravity.
constexpr double kSkidFriction = 0.15;

Layout layoutOf(const Parameters& p) {
  Layout layout{.joints = kJoints, .links = 1, .motors = kMotors};
  layout.joint[kTilt] = {.lower = -p.maxTilt, .upper = p.maxTilt};
  layout.joint[kX] = layout.joint[kY] = {.role = Joint::Role::kCarrier, .isHinge = false};
  layout.joint[kHeading] = {.role = Joint::Role::kCarrier};
  layout.motor.fill({kTilt, p.maxTorque});
  return layout;
}

/// So that speedOf gives it back to the last bit, and a state that is read can be given again.
void setSpeed(VectorN& state, double speed) {
  constexpr int kMostNudges = 8;
  const Spot ahead = aheadOf(state[kHeading]);
  state[kXRate] = speed * ahead[0];
  state[kYRate] = speed * ahead[1];
  const int major = std::abs(ahead[0]) > std::abs(ahead[1]) ? 0 : 1;
  for (int i = 0; i < kMostNudges; ++i) {
    const double lack = speed - (state[kXRate] * ahead[0] + state[kYRate] * ahead[1]);
    if (lack == 0) return;
    double& rate = state[kXRate + (i < kMostNudges / 2 ? major : 1 - major)];
    const double share = ahead[i < kMostNudges / 2 ? major : 1 - major];
    rate = std::nextafter(rate, std::copysign(kInfinity, lack * share));
  }
}

VectorN atRest(const VectorN& positions) { return joined(positions, VectorN::Zero(kJoints)); }

}  // namespace

double speedOf(const VectorN& state) {
  const Spot ahead = aheadOf(state[kHeading]);
  return state[kXRate] * ahead[0] + state[kYRate] * ahead[1] + 0.0;  // Never −0
}

Machine::Machine(const Parameters& parameters, const Area& area)
    : AnyPlant(layoutOf(parameters)),
      parameters_(parameters),
      area_(area),
      equations_(parameters) {}

VectorN Machine::step(Integrator method, const VectorN& state, const VectorN& inputs,
                      double timeStep) const {
  VectorN next = integrate<Machine>(method, *this, state, inputs, timeStep);
  if (!std::isfinite(next.sum())) return next;
  double speed = speedOf(next);
  const bool isDown = std::abs(next[kTilt]) >= parameters_.maxTilt;
  next[kTilt] = clipped(next[kTilt], parameters_.maxTilt);

  if (isDown && next[kTiltRate] * next[kTilt] >= 0) {
    const auto blow = equations_.response(Motion(next.data()), {1, 0, 0});
    speed -= next[kTiltRate] * blow.drive / blow.pitch;
    next[kTiltRate] = 0;
    const double slowing = kSkidFriction * parameters_.gravity * timeStep;
    speed -= clipped(speed, slowing);
    next[kTurnRate] -= clipped(next[kTurnRate], slowing / (parameters_.track / 2));
  }
  if (area_.excess(placeOf(next)) > std::max(kKerb, area_.excess(placeOf(state)))) {
    const auto blow = equations_.response(Motion(next.data()), {0, 1, 0});
    next[kTiltRate] -= speed * blow.pitch / blow.drive;
    if (isDown && next[kTiltRate] * next[kTilt] > 0) next[kTiltRate] = 0;
    speed = 0;
    next[kX] = state[kX];
    next[kY] = state[kY];
  }
  setSpeed(next, speed);
  return next;
}

bool Machine::isLying(const VectorN& state) const {
  return std::abs(state[kTilt]) >= parameters_.maxTilt && state[kTiltRate] == 0;
}

VectorN Machine::accelerations(const VectorN& state, const VectorN& inputs) const {
  const Motion motion(state.data());
  const auto forces = equations_.forces(motion, inputs.data());
  auto change = equations_.response(motion, forces);
  if (isLying(state) && change.pitch * state[kTilt] > 0) {
    // The floor bears whatever would tilt it further.
    const auto bearing = equations_.response(motion, {1, 0, 0});
    const auto push = equations_.response(motion, {0, forces.drive, 0});
    change = {0, push.drive - push.pitch * bearing.drive / bearing.pitch, change.turn};
  }
  VectorN result(kJoints);
  Equations<double>::spread(motion, change, result.data());
  return result;
}

VectorN Machine::smoothAccelerations(const VectorN& state, const VectorN& inputs) const {
  VectorN result(kJoints);
  equations_.accelerations(state.data(), inputs.data(), result.data());
  return result;
}

MatrixN Machine::jacobian(const VectorN& state, const VectorN& inputs) const {
  MatrixN columns(kStates + kMotors, kJoints);
  equations_.jacobian(state.data(), inputs.data(), columns.data());
  return columns.transpose();
}

double Machine::energy(const VectorN& state) const {
  const Parameters& p = parameters_;
  const Motion motion(state.data());
  const double rise = p.centreHeight * (motion.cosine - std::cos(p.maxTilt));
  return equations_.kineticEnergy(motion) + p.bodyMass * p.gravity * rise;
}

Geometry Machine::geometry() const {
  return {parameters_.wheelRadius, kTopOverCentre * parameters_.centreHeight};
}

Points Machine::reach() const {
  Points points;
  for (const Spot& spot : area_.outline()) {
    for (const double height : {0.0, geometry().axleHeight + geometry().reach}) {
      points.emplace_back(spot.x(), spot.y(), height);
    }
  }
  return points;
}

std::vector<Frame> Machine::poses(const VectorN& positions) const {
  const Frame axle = Frame::at(pointOn(positions, 0, 0), positions[kHeading], 0);
  const Vector<3> left(0, parameters_.track / 2, 0);
  return {{},
          Frame::at(axle.origin, positions[kHeading], -positions[kTilt]),
          {axle.axes, axle.pointAt(left)},
          {axle.axes, axle.pointAt(-left)}};
}

Vector<3> Machine::pointOn(const VectorN& positions, int /*link*/, double fraction) const {
  const double length = fraction * geometry().reach;
  const Spot below =
      placeOf(positions) + length * std::sin(positions[kTilt]) * aheadOf(positions[kHeading]);
  return {below[0], below[1], parameters_.wheelRadius + length * std::cos(positions[kTilt])};
}

VectorN Machine::pokeLevers(const VectorN& positions, int /*link*/, double fraction) const {
  const Spot level = std::cos(positions[kTilt]) * aheadOf(positions[kHeading]);
  return Vector<kJoints>(fraction * geometry().reach, level[0], level[1], 0);
}

/// Singular, since the floor takes any sideways impulse.
MatrixN Machine::inverseMass(const VectorN& positions) const {
  const Motion motion(atRest(positions).data());
  const std::array<Equations<double>::Triple, kJoints> impulses{
      {{1, 0, 0}, {0, motion.aheadX, 0}, {0, motion.aheadY, 0}, {0, 0, 1}}};
  MatrixN result(kJoints, kJoints);
  for (int j = 0; j < kJoints; ++j) {
    Equations<double>::spread(motion, equations_.response(motion, impulses[j]), &result(0, j));
  }
  return result;
}

VectorN Machine::posed(const VectorN& linkAngles) const {
  return Vector<kJoints>(clipped(kPi - linkAngles[0], parameters_.maxTilt), 0, 0, 0);
}

MatrixN Machine::linkTurns(const VectorN& /*positions*/) const {
  return MatrixN::Identity(1, kJoints);
}

VectorN Machine::published(const VectorN& state) const {
  VectorN values = state.head(kStates - 1);
  values[kXRate] = speedOf(state);
  values[kYRate] = state[kTurnRate];
  return values;
}

VectorN Machine::adopted(const VectorN& values) const {
  VectorN state(kStates);
  std::copy_n(values.data(), kXRate, state.data());
  state[kTurnRate] = values[kYRate];
  setSpeed(state, values[kXRate]);
  return state;
}

MatrixN Machine::adoptionAt(const VectorN& state) const {
  MatrixN slopes = MatrixN::Identity(kStates, kStates - 1);
  slopes.block<2, 1>(kXRate, kHeading) = Spot(-state[kYRate], state[kXRate]);
  slopes.block<2, 1>(kXRate, kXRate) = aheadOf(state[kHeading]);
  slopes(kYRate, kYRate) = 0;
  slopes(kTurnRate, kYRate) = 1;
  return slopes;
}

std::unique_ptr<AnyPlant> Machine::clone() const {
  return std::make_unique<Machine>(parameters_, area_);
}

}  // namespace furiko::two_wheeler
