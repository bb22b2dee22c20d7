#include "control/feedback/tracker.hpp"

namespace furiko {

Tracker::Tracker(const Layout& layout, double lostAngle, double fallingTime)
    : layout_(layout),
      lostAngle_(lostAngle),
      lostRate_(1.5 * lostAngle / fallingTime),
      plan_(layout),
      gains_(knotsOf(layout.motors * layout.states())) {}

void Tracker::follow(const Trajectory& trajectory, const AnyPlant& model, const Regulator& last) {
  plan_ = trajectory;
  plan_.computeSlopes(model);
  knotsLeft_ = plan_.intervals;
  gains_.col(knotsLeft_) = last.K.reshaped();
  costToGo_ = last.P;
}

void Tracker::computeGains(const AnyPlant& model, const Weights& weights) {
  const double h = plan_.interval;
  const double middle = (--knotsLeft_ + 0.5) * h;
  const LinearSystem system = model.linearised(plan_.stateAt(middle), plan_.inputsAt(middle));
  const auto [K, P] = riccatiStep(discretised(system, h), h * weights.Q, h * weights.R, costToGo_);
  gains_.col(knotsLeft_) = K.reshaped();
  costToGo_ = P;
}

MatrixN Tracker::gainsAt(int knot) const {
  return Eigen::Map<const MatrixN>(&gains_(0, knot), layout_.motors, layout_.states());
}

VectorN Tracker::inputs(const VectorN& state, double time, double period) const {
  const auto [k, s] = plan_.locate(time);
  const MatrixN K = (1 - s) * gainsAt(k) + s * gainsAt(k + 1);
  const VectorN error = layout_.deviation(state, plan_.stateAt(time));
  return layout_.clipped(plan_.inputsAt(time + period / 2) - K * error);
}

bool Tracker::isLost(const VectorN& state, double time) const {
  const VectorN error = layout_.deviation(state, plan_.stateAt(time));
  double angles = 0;
  double rates = 0;
  for (int link = 0; link < layout_.links; ++link) {
    angles += square(error[layout_.jointOfLink[link]]);
    rates += square(error[layout_.joints + layout_.jointOfLink[link]]);
  }
  const bool isNear = angles < square(lostAngle_) && rates < square(lostRate_);  // Not if NaN
  return !isNear;
}

}  // namespace furiko
