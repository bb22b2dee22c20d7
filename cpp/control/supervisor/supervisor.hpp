// The optimal controller: balance where the LQR can, and otherwise plan a way there while it runs.
//
// Planning goes in rounds. A round predicts the state some periods ahead, searches from there with
// a fixed amount of work in each period, rehearses what it found, and hands that over exactly when
// the rig gets there. Rounds are short after a disturbance, to act soon, and lengthen once there is
// a plan to follow or while none is found.
#pragma once

#include <memory>
#include <optional>

#include "control/feedback/brake.hpp"
#include "control/law.hpp"
#include "control/solvers/search.hpp"
#include "control/supervisor/rehearsal.hpp"

namespace furiko {

/// A controller's own copy of a plant, with a solver that was compiled for it.
struct PlanningModel {
  std::unique_ptr<AnyPlant> plant;
  std::unique_ptr<Ilqr> solver;
  Tuning tuning;
};

class Supervisor final : public Law {
 public:
  Supervisor(PlanningModel model, const Task& task, std::shared_ptr<const Brake> brake,
             double period, std::uint32_t seed);

  VectorN act(const Belief& belief) override;
  void restart() override;
  void setGoal(DownLinks down) override;

  Mode mode() const override { return stance_ ? Mode::kBalancing : Mode::kSwinging; }
  const Balancer& balancer() const override { return balancer_; }
  int planRevision() const override { return hasPlan() ? revision_ : 0; }
  PlanSketch sketch() const override;

 private:
  using Verdict = Rehearsal::Verdict;

  /// Where the rig waits until there is a plan, such as at the goal before this one.
  struct Perch {
    Balancer balancer;
    Balancer::Stance stance;
  };

  bool hasPlan() const { return tracker_.plan().exists(); }
  bool hasArrivingPlan() const { return hasPlan() && arrives_; }
  bool isSpinning(const VectorN& state) const;
  bool isRestless(const VectorN& state) const;
  bool wantsPumping(const VectorN& state, double share) const;
  VectorN pumping(const VectorN& state) const;

  void noteEnergy(const VectorN& state, bool isDisturbed);
  void redesign();
  void updateModel(const VectorN& factors);
  void reviewBalance(const VectorN& state, bool isDisturbed);
  void takeHold(const VectorN& state);
  void reviewPlan(const VectorN& state, bool isDisturbed);
  VectorN policy(const VectorN& state, double planTime) const;
  void beginRound(const VectorN& state);
  void workOnRound();
  void endRound();

  std::unique_ptr<AnyPlant> model_;
  Tuning tuning_;
  Task task_;
  Scales scales_;
  std::shared_ptr<const Brake> brake_;
  double period_;          ///< s
  double restlessEnergy_;  ///< J
  VectorN factors_;        ///< On the model, as the gains were last designed
  Balancer balancer_;
  Search search_;
  Rehearsal rehearsal_;
  Tracker tracker_;

  std::optional<Balancer::Stance> stance_;  ///< While it balances
  std::optional<Perch> perch_;
  bool wasPushed_ = false;
  double sinceCheck_ = 0;             ///< s
  double pumpedFor_ = 0;              ///< s
  double latency_ = 0;                ///< s
  double energyCeiling_ = kInfinity;  ///< J, that the motors may not lift a spin above

  // The plan in hand.
  VectorN planStart_;
  double planTime_ = 0;   ///< s since then
  bool arrives_ = false;  ///< Whether the LQR can take over at its end
  int revision_ = 0;

  // The round under way.
  VectorN roundStart_;
  int periodsLeft_ = 0;
  double workPerPeriod_ = 0;
  double credit_ = 0;
  std::optional<Verdict> verdict_;  ///< On the last plan to be rehearsed
  double patience_ = 1;
  int rounds_ = 0;    ///< Begun since the last disturbance
  int failures_ = 0;  ///< Rounds in a row without a plan that arrives
};

}  // namespace furiko
