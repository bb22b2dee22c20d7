#include "simulation/simulation.hpp"

namespace furiko {
namespace {

std::unique_ptr<AnyPlant> withFaults(const AnyPlant& plant, const Faults& faults) {
  if (faults == Faults{}) return {};
  std::unique_ptr<AnyPlant> faulty = plant.clone();
  faulty->vary(faults);
  return faulty;
}

}  // namespace

Simulation::Simulation(std::unique_ptr<const Rig> rig, const Rig* model, const Options& options)
    : options_(options),
      rig_(std::move(rig)),
      faulty_(withFaults(rig_->plant(), options.faults)),
      plant_(faulty_ ? faulty_.get() : &rig_->plant()),
      course_{*plant_, options.integrator, options.timeStep},
      task_((model != nullptr ? *model : *rig_).task(options)),
      vehicle_(rig_->vehicle()),
      drive_(plant_->layout(),
             options.hasController()
                 ? (model != nullptr ? *model : *rig_).controller(*task_, options)
                 : nullptr,
             options),
      pokeRates_(rig_->pokeRates()),
      handRates_(handRatesOf(*plant_, pokeRates_)),
      random_(options.seed),
      start_(rig_->start()),
      inputs_(VectorN::Zero(plant_->layout().motors)) {
  if (!options.state.empty()) {
    std::ranges::copy(options.state, start_.data());
    start_ = plant_->adopted(start_);
  }
  state_ = start_;
  if (vehicle_) vehicle_->note(state_);
  if (task_) setGoal(options.goal);
}

bool Simulation::advance(int steps) {
  for (int i = 0; i < steps && isSound_; ++i) step();
  return isSound_;
}

void Simulation::step() {
  if (!task_) {
    isSound_ = course_.step(state_, inputs_);
    steps_ += isSound_ ? 1 : 0;
    return;
  }
  // To the last bit what a controller alone would make of the measurement.
  const VectorN inputs = drive_.step(plant_->adopted(plant_->published(state_)), steering());
  isSound_ = course_.step(state_, inputs);
  if (!isSound_) return;
  inputs_ = inputs;
  if (vehicle_) vehicle_->note(state_);
  ++steps_;
  if (options_.driver == Driver::kNone || isTouched() || mode() == Mode::kResting) {
    interrupt();
  } else {
    measure();
  }
}

const VectorN& Simulation::command(const VectorN& measurement, double elapsed) {
  if (!bench_) {
    drive_.controller()->guardMachine();
    bench_.emplace(*drive_.controller(), *task_, options_.timeStep);
  }
  ++steps_;
  const VectorN reading = plant_->adopted(measurement);
  const VectorN& commands = drive_.command(reading, elapsed, {});
  bench_->record(reading, commands, elapsed);
  return commands;
}

void Simulation::measure() {
  meter_.record(task_->goal, state_, inputs_, options_.timeStep);
  const Controller* controller = drive_.controller();
  if (controller == nullptr) return;
  const Layout& layout = plant_->layout();
  const bool shouldStand = !vehicle_ && !task_->goal.hangs() && mode() != Mode::kDriving;
  diagnosis_.record({.hasArrived = meter_.hasArrived(),
                     .isSpinning = !meter_.hasArrived() && controller->isSpinning(state_),
                     .shareOfRange = layout.shareOfRange(state_),
                     .isSaturated = isNearLimit(inputs_, layout),
                     .isAstray = shouldStand && task_->goal.worstTilt(state_) > kSteadyTilt},
                    options_.timeStep);
}

void Simulation::interrupt() {
  meter_.interrupt(task_->goal, state_);
  diagnosis_.interrupt();
}

std::optional<VectorN> Simulation::steering() const {
  if (!steeringTarget_) return {};
  const Layout& layout = plant_->layout();
  const int motor = steerableMotor(layout);
  const int j = layout.motor[motor].joint;
  const double room = task_->limits.stop * layout.joint[j].halfRange();
  const double target =
      layout.joint[j].middle() + clipped(*steeringTarget_ - layout.joint[j].middle(), room);
  const double acceleration =
      steeringAcceleration(target, state_[j], state_[layout.joints + j], options_.timeStep);
  VectorN commands = VectorN::Zero(layout.motors);
  commands[motor] = inputFor(acceleration, *plant_, motor, state_);
  return commands;
}

void Simulation::poke(int link, double impulse, double fraction) {
  course_.poke(state_, link, impulse, fraction);
  if (task_) interrupt();
}

double Simulation::impulseByHand(int link, double impulse, double fraction) const {
  const VectorN change = impulse * pokeResponse(*plant_, positionsOf(state_), link, fraction);
  return impulse * shareWithin(handRates_, ratesOf(state_), change);
}

void Simulation::pokeSlide(int joint, double impulse) {
  const VectorN response = plant_->inverseMass(positionsOf(state_)).col(joint);
  Course<const AnyPlant&>::kick(state_, impulse * response);
  if (task_) interrupt();
}

double Simulation::slideImpulseByHand(int joint, double impulse) const {
  const VectorN response = plant_->inverseMass(positionsOf(state_)).col(joint);
  VectorN topRates = handRates_;
  topRates[joint] = slideImpulses(joint).knock * response[joint];
  return impulse * shareWithin(topRates, ratesOf(state_), impulse * response);
}

void Simulation::pull(int link, double fraction, const Vector<3>& target) {
  // A rig without a motor has no spin to recover from, and may be thrown at any speed.
  course_.grip = Grip{link, fraction, target, task_ ? &handRates_ : nullptr};
}

void Simulation::release() {
  course_.grip.reset();
  steeringTarget_.reset();
}

void Simulation::setMotor(bool on) {
  Controller* controller = drive_.controller();
  if (controller == nullptr) return;
  // Perfectly balanced links would stand for seconds more, so a breath of air tips them.
  constexpr double kBreath = 0.2;  // rad/s
  const Layout& layout = plant_->layout();
  for (int link = 0; link < layout.links && controller->isOn() && !on; ++link) {
    const double sign = random_.sign();
    state_[layout.joints + layout.jointOfLink[link]] +=
        sign * random_.uniform(kBreath / 2, kBreath);
  }
  controller->setMotor(on);
}

void Simulation::setGoal(DownLinks down) {
  const Goal goal(*plant_, down);
  if (steps_ == 0 || goal.downLinks != task_->goal.downLinks) {
    meter_.aim(goal, state_);
    diagnosis_.restart();
    if (bench_) bench_->interrupt();
  }
  task_->goal = goal;
  if (drive_.controller() != nullptr) drive_.controller()->setGoal(down);
  foreseen_.reset();
}

void Simulation::goTo(const VectorN& spot) {
  if (vehicle_) {
    vehicle_->aim(Vector<2>(spot.data()));
  } else {
    const Joint& joint = plant_->layout().joint[placedJoint(plant_->layout())];
    const double room = task_->limits.place * joint.halfRange();
    place_ = std::clamp(spot[0], joint.middle() - room, joint.middle() + room);
    // Only a spring or a weight makes one place harder to hold than another.
    if (Goal(*plant_, kAllUp, place_).inputs.norm() > 0 || foreseen_ != 0U) foreseen_.reset();
  }
  if (drive_.controller() != nullptr) drive_.controller()->goTo(this->spot());
}

VectorN Simulation::spot() const {
  if (vehicle_) return vehicle_->spot();
  return place_ ? VectorN::Constant(1, *place_) : VectorN();
}

VectorN Simulation::stroll() const {
  constexpr double kLongestRail = 3;  // m each way: files also say "no limit" with a huge range.
  const std::uint64_t seed = options_.seed + (static_cast<std::uint64_t>(steps_) << 32U);
  if (vehicle_) return task_->goal.hangs() ? VectorN() : VectorN(vehicle_->stroll(seed));
  const int j = placedJoint(plant_->layout());
  if (j < 0 || !task_->goal.hangs() || !plant_->layout().joint[j].hasRange()) return {};
  const Joint& joint = plant_->layout().joint[j];
  const double out = Random(seed).uniform(0.3, 0.8) * std::min(joint.halfRange(), kLongestRail);
  return VectorN::Constant(1, joint.middle() - std::copysign(out, state_[j] - joint.middle()));
}

std::vector<Frame> Simulation::poses(const VectorN& positions) const {
  std::vector<Frame> frames = plant_->poses(positions);
  if (vehicle_) vehicle_->rollWheels(positions, frames);
  return frames;
}

Mode Simulation::mode() const {
  if (isTouched()) return Mode::kHeld;
  if (const Controller* controller = drive_.controller()) {
    return controller->isOn() ? controller->law().mode() : Mode::kResting;
  }
  return options_.driver == Driver::kManual ? Mode::kManual : Mode::kFree;
}

const Estimator* Simulation::estimator() const {
  return drive_.controller() != nullptr ? &drive_.controller()->estimator() : nullptr;
}

int Simulation::planRevision() const {
  return drive_.controller() != nullptr ? drive_.controller()->law().planRevision() : 0;
}

PlanSketch Simulation::sketch() const {
  return drive_.controller() != nullptr ? drive_.controller()->sketch() : PlanSketch{};
}

std::optional<Stability> Simulation::stability() const {
  if (drive_.controller() == nullptr) return {};
  const Balancer& balancer = drive_.controller()->law().balancer();
  Stability result = vehicle_ ? vehicle_->stability(balancer) : stabilityOf(balancer, *plant_);
  // The trials behind that tilt know nothing of delay or encoders.
  constexpr double kLeastCounts = 4;
  const double count = drive_.encoders().resolution(plant_->layout().jointOfLink[0]);
  if ((warnings() & bitOf(Warning::kLongDelay)) != 0 ||
      result.recoverableTilt < kLeastCounts * count) {
    result.recoverableTilt = 0;
  }
  return result;
}

Linearisation Simulation::linearisation() const {
  if (vehicle_) return vehicle_->linearisation(options_);
  const Balancer balancer(*plant_, *task_, Scales(*plant_), options_.controlPeriod(), place_);
  const Goal& goal = balancer.goal();
  // Whole turns away from the goal's own state, and with no trace of rounding.
  VectorN nearest = goal.state;
  for (int j = 0; j < goal.layout.joints; ++j) {
    const Joint& joint = goal.layout.joint[j];
    if (joint.isPeriodic()) nearest[j] += 2 * kPi * std::rint((state_[j] - nearest[j]) / (2 * kPi));
    if (joint.isCyclic) nearest[j] = state_[j];
  }
  return {nearest, goal.inputs, plant_->linearised(goal.state, goal.inputs),
          balancer.regulator().K};
}

Impulses Simulation::impulses(int link) const {
  const double response = pokeRateOf(*plant_, link);
  return {pokeRates_.nudge[link] / response, pokeRates_.knock[link] / response,
          pokeRates_.limit / response};
}

Impulses Simulation::slideImpulses(int joint) const {
  std::optional<Impulses>& sizes = slideImpulses_[joint];
  if (!sizes) sizes = rig_->slideImpulses(joint);
  return *sizes;
}

Warnings Simulation::foreseenWarnings() const {
  const Warnings own = rig_->warnings(options_);
  if (options_.hasController()) {
    if (vehicle_) return vehicle_->whyItCannotStand(options_);
    return own != 0 ? own : whyItCannotStand(*plant_, *task_, place_, options_);
  }
  if (options_.driver == Driver::kManual) return 0;
  return own | bitOf(Warning::kUnusedDelay, options_.delay > 0) |
         bitOf(Warning::kUnusedEncoders, options_.encoderCounts > 0) |
         bitOf(Warning::kEnergyDrift, driftsInEnergy(*plant_, start_, options_));
}

Warnings Simulation::warnings() const {
  if (!foreseen_) foreseen_ = foreseenWarnings();
  const bool isUnforeseen = options_.hasController() && (*foreseen_ & kCannotStand) == 0;
  Warnings seen = bench_ ? bench_->alarms() : 0;
  if (isUnforeseen) seen |= bench_ ? bench_->failures() : diagnosis_.warnings(*task_);
  return *foreseen_ | seen | bitOf(Warning::kEstimatorReset, estimatorResets() > 0);
}

}  // namespace furiko
