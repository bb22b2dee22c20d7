#include "bindings/tree_description.hpp"

#include <Eigen/Geometry>

namespace furiko {
namespace {

Vector<3> pointFrom(const val& list) { return vectorFrom(list); }

/// From a `position` and a `quaternion`.
Frame frameFrom(const val& pose) {
  const VectorN q = vectorFrom(pose["quaternion"]);
  return {Eigen::Quaterniond(q[0], q[1], q[2], q[3]).toRotationMatrix(),
          pointFrom(pose["position"])};
}

/// From xx, yy, zz, xy, xz and yz.
Matrix<3> tensorFrom(const val& list) {
  const VectorN entries = vectorFrom(list);
  Matrix<3> tensor = entries.head<3>().asDiagonal();
  tensor(0, 1) = tensor(1, 0) = entries[3];
  tensor(0, 2) = tensor(2, 0) = entries[4];
  tensor(1, 2) = tensor(2, 1) = entries[5];
  return tensor;
}

/// Balls that span a shape. A mesh brings its outermost `points`.
void addOutline(const val& shape, std::vector<Ball>& outline) {
  enum class Type { kSphere, kCapsule, kCylinder, kBox, kMesh };
  constexpr std::array kTypeNames{"sphere", "capsule", "cylinder", "box", "mesh"};
  const auto type = enumFrom<Type>(shape["type"], kTypeNames);
  const double radius = numberFrom(shape, "radius");
  if (type == Type::kSphere) {
    outline.push_back({pointFrom(shape["position"]), radius});
  } else if (type == Type::kCapsule || type == Type::kCylinder) {
    const Vector<3> from = pointFrom(shape["from"]);
    const Vector<3> to = pointFrom(shape["to"]);
    const Vector<3> flatAlong = (type == Type::kCylinder ? 1 : 0) * (to - from).normalized();
    for (const Vector<3>& end : {from, to}) outline.push_back({end, radius, flatAlong});
  } else if (type == Type::kBox) {
    const Frame frame = frameFrom(shape);
    const Vector<3> size = pointFrom(shape["size"]);
    for (const double x : {-0.5, 0.5}) {
      for (const double y : {-0.5, 0.5}) {
        for (const double z : {-0.5, 0.5}) {
          outline.push_back({frame.pointAt(size.cwiseProduct(Vector<3>(x, y, z)))});
        }
      }
    }
  } else {
    const Frame frame = frameFrom(shape);
    forEachIn(shape["points"],
              [&](const val& point) { outline.push_back({frame.pointAt(pointFrom(point))}); });
  }
}

std::vector<Ball> outlineFrom(const val& shapes) {
  std::vector<Ball> outline;
  forEachIn(shapes, [&](const val& shape) { addOutline(shape, outline); });
  return outline;
}

std::optional<JointDescription> jointFrom(const val& given) {
  if (given.isNull()) return {};
  JointDescription joint{.isHinge = isNamed(given["type"], "hinge"),
                         .axis = pointFrom(given["axis"]),
                         .anchor = pointFrom(given["position"]),
                         .damping = numberFrom(given, "damping"),
                         .friction = numberFrom(given, "friction"),
                         .armature = numberFrom(given, "armature"),
                         .stiffness = numberFrom(given, "stiffness"),
                         .springRest = numberFrom(given, "springRest")};
  if (const val range = given["range"]; !range.isNull()) {
    joint.lower = range[0].as<double>();
    joint.upper = range[1].as<double>();
  }
  if (const val isLink = given["isLink"]; !isLink.isUndefined()) joint.isLink = isLink.isTrue();
  return joint;
}

Motor motorFrom(const val& given) {
  constexpr std::array kTypeNames{"force", "voltage", "acceleration"};
  return {.joint = given["joint"].as<int>(),
          .limit = numberFrom(given, "limit"),
          .type = enumFrom<Motor::Type>(given["type"], kTypeNames),
          .torqueConstant = numberFrom(given, "torqueConstant"),
          .resistance = numberFrom(given, "resistance"),
          .gear = numberFrom(given, "gear", 1),
          .maxSpeed = numberFrom(given, "maxSpeed", kInfinity)};
}

}  // namespace

TreeDescription treeFrom(const val& file) {
  TreeDescription tree{.gravity = pointFrom(file["gravity"]),
                       .outline = outlineFrom(file["shapes"])};
  forEachIn(file["bodies"], [&](const val& body) {
    const Frame frame = frameFrom(body);
    tree.bodies.push_back({.parent = body["parent"].as<int>(),
                           .position = frame.origin,
                           .rotation = frame.axes,
                           .joint = jointFrom(body["joint"]),
                           .mass = numberFrom(body, "mass"),
                           .centre = pointFrom(body["centre"]),
                           .inertia = tensorFrom(body["inertia"]),
                           .outline = outlineFrom(body["shapes"])});
  });
  forEachIn(file["motors"], [&](const val& motor) { tree.motors.push_back(motorFrom(motor)); });
  return tree;
}

}  // namespace furiko
