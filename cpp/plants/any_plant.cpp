#include "plants/any_plant.hpp"

#include "plants/contact.hpp"

namespace furiko {

int Layout::motorAt(int index) const {
  for (int m = 0; m < motors; ++m) {
    if (motor[m].joint == index) return m;
  }
  return -1;
}

bool Layout::isImposed(int index) const {
  const int m = motorAt(index);
  return m >= 0 && motor[m].imposesMotion();
}

bool Layout::hasDryFriction() const {
  return std::ranges::any_of(joint, [](const Joint& one) { return one.friction > 0; });
}

bool Layout::canStick() const {
  for (int j = 0; j < joints; ++j) {
    if (joint[j].friction > 0 && motorAt(j) < 0) return true;
  }
  return false;
}

MatrixN Layout::ownRates() const {
  MatrixN rates = MatrixN::Identity(joints, joints);
  for (int j = 0; j < joints; ++j) {
    if (joint[j].base >= 0) rates(j, joint[j].base) = -1;
  }
  return rates;
}

VectorN Layout::clipped(VectorN inputs) const {
  for (int m = 0; m < motors; ++m) inputs[m] = furiko::clipped(inputs[m], motor[m].limit);
  return inputs;
}

double Layout::shareOfRange(const VectorN& state) const {
  double share = 0;
  for (int j = 0; j < joints; ++j) {
    share = std::max(share, std::abs(state[j] - joint[j].middle()) / joint[j].halfRange());
  }
  return share;
}

VectorN Layout::deviation(const VectorN& state, const VectorN& reference) const {
  VectorN error = state - reference;
  for (int j = 0; j < joints; ++j) {
    if (joint[j].isPeriodic()) error[j] = wrapped(error[j]);
    if (joint[j].isCyclic) error[j] = 0;
  }
  return error;
}

AnyPlant::AnyPlant(const Layout& layout, double timeStep)
    : layout_(layout), stickingTime_(std::max(0.004, 2 * timeStep)) {
  for (int j = 0; j < layout.joints; ++j) ownFriction_[j] = layout.joint[j].friction;
}

void AnyPlant::vary(const Faults& faults) {
  for (int j = 0; j < layout_.joints; ++j) {
    if (layout_.isImposed(j)) continue;
    layout_.joint[j].friction = std::max(0.0, ownFriction_[j] + faults.friction[j]);
  }
  takeOn(faults);
}

VectorN AnyPlant::withDryFriction(const VectorN& state, VectorN accelerations) const {
  const int joints = layout_.joints;
  VectorN limits(joints);
  VectorN targets = ratesOf(state) / -stickingTime_;
  MatrixN mobility = inverseMass(positionsOf(state));
  // Friction acts on a joint's own motion, so absolute angles are made relative for a moment.
  for (int j = joints - 1; j >= 0; --j) {
    limits[j] = layout_.joint[j].friction;
    const int base = layout_.joint[j].base;
    if (base < 0) continue;
    targets[j] -= targets[base];
    accelerations[j] -= accelerations[base];
    for (int i = 0; i < joints; ++i) mobility(j, i) -= mobility(base, i);
    for (int i = 0; i < joints; ++i) mobility(i, j) -= mobility(i, base);
  }
  pushTowards(targets, mobility, -limits, limits, accelerations);
  for (int j = 0; j < joints; ++j) {
    if (const int base = layout_.joint[j].base; base >= 0) accelerations[j] += accelerations[base];
  }
  return accelerations;
}

LinearSystem AnyPlant::linearised(const VectorN& state, const VectorN& inputs) const {
  const int joints = layout_.joints;
  const int states = layout_.states();
  const MatrixN slopes = jacobian(state, inputs);
  LinearSystem system{MatrixN::Zero(states, states), MatrixN::Zero(states, layout_.motors)};
  for (int i = 0; i < joints; ++i) {
    system.A(i, joints + i) = 1;
    for (int j = 0; j < states; ++j) {
      if (j >= joints || !layout_.joint[j].isCyclic) system.A(joints + i, j) = slopes(i, j);
    }
    for (int m = 0; m < layout_.motors; ++m) system.B(joints + i, m) = slopes(i, states + m);
  }
  return system;
}

VectorN AnyPlant::predicted(VectorN state, const VectorN& inputs, double duration) const {
  constexpr double kLongestStep = 0.01;  // s
  const int steps = static_cast<int>(std::ceil(duration / kLongestStep));
  for (int i = 0; i < steps; ++i) state = step(Integrator::kRk4, state, inputs, duration / steps);
  return state;
}

bool canHang(const AnyPlant& plant) {
  const Layout& layout = plant.layout();
  const VectorN hanging = plant.posed(VectorN::Zero(layout.links));
  for (int link = 0; link < layout.links; ++link) {
    const int j = layout.jointOfLink[link];
    if (hanging[j] <= layout.joint[j].lower || hanging[j] >= layout.joint[j].upper) return false;
  }
  return true;
}

}  // namespace furiko
