// The module that snaps strokes to a photo's edges. web/tools/foreground checks its values.
import createModule, { bytes } from "#wasm/outline";
import { instantiate } from "./instantiate.js";

/**
 * @typedef {object} Outliner Defined in cpp/bindings/outline.cpp.
 * @property {(rgba: ArrayLike<number>, width: number, height: number, outlines: number[][],
 *   kind: number, points: number[]) => number[][]} pick
 */

/** @type {Promise<unknown> | undefined} */
let loading;

export const loadOutliner = () =>
  /** @type {Promise<Outliner>} */ (loading ??= instantiate(createModule, bytes));
