#include "plants/any_plant.hpp"

namespace furiko {

int Layout::motorAt(int index) const {
  for (int m = 0; m < motors; ++m) {
    if (motor[m].joint == index) return m;
  }
  return -1;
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
