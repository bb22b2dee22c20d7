// cpp/vision's fit of marks. Its callers are synchronous, so the module is small, lies in this
// bundle, and is compiled at the first call.
import createModule, { bytes } from "#wasm/marks";
import { instantiateNow } from "../../engine/instantiate.js";

/** @import { Pixel } from "../../scene/projection.js" */
/** @import { FittedView, StatedLens } from "./lens.js" */

/** @type {any} */
let module;

/**
 * Null where the marks fix no two directions. Angles are in radians.
 * @param {{ axis: string, from: Pixel, to: Pixel }[]} marks In diagonals from the principal point, y up.
 * @param {StatedLens} lens
 * @returns {{ view: FittedView, verticalDoubt: number, residual: number } | null}
 */
export function fitMarks(marks, lens) {
  module ??= instantiateNow(createModule, bytes);
  return module.fitMarks(marks, lens);
}
