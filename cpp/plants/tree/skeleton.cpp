#include "plants/tree/skeleton.hpp"

#include <Eigen/Geometry>

namespace furiko {
namespace {

using Role = Joint::Role;

/// The sine of the least angle from the vertical at which an axis counts as lying down.
constexpr double kLeastLean = 0.2;

/// Axes with this z, and with an x as near as can be to one of `parent`'s.
Matrix<3> axesAlong(const Vector<3>& z, const Matrix<3>& parent) {
  int best = 0;
  for (int i = 1; i < 3; ++i) {
    // The margin keeps rounding from choosing between two that are both square to z.
    if (std::abs(z.dot(parent.col(i))) < std::abs(z.dot(parent.col(best))) - 0.01) best = i;
  }
  const Vector<3> y = z.cross(parent.col(best)).normalized();
  Matrix<3> axes;
  axes << y.cross(z), y, z;
  return axes;
}

Vector<3> squareToAxis(const Vector<3>& local) { return {local.x(), local.y(), 0}; }

/// `placement` is the body's frame in the segment's.
void addBody(const BodyDescription& body, const Frame& placement, Segment& segment) {
  const Vector<3> centre = placement.pointAt(body.centre);
  const Matrix<3> turned = placement.axes * body.inertia;
  segment.mass += body.mass;
  segment.moment += body.mass * centre;
  segment.inertia +=
      turned * placement.axes.transpose() +
      body.mass * (centre.squaredNorm() * Matrix<3>::Identity() - centre * centre.transpose());
}

void addOutline(const BodyDescription& body, const Frame& placement, std::vector<Ball>& outline) {
  for (const Ball& ball : body.outline) {
    outline.push_back(
        {placement.pointAt(ball.centre), ball.radius, placement.axes * ball.flatAlong});
  }
}

}  // namespace

Frame Segment::frameAt(double position) const {
  Frame motion;
  if (joint.isHinge) {
    const double sine = std::sin(position);
    const double cosine = std::cos(position);
    motion.axes << cosine, -sine, 0, sine, cosine, 0, 0, 0, 1;
  } else {
    motion.origin.z() = position;
  }
  return placement * motion;
}

Skeleton::Skeleton(const TreeDescription& description)
    : mounts_(1),
      fixedOutline_(description.outline),
      gravity_(description.gravity),
      down_(gravity_.norm() > 0 ? gravity_.normalized() : Vector<3>(0, 0, -1)) {
  foldBodies(description);
  for (const Segment& segment : segments_) {
    const JointDescription& joint = segment.joint;
    layout_.joint[layout_.joints++] = {Role::kCarrier,     joint.isHinge, false,
                                       joint.lower,        joint.upper,   joint.friction,
                                       joint.stiffness > 0};
  }
  layout_.uncertainties = layout_.joints;
  for (const Motor& motor : description.motors) {
    layout_.motor[layout_.motors++] = motor;
    if (motor.imposesMotion()) layout_.joint[motor.joint].friction = 0;
  }
  findLinks();
  findOtherRoles();
  standOnFloor();
}

void Skeleton::foldBodies(const TreeDescription& description) {
  std::vector<Mount> bodies;  // In the world, with every joint at zero
  Frames frames;
  for (const BodyDescription& body : description.bodies) {
    Mount placed = body.parent < 0 ? Mount{} : bodies[body.parent];
    placed.frame = placed.frame * Frame{body.rotation, body.position};
    if (body.joint) {
      const Frame parent = placed.segment < 0 ? Frame{} : frames[placed.segment];
      const Frame frame{axesAlong(placed.frame.axes * body.joint->axis, parent.axes),
                        placed.frame.pointAt(body.joint->anchor)};
      segments_.push_back({placed.segment, parent.inverse() * frame, *body.joint});
      placed.segment = static_cast<int>(segments_.size()) - 1;
      frames[placed.segment] = frame;
    }
    bodies.push_back(placed);
    if (placed.segment < 0) {
      addOutline(body, placed.frame, fixedOutline_);
    } else {
      placed.frame = frames[placed.segment].inverse() * placed.frame;
      addBody(body, placed.frame, segments_[placed.segment]);
      addOutline(body, placed.frame, segments_[placed.segment].outline);
    }
    mounts_.push_back(placed);
  }
}

/// A link's weight is its own and that of all it carries. Links further out hang or stand plumb,
/// so they weigh on it at their own hinges.
void Skeleton::findLinks() {
  // Less than this share of the radius of gyration is a wheel's imbalance.
  constexpr double kLeastOffset = 0.03;
  const Frames world = frames(middles());
  std::vector<Segment> loaded = segments_;
  for (int i = layout_.joints - 1; i >= 0; --i) {
    Segment& load = loaded[i];
    const double offset = squareToAxis(load.moment).norm();
    const bool hasWeight = offset > kLeastOffset * std::sqrt(load.mass * load.inertia(2, 2));
    const bool liesDown = world[i].axis().cross(down_).norm() > kLeastLean;
    if (load.joint.isLink.value_or(load.joint.isHinge && hasWeight && liesDown &&
                                   !isBeam(i, world))) {
      layout_.joint[i].role = Role::kLink;
      segments_[i].tip = tipOf(i, load.moment);
      load.moment -= squareToAxis(load.moment);
    }
    if (load.parent < 0) continue;
    const Frame placement = world[load.parent].inverse() * world[i];
    loaded[load.parent].mass += load.mass;
    loaded[load.parent].moment += load.mass * placement.origin + placement.axes * load.moment;
  }
  for (int i = 0; i < layout_.joints; ++i) {
    if (layout_.joint[i].role == Role::kLink) layout_.jointOfLink[layout_.links++] = i;
  }
}

/// Whether a motor tilts it to roll a ball: its work is then to stay level, whatever it weighs.
bool Skeleton::isBeam(int index, const Frames& world) const {
  const int ball = index + 1;
  if (ball == layout_.joints || segments_[ball].parent != index) return false;
  const Joint& slide = layout_.joint[ball];
  const Vector<3> way = world[ball].axis();
  const double rolling = std::abs(world[index].axis().cross(way).dot(down_));  // 1 where level
  return layout_.motorAt(index) >= 0 && layout_.motorAt(ball) < 0 && !slide.isHinge &&
         !slide.hasSpring && rolling > 0.9;
}

/// At the next joint, or else at the end of its outline, or else where a point mass would swing
/// alike.
Vector<3> Skeleton::tipOf(int index, const Vector<3>& moment) const {
  const Segment& segment = segments_[index];
  const Vector<3> across = squareToAxis(moment);
  const Vector<3> along = across.norm() > 0 ? across.normalized() : Vector<3>::UnitX();
  const double centre = segment.mass > 0 ? segment.moment.dot(along) / segment.mass : 0;
  double length = 0;
  for (const Segment& child : segments_) {
    if (child.parent == index) length = std::max(length, child.placement.origin.dot(along));
  }
  if (length > centre / 2) return length * along;
  for (const Ball& ball : segment.outline) length = std::max(length, ball.centre.dot(along));
  if (length > centre / 2) return length * along;
  constexpr double kAnyLength = 0.1;  // m, where nothing tells
  return (centre > 0 ? segment.inertia(2, 2) / (segment.mass * centre) : kAnyLength) * along;
}

void Skeleton::findOtherRoles() {
  const Frames world = frames(hanging());
  for (int i = 0; i < layout_.joints; ++i) {
    Joint& joint = layout_.joint[i];
    if (joint.role == Role::kLink || joint.hasRange() || segments_[i].joint.stiffness > 0) continue;
    bool carriesOthers = false;
    for (const Segment& other : segments_) carriesOthers = carriesOthers || other.parent == i;
    const bool isLevel = std::abs(world[i].axis().dot(down_)) < 1e-3;
    const bool isPlumb = world[i].axis().cross(down_).norm() < 1e-3;
    if (joint.isHinge && !carriesOthers) joint.role = Role::kFlywheel;
    // A cart with a motor has a middle to go back to, even on an endless rail.
    const bool isFree = joint.isHinge ? isPlumb : isLevel && layout_.motorAt(i) < 0;
    joint.isCyclic = joint.role == Role::kFlywheel || (isFree && segments_[i].parent < 0);
  }
}

/// How much lower than at these positions the slides that carry a segment can take it.
double Skeleton::dropOf(int index, const VectorN& positions) const {
  constexpr double kEndless = 5;  // m: files also say "no limit" with a huge range.
  const Frames world = frames(positions);
  double drop = 0;
  for (int i = index; i >= 0; i = segments_[i].parent) {
    const Joint& joint = layout_.joint[i];
    if (joint.isHinge || !joint.hasRange()) continue;
    const double slope = world[i].axis().z();
    const double own = slope * (positions[i] - (slope > 0 ? joint.lower : joint.upper));
    if (own < kEndless) drop += own;
  }
  return drop;
}

/// How far below zero the fixed shapes reach. A CAD model's origin is often at its axle.
double Skeleton::footing() const {
  double lowest = 0;
  for (const auto& [centre, radius, flatAlong] : fixedOutline_) {
    const double dip = radius * std::sqrt(std::max(0.0, 1 - square(flatAlong.z())));
    lowest = std::min(lowest, centre.z() - dip);
  }
  return lowest;
}

void Skeleton::standOnFloor() {
  const Frames world = frames(hanging());
  const double pivotHeight = world[layout_.jointOfLink[0]].origin.z();
  std::array<double, kMostJoints> reaches{};  // Of each segment and all it carries, from its anchor
  double lowest = kInfinity;
  for (int i = layout_.joints - 1; i >= 0; --i) {
    const Segment& segment = segments_[i];
    const Joint& joint = layout_.joint[i];
    std::vector<Ball> outline = segment.outline;
    outline.push_back({segment.tip});
    const double drop = dropOf(i, hanging());
    for (const auto& [centre, radius, flatAlong] : outline) {
      reaches[i] = std::max(reaches[i], centre.norm() + radius);
      const double swept = world[i].origin.z() - squareToAxis(centre).norm();
      const double height = joint.role == Role::kLink ? swept : world[i].pointAt(centre).z();
      lowest = std::min(lowest, height - radius - drop);
    }
    if (!joint.isHinge && joint.hasRange()) reaches[i] += std::max(-joint.lower, joint.upper);
    const bool isRoot = segment.parent < 0;
    const Vector<3> offset = segment.placement.origin - Vector<3>(0, 0, isRoot ? pivotHeight : 0);
    double& outer = isRoot ? geometry_.reach : reaches[segment.parent];
    outer = std::max(outer, offset.norm() + reaches[i]);
  }
  constexpr double kClearance = 0.08;  // Of the height that the rig needs
  const double lift =
      lowest > footing() ? -footing() : kClearance * (pivotHeight - lowest) - lowest;
  raise(lift);
  geometry_.axleHeight = pivotHeight + lift;
}

void Skeleton::raise(double height) {
  for (Segment& segment : segments_) {
    if (segment.parent < 0) segment.placement.origin.z() += height;
  }
  for (Mount& mount : mounts_) {
    if (mount.segment < 0) mount.frame.origin.z() += height;
  }
  for (Ball& ball : fixedOutline_) ball.centre.z() += height;
}

VectorN Skeleton::middles() const {
  VectorN positions(layout_.joints);
  for (int i = 0; i < layout_.joints; ++i) {
    const Joint& joint = layout_.joint[i];
    const JointDescription& own = segments_[i].joint;
    const double rest = std::clamp(own.springRest, joint.lower, joint.upper);
    positions[i] = own.stiffness > 0 ? rest : joint.middle();
  }
  return positions;
}

Skeleton::Frames Skeleton::frames(const VectorN& positions) const {
  Frames world;
  for (int i = 0; i < layout_.joints; ++i) {
    const Segment& segment = segments_[i];
    world[i] = segment.frameAt(positions[i]);
    if (segment.parent >= 0) world[i] = world[segment.parent] * world[i];
  }
  return world;
}

std::vector<Frame> Skeleton::poses(const VectorN& positions) const {
  const Frames world = frames(positions);
  std::vector<Frame> result;
  result.reserve(mounts_.size());
  for (const auto& [frame, segment] : mounts_) {
    result.push_back(segment < 0 ? frame : world[segment] * frame);
  }
  return result;
}

bool Skeleton::carries(int carrier, int index) const {
  while (index > carrier) index = segments_[index].parent;
  return index == carrier;
}

VectorN Skeleton::posed(const VectorN& linkAngles) const {
  VectorN positions = middles();
  for (int link = 0; link < layout_.links; ++link) {
    const int i = layout_.jointOfLink[link];
    const Vector<3> down = frames(positions)[i].axes.transpose() * down_;
    const Vector<3>& tip = segments_[i].tip;
    const double turn = std::atan2(tip.cross(down).z(), tip.dot(down)) + linkAngles[link];
    // Half a turn is +π whichever way it rounds, and rounding leaves no trace on 0 or π.
    constexpr double kRounding = 1e-12;
    const double middle = layout_.joint[i].middle();
    const double angle = middle + wrapped(positions[i] + turn - middle - kRounding) + kRounding;
    const double halfTurns = kPi * std::rint(angle / kPi) + 0.0;
    positions[i] = std::abs(angle - halfTurns) < kRounding ? halfTurns : angle;
  }
  return positions;
}

}  // namespace furiko
