// The planner's optimiser alone, on the twin rotary rig, for the benchmark against IPOPT.
#include <emscripten/bind.h>

#include <memory>

#include "bindings/conversions.hpp"
#include "simulation/rigs/twin_rotary.hpp"

namespace furiko {
namespace {

using emscripten::val;

class Solver {
 public:
  explicit Solver(std::uint32_t seed) : guesser_(plant_, objective_.time, seed) {}

  /// The price of time, the intervals, the least and the most duration, then the matrix of the
  /// penalty on the end.
  val problem() {
    const Matrix<5> penalty = Matrix<5>(objective_.arrival.asDiagonal()) +
                              objective_.handOver * balancer_.regulator().costToGo;
    std::vector<double> values{objective_.time, kMostIntervals, Ilqr<TwinRotary>::kShortestDuration,
                               longest()};
    values.insert(values.end(), penalty.data(), penalty.data() + penalty.size());
    return copyOf(values);
  }

  /// Draws a guess for a lane. Gives its duration, then its inputs.
  val guess(int lane) {
    Trajectory<TwinRotary>& drawn = guesses_[lane];
    guesser_.guess(kCoarseIntervals, guesser_.longest(1), 0, drawn);
    std::vector<double> values{drawn.duration()};
    values.insert(values.end(), drawn.inputs.begin(), drawn.inputs.begin() + drawn.intervals + 1);
    return copyOf(values);
  }

  /// Takes each lane's guess all the way, as the search takes a finalist.
  void solve(const val& reducedStart) {
    const Vector<5> start(numbersFrom(reducedStart).data());
    ilqr_.setProblem(start, 0, kCoarseIntervals, longest());
    for (int lane = 0; lane < kLanes; ++lane) {
      ilqr_.load(lane, guesses_[lane], Ilqr<TwinRotary>::Start::kOpenLoop, kSoftness);
    }
    for (int i = 0; i < kMostScreenings; ++i) ilqr_.iterate();
    for (int lane = 0; lane < kLanes; ++lane) {
      ilqr_.copyOut(lane, coarse_);
      coarse_.computeSlopes(plant_);
      guessFromRest(coarse_, 0, start, fine_[lane]);
    }
    ilqr_.setProblem(start, 0, kMostIntervals, longest());
    for (int lane = 0; lane < kLanes; ++lane) {
      ilqr_.load(lane, fine_[lane], Ilqr<TwinRotary>::Start::kSteered, kSoftness);
    }
    for (int i = 0; i < kRefinements; ++i) {
      ilqr_.iterate();
      ilqr_.firmUp(kFirming);
    }
  }

  double cost(int lane) { return ilqr_.cost(lane); }

 private:
  double longest() const { return kMostLengthening * guesser_.longest(1); }

  TwinRotary plant_{TwinRotaryRig::kDefaults};
  Objective<TwinRotary> objective_ = TwinRotaryRig::objective();
  Balancer<TwinRotary> balancer_{plant_, objective_.balance, Options{}.timeStep};
  Ilqr<TwinRotary> ilqr_{objective_, balancer_};
  Guesser<TwinRotary> guesser_;
  std::array<Trajectory<TwinRotary>, kLanes> guesses_;
  std::array<Trajectory<TwinRotary>, kLanes> fine_;
  Trajectory<TwinRotary> coarse_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(solver) {
  emscripten::class_<Solver>("Solver")
      .constructor<std::uint32_t>()
      .function("problem", &Solver::problem)
      .function("guess", &Solver::guess)
      .function("solve", &Solver::solve)
      .function("cost", &Solver::cost);
}

}  // namespace furiko
