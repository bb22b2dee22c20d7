// What the options say of the lens, and what cpp/bindings/views.hpp answers.
import { focalLengthFromFov, fovFromFocalLength } from "../../scene/projection.js";
import { DEGREE } from "../../engine/geometry.js";

/** @import { Pixel, Size } from "../../scene/projection.js" */
/** @typedef {"given" | "refined" | "measured" | "assumed"} FovSource */

/**
 * @typedef {object} StatedLens
 * @property {number} focalLength In diagonals of the photo.
 * @property {"guess" | "unless-refuted" | "within-spread" | "certain"} trust
 * @property {number} spread The standard deviation of the focal length's log.
 */

/**
 * In the camera's frame (x right, y up, z towards the viewer), and in diagonals of the photo.
 * @typedef {object} FittedView
 * @property {Float64Array} across The room's x axis, one way or the other.
 * @property {Float64Array} vertical
 * @property {number} focalLength
 * @property {Pixel} shift Of the principal point, from where it was taken to be.
 * @property {FovSource} fovSource
 */

/** In diagonals: a phone's main camera, at 28 mm equivalent. */
const ASSUMED = 0.65;

/**
 * The vertical field of view of a phone's main camera, for a photo of this shape.
 * @param {Size} size
 */
export function assumedFov({ width, height }) {
  return fovFromFocalLength(ASSUMED * Math.hypot(width, height), height);
}

/**
 * @param {Size & { verticalFov?: number | null, fovUncertainty?: number }} photo
 * @returns {StatedLens}
 */
export function statedLens({ width, height, verticalFov, fovUncertainty = 0 }) {
  if (!verticalFov) return { focalLength: ASSUMED, trust: "guess", spread: 0 };
  return {
    focalLength: focalLengthFromFov(verticalFov, height) / Math.hypot(width, height),
    trust: fovUncertainty > 0 ? "within-spread" : "certain",
    // d(fov) = −sin(fov) d(log f)
    spread: Math.min(1, (fovUncertainty * DEGREE) / Math.sin(verticalFov * DEGREE)),
  };
}
