// What a controller alone can tell of its plant, which is elsewhere and may be a real machine.
#pragma once

#include "simulation/diagnosis.hpp"

namespace furiko {

class Bench {
 public:
  /// The controller and the task must outlive this.
  Bench(const Controller& controller, const Task& task, double period);

  /// What each call of the controller took and gave, `elapsed` seconds after the one before.
  void record(const VectorN& measurement, const VectorN& commands, double elapsed);

  /// At a new goal or place.
  void interrupt();

  /// Of the machine and its wiring, whatever its model foretells.
  Warnings alarms() const;

  /// Of a rig that does not stand.
  Warnings failures() const { return diagnosis_.warnings(task_); }

 private:
  const Controller& controller_;
  const Task& task_;
  double period_;  ///< s that should pass between calls
  Diagnosis diagnosis_;
  double upFor_ = 0;              ///< s
  double sinceStop_ = kInfinity;  ///< s since a joint was at an end stop
  double pace_ = 1;               ///< The recent time between calls, in periods
};

}  // namespace furiko
