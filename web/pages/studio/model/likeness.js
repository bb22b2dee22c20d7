// Tells whether two files show one picture, also after it was scaled or saved again.

/** @import { Size } from "furiko/camera" */
/** @import { Photo } from "./project.js" */

/** A fingerprint is the brightness of each cell of a square grid, as one hex digit. */
const CELLS = 5;
export const FINGERPRINT = new RegExp(`^[\\da-f]{${CELLS * CELLS}}$`);
/** Pixels along each side of the thumbnail that it is taken from. */
export const THUMBNAIL_SIDE = 8 * CELLS;

/** @param {ArrayLike<number>} rgba Of the picture, squeezed into the thumbnail. */
export function fingerprintOf(rgba) {
  const cell = THUMBNAIL_SIDE / CELLS;
  const sums = Array(CELLS * CELLS).fill(0);
  for (let i = 0; i < THUMBNAIL_SIDE ** 2; i++) {
    const [x, y] = [i % THUMBNAIL_SIDE, i / THUMBNAIL_SIDE].map((at) => Math.floor(at / cell));
    sums[y * CELLS + x] += 0.3 * rgba[4 * i] + 0.59 * rgba[4 * i + 1] + 0.11 * rgba[4 * i + 2];
  }
  return sums.map((sum) => Math.floor(sum / cell ** 2 / 16).toString(16)).join("");
}

/** @type {(a: Size, b: Size) => boolean} */
export const hasShapeOf = (a, b) =>
  Math.abs((a.width * b.height) / (a.height * b.width) - 1) < 0.01;

/**
 * @param {Photo} a
 * @param {Photo} b
 * @returns {boolean | undefined} Undefined where nothing tells.
 */
export function looksSame(a, b) {
  if (!a.isSizeGuessed && !b.isSizeGuessed && !hasShapeOf(a, b)) return false;
  const [first, second] = [a, b].map(({ fingerprint = "" }) =>
    [...fingerprint].map((digit) => parseInt(digit, 16)),
  );
  if (first.length === 0 || second.length === 0) return undefined;
  // Rounding may move any cell by one.
  return first.every((level, i) => Math.abs(level - second[i]) <= 1);
}

/**
 * Whether two JSON values are alike but for small differences of their numbers.
 * @type {(a: any, b: any, tolerance: (value: number) => number) => boolean}
 */
export function isNear(a, b, tolerance) {
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b) <= tolerance(a);
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isNear(a[key], b[key], tolerance));
}
