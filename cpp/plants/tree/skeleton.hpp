// A tree reduced to one rigid segment a joint, and its kinematics.
//
// Fixed bodies are folded into the segment that carries them. A segment's frame has its origin at
// the joint's anchor and its z along the joint's axis, and otherwise follows its parent's as nearly
// as it can. Between parallel or square axes the fixed rotation is then all zeros and ones.
#pragma once

#include <array>
#include <vector>

#include "plants/tree/description.hpp"

namespace furiko {

struct Segment {
  int parent = -1;  ///< An earlier segment, or −1 for the world
  Frame placement;  ///< In the parent's frame, with the joint at zero
  JointDescription joint;
  double mass = 0;
  Vector<3> moment = Vector<3>::Zero();   ///< Mass times its centre
  Matrix<3> inertia = Matrix<3>::Zero();  ///< About the origin
  std::vector<Ball> outline{};
  Vector<3> tip = Vector<3>::Zero();  ///< Of a link: square to the axis, the way that it hangs

  /// In the parent's frame, with the joint at that position.
  Frame frameAt(double position) const;
};

class Skeleton {
 public:
  using Frames = std::array<Frame, kMostJoints>;

  explicit Skeleton(const TreeDescription& description);

  const Layout& layout() const { return layout_; }
  const std::vector<Segment>& segments() const { return segments_; }
  const Vector<3>& gravity() const { return gravity_; }
  const Geometry& geometry() const { return geometry_; }

  /// Each segment's, in the world.
  Frames frames(const VectorN& positions) const;

  /// The description's own world, which is raised where the links would not clear the floor, and
  /// then each of its bodies.
  std::vector<Frame> poses(const VectorN& positions) const;

  /// Of the shapes that never move, in the world.
  const std::vector<Ball>& fixedOutline() const { return fixedOutline_; }

  /// Whether joint `carrier` moves segment `index`, its own included.
  bool carries(int carrier, int index) const;

  /// See AnyPlant.
  VectorN posed(const VectorN& linkAngles) const;
  VectorN hanging() const { return posed(VectorN::Zero(layout_.links)); }

 private:
  /// Where a body is fixed.
  struct Mount {
    Frame frame;       ///< In its segment's frame
    int segment = -1;  ///< −1 for the world
  };

  void foldBodies(const TreeDescription& description);
  void findLinks();
  bool isBeam(int index, const Frames& world) const;
  void findOtherRoles();
  Vector<3> tipOf(int index, const Vector<3>& moment) const;
  double dropOf(int index, const VectorN& positions) const;
  double footing() const;
  void standOnFloor();
  void raise(double height);
  VectorN middles() const;

  std::vector<Segment> segments_;
  std::vector<Mount> mounts_;  ///< The world, and then each body
  std::vector<Ball> fixedOutline_;
  Layout layout_;
  Vector<3> gravity_;
  Vector<3> down_;
  Geometry geometry_{};
};

}  // namespace furiko
