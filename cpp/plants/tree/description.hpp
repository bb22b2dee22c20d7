// A tree of bodies as a rig file gives it (docs/rig-file.md). Units are SI.
#pragma once

#include <optional>
#include <vector>

#include "plants/any_plant.hpp"

namespace furiko {

/// Part of a body's outline. Outlines say how long a link is, and keep it off the floor.
struct Ball {
  Vector<3> centre;
  double radius = 0;
  Vector<3> flatAlong = Vector<3>::Zero();  ///< A unit vector, where it is a cylinder's end
};

struct JointDescription {
  bool isHinge = true;
  Vector<3> axis = Vector<3>::UnitZ();   ///< A unit vector in its body's frame
  Vector<3> anchor = Vector<3>::Zero();  ///< In its body's frame
  double lower = -kInfinity;
  double upper = kInfinity;
  double damping = 0;
  double friction = 0;
  double armature = 0;
  double stiffness = 0;
  double springRest = 0;
  /// Where given, so that other masses cannot change which hinges are links.
  std::optional<bool> isLink{};
};

struct BodyDescription {
  int parent = -1;                             ///< An earlier body, or −1 for the world
  Vector<3> position = Vector<3>::Zero();      ///< In the parent's frame, with its joint at zero
  Matrix<3> rotation = Matrix<3>::Identity();  ///< Its axes, as columns, in the same
  std::optional<JointDescription> joint{};     ///< Absent where it is fixed to its parent
  double mass = 0;
  Vector<3> centre = Vector<3>::Zero();
  Matrix<3> inertia = Matrix<3>::Zero();  ///< About the centre
  std::vector<Ball> outline{};
};

struct TreeDescription {
  Vector<3> gravity{0, 0, -9.81};
  std::vector<BodyDescription> bodies{};
  std::vector<Motor> motors{};  ///< Joints count in the order of their bodies.
  std::vector<Ball> outline{};  ///< Of the shapes that are fixed to the world
};

}  // namespace furiko
