// What a control law is to the controller that calls it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "control/feedback/balancer.hpp"
#include "control/settings.hpp"

namespace furiko {

enum class Mode { kFree, kSwinging, kCatching, kBalancing, kHeld, kResting, kManual, kDriving };

/// In the order of the enumeration.
inline constexpr std::array kModeNames{"free", "swinging", "catching", "balancing",
                                       "held", "resting",  "manual",   "driving"};

struct ControllerOptions {
  double period = 0.002;  ///< s between measurements
  int encoderCounts = 0;  ///< A turn; 0: it reads the exact state
  std::uint32_t seed = 1;
  Settings settings{};
};

/// All that a law knows of the rig.
struct Belief {
  VectorN state;        ///< As it will be when the next command reaches the motor
  Faults faults{};      ///< Of the model. The state and the commands already allow for the rest.
  double latency = 0;   ///< s until then
  double elapsed = 0;   ///< s since the last belief: about a period
  bool jolted = false;  ///< The rates have just jumped, for no reason that the model knows
  bool pushed = false;  ///< A lasting force that the model does not know, such as a hand's
};

/// The planned motion, and the feedback about it: u = inputs − gains (x − states).
struct PlanSketch {
  double startsIn = 0;        ///< s from the law's last call; negative once under way
  double interval = 0;        ///< s between states
  std::vector<double> knots;  ///< For each in turn: the state, the inputs, the gains by columns
};

class Law {
 public:
  Law() = default;
  Law(const Law&) = delete;
  Law& operator=(const Law&) = delete;
  virtual ~Law() = default;

  /// The commands for the next period.
  virtual VectorN act(const Belief& belief) = 0;

  /// Starts afresh, after a time in which something else drove the motors.
  virtual void restart() = 0;

  /// A law that knows only one goal is never asked for another.
  virtual void setGoal(DownLinks /*down*/) {}

  /// The x and y of a spot on the floor, or on a stand the position of the placedJoint().
  virtual void goTo(const VectorN& spot) = 0;

  virtual Mode mode() const = 0;
  virtual const Balancer& balancer() const = 0;

  /// Changes with each new plan; 0 while there is none.
  virtual int planRevision() const { return 0; }
  virtual PlanSketch sketch() const { return {}; }
};

}  // namespace furiko
