#include "simulation/timeline.hpp"

namespace furiko {
namespace {

/// Simulated seconds of undisturbed balance before the rig lets go. A visitor at play gets longer.
constexpr double kPatienceAlone = 8;
constexpr double kPatienceVisited = 20;

/// Simulated seconds from letting go until it swings up again, and between strolls.
constexpr double kRest = 4;

}  // namespace

Timeline::Timeline(Simulation& run, double timeStep)
    : run_(run),
      timeStep_(timeStep),
      canHang_(run.vehicle() == nullptr && canHang(run.plant())),
      mode_(run.mode()) {}

void Timeline::apply(const Gesture& gesture) {
  switch (gesture.type) {
    case Gesture::Type::kPoke:
      if (gesture.slide >= 0) {
        run_.pokeSlide(gesture.slide, gesture.impulse);
      } else {
        run_.poke(gesture.link, gesture.impulse, gesture.fraction);
      }
      break;
    case Gesture::Type::kPull:
      run_.pull(gesture.link, gesture.fraction, gesture.target);
      break;
    case Gesture::Type::kSteer:
      run_.steer(gesture.position);
      break;
    case Gesture::Type::kRelease:
      run_.release();
      break;
    case Gesture::Type::kMotor:
      run_.setMotor(gesture.isOn);
      break;
    case Gesture::Type::kGoal:
      run_.setGoal(gesture.goal);
      break;
    case Gesture::Type::kInputs:
      run_.setInputs(gesture.inputs);
      break;
    case Gesture::Type::kGoTo:
      run_.goTo(gesture.spot);
      break;
  }
  mode_ = run_.mode();
  quietSince_ = run_.steps();
  isVisited_ = gesture.type != Gesture::Type::kMotor;
}

void Timeline::schedule(std::int64_t step, const Gesture& gesture) {
  script_.push_back({step, gesture});
}

void Timeline::dropScript() {
  script_.clear();
  played_ = 0;
}

Timeline::Stop Timeline::advanceTo(std::int64_t step) {
  while (true) {
    if (isReplaying() && script_[played_].step <= run_.steps()) {
      apply(script_[played_++].gesture);
      return Stop::kReplayed;
    }
    const bool hasArrived = run_.steps() >= step;
    if (!run_.advance(hasArrived ? 0 : 1)) return Stop::kBlewUp;
    if (hasArrived) return Stop::kArrived;
    if (noteMode()) return Stop::kModeChanged;
    if (const std::optional<Stop> stop = actIfIdle()) return *stop;
  }
}

bool Timeline::noteMode() {
  const Mode mode = run_.mode();
  if (mode == mode_) return false;
  mode_ = mode;
  quietSince_ = run_.steps();
  return true;
}

std::optional<Timeline::Stop> Timeline::actIfIdle() {
  if (!letsGo_ || isReplaying()) return {};
  const double waited = static_cast<double>(run_.steps() - quietSince_) * timeStep_;
  if (mode_ == Mode::kBalancing && waited >= (isVisited_ ? kPatienceVisited : kRest)) {
    if (const VectorN spot = run_.stroll(); spot.size() > 0) {
      apply({.type = Gesture::Type::kGoTo, .spot = spot});
      isVisited_ = false;
      return Stop::kWandered;
    }
  }
  const double patience = isVisited_ ? kPatienceVisited : kPatienceAlone;
  if (mode_ == Mode::kBalancing && canHang_ && waited >= patience) {
    apply({.type = Gesture::Type::kMotor, .isOn = false});
    return Stop::kLetGo;
  }
  // A touch wakes it.
  if (mode_ == Mode::kResting && (waited >= kRest || isVisited_)) {
    apply({.type = Gesture::Type::kMotor, .isOn = true});
    return Stop::kWoke;
  }
  return {};
}

}  // namespace furiko
