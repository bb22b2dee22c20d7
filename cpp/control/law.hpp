// What a control law is to the run that calls it.
#pragma once

#include <array>
#include <vector>

#include "control/balancer.hpp"

namespace furiko {

enum class Mode { kFree, kSwinging, kCatching, kBalancing, kHeld, kResting };

/// In the order of the enumeration.
inline constexpr std::array kModeNames{"free",      "swinging", "catching",
                                       "balancing", "held",     "resting"};

/// All that a law knows of the rig.
template <Driven P>
struct Belief {
  State<P> state;  ///< As it will be when the next command reaches the motor
  P plant;
  double latency = 0;    ///< s until then
  bool jolted = false;   ///< The rates have just jumped, for no reason that the model knows
  bool touched = false;  ///< A hand is on the rig
};

/// The planned motion, for display.
struct PlanSketch {
  double startsIn = 0;         ///< s from the law's last call; negative once under way
  double interval = 0;         ///< s between states
  std::vector<double> states;  ///< Whole states, one after another
};

template <Driven P>
class Law {
 public:
  Law() = default;
  Law(const Law&) = delete;
  Law& operator=(const Law&) = delete;
  virtual ~Law() = default;

  /// The command for the next period.
  virtual double act(const Belief<P>& belief) = 0;

  /// Starts afresh, after a time in which something else drove the motor.
  virtual void restart() = 0;

  virtual Mode mode() const = 0;
  virtual const Balancer<P>& balancer() const = 0;

  /// Changes with each new plan; 0 while there is none.
  virtual int planRevision() const { return 0; }
  virtual PlanSketch sketch() const { return {}; }
};

}  // namespace furiko
