// The two-wheeler's control law: get up if it is down, follow a plan to its spot, and balance
// there.
#pragma once

#include <optional>

#include "control/controller.hpp"
#include "control/two_wheeler/righting.hpp"
#include "control/two_wheeler/router.hpp"

namespace furiko::two_wheeler {

class Pilot final : public Law {
 public:
  /// Until it is sent somewhere, its spot is where it first finds itself.
  Pilot(const Parameters& parameters, const Area& area, double timeWeight, double period);

  VectorN act(const Belief& belief) override;
  void restart() override;
  void setGoal(DownLinks down) override { staysDown_ = (down & 1U) != 0; }
  void goTo(const VectorN& spot) override;

  Mode mode() const override;
  const Balancer& balancer() const override { return balancer_; }
  int planRevision() const override { return scheduler_.revision(); }
  PlanSketch sketch() const override { return scheduler_.sketch(); }

 private:
  struct Pose {
    Spot place;
    double heading;
  };

  void dropPlans();
  void reviewPlan(const VectorN& state);
  void reviewStand(const VectorN& state);
  bool wantsPlan(const VectorN& state) const;
  VectorN policy(const VectorN& state, double planTime) const;
  void endRound();

  Machine model_;
  DrivingTask task_;
  Balancer balancer_;
  Reflex reflex_;
  Righting righting_;
  Router router_;
  Scheduler scheduler_;

  Spot spot_ = Spot::Zero();
  bool hasSpot_ = false;
  bool staysDown_ = false;
  bool isThere_ = true;           ///< The LQR alone will do.
  std::optional<Pose> stand_;     ///< Where it holds still without a plan; nowhere after an upset
  Spot planSpot_ = Spot::Zero();  ///< What the spot was for the plan; a far one takes several
  bool hasFailed_ = false;  ///< The last round found nothing, so the reflex finds its own way.
};

/// `timeWeight` is as DrivingTask takes it.
std::unique_ptr<Controller> pilotController(const Parameters& model, const Area& area,
                                            double timeWeight, const ControllerOptions& options);

}  // namespace furiko::two_wheeler
