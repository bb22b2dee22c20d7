// What a run itself shows of a controller that fails, where nothing was foreseen.
#pragma once

#include "simulation/warnings.hpp"

namespace furiko {

/// Of a joint's range, from its middle.
inline constexpr double kAtEndStop = 0.99;

/// Whether any motor is near its limit.
bool isNearLimit(const VectorN& inputs, const Layout& layout);

class Diagnosis {
 public:
  /// What it takes to call a controller failing.
  struct Patience {
    double swingUp = 20;  ///< s
    int falls = 2;
  };

  struct Moment {
    bool hasArrived;  ///< See SwingMeter
    bool isSpinning;
    double shareOfRange;
    bool isSaturated;       ///< See isNearLimit
    bool isAstray = false;  ///< Whether a link that should stand still is off its goal
  };

  explicit Diagnosis(Patience patience) : patience_(patience) {}

  void record(const Moment& moment, double step);

  /// At a poke or a hand. What follows soon after is not the controller's fault.
  void interrupt() { evidence_ = {}; }

  /// At a new goal.
  void restart() { *this = Diagnosis(patience_); }

  /// Whether the rig is late to stand or keeps falling, so that no swing-up counts as a success.
  bool isFailing() const { return isLate() || keepsFalling(); }

  /// That, and its likeliest cause.
  Warnings warnings(const Task& task) const;

 private:
  /// Since the last interruption. Times are in seconds.
  struct Evidence {
    double undisturbed = 0;
    double steady = 0;    ///< Since it last strayed
    double attempt = 0;   ///< Of the swing-up under way
    double spinning = 0;  ///< In that
    double down = 0;      ///< In all swing-ups, as are the rest
    double atStop = 0;
    double saturated = 0;
    double widestShare = 0;  ///< Of a range
  };

  bool isLate() const;
  bool keepsFalling() const { return falls_ >= patience_.falls; }
  Warnings cause(const Task& task) const;

  Patience patience_;
  Evidence evidence_;
  double standing_ = 0;              ///< s
  double sinceStumble_ = kInfinity;  ///< s since it strayed, after standing undisturbed
  int falls_ = 0;                    ///< That nothing provoked, since it last stood for long
};

}  // namespace furiko
