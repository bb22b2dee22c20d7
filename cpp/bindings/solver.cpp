// The planner's optimiser alone, on the twin rotary rig, for the benchmark against IPOPT.
#include <emscripten/bind.h>

#include <vector>

#include "bindings/conversions.hpp"
#include "control/closed_form_controller.hpp"
#include "twin-rotary/rig.hpp"

namespace furiko {
namespace {

class Solver {
 public:
  /// `problem` has `coarseIntervals`, `intervals`, and the `shortest` and `longest` durations.
  Solver(const val& problem, std::uint32_t seed)
      : coarse_(problem["coarseIntervals"].as<int>()),
        fine_(problem["intervals"].as<int>()),
        shortest_(numberFrom(problem, "shortest")),
        longest_(numberFrom(problem, "longest")),
        random_(seed) {
    ilqr().setTask(task_, balancer_.regulator(), balancer_.period());
  }

  val cost() {
    const Weights& weights = task_.weights;
    return recordOf({{"timeWeight", weights.time},
                     {"penalty", rowsOf(weights.Qf + weights.costToGo * balancer_.regulator().P)}});
  }

  /// Draws a guess for a lane, of about the duration and the vigour that the search draws.
  val guess(int lane) {
    Trajectory& guess = guesses_[lane];
    guess.intervals = coarse_;
    guess.interval = random_.uniform(longest_ / 6, longest_ / 2) / coarse_;
    const double size = random_.uniform(0, plant().layout().motor[0].limit);
    guessAtRandom(still_, VectorN::Constant(1, size), random_, guess);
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
    for (int i = 0; i < settings_.refinements; ++i) {
      ilqr().iterate();
      ilqr().raiseTerminalWeight(1 + settings_.terminalGrowth);
    }
  }

  val answer(int lane) {
    ilqr().copyOut(lane, scratch_);
    return motionOf(scratch_);
  }

 private:
  static val motionOf(const Trajectory& trajectory) {
    const std::span inputs(trajectory.inputs.data(), trajectory.intervals + 1);
    return recordOf({{"duration", trajectory.duration()}, {"inputs", listOf(inputs)}});
  }

  const AnyPlant& plant() const { return *model_.plant; }
  Ilqr& ilqr() const { return *model_.solver; }

  int coarse_;
  int fine_;
  double shortest_;  ///< s
  double longest_;   ///< s
  Random random_;
  Settings settings_;
  PlanningModel model_ = planningModelOf(TwinRotary(TwinRotaryRig::kDefaults), settings_);
  Task task_{Goal(plant(), kAllUp), TwinRotaryRig::weights(), {}};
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
