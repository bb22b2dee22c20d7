// The little geometry that checking and importing a rig file need. Quaternions are w, x, y, z.

/** @typedef {{ position: number[], quaternion: number[] }} Pose A frame in another. */

/** @type {Pose} */
export const ORIGIN = { position: [0, 0, 0], quaternion: [1, 0, 0, 0] };

/** @type {(a: number[], b: number[]) => number} */
export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** @type {(a: number[], b: number[], times?: number) => number[]} */
export const plus = (a, b, times = 1) => a.map((value, i) => value + times * b[i]);

/** @type {(a: number[], factor: number) => number[]} */
export const scaled = (a, factor) => a.map((value) => value * factor);

/** @type {(a: number[], b: number[]) => number[]} */
export const cross = ([x, y, z], [u, v, w]) => [y * w - z * v, z * u - x * w, x * v - y * u];

/** @type {(quaternion: number[], vector: number[]) => number[]} */
export const rotated = ([w, ...u], v) => plus(v, cross(u, plus(cross(u, v), v, w)), 2);

/** @type {(quaternion: number[]) => number[]} */
export const inverse = ([w, ...u]) => [w, ...scaled(u, -1)];

/** @type {(a: number[], b: number[]) => number[]} */
export const product = ([s, ...u], [t, ...v]) => [
  s * t - dot(u, v),
  ...plus(plus(cross(u, v), v, s), u, t),
];

/** @type {(axis: number[], angle: number) => number[]} */
export const turn = (axis, angle) => [Math.cos(angle / 2), ...scaled(axis, Math.sin(angle / 2))];

/** @type {(frame: Pose, point: number[]) => number[]} */
export const placed = (frame, point) => plus(frame.position, rotated(frame.quaternion, point));

/** @type {(outer: Pose, inner: Pose) => Pose} */
export const within = (outer, inner) => ({
  position: placed(outer, inner.position),
  quaternion: product(outer.quaternion, inner.quaternion),
});

/**
 * A body's frame after its joint has moved it by `amount`.
 * @type {(frame: Pose, joint: { type: string, axis: number[], position: number[] }, amount: number) => Pose}
 */
export function moved(frame, { type, axis, position }, amount) {
  if (type === "slide") return within(frame, { ...ORIGIN, position: scaled(axis, amount) });
  const quaternion = turn(axis, amount);
  return within(frame, { position: plus(position, rotated(quaternion, position), -1), quaternion });
}

/** @type {(inertia: number[]) => number[][]} */
export const tensorRows = ([xx, yy, zz, xy, xz, yz]) => [
  [xx, xy, xz],
  [xy, yy, yz],
  [xz, yz, zz],
];
