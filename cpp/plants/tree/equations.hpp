// A tree's equations of motion, M(q) q'' + c(q, q') = τ, recorded once as programs.
//
// c comes from the recursive Newton–Euler algorithm and M from the composite rigid body algorithm
// (Featherstone, Rigid Body Dynamics Algorithms). Both run on the scalar type Term, which also
// gives their derivatives.
//
// Where a motor imposes a joint's acceleration, that joint's row of the equations is q'' = u. Its
// row of M is then the identity's, and its rate stands in for its momentum.
//
// Each program's inputs are the state, the motors' inputs, and the time over which dry friction is
// smoothed.
#pragma once

#include "maths/program.hpp"
#include "plants/tree/skeleton.hpp"

namespace furiko {

/// A program's settings are the tilt's two, and then these for each joint in turn.
struct JointSetting {
  enum Kind {
    kMassFactor,    ///< On its segment
    kDamping,       ///< Beyond the description's
    kFriction,      ///< Dry
    kDeceleration,  ///< That this friction gives, which sizes the smoothing. Never zero.
    kKinds,
  };

  static constexpr int kFirst = 2;
  static constexpr int index(int joint, Kind kind) { return kFirst + joint * kKinds + kind; }
  static constexpr int count(int joints) { return kFirst + joints * kKinds; }
};

/// For runs. Dry friction is left to the caller.
struct ExactEquations {
  Program accelerations;
  Program inverseMass;
  Program momenta;  ///< M q', then M' q', then M
};

/// For plans. Dry friction is smooth, and axes that a CAD export leaves a hair off parallel or
/// square are set right, which makes the programs several times shorter.
struct SmoothEquations {
  Program accelerations;
  Program jacobian;  ///< In rows: by the state, then by the motors' inputs
};

/// Whether equations heed a tilt, more damping, and dry friction where the description has none.
enum class Heeds { kDescription, kFaults };

ExactEquations exactEquations(const Skeleton& skeleton);
SmoothEquations smoothEquations(const Skeleton& skeleton, Heeds heeds);

}  // namespace furiko
