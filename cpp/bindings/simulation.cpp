// A simulation for JavaScript. Calls pass numbers; lists come back as views of one buffer.
#include <emscripten/bind.h>

#include <algorithm>
#include <memory>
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

class SimulationHandle {
 public:
  explicit SimulationHandle(const val& options)
      : links_(rigFrom(options).links),
        run_(rigFrom(options).create(optionsFrom(options))),
        timeline_(*run_, options["timeStep"].as<double>()),
        pose_(run_->state().size() / 2) {}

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
  val warning() { return textOf(run_->warning()); }

  /// Steps, input, energy, mode, plan revision, the last swing-up's seconds (−1 without one) and
  /// effort, each link's energy, then the state.
  val readout() {
    const SwingUp swingUp = run_->lastSwingUp().value_or(SwingUp{-1, 0});
    reply({static_cast<double>(run_->steps()), run_->input(), run_->energy(),
           static_cast<double>(run_->mode()), static_cast<double>(run_->planRevision()),
           swingUp.seconds, swingUp.effort});
    for (int link = 0; link < links_; ++link) reply_.push_back(run_->linkEnergy(link));
    return append(run_->state());
  }

  /// Where the caller writes the positions for pointOn().
  val pose() { return viewOf(pose_); }

  val pointOn(int link, double fraction) {
    const Vector<3> point = run_->pointOn(pose_, link, fraction);
    return reply({point[0], point[1], point[2]});
  }

  val geometry() { return reply({run_->geometry().axleHeight, run_->geometry().reach}); }

  val impulses(int link) {
    const Impulses impulses = run_->impulses(link);
    return reply({impulses.nudge, impulses.knock, impulses.limit});
  }

  /// Seconds until it starts, the interval, then its states.
  val plan() {
    const PlanSketch sketch = run_->sketch();
    reply({sketch.startsIn, sketch.interval});
    return append(sketch.states);
  }

  /// The recoverable tilt, then the open and the closed poles as pairs; empty without a controller.
  val stability() {
    const std::optional<Stability> stability = run_->stability();
    if (!stability) return reply({});
    reply({stability->recoverableTilt});
    for (const auto* poles : {&stability->openPoles, &stability->closedPoles}) {
      for (const auto& pole : *poles) append(std::array{pole.real(), pole.imag()});
    }
    return viewOf(reply_);
  }

 private:
  val reply(std::initializer_list<double> values) {
    reply_.clear();
    return append({values.begin(), values.size()});
  }

  val append(std::span<const double> values) {
    for (const double value : values) reply_.push_back(value);
    return viewOf(reply_);
  }

  int links_;
  std::unique_ptr<Simulation> run_;
  Timeline timeline_;
  std::vector<double> pose_;
  std::vector<double> reply_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(simulation) {
  emscripten::class_<SimulationHandle>("Simulation")
      .constructor<const val&>()
      .function("advanceTo", &SimulationHandle::advanceTo)
      .function("schedule", &SimulationHandle::schedule)
      .function("apply", &SimulationHandle::apply)
      .function("dropScript", &SimulationHandle::dropScript)
      .function("isReplaying", &SimulationHandle::isReplaying)
      .function("setLetsGo", &SimulationHandle::setLetsGo)
      .function("warning", &SimulationHandle::warning)
      .function("readout", &SimulationHandle::readout)
      .function("pose", &SimulationHandle::pose)
      .function("pointOn", &SimulationHandle::pointOn)
      .function("geometry", &SimulationHandle::geometry)
      .function("impulses", &SimulationHandle::impulses)
      .function("plan", &SimulationHandle::plan)
      .function("stability", &SimulationHandle::stability);
}

}  // namespace furiko
