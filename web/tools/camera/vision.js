// The chunk that holds cpp/vision. It loads when a photo is first calibrated.
import createModule, { bytes } from "#wasm/vision";
import { instantiate } from "../../engine/instantiate.js";

/**
 * As cpp/bindings/vision.cpp gives it: in radians, and in diagonals from the photo's centre, y up.
 * @typedef {object} FoundRoom
 * @property {Float64Array[]} axes In the camera's frame.
 * @property {number} focalLength
 * @property {number} lensSource
 * @property {Float64Array} doubt Of the vertical, and of the log of the focal length.
 * @property {boolean} isSure
 * @property {Float64Array[]} marks Each an axis, two ends, and how far they were moved.
 * @property {Float64Array | null} light Azimuth, elevation and strength.
 */

const ROWS_AT_ONCE = 64;

/**
 * Each call has a module of its own, whose memory then goes with it.
 * @param {{ data: Uint8Array | Uint8ClampedArray, width: number, height: number }} pixels
 * @param {{ focalLength: number, trust: number, spread: number }} lens
 * @returns {Promise<FoundRoom | null>}
 */
export async function findRoom({ data, width, height }, { focalLength, trust, spread }) {
  const module = /** @type {any} */ (await instantiate(createModule, bytes));
  const photo = new module.Photo(width, height);
  try {
    for (let row = 0; row < height; row += ROWS_AT_ONCE) {
      photo.addRows(data.subarray(4 * width * row, 4 * width * (row + ROWS_AT_ONCE)));
    }
    return photo.room(focalLength, trust, spread);
  } finally {
    photo.delete();
  }
}
