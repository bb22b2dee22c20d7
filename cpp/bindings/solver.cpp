// The planner's optimiser alone, for the benchmarks against IPOPT and Crocoddyl.
#include <emscripten/bind.h>

#include <vector>

#include "bindings/conversions.hpp"
#include "bindings/tree_description.hpp"
#include "control/closed_form_controller.hpp"
#include "control/tree_controller.hpp"
#include "twin-rotary/rig.hpp"

namespace furiko {
namespace {

PlanningModel modelOf(const val& mechanism) {
  if (mechanism.isUndefined()) return planningModelOf(TwinRotary(TwinRotaryRig::kDefaults), {});
  return planningModelOf(std::make_unique<Tree>(treeFrom(mechanism), Options{}.timeStep), {});
}

/// Time, effort, ranges and the end: the terms that the peers can state too.
Task taskOf(const AnyPlant& plant, const val& mechanism) {
  if (mechanism.isUndefined()) return {Goal(plant, kAllUp), TwinRotaryRig::weights(), {}};
  Task task = naturalTask(plant, Scales(plant));
  task.weights.inputRate = 0;
  task.weights.S.setZero();
  return task;
}

class Solver {
 public:
  /// `problem` has `coarseIntervals`, `intervals`, `refinements`, and the `shortest` and `longest`
  /// durations. Its `mechanism` has one motor, and is by default the twin rotary rig.
  Solver(const val& problem, std::uint32_t seed)
      : coarse_(problem["coarseIntervals"].as<int>()),
        fine_(problem["intervals"].as<int>()),
        refinements_(problem["refinements"].as<int>()),
        shortest_(numberFrom(problem, "shortest")),
        longest_(numberFrom(problem, "longest")),
        random_(seed),
        model_(modelOf(problem["mechanism"])),
        task_(taskOf(plant(), problem["mechanism"])) {
    ilqr().setTask(task_, balancer_.regulator(), balancer_.period());
  }

  val cost() {
    const Weights& weights = task_.weights;
    return recordOf({{"timeWeight", weights.time},
                     {"inputShare", task_.limits.input},
                     {"freeShare", task_.limits.range},
                     {"rangeWeight", weights.range},
                     {"Q", rowsOf(weights.Q)},
                     {"P", rowsOf(balancer_.regulator().P)},
                     {"penalty", rowsOf(weights.Qf + weights.costToGo * balancer_.regulator().P)}});
  }

  /// Draws a guess for a lane, of about the duration and the vigour that the search draws.
  val guess(int lane) {
    Trajectory& guess = guesses_[lane];
    guess.intervals = coarse_;
    guess.interval = random_.uniform(longest_ / 6, longest_ / 2) / coarse_;
    const double size = random_.uniform(0, settings_.wildestGuess) * std::sqrt(task_.weights.time);
    guessAtRandom(still_, plant().layout().clipped(VectorN::Constant(1, size)), random_, guess);
    return motionOf(guess);
  }

  /// Takes each lane's guess all the way, as the search takes a finalist.
  void solve(const val& state) {
    const VectorN start = vectorFrom(state);
    ilqr().setProblem({start, still_, coarse_, shortest_, longest_});
    for (int lane = 0; lane < kLanes; ++lane) {
      ilqr().load(lane, guesses_[lane], Ilqr::Start::kOpenLoop, settings_.softTerminalWeight);
    }
    for (int i = 0; i < settings_.screenings; ++i) ilqr().iterate();
    for (int lane = 0; lane < kLanes; ++lane) {
      ilqr().copyOut(lane, scratch_);
      scratch_.computeSlopes(plant());
      finalists_[lane].resample(scratch_, 0, fine_, start, plant().layout());
    }
    ilqr().setProblem({start, still_, fine_, shortest_, longest_});
    for (int lane = 0; lane < kLanes; ++lane) {
      ilqr().load(lane, finalists_[lane], Ilqr::Start::kClosedLoop, settings_.softTerminalWeight);
    }
    for (int i = 0; i < refinements_; ++i) {
      ilqr().iterate();
      ilqr().raiseTerminalWeight(1 +
                                 settings_.terminalGrowth * settings_.refinements / refinements_);
    }
  }

  val answer(int lane) {
    ilqr().copyOut(lane, scratch_);
    return motionOf(scratch_);
  }

 private:
  static val motionOf(const Trajectory& trajectory) {
    const std::span inputs(trajectory.inputs.data(), trajectory.intervals + 1);
    const std::span states(trajectory.states.data(), inputs.size() * trajectory.states.rows());
    return recordOf({{"duration", trajectory.duration()},
                     {"inputs", listOf(inputs)},
                     {"states", listOf(states)}});
  }

  const AnyPlant& plant() const { return *model_.plant; }
  Ilqr& ilqr() const { return *model_.solver; }

  int coarse_;
  int fine_;
  int refinements_;
  double shortest_;  ///< s
  double longest_;   ///< s
  Random random_;
  Settings settings_;
  PlanningModel model_;
  Task task_;
  Balancer balancer_{plant(), task_, Scales(plant()), Options{}.timeStep};
  VectorN still_ = VectorN::Zero(1);
  Trajectory scratch_{plant().layout()};
  std::vector<Trajectory> guesses_{kLanes, scratch_};
  std::vector<Trajectory> finalists_{kLanes, scratch_};
};

}  // namespace

EMSCRIPTEN_BINDINGS(solver) {
  emscripten::class_<Solver>("Solver")
      .constructor<const val&, std::uint32_t>()
      .function("cost", &Solver::cost)
      .function("guess", &Solver::guess)
      .function("solve", &Solver::solve)
      .function("answer", &Solver::answer);
}

}  // namespace furiko
