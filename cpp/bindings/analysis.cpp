// The lessons' numerics: a module of its own, which a homepage never loads. web/engine/analysis.js
// describes each run by a simulation, so every value has been checked.
#include <emscripten/bind.h>

#include "analysis/convergence.hpp"
#include "analysis/design.hpp"
#include "analysis/energy_watch.hpp"
#include "analysis/fan.hpp"
#include "bindings/conversions.hpp"
#include "double-pendulum/rig.hpp"
#include "orbit/rig.hpp"

namespace furiko {
namespace {

template <class Definition>
Course<typename Definition::Mechanism> courseFrom(const val& run) {
  auto parameters = Definition::kDefaults;
  for (const auto& [member, parameter] : Definition::kFields) {
    parameters.*member = numberFrom(run["parameters"], parameter.name);
  }
  return {typename Definition::Mechanism(parameters),
          enumFrom<Integrator>(run["integrator"], kIntegratorNames), numberFrom(run, "timeStep")};
}

Vector<4> startFrom(const val& run) { return vectorFrom(run["state"]); }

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
  val trustedUntil() const { return valOf(fan_.trustedUntil()); }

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
    const auto trialOf = [](const Trial& trial) {
      return recordOf({{"timeStep", trial.timeStep},
                       {"error", trial.error},
                       {"evaluations", trial.evaluations}});
    };
    return recordOf({{"trials", listOf(trials, trialOf)}, {"order", measuredOrder(trials)}});
  }

  bool watchEnergy(int steps) { return watch_.advance(steps); }

  val energy() const {
    const EnergyReport report = watch_.report();
    return recordOf({{"trend", kEnergyTrendNames[static_cast<int>(report.trend)]},
                     {"time", report.time},
                     {"finalError", report.finalError},
                     {"worstError", report.worstError},
                     {"evaluations", report.evaluations}});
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

val regulatorFor(const val& problem) {
  const Design design = designRegulator({matrixFrom(problem["a"]), matrixFrom(problem["b"])},
                                        matrixFrom(problem["q"]), matrixFrom(problem["r"]),
                                        problem["period"].as<double>());
  return recordOf({{"k", rowsOf(design.K)},
                   {"open", listOf(design.openPoles, complexOf)},
                   {"closed", listOf(design.closedPoles, complexOf)}});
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
