// A simulation for JavaScript. Calls pass numbers; lists come back as views of one buffer.
#include <emscripten/bind.h>

#include <algorithm>
#include <vector>

#include "bindings/conversions.hpp"
#include "simulation/timeline.hpp"

namespace furiko {
namespace {

using emscripten::val;

/// From its type, and then its values.
Gesture gestureFrom(const val& list) {
  const std::vector<double> numbers = numbersFrom(list);
  Gesture gesture{static_cast<Gesture::Type>(static_cast<int>(numbers[0])), {}};
  std::copy(numbers.begin() + 1, numbers.end(), gesture.values.begin());
  return gesture;
}

val names() {
  val result = val::object();
  result.set("controllers", listOf(kDriverNames, textOf));
  result.set("integrators", listOf(kIntegratorNames, textOf));
  result.set("warnings", listOf(kWarningNames, textOf));
  result.set("modes", listOf(kModeNames, textOf));
  return result;
}

class SimulationHandle {
 public:
  explicit SimulationHandle(const val& options)
      : SimulationHandle(options["rig"].as<int>(), optionsFrom(options)) {}

  int advanceTo(double step) {
    return static_cast<int>(timeline_.advanceTo(static_cast<std::int64_t>(step)));
  }

  void schedule(double step, const val& gesture) {
    timeline_.schedule(static_cast<std::int64_t>(step), gestureFrom(gesture));
  }

  void apply(const val& gesture) { timeline_.apply(gestureFrom(gesture)); }
  void dropScript() { timeline_.dropScript(); }
  bool isReplaying() { return timeline_.isReplaying(); }
  void setLetsGo(bool letsGo) { timeline_.setLetsGo(letsGo); }
  unsigned warnings() { return run_.warnings(); }
  double timeWeight() { return run_.task() != nullptr ? run_.task()->weights.time : 0; }

  /// As web/engine/readout.js reads it, here and below.
  val readout() {
    const SwingMeter& meter = run_.meter();
    const SwingUp last = meter.last().value_or(SwingUp{-1, 0});
    const SwingUp underWay = meter.underWay().value_or(SwingUp{-1, 0});
    reply({static_cast<double>(run_.steps()), static_cast<double>(run_.mode()),
           static_cast<double>(run_.planRevision()),
           static_cast<double>(run_.task() != nullptr ? run_.task()->goal.downLinks : kAllUp),
           static_cast<double>(run_.estimatorResets()), meter.isFallen() ? 1.0 : 0.0, last.seconds,
           last.effort, underWay.seconds, underWay.effort});
    appendRows(run_.inputs());
    return appendRows(run_.plant().published(run_.state()));
  }

  /// Empty for a rig on a stand.
  val vehicle() {
    reply({});
    return run_.vehicle() != nullptr ? append({run_.vehicle()->report().data(), 4})
                                     : viewOf(reply_);
  }

  val measurement() {
    reply({});
    return appendRows(run_.measurement());
  }

  val command(const val& measurement) {
    const std::vector<double> readings = numbersFrom(measurement);
    VectorN values(readings.size());
    std::ranges::copy(readings, values.data());
    reply({});
    return appendRows(run_.command(values));
  }

  /// A link's, or with −1 the whole rig's.
  double energy(int link) {
    return link < 0 ? run_.plant().energy(run_.state())
                    : run_.plant().linkEnergy(run_.state(), link);
  }

  val linearisation() {
    const auto [state, inputs, system, K] = run_.linearisation();
    reply({});
    appendRows(state);
    appendRows(inputs);
    appendRows(system.A);
    appendRows(system.B);
    return appendRows(K);
  }

  /// Where the caller writes the positions for pointOn().
  val pose() { return viewOf({pose_.data(), static_cast<std::size_t>(pose_.size())}); }

  val pointOn(int link, double fraction) {
    const Vector<3> point = run_.plant().pointOn(pose_, link, fraction);
    return reply({point[0], point[1], point[2]});
  }

  val geometry() {
    return reply({run_.plant().geometry().axleHeight, run_.plant().geometry().reach});
  }

  val impulses(int link) {
    const Impulses impulses = run_.impulses(link);
    return reply({impulses.nudge, impulses.knock, impulses.limit});
  }

  /// Seconds until it starts, the interval, then its knots.
  val plan() {
    const PlanSketch sketch = run_.sketch();
    reply({sketch.startsIn, sketch.interval});
    return append(sketch.knots);
  }

  /// The recoverable tilt, then the open and the closed poles as pairs; empty without a controller.
  val stability() {
    const std::optional<Stability> stability = run_.stability();
    if (!stability) return reply({});
    reply({stability->recoverableTilt});
    for (const auto* poles : {&stability->openPoles, &stability->closedPoles}) {
      for (const auto& pole : *poles) append(std::array{pole.real(), pole.imag()});
    }
    return viewOf(reply_);
  }

 private:
  SimulationHandle(int rig, const Options& options)
      : run_(assembleRig(rig, options), options),
        timeline_(run_, options.timeStep),
        pose_(run_.plant().layout().joints) {}

  val reply(std::initializer_list<double> values) {
    reply_.clear();
    return append({values.begin(), values.size()});
  }

  val append(std::span<const double> values) {
    for (const double value : values) reply_.push_back(value);
    return viewOf(reply_);
  }

  val appendRows(const MatrixN& matrix) {
    const MatrixN rows = matrix.transpose();
    return append({rows.data(), static_cast<std::size_t>(rows.size())});
  }

  Simulation run_;
  Timeline timeline_;
  VectorN pose_;
  std::vector<double> reply_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(simulation) {
  emscripten::class_<SimulationHandle>("Simulation")
      .constructor<const val&>()
      .class_function("names", &names)
      .function("advanceTo", &SimulationHandle::advanceTo)
      .function("schedule", &SimulationHandle::schedule)
      .function("apply", &SimulationHandle::apply)
      .function("dropScript", &SimulationHandle::dropScript)
      .function("isReplaying", &SimulationHandle::isReplaying)
      .function("setLetsGo", &SimulationHandle::setLetsGo)
      .function("warnings", &SimulationHandle::warnings)
      .function("timeWeight", &SimulationHandle::timeWeight)
      .function("measurement", &SimulationHandle::measurement)
      .function("command", &SimulationHandle::command)
      .function("energy", &SimulationHandle::energy)
      .function("linearisation", &SimulationHandle::linearisation)
      .function("readout", &SimulationHandle::readout)
      .function("vehicle", &SimulationHandle::vehicle)
      .function("pose", &SimulationHandle::pose)
      .function("pointOn", &SimulationHandle::pointOn)
      .function("geometry", &SimulationHandle::geometry)
      .function("impulses", &SimulationHandle::impulses)
      .function("plan", &SimulationHandle::plan)
      .function("stability", &SimulationHandle::stability);
}

}  // namespace furiko
