import { cross, dot, tensorRows } from "./geometry.js";

/** Of the trace: a thin rod or a flat plate, written to three digits, still passes. */
const INERTIA_SLACK = 2e-3;

/**
 * No principal moment of a real body exceeds the sum of the other two.
 * @param {number[]} inertia xx, yy, zz, xy, xz, yz.
 */
export function isPossibleInertia(inertia) {
  const trace = inertia[0] + inertia[1] + inertia[2];
  if (trace <= 0 || inertia.slice(0, 3).some((moment) => moment < 0)) {
    return inertia.every((entry) => entry === 0);
  }
  // Half the trace less the tensor must be positive definite: Sylvester's criterion.
  const [x, y, z] = tensorRows(inertia).map((row, i) =>
    row.map((entry, j) => (i === j ? 0.5 + INERTIA_SLACK : 0) - entry / trace),
  );
  return x[0] > 0 && cross(x, y)[2] > 0 && dot(cross(x, y), z) > 0;
}
