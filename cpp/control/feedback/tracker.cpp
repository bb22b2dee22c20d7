#include "control/feedback/tracker.hpp"

namespace furiko {

Tracker::Tracker(const Layout& layout, const Tuning& tuning)
    : layout_(layout),
      lostAngle_(tuning.lostAngle),
      lostRate_(tuning.lostRate),
      plan_(layout, tuning.mostIntervals),
      gains_(layout.motors * layout.states(), tuning.mostIntervals) {}

void Tracker::follow(const Trajectory& trajectory, const AnyPlant& model, const Regulator& last) {
  plan_ = trajectory;
  plan_.computeSlopes(model);
  knotsLeft_ = plan_.intervals;
  gains_.set(knotsLeft_, last.K.data());
  costToGo_ = last.P;
}

void Tracker::computeGains(const AnyPlant& model, const Weights& weights) {
  const double h = plan_.interval;
  const double middle = (--knotsLeft_ + 0.5) * h;
  const LinearSystem system = model.linearised(plan_.stateAt(middle), plan_.inputsAt(middle));
  const auto [K, P] = riccatiStep(discretised(system, h), h * weights.Q, h * weights.R, costToGo_);
  gains_.set(knotsLeft_, K.data());
  costToGo_ = P;
}

VectorN Tracker::inputs(const VectorN& state, double time, double period) const {
  const VectorN error = layout_.deviation(state, plan_.stateAt(time));
  const auto [knot, share] = plan_.locate(time);
  VectorN values = plan_.inputsAt(time + period / 2);
  for (int i = 0; i < gains_.width(); ++i) {
    values[i % layout_.motors] -= gains_.between(knot, share, i) * error[i / layout_.motors];
  }
  return layout_.clipped(values);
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
