// Whether the plant answers its commands as the model says. A reversed encoder or motor does not,
// nor does a motor without power, nor a rig that someone holds.
#pragma once

#include "control/tasks/scales.hpp"

namespace furiko {

class ResponseWatch {
 public:
  explicit ResponseWatch(const AnyPlant& model);

  /// Over the last `duration`, the changes of the rates that the model put down to the commands,
  /// and those that it failed to foresee.
  void note(const VectorN& commanded, const VectorN& unforeseen, double duration);

  /// From about a second of such motion, until three times as much that the model does explain.
  bool isUnexplained() const { return isUnexplained_; }

  /// Whether the commands have lately been large enough to judge by.
  bool isDriven() const { return isDriven_; }

 private:
  double memory_;      ///< s
  VectorN floors_;     ///< For each joint, an acceleration too small to judge by
  VectorN commanded_;  ///< Mean accelerations over the memory, as is the next
  VectorN unforeseen_;
  double doubt_ = 0;  ///< s
  bool isDriven_ = false;
  bool isUnexplained_ = false;
};

}  // namespace furiko
