// Turns the room's three axes, and optionally zooms the lens, until every marked edge points at its
// axis's vanishing point. Vectors here are in the camera's frame: x right, y up, z towards the viewer.
import { minimise, standardErrors, sumOfSquares } from "./least-squares.js";
import { cross, length, normalize, rotate } from "../../engine/geometry.js";

/** @import { Vector } from "../../engine/geometry.js" */
/** @typedef {{ axis: number, p: [number, number], q: [number, number] }} Segment Pixels from the
 *   principal point, y up. Axes 0 and 1 are level and square to each other; 2 is the vertical. */

/**
 * @typedef {object} Fit
 * @property {Vector[]} axes The room's, right-handed. Which way each one points is arbitrary.
 * @property {number} focalLength Pixels.
 * @property {number} cost Squared pixels, summed over the ends of all edges.
 * @property {number} focalError Relative standard deviation, per pixel of noise at each end.
 * @property {number} tiltError Radians, likewise: how well the vertical is known.
 */

/**
 * @param {Segment[]} segments
 * @param {number[]} focalLengths One, to keep fixed, or several to start from.
 * @returns {Fit | null} Null where the edges leave the axes undetermined.
 */
export function fitAxes(segments, focalLengths) {
  const isFocalFree = focalLengths.length > 1;
  const unmoved = isFocalFree ? [0, 0, 0, 0] : [0, 0, 0];
  const [best] = focalLengths
    .flatMap((focalLength) =>
      firstGuesses(segments, focalLength)
        .map((axes) => ({ axes, focalLength }))
        .sort((a, b) => sumOfSquares(misses(segments, a)) - sumOfSquares(misses(segments, b)))
        .slice(0, isFocalFree ? 1 : 2),
    )
    .map((start) => {
      const { parameters, cost } = minimise((p) => misses(segments, move(start, p)), unmoved);
      return { ...move(start, parameters), cost };
    })
    .filter(({ cost }) => Number.isFinite(cost))
    .sort((a, b) => a.cost - b.cost);
  if (!best) return null;
  const errors = standardErrors((p) => misses(segments, move(best, p)), unmoved);
  return { ...best, focalError: errors[3] ?? 0, tiltError: Math.hypot(errors[0], errors[1]) };
}

/**
 * @param {Pick<Fit, "axes" | "focalLength">} start
 * @param {number[]} parameters Radians about each of the axes, then the log of a zoom.
 */
function move({ axes, focalLength }, parameters) {
  const turn = [0, 1, 2].map((i) =>
    axes.reduce((sum, axis, k) => sum + axis[i] * parameters[k], 0),
  );
  return {
    axes: axes.map((axis) => rotate(axis, turn)),
    focalLength: focalLength * Math.exp(parameters[3] ?? 0),
  };
}

/**
 * How far each edge's ends lie from the line through its middle and its vanishing point. In pixels,
 * so a long edge counts for more, and scaled so that unit noise at both ends gives unit noise.
 * @param {Segment[]} segments
 * @param {Pick<Fit, "axes" | "focalLength">} model
 */
function misses(segments, { axes, focalLength }) {
  return segments.map(({ axis, p, q }) => {
    const [x, y, z] = axes[axis];
    // Homogeneous, so that a vanishing point at infinity is no special case.
    const towardsX = focalLength * x + (z * (p[0] + q[0])) / 2;
    const towardsY = focalLength * y + (z * (p[1] + q[1])) / 2;
    const area = (q[0] - p[0]) * towardsY - (q[1] - p[1]) * towardsX;
    return area / Math.sqrt(2 * (towardsX ** 2 + towardsY ** 2));
  });
}

/**
 * An edge and the lens span a plane that holds the edge's axis. Two such planes fix one axis, and a
 * third plane fixes the next.
 * @param {Segment[]} segments
 * @param {number} focalLength
 * @returns {Vector[][]}
 */
function firstGuesses(segments, focalLength) {
  const normals = [0, 1, 2].map((axis) =>
    segments
      .filter((segment) => segment.axis === axis)
      .map(({ p, q }) => cross(normalize([...p, -focalLength]), normalize([...q, -focalLength]))),
  );
  const guesses = [];
  for (const first of [0, 1, 2]) {
    const [next, last] = [(first + 1) % 3, (first + 2) % 3];
    const direction = longest(
      normals[first].flatMap((a) => normals[first].map((b) => cross(a, b))),
    );
    for (const second of [next, last]) {
      const square = direction && longest(normals[second].map((n) => cross(direction, n)));
      if (!direction || !square) continue;
      const axes = [direction, direction, direction];
      axes[next] = second === next ? square : cross(square, direction);
      axes[last] = cross(direction, axes[next]);
      guesses.push(axes);
    }
  }
  return guesses;
}

/**
 * The direction of the longest vector, or null if all vanish.
 * @param {Vector[]} vectors
 */
function longest(vectors) {
  const best = vectors.reduce((a, b) => (length(b) > length(a) ? b : a), [0, 0, 0]);
  return length(best) > 1e-12 ? normalize(best) : null;
}
