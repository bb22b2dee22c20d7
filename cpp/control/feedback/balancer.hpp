#pragma once

#include "control/solvers/riccati.hpp"
#include "control/tasks/task.hpp"

namespace furiko {

/// The LQR that holds a plant at a goal. Its gains follow from the plant's parameters.
///
/// Dry friction locks a passive joint whenever it is nearly still. The rig is then another plant,
/// on which the usual gains push the wrong way, so such a rig has more gains, for a chain in which
/// one joint is stuck, or two, or three. The others must stay free, or a cart could not balance it.
class Balancer {
 public:
  /// How many joints its gains take to be stuck.
  using Stance = int;

  /// From the worst to the best. Only under dry friction does it hunt: stay up, yet never settle.
  enum class Outcome { kFalls, kHunts, kSettles };

  struct Hold {
    Outcome outcome = Outcome::kFalls;
    Stance stance = 0;

    bool settles() const { return outcome == Outcome::kSettles; }
    bool staysUp() const { return outcome != Outcome::kFalls; }
  };

  /// The inputs are held for `period` seconds. The plant must outlive this. A `place` is taken
  /// instead of any in the task's goal.
  Balancer(const AnyPlant& plant, const Task& task, const Scales& scales, double period,
           std::optional<double> place = {});

  const AnyPlant& plant() const { return *plant_; }
  const Goal& goal() const { return goal_; }
  /// Keeps its gains.
  void moveTo(double place) { goal_ = Goal(*plant_, goal_.downLinks, place); }
  double period() const { return period_; }
  const Regulator& regulator() const { return regulator_; }

  /// s: short enough for feedback in a trial run, and no shorter.
  double trialStep() const { return trialStep_; }

  /// The most that a trial takes.
  int trialSteps() const { return trialSteps_; }

  /// Whether every trial runs to its full length, as it must under dry friction.
  bool needsLongTrials() const { return hasFriction_; }

  VectorN inputs(const VectorN& state, Stance stance = 0) const;

  /// What these gains make of `state`, found by trying it on `plant` with its limits.
  /// No ellipsoid comes near the true shape of that region.
  Outcome trial(const AnyPlant& plant, VectorN state, Stance stance = 0) const;

  bool catches(const AnyPlant& plant, const VectorN& state) const;

  /// Of any stance, on its own plant.
  Hold bestHold(const VectorN& state) const;

 private:
  void designStances(LinearSystem system, const Weights& weights, double fallingTime);

  /// Whether the state is so near the goal that the linear theory is beyond doubt.
  bool isSafe(const VectorN& state) const;

  const AnyPlant* plant_;
  Goal goal_;
  double period_;
  double trialStep_;
  int trialSteps_;
  double nearestStop_;  ///< Share of a range
  double safeCost_ = kInfinity;
  bool hasFriction_ = false;
  VectorN creepingRates_;  ///< For each joint, a rate that is slow for it
  Regulator regulator_;
  Stance mostStuck_ = 0;
  MatrixN gains_;  ///< Of each stance, one under another
};

}  // namespace furiko
