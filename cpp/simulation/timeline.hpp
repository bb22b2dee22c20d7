// The gestures of a run, in time. The page, a link, an export and the command all play this one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "simulation/simulation.hpp"

namespace furiko {

/// Beside each field are the types that use it.
struct Gesture {
  enum class Type { kPoke, kPull, kSteer, kRelease, kMotor, kGoal, kInputs, kGoTo };
  static constexpr std::array kTypeNames{"poke",  "pull", "steer",  "release",
                                         "motor", "goal", "inputs", "goTo"};

  Type type;
  int link = 0;                              ///< Poke, pull: from 0
  int slide = -1;                            ///< Poke: the joint, in place of a link
  double fraction = 1;                       ///< Poke, pull: of the link's length
  double impulse = 0;                        ///< Poke
  Vector<3> target = Vector<3>::Zero();      ///< Pull
  double position = 0;                       ///< Steer
  bool isOn = false;                         ///< Motor
  DownLinks goal = kAllUp;                   ///< Goal
  std::array<double, kMostMotors> inputs{};  ///< Inputs
  VectorN spot{};                            ///< Go to
};

/// Steps a simulation, plays a script of gestures on it, and lets it go when it is left alone. All
/// is decided at step numbers, so a run does not depend on how its steps are split into calls.
class Timeline {
 public:
  /// Why advanceTo() returned.
  enum class Stop { kArrived, kBlewUp, kModeChanged, kReplayed, kLetGo, kWoke, kWandered };
  static constexpr std::array kStopNames{"arrived", "blewUp", "modeChanged", "replayed",
                                         "letGo",   "woke",   "wandered"};

  /// The simulation must outlive it. The time step is in seconds.
  Timeline(Simulation& run, double timeStep);

  /// The run feels it now.
  void apply(const Gesture& gesture);

  /// The run will feel it on reaching that step. Give gestures in the order of their steps.
  void schedule(std::int64_t step, const Gesture& gesture);
  void dropScript();
  bool isReplaying() const { return played_ < script_.size(); }

  /// Whether it lets go after a while of balance, and swings up again. A vehicle wanders instead,
  /// as does a crane or a ball on a beam.
  /// A rig that cannot hang is kept up, since it may never rise from its stop.
  /// It waits for a script to end, since that holds the let-goes of its own run.
  void setLetsGo(bool letsGo) { letsGo_ = letsGo; }

  /// Returns early at each gesture and change of mode, so that the caller can tell of it at its
  /// step. Call again until it has arrived.
  Stop advanceTo(std::int64_t step);

 private:
  struct Cue {
    std::int64_t step;
    Gesture gesture;
  };

  bool noteMode();
  std::optional<Stop> actIfIdle();

  Simulation& run_;
  double timeStep_;
  std::vector<Cue> script_;
  std::size_t played_ = 0;
  bool canHang_;
  Mode mode_;
  std::int64_t quietSince_ = 0;  ///< The step of the last gesture or change of mode
  bool isVisited_ = false;       ///< The last gesture was a touch, and not the motor's switch
  bool letsGo_ = false;
};

}  // namespace furiko
