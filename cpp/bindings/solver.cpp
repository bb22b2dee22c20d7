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
  explicit Solver(std::uint32_t seed) : guesser_(task_, scales_, tuning_, seed) {
    ilqr().setTask(task_, scales_, balancer_);
  }

  /// The price of time, the intervals, the least and the most duration, then the matrix of the
  /// penalty on the end.
  val problem() {
    const Weights& weights = task_.weights;
    const MatrixN penalty = weights.Qf + weights.costToGo * balancer_.regulator().P;
    std::vector<double> values{weights.time, static_cast<double>(tuning_.mostIntervals),
                               tuning_.shortestPlan, longest()};
    values.insert(values.end(), penalty.data(), penalty.data() + penalty.size());
    return copyOf(values);
  }

  /// Draws a guess for a lane.
  val guess(int lane) {
    guesser_.guess(tuning_.coarseIntervals, guesser_.longest(1), still_, guesses_[lane]);
    return inputsOf(guesses_[lane]);
  }

  /// Takes each lane's guess all the way, as the search takes a finalist.
  void solve(const val& state) {
    const VectorN start = Vector<6>(numbersFrom(state).data());
    ilqr().setProblem(start, still_, tuning_.coarseIntervals, longest());
    for (int lane = 0; lane < kLanes; ++lane) {
      ilqr().load(lane, guesses_[lane], Ilqr::Start::kOpenLoop, tuning_.softness);
    }
    for (int i = 0; i < tuning_.mostScreenings; ++i) ilqr().iterate();
    for (int lane = 0; lane < kLanes; ++lane) {
      ilqr().copyOut(lane, scratch_);
      scratch_.computeSlopes(plant());
      guessFromRest(scratch_, 0, plant().layout(), start, tuning_.mostIntervals, fine_[lane]);
    }
    ilqr().setProblem(start, still_, tuning_.mostIntervals, longest());
    for (int lane = 0; lane < kLanes; ++lane) {
      ilqr().load(lane, fine_[lane], Ilqr::Start::kSteered, tuning_.softness);
    }
    for (int i = 0; i < tuning_.refinements; ++i) {
      ilqr().iterate();
      ilqr().firmUp(tuning_.firming);
    }
  }

  val answer(int lane) {
    ilqr().copyOut(lane, scratch_);
    return inputsOf(scratch_);
  }

 private:
  /// Its duration, then its inputs.
  static val inputsOf(const Trajectory& trajectory) {
    std::vector<double> values{trajectory.duration()};
    for (int k = 0; k <= trajectory.intervals; ++k) values.push_back(trajectory.inputs(k, 0));
    return copyOf(values);
  }

  double longest() const { return tuning_.mostLengthening * guesser_.longest(1); }
  const AnyPlant& plant() const { return *model_.plant; }
  Ilqr& ilqr() const { return *model_.solver; }

  PlanningModel model_ = planningModelOf(TwinRotary(TwinRotaryRig::kDefaults));
  Tuning tuning_ = model_.tuning;
  Task task_{Goal(plant(), kAllUp), TwinRotaryRig::weights(), {}};
  Scales scales_{plant()};
  Balancer balancer_{plant(), task_, scales_, Options{}.timeStep};
  Guesser guesser_;
  VectorN still_ = VectorN::Zero(1);
  Trajectory scratch_{plant().layout(), tuning_.mostIntervals};
  std::vector<Trajectory> guesses_{kLanes, scratch_};
  std::vector<Trajectory> fine_{kLanes, scratch_};
};

}  // namespace

EMSCRIPTEN_BINDINGS(solver) {
  emscripten::class_<Solver>("Solver")
      .constructor<std::uint32_t>()
      .function("problem", &Solver::problem)
      .function("guess", &Solver::guess)
      .function("solve", &Solver::solve)
      .function("answer", &Solver::answer);
}

}  // namespace furiko
