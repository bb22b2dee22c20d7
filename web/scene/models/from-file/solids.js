// Parts that lie in any direction, and the frames that they are moved between.
import {
  add,
  cross,
  frameFrom,
  frameInto,
  fromFrame,
  length,
  normalize,
  scale,
  subtract,
} from "../../../engine/geometry.js";
import { Z, around, ball, box, frameOf } from "../../parts.js";

/** @import { Frame, Vector, VectorLike } from "../../../engine/geometry.js" */
/** @import { Finish, Part } from "../../parts.js" */

/** @typedef {{ low: Vector, high: Vector, middle: Vector, size: Vector }} Bounds */

/** @type {(move: typeof frameFrom) => (frame: Frame, part: Part) => Part} */
const movingParts = (move) => (frame, part) => {
  const { origin, axes } = move(frame, frameOf(part));
  return { ...part, centre: origin, axes };
};
export const [partFrom, partInto] = [frameFrom, frameInto].map(movingParts);

/**
 * Axes with this z, and an x as near `hint` as can be.
 * @param {VectorLike} z A unit vector.
 * @param {VectorLike} [hint]
 * @returns {Frame["axes"]}
 */
export function axesAlong(z, hint = [1, 0, 0]) {
  const sideways = [hint, [1, 0, 0], [0, 1, 0]].map((x) => cross(z, x));
  const y = normalize(sideways.find((vector) => length(vector) > 1e-6) ?? sideways[2]);
  return [cross(y, z), y, scale(z, 1)];
}

/**
 * A cylinder, a capsule or a square bar between two points.
 * @type {(shape: Part["shape"], finish: Finish, from: VectorLike, to: VectorLike, radius: number) => Part}
 */
export function rod(shape, finish, from, to, radius) {
  const [along, centre] = [subtract(to, from), scale(add(from, to), 0.5)];
  if (length(along) === 0) return ball(finish, centre, radius);
  const caps = shape === "capsule" ? 2 * radius : 0;
  const part = box(finish, centre, [2 * radius, 2 * radius, length(along) + caps], Z);
  return { ...part, shape, axes: axesAlong(normalize(along)) };
}

/**
 * Points on a part's outside, whose convex hull is the part's to within a few hundredths.
 * @param {Part} part
 * @returns {Vector[]}
 */
export function pointsOf(part) {
  const { shape, size, mesh } = part;
  const half = scale(size, 0.5);
  /** @type {(radius: number, z: number) => Vector[]} */
  const rims = (radius, z) =>
    around(12, (cos, sin) => [z, -z].map((end) => scale([radius * cos, radius * sin, end], 1)));
  let points = [-1, 1].flatMap((x) =>
    [-1, 1].flatMap((y) => [-1, 1].map((z) => scale([x * half[0], y * half[1], z * half[2]], 1))),
  );
  if (mesh) {
    const vertices = verticesOf(mesh);
    const { middle } = boundsOf(vertices);
    points = outermost(vertices).map((point) => subtract(point, middle));
  } else if (shape !== "box" && part.axis === Z) {
    const [radius, , end] = half;
    const tilts = shape === "round" ? [] : [0, 0.6, 1.2];
    points = tilts.flatMap((tilt) =>
      rims(radius * Math.cos(tilt), end - radius * (1 - Math.sin(tilt))),
    );
    points.push(...rims(shape === "round" ? radius : 0, end));
  }
  return points.map((point) => fromFrame(frameOf(part), point));
}

/** @type {(mesh: { positions: Float32Array }) => Vector[]} */
export const verticesOf = ({ positions }) =>
  Array.from({ length: positions.length / 3 }, (_, i) => scale(positions.subarray(3 * i), 1));

/** Every 15° of three great circles, and two rings between them. */
const DIRECTIONS = [
  ...around(24, (cos, sin) => [
    [cos, sin, 0],
    [cos, 0, sin],
    [0, cos, sin],
  ]),
  ...[-1.5, -0.6, 0.6, 1.5].flatMap((z) => around(12, (cos, sin) => [[cos, sin, z]])),
];

/**
 * At most 120 of the points, which have nearly the same convex hull.
 * @param {Vector[]} points
 */
export function outermost(points) {
  const found = DIRECTIONS.flatMap(([x, y, z]) => {
    let [best, farthest] = [points[0], -Infinity];
    for (const point of points) {
      const reach = x * point[0] + y * point[1] + z * point[2];
      if (reach > farthest) [best, farthest] = [point, reach];
    }
    return best ? [best] : [];
  });
  return [...new Set(found)];
}

/**
 * @param {Vector[]} points
 * @returns {Bounds}
 */
export function boundsOf(points) {
  const [low, high] = [Infinity, -Infinity].map((far) => scale([1, 1, 1], far));
  for (const point of points) {
    point.forEach((value, axis) => {
      low[axis] = Math.min(low[axis], value);
      high[axis] = Math.max(high[axis], value);
    });
  }
  return { low, high, middle: scale(add(low, high), 0.5), size: subtract(high, low) };
}
