// A tree's equations of motion, M(q) q'' + c(q, q') = τ, recorded once as programs.
//
// c comes from the recursive Newton–Euler algorithm and M from the composite rigid body algorithm
// (Featherstone, Rigid Body Dynamics Algorithms). Both run on the scalar type Term, which also
// gives their derivatives.
//
// Each program's inputs are the state, the motors' inputs, and the time over which dry friction is
// smoothed. Its settings are a factor on each segment's mass, each joint's dry friction, and the
// inverse of each joint's inertia, which sizes that smoothing.
#pragma once

#include "maths/program.hpp"
#include "plants/tree/skeleton.hpp"

namespace furiko {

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

ExactEquations exactEquations(const Skeleton& skeleton);
SmoothEquations smoothEquations(const Skeleton& skeleton);

}  // namespace furiko
