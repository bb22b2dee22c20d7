#pragma once

#include "control/tasks/plan_cost.hpp"
#include "plants/two_wheeler/machine.hpp"

namespace furiko::two_wheeler {

/// Any task's cost, and a penalty on the square of the distance outside the area.
class DrivingCost : public PlanCost {
 public:
  explicit DrivingCost(const Machine& machine) : PlanCost(machine), area_(machine.area()) {}

  template <class Step>
  FURIKO_INLINE Lanes running(const Step& at, const Lanes* knot, Lanes h) const {
    const Lanes past = larger(area_.excessAt(knot[kX], knot[kY]).distance, 0);
    return PlanCost::running(at, knot, h) + h * time_ * kTrespass * square(past);
  }

  template <class Step, class Expansion>
  FURIKO_INLINE void expandRunning(const Step& at, const Lanes* knot, Lanes h, Expansion& Q) const {
    PlanCost::expandRunning(at, knot, h, Q);
    const auto [past, x, y] = area_.excessAt(knot[kX], knot[kY]);
    const Lanes weight = select(past > 0, (h + h) * time_ * kTrespass, 0);
    Q.gradient[at.stretch()] += 0.5 * weight * square(past);
    Q.gradient[kX] += weight * past * x;
    Q.gradient[kY] += weight * past * y;
    Q.hessian[kX][kX] += weight * x * x;
    Q.hessian[kX][kY] += weight * x * y;
    Q.hessian[kY][kY] += weight * y * y;
  }

 private:
  /// 1/m²: a second at the kerb costs as much as ten elsewhere.
  static constexpr double kTrespass = 10 / (Machine::kKerb * Machine::kKerb);

  Area area_;
};

}  // namespace furiko::two_wheeler
