// Resizes the shapes of a rig file, so that a drawing follows its rig's numbers.
import { tidy } from "./motors.js";

/** @typedef {import("furiko/import").RigFile["shapes"][number]} Shape */
/** @typedef {(coordinate: number) => number} Stretch */

/**
 * Leaves what lies near either end of a length whole, such as a hub or a foot, and gives the middle
 * the difference. It acts alike on both sides of zero.
 * @param {number} from
 * @param {number} to
 * @returns {Stretch}
 */
export function stretching(from, to) {
  const end = Math.min(from, to) / 4;
  return (coordinate) => {
    const share = Math.min(1, Math.max(0, (Math.abs(coordinate) - end) / (from - 2 * end)));
    return tidy(coordinate + Math.sign(coordinate) * share * (to - from));
  };
}

/** A box's own x, y and z. @param {number[]} quaternion */
const axesOf = ([w, x, y, z]) => [
  [1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)],
  [2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)],
  [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)],
];

/**
 * @param {Shape} shape
 * @param {number} axis 0, 1 or 2.
 * @param {Stretch} stretch
 * @returns {Shape}
 */
export function stretched(shape, axis, stretch) {
  const moved = (/** @type {number[]} */ point) => point.with(axis, stretch(point[axis]));
  if ("to" in shape) return { ...shape, from: moved(shape.from), to: moved(shape.to) };
  const edge =
    shape.type === "box" ? axesOf(shape.quaternion).findIndex((own) => own[axis] ** 2 > 0.99) : -1;
  if (shape.type !== "box" || edge < 0) return { ...shape, position: moved(shape.position) };
  const [low, high] = [-0.5, 0.5].map((side) =>
    stretch(shape.position[axis] + side * shape.size[edge]),
  );
  return {
    ...shape,
    position: shape.position.with(axis, tidy((low + high) / 2)),
    size: shape.size.with(edge, tidy(high - low)),
  };
}

/**
 * About its body's origin.
 * @param {Shape} shape
 * @param {number[]} factors Along x, y and z.
 * @returns {Shape}
 */
export function scaled(shape, factors) {
  const times = (/** @type {number[]} */ point) =>
    point.map((value, axis) => tidy(value * factors[axis]));
  const along = (/** @type {number[]} */ line) => Math.hypot(...times(line)) / Math.hypot(...line);
  if ("to" in shape) {
    const lengthwise = along(shape.to.map((value, axis) => value - shape.from[axis]));
    const across = Math.sqrt((Math.hypot(...factors) ** 2 - lengthwise ** 2) / 2);
    const radius = tidy(across * shape.radius);
    return { ...shape, from: times(shape.from), to: times(shape.to), radius };
  }
  const position = times(shape.position);
  if (shape.type === "sphere")
    return { ...shape, position, radius: tidy(Math.min(...factors) * shape.radius) };
  if (shape.type !== "box") return { ...shape, position };
  const size = axesOf(shape.quaternion).map((own, edge) => tidy(along(own) * shape.size[edge]));
  return { ...shape, position, size };
}
