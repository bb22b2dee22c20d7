#pragma once

#include "control/balancer.hpp"
#include "control/planner/trajectory.hpp"

namespace furiko {

/// Follows a trajectory by time-varying LQR, whose gains run into the balancer's at the end.
template <Driven P>
class Tracker {
 public:
  void follow(const Trajectory<P>& trajectory, const Balancer<P>& balancer,
              const Reduced<P>& weights) {
    plan_ = trajectory;
    plan_.computeSlopes(balancer.plant());
    limit_ = balancer.plant().inputLimit();
    Regulator<kReducedSize<P>> regulator = balancer.regulator();
    gains_[plan_.intervals] = regulator.gain;
    for (int k = plan_.intervals - 1; k >= 0; --k) {
      const double middle = (k + 0.5) * plan_.interval;
      const auto system = linearised(balancer.plant(), expanded<P>(plan_.stateAt(middle)),
                                     plan_.blend(plan_.inputs, middle));
      regulator = riccatiStep<kReducedSize<P>>(discretised(system, plan_.interval),
                                               plan_.interval * weights, plan_.interval,
                                               regulator.costToGo);
      gains_[k] = regulator.gain;
    }
  }

  void drop() { plan_.discard(); }
  const Trajectory<P>& plan() const { return plan_; }
  bool isFollowing(double time) const { return plan_.exists() && time < plan_.duration(); }

  /// The input to hold for `period`, `time` seconds into the plan.
  double input(const State<P>& state, double time, double period) const {
    const double feedback = plan_.blend(gains_, time).dot(deviation<P>(state, plan_.stateAt(time)));
    return clipped(plan_.blend(plan_.inputs, time + period / 2) - feedback, limit_);
  }

  /// Whether the rig is too far off the plan for linear feedback to bring it back.
  bool isLost(const State<P>& state, double time) const {
    constexpr double kLostAngle = 0.4;  // rad
    constexpr double kLostRate = 3;     // rad/s
    const Reduced<P> error = deviation<P>(state, plan_.stateAt(time));
    return !(error.template head<P::kLinks>().norm() < kLostAngle &&
             error.template tail<P::kPositions>().norm() < kLostRate);
  }

 private:
  Trajectory<P> plan_;
  AtKnots<RowVector<kReducedSize<P>>> gains_;
  double limit_ = 0;
};

}  // namespace furiko
