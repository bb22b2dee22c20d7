import { dot, subtract } from "../engine/geometry.js";

/** @import { Vector, VectorLike } from "../engine/geometry.js" */
/** @typedef {{ origin: Vector, axes: [Vector, Vector, Vector] }} Frame A rigid body's place. */

/**
 * A frame turned by `heading` about z, then swung about its own y so that its −z leans towards
 * its +x. A link that hangs along −z therefore has `swing` as its angle from straight down.
 * @param {Vector} origin
 * @returns {Frame}
 */
export function frameAt(origin, heading = 0, swing = 0) {
  const [cosH, sinH] = [Math.cos(heading), Math.sin(heading)];
  const [cosS, sinS] = [Math.cos(swing), Math.sin(swing)];
  return {
    origin,
    axes: [
      [cosH * cosS, sinH * cosS, sinS],
      [-sinH, cosH, 0],
      [-cosH * sinS, -sinH * sinS, cosS],
    ],
  };
}

export const GROUND = frameAt([0, 0, 0]);

/** @type {(frame: Frame, point: VectorLike) => Vector} */
export const fromFrame = ({ origin, axes: [x, y, z] }, p) => [
  origin[0] + x[0] * p[0] + y[0] * p[1] + z[0] * p[2],
  origin[1] + x[1] * p[0] + y[1] * p[1] + z[1] * p[2],
  origin[2] + x[2] * p[0] + y[2] * p[1] + z[2] * p[2],
];

/** @type {(frame: Frame, direction: VectorLike) => Vector} */
export const turnedBy = ({ axes }, direction) => fromFrame({ ...GROUND, axes }, direction);

/** @type {(frame: Frame, point: VectorLike) => Vector} */
export const intoFrame = ({ origin, axes: [x, y, z] }, point) => {
  const offset = subtract(point, origin);
  return [dot(offset, x), dot(offset, y), dot(offset, z)];
};

/** @type {(move: typeof fromFrame) => (outer: Frame, inner: Frame) => Frame} */
const moving = (move) => (outer, inner) => {
  const turn = { ...outer, origin: GROUND.origin };
  const axes = /** @type {Frame["axes"]} */ (inner.axes.map((axis) => move(turn, axis)));
  return { origin: move(outer, inner.origin), axes };
};
export const [frameFrom, frameInto] = [fromFrame, intoFrame].map(moving);
