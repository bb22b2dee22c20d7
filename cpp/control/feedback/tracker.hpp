#pragma once

#include "control/feedback/balancer.hpp"
#include "control/settings.hpp"
#include "control/solvers/trajectory.hpp"

namespace furiko {

/// Follows a trajectory by time-varying LQR, whose gains run into the balancer's at the end.
class Tracker {
 public:
  Tracker(const Layout& layout, const Tuning& tuning);

  /// Its gains are then still to be computed.
  void follow(const Trajectory& trajectory, const AnyPlant& model, const Regulator& last);
  void follow(const Trajectory& trajectory, const Balancer& balancer) {
    follow(trajectory, balancer.plant(), balancer.regulator());
  }

  /// One knot's, from the end backwards, so that the work can be spread.
  void computeGains(const AnyPlant& model, const Weights& weights);
  bool hasGains() const { return knotsLeft_ == 0; }

  void drop() { plan_.discard(); }
  const Trajectory& plan() const { return plan_; }
  const Knots& gains() const { return gains_; }
  bool isFollowing(double time) const { return plan_.exists() && time < plan_.duration(); }

  /// The inputs to hold for `period`, `time` seconds into the plan.
  VectorN inputs(const VectorN& state, double time, double period) const;

  /// Whether the links are too far off the plan for linear feedback to bring them back.
  bool isLost(const VectorN& state, double time) const;

 private:
  Layout layout_;
  double lostAngle_;
  double lostRate_;
  Trajectory plan_;
  Knots gains_;  ///< K, column by column
  MatrixN costToGo_;
  int knotsLeft_ = 0;
};

}  // namespace furiko
