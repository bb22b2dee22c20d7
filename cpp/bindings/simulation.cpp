// A simulation for JavaScript. What a frame needs crosses as flat views; see conversions.hpp for
// all else. Links count from 1 there, and from 0 here.
#include <emscripten/bind.h>

#include "bindings/rigs.hpp"
#include "simulation/timeline.hpp"

namespace furiko {
namespace {

/// From "up" or "down" for each link.
DownLinks goalFrom(const val& sides) {
  DownLinks down = kAllUp;
  unsigned link = 0;
  forEachIn(sides, [&](const val& side) { down |= (isNamed(side, "down") ? 1U : 0U) << link++; });
  return down;
}

/// From a `kind`, an `index` and a `value` for each.
Faults faultsFrom(const val& entries) {
  Faults faults;
  forEachIn(entries, [&](const val& entry) {
    for (const auto& [kind, name] : kFaultKinds) {
      if (isNamed(entry["kind"], name))
        (faults.*kind)[entry["index"].as<int>()] = numberFrom(entry, "value");
    }
  });
  return faults;
}

Options optionsFrom(const val& given) {
  return {.driver = enumFrom<Driver>(given["controller"], kDriverNames),
          .integrator = enumFrom<Integrator>(given["integrator"], kIntegratorNames),
          .timeStep = numberFrom(given, "timeStep"),
          .state = numbersFrom(given["state"]),
          .area = numbersFrom(given["area"]),
          .timeWeight = numberFrom(given, "timeWeight"),
          .delay = numberFrom(given, "delay"),
          .encoderCounts = static_cast<int>(numberFrom(given, "encoderCounts")),
          .faults = faultsFrom(given["faults"]),
          .seed = static_cast<std::uint32_t>(numberFrom(given, "seed")),
          .goal = goalFrom(given["goal"])};
}

/// `joints` are their names.
Gesture gestureFrom(const val& given, const val& joints) {
  using enum Gesture::Type;
  Gesture gesture{enumFrom<Gesture::Type>(given["type"], Gesture::kTypeNames)};
  const Gesture::Type type = gesture.type;
  if (const val joint = given["joint"]; !joint.isUndefined()) {
    gesture.slide = joints.call<int>("indexOf", joint);
  } else if (type == kPoke || type == kPull) {
    gesture.link = given["link"].as<int>() - 1;
    gesture.fraction = numberFrom(given, "at");
  }
  if (type == kPoke) gesture.impulse = numberFrom(given, "impulse");
  if (type == kPull) gesture.target = vectorFrom(given["target"]);
  if (type == kSteer) gesture.position = numberFrom(given, "position", numberFrom(given, "angle"));
  if (type == kMotor) gesture.isOn = given["on"].isTrue();
  if (type == kGoal) gesture.goal = goalFrom(given["goal"]);
  if (type == kInputs) std::ranges::copy(vectorFrom(given["values"]), gesture.inputs.begin());
  if (type == kGoTo) gesture.spot = vectorFrom(given["spot"]);
  return gesture;
}

template <class Point>
val pointsOf(const std::vector<Point>& points) {
  return listOf(points, [](const Point& point) { return listOf(point); });
}

val names() {
  return recordOf({{"integrators", listOf(kIntegratorNames)}, {"modes", listOf(kModeNames)}});
}

/// What only its mechanics can tell of a rig. Joints are indices.
val rolesOf(const val& mechanism) {
  const std::unique_ptr<Rig> rig = rigFrom(mechanism, {});
  const Layout& layout = rig->plant().layout();
  const int steerable = steerableMotor(layout);
  const std::unique_ptr<Task> task = rig->task({});
  const auto nameOf = [](Driver driver) { return kDriverNames[static_cast<int>(driver)]; };
  return recordOf({{"links", listOf(std::span(layout.jointOfLink.data(), layout.links))},
                   {"steerable", steerable < 0 ? -1 : layout.motor[steerable].joint},
                   {"placed", placedJoint(layout)},
                   {"limits", listOf(std::span(layout.motor.data(), layout.motors), &Motor::limit)},
                   {"controllers", listOf(rig->drivers(), nameOf)},
                   {"timeWeight", task ? task->weights.time : 0},
                   {"takesFaults", layout.motors > 0 && layout.uncertainties > 0},
                   {"roams", rig->vehicle() != nullptr}});
}

class SimulationHandle {
 public:
  /// `model` is null where the controller knows the truth.
  SimulationHandle(const val& mechanism, const val& model, const val& options)
      : SimulationHandle(mechanism, model, optionsFrom(options), options["joints"]) {}

  val advanceTo(double step) {
    const Timeline::Stop stop = timeline_.advanceTo(static_cast<std::int64_t>(step));
    return valOf(Timeline::kStopNames[static_cast<int>(stop)]);
  }

  void schedule(const val& gesture) {
    timeline_.schedule(static_cast<std::int64_t>(numberFrom(gesture, "step")),
                       gestureFrom(gesture, joints_));
  }

  void apply(const val& gesture) { timeline_.apply(gestureFrom(gesture, joints_)); }
  void dropScript() { timeline_.dropScript(); }
  bool isReplaying() { return timeline_.isReplaying(); }
  void setLetsGo(bool letsGo) { timeline_.setLetsGo(letsGo); }
  /// Apart from the readout, which takes as long as a step, and which advance() does not need.
  double steps() { return static_cast<double>(run_.steps()); }
  double timeWeight() { return run_.task() != nullptr ? run_.task()->weights.time : 0; }
  double energy() { return run_.plant().energy(run_.state()); }
  double linkEnergy(int link) { return run_.plant().linkEnergy(run_.state(), link - 1); }

  /// As web/engine/readout.js reads it.
  val readout() {
    const SwingMeter& meter = run_.meter();
    const SwingUp last = run_.lastSwingUp().value_or(SwingUp{-1, 0});
    const SwingUp underWay = meter.underWay().value_or(SwingUp{-1, 0});
    reply_ = {static_cast<double>(run_.mode()),
              static_cast<double>(run_.planRevision()),
              static_cast<double>(run_.task() != nullptr ? run_.task()->goal.downLinks : kAllUp),
              static_cast<double>(run_.estimatorResets()),
              meter.isFallen() ? 1.0 : 0.0,
              last.seconds,
              last.effort,
              underWay.seconds,
              underWay.effort};
    append(run_.inputs());
    return append(run_.plant().published(run_.state()));
  }

  /// Each frame's origin, and then its x, y and z.
  val poses(const val& positions) {
    reply_.clear();
    for (const Frame& frame : run_.poses(vectorFrom(positions))) {
      reply_.insert(reply_.end(), frame.origin.begin(), frame.origin.end());
      reply_.insert(reply_.end(), frame.axes.data(), frame.axes.data() + frame.axes.size());
    }
    return viewOf(reply_);
  }

  val pointOn(int link, double fraction, const val& positions) {
    return reply(run_.plant().pointOn(vectorFrom(positions), link - 1, fraction));
  }

  val measurement() { return reply(run_.measurement()); }
  val command(const val& measurement, double elapsed) {
    return reply(run_.command(vectorFrom(measurement), elapsed));
  }
  val reach() { return pointsOf(run_.plant().reach()); }
  val spot() { return listOf(run_.spot()); }

  // These two need a vehicle.
  val area() { return pointsOf(run_.vehicle()->area()); }
  val wheelAngles() { return listOf(run_.vehicle()->wheelAngles()); }

  val warnings() {
    val codes = val::array();
    const Warnings raised = run_.warnings();
    for (int count = 0, index = 0; const char* name : kWarningNames) {
      if ((raised & bitOf(static_cast<Warning>(index++))) != 0) codes.set(count++, valOf(name));
    }
    return codes;
  }

  /// Null where nothing learns.
  val estimates() {
    const Estimator* estimator = run_.estimator();
    if (estimator == nullptr || !estimator->learns()) return val::null();
    val faults = val::object();
    for (const auto& [kind, name] : kFaultKinds)
      faults.set(name, listOf(estimator->faults().*kind));
    return recordOf({{"delay", estimator->belief().latency}, {"faults", faults}});
  }

  val geometry() {
    const auto [axleHeight, reach] = run_.plant().geometry();
    return recordOf({{"axleHeight", axleHeight}, {"reach", reach}});
  }

  /// Of a link's number, or a slide's name.
  val impulses(const val& part) {
    const int slide = joints_.call<int>("indexOf", part);
    const auto [nudge, knock, limit] =
        slide >= 0 ? run_.slideImpulses(slide) : run_.impulses(part.as<int>() - 1);
    return recordOf({{"nudge", nudge}, {"knock", knock}, {"limit", limit}});
  }

  double impulseByHand(const val& given) {
    const Gesture poke = gestureFrom(given, joints_);
    if (poke.slide >= 0) return run_.slideImpulseByHand(poke.slide, poke.impulse);
    return run_.impulseByHand(poke.link, poke.impulse, poke.fraction);
  }

  val linearisation() {
    const auto [state, inputs, system, K] = run_.linearisation();
    return recordOf({{"state", listOf(state)},
                     {"inputs", listOf(inputs)},
                     {"a", rowsOf(system.A)},
                     {"b", rowsOf(system.B)},
                     {"k", rowsOf(K)}});
  }

  val plan() {
    const PlanSketch sketch = run_.sketch();
    const int n = static_cast<int>(run_.plant().published(run_.state()).size());
    const int m = run_.plant().layout().motors;
    val states = val::array();
    val inputs = val::array();
    val gains = val::array();
    std::span<const double> rest = sketch.knots;
    for (int k = 0; !rest.empty(); ++k, rest = rest.subspan(n + m + m * n)) {
      states.set(k, listOf(rest.first(n)));
      inputs.set(k, listOf(rest.subspan(n, m)));
      gains.set(k, rowsOf(Eigen::Map<const MatrixN>(&rest[n + m], m, n)));
    }
    return recordOf({{"startsIn", sketch.startsIn},
                     {"interval", sketch.interval},
                     {"states", states},
                     {"inputs", inputs},
                     {"gains", gains}});
  }

  /// Null without a controller.
  val poles() {
    const std::optional<Stability> stability = run_.stability();
    if (!stability) return val::null();
    return recordOf({{"open", listOf(stability->openPoles, complexOf)},
                     {"closed", listOf(stability->closedPoles, complexOf)},
                     {"recoverableTilt", stability->recoverableTilt}});
  }

 private:
  SimulationHandle(const val& mechanism, const val& model, const Options& options, val joints)
      : run_(rigFrom(mechanism, options), model.isNull() ? nullptr : rigFrom(model, options).get(),
             options),
        timeline_(run_, options.timeStep),
        joints_(std::move(joints)) {}

  val reply(const VectorN& values) {
    reply_.clear();
    return append(values);
  }

  val append(const VectorN& values) {
    reply_.insert(reply_.end(), values.begin(), values.end());
    return viewOf(reply_);
  }

  Simulation run_;
  Timeline timeline_;
  val joints_;  ///< Their names
  std::vector<double> reply_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(simulation) {
  emscripten::function("names", &names);
  emscripten::function("rolesOf", &rolesOf);
  emscripten::class_<SimulationHandle>("Simulation")
      .constructor<const val&, const val&, const val&>()
      .function("advanceTo", &SimulationHandle::advanceTo)
      .function("schedule", &SimulationHandle::schedule)
      .function("apply", &SimulationHandle::apply)
      .function("dropScript", &SimulationHandle::dropScript)
      .function("isReplaying", &SimulationHandle::isReplaying)
      .function("setLetsGo", &SimulationHandle::setLetsGo)
      .function("steps", &SimulationHandle::steps)
      .function("timeWeight", &SimulationHandle::timeWeight)
      .function("energy", &SimulationHandle::energy)
      .function("linkEnergy", &SimulationHandle::linkEnergy)
      .function("readout", &SimulationHandle::readout)
      .function("poses", &SimulationHandle::poses)
      .function("pointOn", &SimulationHandle::pointOn)
      .function("measurement", &SimulationHandle::measurement)
      .function("command", &SimulationHandle::command)
      .function("reach", &SimulationHandle::reach)
      .function("spot", &SimulationHandle::spot)
      .function("area", &SimulationHandle::area)
      .function("wheelAngles", &SimulationHandle::wheelAngles)
      .function("warnings", &SimulationHandle::warnings)
      .function("estimates", &SimulationHandle::estimates)
      .function("geometry", &SimulationHandle::geometry)
      .function("impulses", &SimulationHandle::impulses)
      .function("impulseByHand", &SimulationHandle::impulseByHand)
      .function("linearisation", &SimulationHandle::linearisation)
      .function("plan", &SimulationHandle::plan)
      .function("poles", &SimulationHandle::poles);
}

}  // namespace furiko
