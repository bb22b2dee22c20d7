// The gestures of a run, in time. The page, a link, an export and the command all play this one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "simulation/simulation.hpp"

namespace furiko {

struct Gesture {
  /// Beside each are its values. Links count from 0.
  enum class Type {
    kPoke,     ///< link, impulse, fraction
    kPull,     ///< link, fraction, x, y, z
    kSteer,    ///< position
    kRelease,  ///< none
    kMotor,    ///< 1 for on, 0 for off
    kGoal,     ///< for each link, 1 for down and 0 for up
    kInputs,   ///< one for each motor
    kGoTo,     ///< x, y
  };
  static constexpr int kMostValues = kMostJoints;

  Type type;
  std::array<double, kMostValues> values;
};

/// Steps a simulation, plays a script of gestures on it, and lets it go when it is left alone. All
/// is decided at step numbers, so a run does not depend on how its steps are split into calls.
class Timeline {
 public:
  /// Why advanceTo() returned.
  enum class Stop { kArrived, kBlewUp, kModeChanged, kReplayed, kLetGo, kWoke, kWandered };

  /// The simulation must outlive it. The time step is in seconds.
  Timeline(Simulation& run, double timeStep);

  /// The run feels it now.
  void apply(const Gesture& gesture);

  /// The run will feel it on reaching that step. Give gestures in the order of their steps.
  void schedule(std::int64_t step, const Gesture& gesture);
  void dropScript();
  bool isReplaying() const { return played_ < script_.size(); }

  /// Whether it lets go after a while of balance, and swings up again; a vehicle wanders instead.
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
  Mode mode_;
  std::int64_t quietSince_ = 0;  ///< The step of the last gesture or change of mode
  bool isVisited_ = false;       ///< The last gesture was a touch, and not the motor's switch
  bool letsGo_ = false;
};

}  // namespace furiko
