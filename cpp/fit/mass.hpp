// The mass that one joint carries rigidly: its body's, and that of the bodies fixed to it.
#pragma once

#include "plants/tree/description.hpp"

namespace furiko::fit {

/// In the frame of the joint's own body.
struct Lump {
  double mass = 0;
  Vector<3> centre = Vector<3>::Zero();
  /// The covariance of the mass about its centre, in m². A body is physically possible just when
  /// this has no negative eigenvalue.
  Matrix<3> spread = Matrix<3>::Zero();

  Matrix<3> inertia() const { return mass * (spread.trace() * Matrix<3>::Identity() - spread); }
};

/// Here and below, `body` must have a joint.
template <class Description>
auto& jointOf(Description& rig, int body) {
  return *rig.bodies[body].joint;  // NOLINT(bugprone-unchecked-optional-access)
}

Lump lumpOf(const TreeDescription& rig, int body);

/// Moves, stretches and scales the lump's bodies alike, until it has that mass and centre, and
/// these variances along the columns of `axes`. Each body stays possible unless one is negative.
void reshape(TreeDescription& rig, int body, double mass, const Vector<3>& centre,
             const Matrix<3>& axes, const Vector<3>& variances);

}  // namespace furiko::fit
