// The optimal controller's law. One of four modes drives the motors:
//
//       ┌─────────── a round gives a plan ──────────┐
//       │                                           ▼
//    Balance ◄──────── the LQR holds ──────────── Track
//     ▲   │                                       ▲   │
//     │   │ the LQR                       a round │   │ the plan ends or is lost,
//     │   │ would fall               gives a plan │   │ and the LQR would fall
//     │   ▼                                       │   ▼
//    ┌┴───────────────────────────────────────────┴────────┐
//    │ Brake ─── weak motors lack the goal's energy ► Pump │
//    │       ◄── they have it, or time is up ────────      │
//    └─────────────────────────────────────────────────────┘
//
// Rounds of planning run beside every mode, until the LQR can settle at the goal. A rig that
// is sent to a place goes there in Balance, as an Errand, unless it hangs: then it plans the way.
#pragma once

#include "control/feedback/errand.hpp"
#include "control/supervisor/swing_planner.hpp"

namespace furiko {

class Supervisor final : public Law {
 public:
  Supervisor(PlanningModel model, const Task& task, std::shared_ptr<const Brake> brake,
             const ControllerOptions& options);

  VectorN act(const Belief& belief) override;
  void restart() override;
  void setGoal(DownLinks down) override;
  void goTo(const VectorN& spot) override { errand_.send(spot[0]); }

  Mode mode() const override;
  const Balancer& balancer() const override { return balancer_; }
  int planRevision() const override { return scheduler_.revision(); }
  PlanSketch sketch() const override { return scheduler_.sketch(); }

 private:
  enum class ControlMode { kBalance, kTrack, kPump, kBrake };

  /// The goal before this one, at which the rig waits for a plan.
  struct FormerGoal {
    Balancer balancer;
    Balancer::Stance stance;
  };

  ControlMode nextMode(const VectorN& state, bool isDisturbed);
  ControlMode pumpOrBrake(const VectorN& state) const;
  bool isCheckDue(bool isDisturbed) const;
  bool canBalance(const VectorN& state);

  VectorN inputsIn(ControlMode mode, const VectorN& state, double planTime) const;
  VectorN pumping(const VectorN& state) const;
  VectorN braking(const VectorN& state) const;

  bool wantsRound(const VectorN& state) const;
  void beginRound(const VectorN& state);
  void endRound();
  void resetPlanning(double failures);

  void updateModel(const Faults& faults);
  std::optional<double> placeToPlanFor(DownLinks down) const;
  void updatePlace();
  void leaveGoal();
  void aimAt(DownLinks down);
  bool isShortOfEnergy(const VectorN& state, double share) const;

  Settings settings_;
  PlanningModel planning_;
  AnyPlant& model_;
  Faults faults_;  ///< Of the model, as the gains were last designed
  Task task_;
  Weights usualWeights_;  ///< The task's, while it carries nothing
  Limits usualLimits_;
  Scales scales_;
  double period_;  ///< s
  std::shared_ptr<const Brake> brake_;
  Balancer balancer_;
  Errand errand_;
  SwingPlanner planner_;
  Scheduler scheduler_;

  ControlMode mode_ = ControlMode::kBrake;
  bool wasPushed_ = false;

  // Balance.
  Balancer::Hold hold_;  ///< At the goal, as last tried
  std::optional<FormerGoal> formerGoal_;
  double sinceCheck_ = 0;  ///< s

  // Carrying hanging links to a new place.
  bool isCarrying_ = false;  ///< Until the LQR takes over there
  bool awaitsPlan_ = false;  ///< The LQR would get there too, but later and with more sway.

  bool planArrives_ = false;          ///< Track: whether the LQR can take over at the plan's end
  double pumpedFor_ = 0;              ///< Pump: s since the rig last stood
  double energyCeiling_ = kInfinity;  ///< Brake: J, above which the motors may not lift a spin
};

}  // namespace furiko
