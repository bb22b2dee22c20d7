// The chunk that holds cpp/vision. It loads when a photo is first calibrated.
import createModule, { bytes } from "#wasm/vision";
import { instantiate } from "../../engine/instantiate.js";

/** @import { Pixel } from "../../scene/projection.js" */
/** @import { FittedView, StatedLens } from "./lens.js" */

/**
 * As cpp/bindings/vision.cpp gives it: in radians, and in diagonals from the principal point, y up.
 * @typedef {object} FoundRoom
 * @property {FittedView} view
 * @property {number} verticalDoubt
 * @property {number} focalLengthDoubt Of its log.
 * @property {boolean} isSure
 * @property {{ axis: "x" | "y" | "z", from: Pixel, to: Pixel, moved: number }[]} marks
 * @property {{ azimuth: number, elevation: number, strength: number } | null} light
 */

const ROWS_AT_ONCE = 64;

/**
 * Each call has a module of its own, whose memory then goes with it.
 * @param {{ data: Uint8Array | Uint8ClampedArray, width: number, height: number }} pixels
 * @param {StatedLens} lens
 * @param {Pixel | null} principalPoint In pixels, where it is known.
 * @returns {Promise<FoundRoom | null>}
 */
export async function findRoom({ data, width, height }, lens, principalPoint) {
  const module = await instantiate(createModule, bytes);
  const photo = new module.Photo(width, height);
  try {
    for (let row = 0; row < height; row += ROWS_AT_ONCE) {
      photo.addRows(data.subarray(4 * width * row, 4 * width * (row + ROWS_AT_ONCE)));
    }
    return photo.room(lens, principalPoint);
  } finally {
    photo.delete();
  }
}
