// The chunk that holds cpp/outline, which snaps strokes to a photo's edges.
import createModule, { bytes } from "#wasm/outline";
import { instantiate } from "../../engine/instantiate.js";

/** @import { Pixel, Size } from "../../scene/projection.js" */

/** @type {Promise<any> | undefined} */
let loading;

/** @type {(path: number[]) => Pixel[]} */
const pixelsOf = (path) =>
  Array.from({ length: path.length / 2 }, (_, i) => ({ x: path[2 * i], y: path[2 * i + 1] }));

/**
 * Paths are x, y, x, y, …, as in a foreground file.
 * @param {Size & { data: ArrayLike<number> }} image
 * @param {number[][]} outlines
 * @param {{ kind: string, points: number[] }} stroke
 */
export async function afterStroke(image, outlines, { kind, points }) {
  const module = await (loading ??= instantiate(createModule, bytes));
  /** @type {Pixel[][]} */
  const after = module.pick(image, outlines.map(pixelsOf), { kind, points: pixelsOf(points) });
  return after.map((outline) => outline.flatMap(({ x, y }) => [x, y]));
}
