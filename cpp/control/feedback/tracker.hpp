#pragma once

#include "control/solvers/riccati.hpp"
#include "control/solvers/trajectory.hpp"
#include "control/tasks/task.hpp"

namespace furiko {

/// Follows a trajectory by time-varying LQR, whose gains run into the balancer's at the end.
class Tracker {
 public:
  /// It is lost once the links are `lostAngle` radians off, or will soon be at their rates.
  Tracker(const Layout& layout, double lostAngle, double fallingTime);

  /// Its gains are then still to be computed.
  void follow(const Trajectory& trajectory, const AnyPlant& model, const Regulator& last);

  /// One knot's, from the end backwards, so that the work can be spread.
  void computeGains(const AnyPlant& model, const Weights& weights);
  bool hasGains() const { return knotsLeft_ == 0; }

  void drop() { plan_.discard(); }
  const Trajectory& plan() const { return plan_; }
  MatrixN gainsAt(int knot) const;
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
