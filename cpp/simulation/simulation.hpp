// A run of any rig: a plant, an integrator, a visitor's hand, and whatever drives its motors.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "control/feedback/stability.hpp"
#include "maths/random.hpp"
#include "simulation/bench.hpp"
#include "simulation/course.hpp"
#include "simulation/diagnosis.hpp"
#include "simulation/drive.hpp"
#include "simulation/rig.hpp"
#include "simulation/swing_meter.hpp"
#include "simulation/warnings.hpp"

namespace furiko {

class Simulation {
 public:
  /// `model` is what the controller believes; null where that is the truth.
  Simulation(std::unique_ptr<const Rig> rig, const Rig* model, const Options& options);

  /// False where the run blew up. It then stays at its last sound state for good.
  bool advance(int steps);

  /// An impulse in N·s, square to the link and towards a larger angle, at a fraction of its length.
  void poke(int link, double impulse, double fraction);

  /// The part of that impulse which a finger can give: it speeds up no link past its own speed.
  double impulseByHand(int link, double impulse, double fraction) const;

  // The same along a slide, towards a larger position. A finger's speed is that of a knock.
  void pokeSlide(int joint, double impulse);
  double slideImpulseByHand(int joint, double impulse) const;

  /// Ties that point to a world point by a damped spring, until release().
  void pull(int link, double fraction, const Vector<3>& target);

  /// Leads the cart or the arm to a position, by its own motor, until release().
  void steer(double position) { steeringTarget_ = position; }
  void release();

  /// Off, the links fall and are brought to rest.
  void setMotor(bool on);

  // These two need a motor.
  void setGoal(DownLinks down);
  void setInputs(std::span<const double> commands) { drive_.setManual(commands); }

  /// In place of advance(): one step of its controller, which it must have, for a plant elsewhere.
  /// The measurement was taken `elapsed` seconds after the last.
  const VectorN& command(const VectorN& measurement, double elapsed);

  /// A vehicle's x and y, or the position of the placedJoint(). It takes the nearest that leaves
  /// it room to balance.
  void goTo(const VectorN& spot);

  /// Empty for a rig on a stand that was sent nowhere.
  VectorN spot() const;

  /// Somewhere to go when it is left alone. Empty for a rig that would rather fall and rise.
  VectorN stroll() const;

  /// Null for a rig on a stand.
  const Vehicle* vehicle() const { return vehicle_.get(); }
  const AnyPlant& plant() const { return *plant_; }
  /// The plant's, with a vehicle's wheels as this run has rolled them.
  std::vector<Frame> poses(const VectorN& positions) const;
  /// Null without a motor.
  const Task* task() const { return task_.get(); }
  std::int64_t steps() const { return steps_; }
  /// As the engine has it. See AnyPlant::published.
  const VectorN& state() const { return state_; }
  const VectorN& inputs() const { return inputs_; }
  VectorN measurement() const { return plant_->published(drive_.measure(state_)); }
  Mode mode() const;
  const SwingMeter& meter() const { return meter_; }
  /// The meter's, except that a controller which is failing has none.
  std::optional<SwingUp> lastSwingUp() const {
    return diagnosis_.isFailing() ? std::nullopt : meter_.last();
  }
  /// Null without a controller.
  const Estimator* estimator() const;
  int estimatorResets() const { return estimator() != nullptr ? estimator()->resets() : 0; }

  /// Changes with each new plan; 0 while there is none.
  int planRevision() const;
  PlanSketch sketch() const;

  /// Needs a controller.
  std::optional<Stability> stability() const;

  /// Needs a motor.
  Linearisation linearisation() const;

  Impulses impulses(int link) const;
  Impulses slideImpulses(int joint) const;
  Warnings warnings() const;

 private:
  void step();
  void measure();
  void interrupt();
  bool isTouched() const { return course_.grip || steeringTarget_; }
  std::optional<VectorN> steering() const;
  Warnings foreseenWarnings() const;

  Options options_;
  std::unique_ptr<const Rig> rig_;
  std::unique_ptr<const AnyPlant>
      faulty_;  ///< The rig's plant with the run's faults, if it has any
  const AnyPlant* plant_;
  Course<const AnyPlant&> course_;
  std::unique_ptr<Task> task_;
  std::unique_ptr<Vehicle> vehicle_;
  Drive drive_;
  PokeRates pokeRates_;
  VectorN handRates_;
  Random random_;
  VectorN start_;

  VectorN state_;
  VectorN inputs_;
  std::int64_t steps_ = 0;
  bool isSound_ = true;
  std::optional<double> steeringTarget_;
  std::optional<double> place_;  ///< Of the placedJoint(), once it has been sent
  SwingMeter meter_;
  Diagnosis diagnosis_{Diagnosis::Patience{}};
  std::optional<Bench> bench_;                ///< From the first command()
  mutable std::optional<Warnings> foreseen_;  ///< Found when first asked for, since it takes trials
  mutable std::array<std::optional<Impulses>, kMostJoints> slideImpulses_;  ///< Likewise
};

}  // namespace furiko
