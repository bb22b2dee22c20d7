#include "control/solvers/trajectory.hpp"

namespace furiko {

VectorN Knots::at(int knot) const {
  return Eigen::Map<const VectorN>(&values_[knot * width_], width_);
}

void Knots::set(int knot, const double* values) {
  std::copy_n(values, width_, &values_[knot * width_]);
}

Trajectory::Trajectory(const Layout& layout, int mostIntervals)
    : states(layout.states(), mostIntervals),
      inputs(layout.motors, mostIntervals),
      accelerations_(layout.joints, mostIntervals) {}

double Trajectory::greatestTurn(const Layout& layout) const {
  double fastest = 0;
  for (int j = 0; j < layout.joints; ++j) {
    if (!layout.joint[j].isHinge || layout.joint[j].role == Joint::Role::kFlywheel) continue;
    for (int k = 0; k <= intervals; ++k) {
      fastest = std::max(fastest, std::abs(states(k, layout.joints + j)));
    }
  }
  return fastest * interval;
}

void Trajectory::computeSlopes(const AnyPlant& plant) {
  for (int k = 0; k <= intervals; ++k) {
    accelerations_.set(k, plant.accelerations(states.at(k), inputs.at(k)).data());
  }
}

std::pair<int, double> Trajectory::locate(double time) const {
  const double place = std::clamp(time / interval, 0.0, static_cast<double>(intervals));
  const int knot = std::min(static_cast<int>(place), intervals - 1);
  return {knot, place - knot};
}

VectorN Trajectory::stateAt(double time) const {
  const auto [k, s] = locate(time);
  const int joints = accelerations_.width();
  const auto slope = [&](int knot, int i) {
    return i < joints ? states(knot, joints + i) : accelerations_(knot, i - joints);
  };
  VectorN state(states.width());
  for (int i = 0; i < state.size(); ++i) {
    state[i] = states.between(k, s * s * (3 - 2 * s), i) +
               interval * s * (1 - s) * ((1 - s) * slope(k, i) - s * slope(k + 1, i));
  }
  return state;
}

VectorN Trajectory::inputsAt(double time) const {
  const auto [k, share] = locate(time);
  VectorN values(inputs.width());
  for (int m = 0; m < values.size(); ++m) values[m] = inputs.between(k, share, m);
  return values;
}

}  // namespace furiko
