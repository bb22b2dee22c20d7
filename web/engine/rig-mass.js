// Whether a rig file's masses could be those of a real mechanism.
import {
  ORIGIN,
  cross,
  dot,
  inverse,
  moved,
  placed,
  rotated,
  subtract,
  tensorRows,
  within,
} from "./geometry.js";

/** @import { RigBody, RigJoint } from "./rig-file.js" */
/** @import { Pose } from "./geometry.js" */

/** Of the trace: a thin rod or a flat plate, written to three digits, still passes. */
const INERTIA_SLACK = 2e-3;

/**
 * The first row of a symmetric matrix at which it stops being positive definite, or -1.
 * @param {number[][]} matrix
 */
function firstWeakRow(matrix) {
  const rows = [...matrix];
  return matrix.findIndex((original, k) => {
    const pivot = rows[k][k];
    for (let i = k + 1; i < rows.length; i += 1) {
      rows[i] = rows[i].map((value, j) => value - (rows[i][k] / pivot) * rows[k][j]);
    }
    return !(pivot > 1e-10 * Math.abs(original[k]) + 1e-18);
  });
}

/**
 * No principal moment of a real body exceeds the sum of the other two.
 * @param {number[]} inertia xx, yy, zz, xy, xz, yz.
 */
export function isPossibleInertia(inertia) {
  const trace = inertia[0] + inertia[1] + inertia[2];
  if (trace <= 0 || inertia.slice(0, 3).some((moment) => moment < 0)) {
    return inertia.every((entry) => entry === 0);
  }
  const spread = tensorRows(inertia).map((row, i) =>
    row.map((entry, j) => (i === j ? 0.5 + INERTIA_SLACK : 0) - entry / trace),
  );
  return firstWeakRow(spread) < 0;
}

/**
 * A joint that moves no mass, or only as the joints before it do. The mass matrix is then singular
 * everywhere, so one pose with nothing lined up shows it.
 * @param {RigBody[]} bodies Parents first.
 * @returns {RigJoint | undefined}
 */
export function findIdleJoint(bodies) {
  const joints = bodies.flatMap(({ joint }) => joint ?? []);
  const matrix = joints.map((joint, i) => joints.map((_, j) => (i === j ? joint.armature : 0)));
  /** @type {Map<string | null, { frame: Pose, movers: [number, Pose][] }>} */
  const reached = new Map();
  for (const body of bodies) {
    let { frame, movers } = reached.get(body.parent) ?? { frame: ORIGIN, movers: [] };
    frame = within(frame, body);
    if (body.joint) {
      const index = joints.indexOf(body.joint);
      frame = moved(frame, body.joint, 0.7 + 0.19 * index);
      movers = [...movers, [index, frame]];
    }
    reached.set(body.name, { frame, movers });
    const motions = movers.map(([index, at]) => {
      const axis = rotated(at.quaternion, joints[index].axis);
      if (joints[index].type === "slide") return { index, speed: axis, spin: [0, 0, 0] };
      const arm = subtract(placed(frame, body.centre), placed(at, joints[index].position));
      return { index, speed: cross(axis, arm), spin: rotated(inverse(frame.quaternion), axis) };
    });
    for (const a of motions) {
      const momentum = tensorRows(body.inertia).map((row) => dot(row, a.spin));
      for (const b of motions) {
        matrix[a.index][b.index] += body.mass * dot(a.speed, b.speed) + dot(momentum, b.spin);
      }
    }
  }
  return joints[firstWeakRow(matrix)];
}
