#include "two-wheeler/rig.hpp"

#include "control/two_wheeler/pilot.hpp"
#include "simulation/hand.hpp"
#include "simulation/outing.hpp"

namespace furiko::two_wheeler {
namespace {

struct Definition {
  static constexpr const char* kName = "two-wheeler";
  static constexpr Parameters kDefaults{};
  static constexpr std::array<Quantity, 4> kPositions{
      {{"tilt", "rad"}, {"x", "m"}, {"y", "m"}, {"heading", "rad"}}};
  static constexpr std::array<Quantity, 3> kRates{
      {{"tiltRate", "rad/s"}, {"speed", "m/s"}, {"turnRate", "rad/s"}}};
  static constexpr std::array kBodies{"body", "leftWheel", "rightWheel"};
  static constexpr std::array kMotors{MotorNames{"leftWheel", {"leftTorque", "N·m"}},
                                      MotorNames{"rightWheel", {"rightTorque", "N·m"}}};

  static constexpr std::array<Field<Parameters>, 14> kFields{{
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
};

class TwoWheelerRig final : public Rig {
 public:
  TwoWheelerRig(const Parameters& parameters, const Options& options)
      : machine_(parameters, Area(parameters.areaRadius, options.area)),
        task_(machine_, options.timeWeight) {}

  const AnyPlant& plant() const override { return machine_; }

  VectorN start() const override {
    VectorN state = VectorN::Zero(kStates);
    state.segment<2>(kX) = machine_.area().middle();
    return state;
  }

  /// A poke is measured by how far it would lean the machine in a falling time.
  PokeRates pokeRates() const override {
    const VectorN upright = VectorN::Zero(kJoints);
    const double perRadian = pokeRateOf(machine_, 0) / task_.tau /
                             pokeResponse<AnyPlant>(machine_, upright, 0, 1)[kTilt];
    const double caught = std::min(0.4, 0.35 * machine_.parameters().maxTilt);
    return {.nudge = {caught * std::min(1.0, task_.scales.strength) * perRadian},
            .knock = {perRadian},
            .limit = 2 * perRadian};
  }

  std::unique_ptr<Vehicle> vehicle() const override { return outingOf(machine_, task_); }

  std::unique_ptr<Task> task(const Options& /*options*/) const override {
    return std::make_unique<Task>(task_);
  }

  std::unique_ptr<Controller> controller(const Task& /*task*/,
                                         const Options& options) const override {
    return pilotController(machine_.parameters(), machine_.area(), options.timeWeight,
                           options.forController());
  }

 private:
  Machine machine_;
  DrivingTask task_;
};

}  // namespace

const Blueprint& blueprint() {
  static const Blueprint only = blueprintOf<Definition, TwoWheelerRig>();
  return only;
}

}  // namespace furiko::two_wheeler
