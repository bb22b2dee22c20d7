// The lessons' numerics: a module of its own, which a homepage never loads. web/engine/analysis.js
// describes each run by a simulation, so every value has been checked.
#include <emscripten/bind.h>

#include <string>

#include "analysis/convergence.hpp"
#include "analysis/design.hpp"
#include "analysis/energy_watch.hpp"
#include "analysis/fan.hpp"
#include "bindings/conversions.hpp"
#include "simulation/rigs/double_pendulum.hpp"
#include "simulation/rigs/orbit.hpp"

namespace furiko {
namespace {

using emscripten::val;

Integrator integratorFrom(const val& name) {
  const auto found = std::ranges::find(kIntegratorNames, name.as<std::string>());
  return static_cast<Integrator>(found - kIntegratorNames.begin());
}

template <class Definition>
Course<typename Definition::Mechanism> courseFrom(const val& run) {
  return {plantOf<Definition>(numbersFrom(run["parameters"])), integratorFrom(run["integrator"]),
          run["timeStep"].as<double>()};
}

Vector<4> startFrom(const val& run) { return Vector<4>(numbersFrom(run["state"]).data()); }

val numberOrNull(std::optional<double> value) { return value ? val(*value) : val::null(); }

class FanHandle {
 public:
  FanHandle(const val& run, int count, double spread)
      : fan_(courseFrom<DoublePendulumRig>(run), startFrom(run), count, spread) {}

  void advance(int steps) { fan_.advance(steps); }
  void poke(int link, double impulse, double fraction) { fan_.poke(link, impulse, fraction); }
  void release() { fan_.release(); }

  void pull(int link, double fraction, double x, double y, double z) {
    fan_.pull({link, fraction, {x, y, z}});
  }

  val state() const { return copyOf({fan_.states()[0].data(), 4}); }
  double separation() const { return fan_.separation(); }
  double stepGap() const { return fan_.stepGap(); }
  double lyapunovExponent() const { return fan_.lyapunovExponent(); }
  val trustedUntil() const { return numberOrNull(fan_.trustedUntil()); }

  val joints() {
    joints_.clear();
    for (const Vector<4>& state : fan_.states()) addJoints(state);
    addJoints(fan_.fineState());
    return viewOf(joints_);
  }

 private:
  void addJoints(const Vector<4>& state) {
    for (int link = 0; link < DoublePendulum::kLinks; ++link) {
      const Vector<3> end = fan_.plant().pointOn(positionsOf(state), link, 1);
      joints_.push_back(end.x());
      joints_.push_back(end.z() - fan_.plant().geometry().axleHeight);
    }
  }

  Fan fan_;
  std::vector<double> joints_;
};

template <class Definition>
class StudyHandle {
  using P = typename Definition::Mechanism;

 public:
  StudyHandle(const val& run, int steps)
      : course_(courseFrom<Definition>(run)),
        start_(startFrom(run)),
        watch_(course_, start_, steps) {}

  static void bind(const char* name) {
    emscripten::class_<StudyHandle>(name)
        .template constructor<const val&, int>()
        .function("convergence", &StudyHandle::convergence)
        .function("watchEnergy", &StudyHandle::watchEnergy)
        .function("energy", &StudyHandle::energy);
  }

 private:
  val convergence() const {
    const std::vector<Trial> trials = Convergence<P>(course_.plant, start_).trials(course_.method);
    val list = val::array();
    int index = 0;
    for (const Trial& trial : trials) {
      val item = val::object();
      item.set("timeStep", trial.timeStep);
      item.set("error", trial.error);
      item.set("evaluations", trial.evaluations);
      list.set(index++, item);
    }
    val result = val::object();
    result.set("trials", list);
    result.set("order", numberOrNull(measuredOrder(trials)));
    return result;
  }

  bool watchEnergy(int steps) { return watch_.advance(steps); }

  val energy() const {
    const EnergyReport report = watch_.report();
    val result = val::object();
    result.set("trend", textOf(kEnergyTrendNames[static_cast<int>(report.trend)]));
    result.set("time", report.time);
    result.set("finalError", report.finalError);
    result.set("worstError", report.worstError);
    result.set("evaluations", report.evaluations);
    return result;
  }

  Course<P> course_;
  State<P> start_;
  EnergyWatch<P> watch_;
};

MatrixN matrixFrom(const val& rows) {
  MatrixN matrix(rows["length"].as<int>(), rows[0]["length"].as<int>());
  for (int i = 0; i < matrix.rows(); ++i) {
    for (int j = 0; j < matrix.cols(); ++j) matrix(i, j) = rows[i][j].as<double>();
  }
  return matrix;
}

/// The gains by rows, and then the open and the closed poles as pairs.
val regulatorFor(const val& problem) {
  const Design design = designRegulator({matrixFrom(problem["a"]), matrixFrom(problem["b"])},
                                        matrixFrom(problem["q"]), matrixFrom(problem["r"]),
                                        problem["period"].as<double>());
  const MatrixN rows = design.K.transpose();
  std::vector<double> numbers(rows.data(), rows.data() + rows.size());
  for (const Eigenvalues* poles : {&design.openPoles, &design.closedPoles}) {
    for (const auto& pole : *poles) numbers.insert(numbers.end(), {pole.real(), pole.imag()});
  }
  return copyOf(numbers);
}

}  // namespace

EMSCRIPTEN_BINDINGS(analysis) {
  emscripten::function("regulator", &regulatorFor);
  emscripten::constant("refinement", Fan::kRefinement);
  emscripten::constant("trustedGap", Fan::kTrustedGap);
  emscripten::class_<FanHandle>("Fan")
      .constructor<const val&, int, double>()
      .function("advance", &FanHandle::advance)
      .function("poke", &FanHandle::poke)
      .function("pull", &FanHandle::pull)
      .function("release", &FanHandle::release)
      .function("state", &FanHandle::state)
      .function("separation", &FanHandle::separation)
      .function("stepGap", &FanHandle::stepGap)
      .function("lyapunovExponent", &FanHandle::lyapunovExponent)
      .function("trustedUntil", &FanHandle::trustedUntil)
      .function("joints", &FanHandle::joints);
  StudyHandle<DoublePendulumRig>::bind("PendulumStudy");
  StudyHandle<OrbitRig>::bind("OrbitStudy");
}

}  // namespace furiko
