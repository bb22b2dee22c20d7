#include "simulation/two_wheeler_rig.hpp"

#include "control/two_wheeler/pilot.hpp"

namespace furiko::two_wheeler {
namespace {

constexpr std::array<Quantity, kStates - 1> kCoordinates{{
    {"tilt", "rad"},
    {"x", "m"},
    {"y", "m"},
    {"heading", "rad"},
    {"tiltRate", "rad/s"},
    {"speed", "m/s"},
    {"turnRate", "rad/s"},
}};

constexpr std::array<Field<Parameters>, 14> kFields{{
    {&Parameters::bodyMass, {"bodyMass", "kg", 0.05, 200}},
    {&Parameters::centreHeight, {"centreHeight", "m", 0.02, 1.5}},
    {&Parameters::pitchInertia, {"pitchInertia", "kg·m²", 1e-6, 100, "bodyMass"}},
    {&Parameters::rollInertia, {"rollInertia", "kg·m²", 1e-6, 100, "bodyMass"}},
    {&Parameters::yawInertia, {"yawInertia", "kg·m²", 1e-6, 100, "bodyMass"}},
    {&Parameters::wheelMass, {"wheelMass", "kg", 0.005, 20}},
    {&Parameters::wheelInertia, {"wheelInertia", "kg·m²", 1e-7, 10, "wheelMass"}},
    {&Parameters::wheelRadius, {"wheelRadius", "m", 0.015, 0.5}},
    {&Parameters::track, {"track", "m", 0.05, 2}},
    {&Parameters::friction, {"friction", "N·m·s", 0, 1, "bodyMass"}},
    {&Parameters::maxTorque, {"maxTorque", "N·m", 0.001, 5000, "bodyMass"}},
    {&Parameters::gravity, {"gravity", "m/s²", 0.5, 30}},
    {&Parameters::maxTilt, {"maxTilt", "rad", 0.4, 1.5}},
    {&Parameters::areaRadius, {"areaRadius", "m", 0.1, 50}},
}};

std::unique_ptr<Machine> machineOf(std::span<const double> values) {
  Parameters parameters;
  const std::size_t count = std::min(values.size(), kFields.size());
  for (std::size_t i = 0; i < count; ++i) parameters.*kFields[i].member = values[i];
  return std::make_unique<Machine>(parameters, Area(parameters.areaRadius, values.subspan(count)));
}

/// Leaves out the two poles of the sideways place and speed, which nothing can change.
void dropSideways(Eigenvalues& poles) {
  for (const double sideways : {0.0, -kSidewaysDecay}) {
    const std::span all(poles.values.data(), poles.count--);
    const auto gap = [sideways](std::complex<double> pole) { return std::norm(pole - sideways); };
    const auto nearest = std::ranges::min_element(all, {}, gap);
    std::copy(nearest + 1, all.end(), nearest);
  }
}

class Outing final : public Vehicle {
 public:
  /// The machine must outlive this.
  Outing(const Machine& machine, const DrivingTask& task) : machine_(machine), task_(task) {}

  void note(const VectorN& state) override {
    if (state_.size() == 0) {
      spot_ = machine_.area().nearest(placeOf(state), 0);
    } else {
      const Parameters& p = machine_.parameters();
      const double turn = state[kHeading] - state_[kHeading];
      const double run = aheadOf(state[kHeading] - turn / 2).dot(placeOf(state) - placeOf(state_));
      wheels_ += Vector<2>(run - turn * p.track / 2, run + turn * p.track / 2) / p.wheelRadius;
    }
    state_ = state;
  }

  Spot aim(const Spot& spot) override {
    return spot_ = machine_.area().nearest(spot, DrivingTask::kMargin);
  }

  /// Mostly ahead, and drawn to the middle, so that it does not end up along the edge.
  Spot stroll(std::uint64_t seed) const override {
    Random random(seed);
    const double distance = random.uniform(3, 7) * task_.length;
    const Spot step = distance * aheadOf(state_[kHeading] + random.uniform(-2, 2));
    const Spot& middle = machine_.area().middle();
    const Spot inward = middle - placeOf(state_);
    const Spot drawn = std::min(0.4, distance / (2 * inward.norm() + 1e-9)) * inward;
    const Spot spot =
        machine_.area().nearest(placeOf(state_) + step + drawn, 2 * DrivingTask::kMargin);
    return spot + 0.1 * (middle - spot) / std::max(1.0, (middle - spot).norm());
  }

  Vector<4> report() const override { return {spot_[0], spot_[1], wheels_[0], wheels_[1]}; }

  /// At its spot, with the heading that it has now.
  Linearisation linearisation(const Options& options) const override {
    VectorN goal = VectorN::Zero(kStates);
    goal.segment<2>(kX) = spot_;
    goal[kHeading] = state_[kHeading];
    const VectorN none = VectorN::Zero(kMotors);
    const auto [A, B] = machine_.linearised(goal, none);
    const MatrixN inward = Machine::adoptionAt(goal);
    const MatrixN outward = inward.transpose();
    const MatrixN K = facing(balancerFor(options).regulator(), goal[kHeading]).K;
    return {machine_.published(goal), none, {outward * A * inward, outward * B}, K * inward};
  }

  Stability stability(const Balancer& balancer) const override {
    Stability result = stabilityOf(balancer, machine_);
    dropSideways(result.openPoles);
    dropSideways(result.closedPoles);
    return result;
  }

  Warnings whyItCannotStand(const Options& options) const override {
    constexpr double kLongestStep = 0.4;  // Falling times
    constexpr double kSpare = 1.25;       // Of the torque that just lifts it off the floor
    const double period = options.controlPeriod();
    if (period > kLongestStep * task_.tau) return bitOf(Warning::kLongStep);
    if (options.delay > (Estimator::kDelays - 0.5) * period) return bitOf(Warning::kLongDelay);
    const VectorN lying = Goal(machine_, kAllDown).state;
    const VectorN lift = VectorN::Constant(kMotors, machine_.parameters().maxTorque / kSpare);
    return bitOf(Warning::kCannotGetUp, machine_.smoothAccelerations(lying, lift)[kTilt] >= 0);
  }

 private:
  Balancer balancerFor(const Options& options) const {
    return {machine_, task_, task_.scales, options.controlPeriod()};
  }

  const Machine& machine_;
  DrivingTask task_;
  VectorN state_;
  Spot spot_ = Spot::Zero();
  Vector<2> wheels_ = Vector<2>::Zero();
};

/// A poke is measured by how far it would lean the machine in a falling time.
PokeRates pokeRatesOf(const Machine& machine, const DrivingTask& task) {
  const VectorN upright = VectorN::Zero(kJoints);
  const double perRadian =
      pokeRateOf(machine, 0) / task.tau / pokeResponse<AnyPlant>(machine, upright, 0, 1)[kTilt];
  const double caught = std::min(0.4, 0.35 * machine.parameters().maxTilt);
  return {.nudge = {caught * std::min(1.0, task.scales.strength) * perRadian},
          .knock = {perRadian},
          .limit = 2 * perRadian};
}

Assembly assemble(const Options& options) {
  std::unique_ptr<Machine> owned = machineOf(options.parameters);
  const Machine& machine = *owned;
  const DrivingTask task(machine, options.timeWeight);
  VectorN start = VectorN::Zero(kStates);
  start.segment<2>(kX) = machine.area().middle();
  Assembly assembly{.plant = std::move(owned),
                    .start = start,
                    .pokeRates = pokeRatesOf(machine, task),
                    .task = std::make_unique<Task>(task),
                    .vehicle = std::make_unique<Outing>(machine, task)};
  if (options.hasController()) {
    const auto model = machineOf(options.model.empty() ? options.parameters : options.model);
    assembly.controller = pilotController(model->parameters(), machine.area(), options.timeWeight,
                                          options.forController());
  }
  return assembly;
}

}  // namespace

Rig describe() {
  const auto machine = machineOf({});
  Rig rig{.name = "two-wheeler",
          .layout = machine->layout(),
          .coordinates = kCoordinates,
          .inputUnit = "N·m",
          .drivers = {Driver::kOptimal, Driver::kNone, Driver::kManual},
          .timeWeight = DrivingTask(*machine, 0).weights.time,
          .ranges = {},
          .defaults = {},
          .assemble = &assemble};
  for (const auto& field : kFields) {
    rig.ranges.push_back(field.range);
    rig.defaults.push_back(machine->parameters().*field.member);
  }
  return rig;
}

}  // namespace furiko::two_wheeler
