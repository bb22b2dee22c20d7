#include "control/solvers/trajectory.hpp"

#include <span>

namespace furiko {

double Trajectory::greatestTurn(const Layout& layout) const {
  double fastest = 0;
  for (int j = 0; j < layout.joints; ++j) {
    if (!layout.joint[j].isHinge || layout.joint[j].role == Joint::Role::kFlywheel) continue;
    const auto rates = states.row(layout.joints + j).head(intervals + 1);
    fastest = std::max(fastest, rates.cwiseAbs().maxCoeff());
  }
  return fastest * interval;
}

double Trajectory::distanceTo(const Trajectory& other, const Layout& layout) const {
  double widest = 0;
  for (const int j : std::span(layout.jointOfLink.data(), layout.links)) {
    const auto gaps = (states.row(j) - other.states.row(j)).head(intervals + 1);
    widest = std::max(widest, gaps.cwiseAbs().maxCoeff());
  }
  return widest;
}

void Trajectory::computeSlopes(const AnyPlant& plant) {
  for (int k = 0; k <= intervals; ++k) {
    const VectorN state = states.col(k);
    slopes_.col(k) = joined(ratesOf(state), plant.accelerations(state, inputs.col(k)));
  }
}

std::pair<int, double> Trajectory::locate(double time) const {
  const double place = std::clamp(time / interval, 0.0, static_cast<double>(intervals));
  const int knot = std::min(static_cast<int>(place), intervals - 1);
  return {knot, place - knot};
}

VectorN Trajectory::stateAt(double time) const {
  const auto [k, s] = locate(time);
  return states.col(k) + s * s * (3 - 2 * s) * (states.col(k + 1) - states.col(k)) +
         interval * s * (1 - s) * ((1 - s) * slopes_.col(k) - s * slopes_.col(k + 1));
}

VectorN Trajectory::inputsAt(double time) const {
  const auto [k, s] = locate(time);
  return inputs.col(k) + s * (inputs.col(k + 1) - inputs.col(k));
}

void Trajectory::resample(const Trajectory& source, double elapsed, int count, const VectorN& start,
                          const Layout& layout) {
  intervals = count;
  interval = (source.duration() - elapsed) / count;
  cost = source.cost;
  const VectorN first = source.stateAt(elapsed);
  const VectorN shift = start - first - layout.deviation(start, first);
  for (int k = 0; k <= count; ++k) {
    states.col(k) = source.stateAt(elapsed + k * interval) + shift;
    inputs.col(k) = source.inputsAt(elapsed + k * interval);
  }
}

}  // namespace furiko
