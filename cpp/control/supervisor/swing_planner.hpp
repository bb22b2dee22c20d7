// Plans a swing-up. Each round searches, and then validates one finalist after another: it
// follows the plan on the model, with feedback, in double precision, and with the true dry friction
// and limits, none of which the optimiser had.
//
// Rounds are short after a disturbance, so as to act soon. They lengthen as they follow one
// another, and each failure lengthens the horizon.
#pragma once

#include <optional>

#include "control/feedback/brake.hpp"
#include "control/supervisor/scheduler.hpp"

namespace furiko {

/// A controller's own copy of a plant, with a solver that was compiled for it.
struct PlanningModel {
  std::unique_ptr<AnyPlant> plant;
  std::unique_ptr<Ilqr> solver;

  // What the work costs, in the instructions of a Program.
  double intervalCost;  ///< Of one interval of an iteration
  double stepCost;      ///< Of one step of the plant under feedback
};

class SwingPlanner final : public Planner {
 public:
  enum class Verdict { kPending, kUnsafe, kFallsShort, kArrives };

  /// Takes the model's solver. Its plant and the next three must outlive this.
  SwingPlanner(PlanningModel& model, const Task& task, const Balancer& balancer, const Brake& brake,
               const Scales& scales, const Settings& settings, std::uint32_t seed);

  /// Call whenever the task, the balancer or the plant has changed.
  void refresh() { search_.solver().setTask(task_, balancer_.regulator(), balancer_.period()); }

  /// Call before each round. `timeLeft` is of the plan in hand, where that arrives.
  RoundSize sizeRound(bool hasPlan, std::optional<double> timeLeft);

  void begin(const Round& round) override;
  void work(double& credit) override;

  /// Of the round that has ended. The tracker holds its plan, unless that is unsafe.
  Verdict verdict() const { return verdict_; }
  Tracker& result() { return tracker_; }

  int rounds = 0;       ///< Begun since the last disturbance
  double failures = 0;  ///< Rounds in a row without a plan that arrives

 private:
  Verdict validate(double& credit);

  const Task& task_;
  const Balancer& balancer_;
  const Brake& brake_;
  Settings settings_;
  double workRate_;      ///< In each simulated second
  double stepWork_;      ///< Of a step of the plant
  double leastRound_;    ///< s, of one that explores
  double leastHorizon_;  ///< s
  double mostHorizon_;   ///< s
  double horizon_ = 0;   ///< s
  double validationWork_ = 0;
  Search search_;
  VectorN start_;

  // The finalist that is being validated.
  Tracker tracker_;
  VectorN state_;
  double time_ = 0;  ///< s
  Verdict verdict_ = Verdict::kUnsafe;
  bool hasValidated_ = false;  ///< Any finalist of this round
};

}  // namespace furiko
