// Takes a rig that stands to the place where it was sent, without ever letting it fall.
//
// A second LQR holds the rig about a set point, and that point glides to the place. The law's own
// balancer stays aimed at the middle, where a swing-up has most room, and takes over after an
// upset.
#pragma once

#include <optional>

#include "control/law.hpp"

namespace furiko {

class Errand {
 public:
  /// The plant, the task and the scales must outlive this.
  Errand(const AnyPlant& plant, const Task& task, const Scales& scales, double period);

  /// A position of the plant's placedJoint().
  void send(double place);
  std::optional<double> place() const { return place_; }

  /// From when it is sent, or upset, until the set point is at the place.
  bool isUnderWay() const { return place_ && !isThere_; }

  /// Call in each period in which the rig stands at the task's goal.
  void lead(const Belief& belief);

  /// Call when it no longer does. It sets out again once the rig has stood for a while.
  void suspend();

  /// Call whenever the plant has changed.
  void refresh();

  /// The one about the set point, or `usual` while there is none.
  const Balancer& balancerOr(const Balancer& usual) const { return balancer_ ? *balancer_ : usual; }
  const Balancer& balancerOr(const Balancer&&) const = delete;

 private:
  void design();

  const AnyPlant& plant_;
  const Task& task_;
  const Scales& scales_;
  double period_;  ///< s
  int joint_;
  double travel_ = 0;    ///< As Scales has it, but within the range
  double topSpeed_ = 0;  ///< Of the set point
  std::optional<double> place_;
  std::optional<Balancer> balancer_;
  double point_ = 0;       ///< The set point
  double designedAt_ = 0;  ///< The set point for which it has its gains
  double stoodFor_ = 0;    ///< s
  bool isThere_ = false;
};

}  // namespace furiko
