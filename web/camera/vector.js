/** @typedef {[number, number, number]} Vector */
/** @typedef {ArrayLike<number>} VectorLike */

export const DEGREE = Math.PI / 180;

/** @type {(a: VectorLike, b: VectorLike) => Vector} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** @type {(a: VectorLike, b: VectorLike) => Vector} */
export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** @type {(a: VectorLike, factor: number) => Vector} */
export const scale = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];

/** @type {(a: VectorLike, b: VectorLike) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: VectorLike, b: VectorLike) => Vector} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(a: VectorLike) => number} */
export const length = (a) => Math.hypot(a[0], a[1], a[2]);

/** @type {(a: VectorLike) => Vector} */
export const normalize = (a) => scale(a, 1 / length(a));

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Rodrigues' formula.
 * @param {VectorLike} a
 * @param {VectorLike} turn Along the axis, and as long as the angle in radians.
 */
export function rotate(a, turn) {
  const angle = length(turn);
  if (angle === 0) return scale(a, 1);
  const axis = scale(turn, 1 / angle);
  const inPlane = add(scale(a, Math.cos(angle)), scale(cross(axis, a), Math.sin(angle)));
  return add(inPlane, scale(axis, dot(axis, a) * (1 - Math.cos(angle))));
}
