// Where the rig lies in a picture.
import { cameraBasis, focalLengthFromFov } from "./projection.js";
import { dot, subtract } from "../engine/geometry.js";
import { heightOf } from "./parts.js";
import { screenBounds } from "./view.js";

/** @import { Rect } from "./crop.js" */
/** @import { Camera, Size } from "./projection.js" */
/** @import { Model } from "./parts.js" */

/** A rig that spans less than this share of the picture's shorter side is a speck. */
const SPECK = 0.01;
/** The share of the rig's height that counts as its base. */
const BASE = 0.1;

/**
 * Whether any of the rig can show, as more than a speck.
 * @param {Required<Camera>} camera
 * @param {Model} model
 */
export function showsRig(camera, { hull }) {
  const { width, height, principalPoint } = camera;
  const { right, up, forward } = cameraBasis(camera);
  const focal = focalLengthFromFov(camera.verticalFov, height);
  // How far each point is inside each face of the view's pyramid; this also holds behind the camera.
  const insides = hull.map((point) => {
    const offset = subtract(point, camera.position);
    const depth = dot(offset, forward);
    const x = focal * dot(offset, right) + principalPoint.x * width * depth;
    const y = principalPoint.y * height * depth - focal * dot(offset, up);
    return [depth, x, y, width * depth - x, height * depth - y];
  });
  if (insides[0].some((_, face) => insides.every((inside) => inside[face] <= 0))) return false;
  const bounds = screenBounds(camera, hull);
  return !bounds || Math.max(bounds.width, bounds.height) > SPECK * Math.min(width, height);
}

/**
 * The rectangle around the rig's lowest parts; the whole picture where they pass behind the camera.
 * @param {Camera} camera
 * @param {Model} model
 * @returns {Rect}
 */
export function baseBounds(camera, model) {
  const limit = Math.min(...model.hull.map((point) => point[2])) + BASE * heightOf(model);
  const lowest = model.hull.filter((point) => point[2] <= limit);
  return screenBounds(camera, lowest) ?? { left: 0, top: 0, ...camera };
}

/**
 * The CSS `object-position` of a thing that starts so far into the room that it has to spare.
 * @param {...[start: number, spare: number]} axes
 */
const objectPosition = (...axes) =>
  axes
    .map(([start, spare]) => `${100 * Math.min(1, Math.max(0, spare ? start / spare : 0.5))}%`)
    .join(" ");

/**
 * The `object-position` that puts a covering photo at that place in a box.
 * @param {Rect} photo
 * @param {Size} box
 */
export const cropPosition = ({ left, top, width, height }, box) =>
  objectPosition([left, box.width - width], [top, box.height - height]);

/**
 * The `object-position` at which every crop of the picture that is large enough keeps the whole rig.
 * @param {Camera} camera
 * @param {Model} model
 */
export function rigPosition(camera, { hull }) {
  const bounds = screenBounds(camera, hull);
  return bounds ? cropPosition(bounds, camera) : "";
}
