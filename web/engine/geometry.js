// Vectors and rigid poses in three dimensions. Quaternions are w, x, y, z.

/** @typedef {[number, number, number]} Vector */
/** @typedef {ArrayLike<number>} VectorLike */
/** @typedef {{ position: number[], quaternion: number[] }} Pose A frame in another. */
/**
 * The same by its origin and its axes, which may also stretch and mirror what it holds.
 * @typedef {{ origin: Vector, axes: [Vector, Vector, Vector] }} Frame
 */

export const DEGREE = Math.PI / 180;

/** @type {Pose} */
export const ORIGIN = { position: [0, 0, 0], quaternion: [1, 0, 0, 0] };

/** @type {Frame} */
export const GROUND = {
  origin: [0, 0, 0],
  axes: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
};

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

/** @type {(a: VectorLike, b: VectorLike) => number} */
export const distance = (a, b) => length(subtract(a, b));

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

/** @type {(quaternion: number[], vector: VectorLike) => Vector} */
export const rotated = ([w, ...u], v) => add(v, scale(cross(u, add(cross(u, v), scale(v, w))), 2));

/** @type {(quaternion: number[]) => number[]} */
export const inverse = ([w, ...u]) => [w, ...scale(u, -1)];

/** @type {(a: number[], b: number[]) => number[]} */
export const product = ([s, ...u], [t, ...v]) => [
  s * t - dot(u, v),
  ...add(add(cross(u, v), scale(v, s)), scale(u, t)),
];

/** @type {(axis: VectorLike, angle: number) => number[]} */
export const turn = (axis, angle) => [Math.cos(angle / 2), ...scale(axis, Math.sin(angle / 2))];

/** @type {(frame: Pose, point: VectorLike) => Vector} */
export const placed = (frame, point) => add(frame.position, rotated(frame.quaternion, point));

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
  if (type === "slide") return within(frame, { ...ORIGIN, position: scale(axis, amount) });
  const quaternion = turn(axis, amount);
  return within(frame, { position: subtract(position, rotated(quaternion, position)), quaternion });
}

/** @type {(frame: Frame, point: VectorLike) => Vector} */
export const fromFrame = ({ origin, axes: [x, y, z] }, p) => [
  origin[0] + x[0] * p[0] + y[0] * p[1] + z[0] * p[2],
  origin[1] + x[1] * p[0] + y[1] * p[1] + z[1] * p[2],
  origin[2] + x[2] * p[0] + y[2] * p[1] + z[2] * p[2],
];

/** @type {(frame: Frame, direction: VectorLike) => Vector} */
export const turnedBy = ({ axes }, direction) => fromFrame({ ...GROUND, axes }, direction);

/** The reverse of `fromFrame`, for a frame that does not stretch. @type {(frame: Frame, point: VectorLike) => Vector} */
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
export const frameFrom = moving(fromFrame);
export const frameInto = moving(intoFrame);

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

/** The frame whose `fromFrame` does the same as an affine map. @type {(map: (point: Vector) => VectorLike) => Frame} */
export function frameOfMap(map) {
  const origin = scale(map(GROUND.origin), 1);
  const [x, y, z] = GROUND.axes.map((axis) => subtract(map(axis), origin));
  return { origin, axes: [x, y, z] };
}

/** Stretches along each axis, and then places. @type {(factors: VectorLike, pose?: Pose) => Frame} */
export const scaling = (factors, pose = ORIGIN) =>
  frameOfMap((point) =>
    placed(
      pose,
      point.map((value, axis) => value * factors[axis]),
    ),
  );

/** @type {(inertia: number[]) => number[][]} */
export const tensorRows = ([xx, yy, zz, xy, xz, yz]) => [
  [xx, xy, xz],
  [xy, yy, yz],
  [xz, yz, zz],
];
