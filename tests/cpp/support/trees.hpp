// Trees for tests: a few of the usual rigs, and random ones.
#pragma once

#include <Eigen/Geometry>
#include <string>
#include <utility>
#include <vector>

#include "maths/random.hpp"
#include "plants/tree/description.hpp"

namespace furiko {

/// A uniform rod that hangs from a hinge, and leans towards +x at positive angles.
inline BodyDescription rod(int parent, const Vector<3>& position, double length, double mass) {
  const double inertia = mass * square(length) / 12;
  return {.parent = parent,
          .position = position,
          .joint = JointDescription{.axis = -Vector<3>::UnitY()},
          .mass = mass,
          .centre = {0, 0, -length / 2},
          .inertia = Vector<3>(inertia, inertia, 0).asDiagonal(),
          .outline = {{{0, 0, -length}}}};
}

/// Rods in a chain on a cart, all in proportion to `size` in metres and `mass` in kilograms.
inline TreeDescription cartPole(int rods, double size = 0.5, double mass = 1) {
  const JointDescription rail{
      .isHinge = false, .axis = Vector<3>::UnitX(), .lower = -size, .upper = size};
  TreeDescription tree{.bodies = {{.joint = rail, .mass = mass}}, .motors = {{0, 20 * mass}}};
  for (int i = 0; i < rods; ++i) {
    tree.bodies.push_back(rod(i, {0, 0, i == 0 ? 0 : -0.8 * size}, 0.8 * size, 0.15 * mass));
  }
  return tree;
}

inline TreeDescription twoLinkArm(std::vector<Motor> motors) {
  return {.bodies = {rod(-1, {0, 0, 1}, 0.3, 0.6), rod(0, {0, 0, -0.3}, 0.4, 0.6)},
          .motors = std::move(motors)};
}

/// Branches, slides, fixed bodies, skew axes, full inertias, armature and springs, without losses.
inline TreeDescription randomTree(Random& random, int joints) {
  const auto vector = [&](double size) -> Vector<3> {
    return {random.uniform(-size, size), random.uniform(-size, size), random.uniform(-size, size)};
  };
  const auto rotation = [&] {
    return Eigen::AngleAxisd(random.uniform(-3, 3), vector(1).normalized()).toRotationMatrix();
  };
  TreeDescription tree;
  for (int made = 0; made < joints;) {
    const int index = static_cast<int>(tree.bodies.size());
    const Matrix<3> axes = rotation();
    const Vector<3> moments = Vector<3>::Constant(0.015) + vector(0.005);
    BodyDescription body{
        .parent = index == 0 ? -1 : static_cast<int>(random.uniform(index / 2.0, index)),
        .position = vector(0.3),
        .rotation = rotation(),
        .mass = random.uniform(0.2, 2),
        .centre = vector(0.2),
        .inertia = axes * moments.asDiagonal() * axes.transpose()};
    if (random.uniform(0, 1) < 0.8) {
      body.joint = {.isHinge = random.uniform(0, 1) < 0.75,
                    .axis = vector(1).normalized(),
                    .anchor = vector(0.1),
                    .armature = random.uniform(0, 0.01),
                    .stiffness = made % 2 * random.uniform(0, 3),
                    .springRest = random.uniform(-1, 1)};
      if (made == 0 || made == 2) tree.motors.push_back({made, 2});
      ++made;
    }
    tree.bodies.push_back(body);
  }
  return tree;
}

inline VectorN randomValues(Random& random, int count, double size) {
  VectorN values(count);
  for (double& value : values) value = random.uniform(-size, size);
  return values;
}

}  // namespace furiko
