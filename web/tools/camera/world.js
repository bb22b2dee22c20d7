// Changes of world that leave the picture as it is: its scale and its up axis.
import { aimAlong, cameraBasis, floorPoint, pixelRay } from "../../scene/projection.js";
import { add, cross, dot, length, scale, subtract } from "../../engine/geometry.js";

/** @import { Camera, Pixel } from "../../scene/projection.js" */
/** @import { Vector, VectorLike } from "../../engine/geometry.js" */
/** @typedef {keyof typeof UP_AXES} UpAxis */

const UP_AXES = {
  "+z": [0, 0, 1],
  "-z": [0, 0, -1],
  "+y": [0, 1, 0],
  "-y": [0, -1, 0],
  "+x": [1, 0, 0],
  "-x": [-1, 0, 0],
};

/** The sine of a slope of the photo's rows, 15°, that few photos exceed. */
const USUAL_SLOPE = 0.26;

export const UP_AXIS_NAMES = /** @type {UpAxis[]} */ (Object.keys(UP_AXES));

/**
 * The camera's height above the floor, from one length seen in the photo. Null where an end lies
 * past the horizon or the two coincide.
 * @param {Camera} camera Only its direction and lens matter.
 * @param {{ from: Pixel, to: Pixel, length: number, upright?: boolean }} known It lies on the
 *   floor, or with `upright` stands on it; the ends may come in either order.
 */
export function cameraHeightFromLength(camera, { from, to, length: known, upright = false }) {
  const unit = scaledToHeight(camera, 1);
  const span = upright ? uprightSpan(unit, from, to) : floorSpan(unit, from, to);
  return span > 1e-6 ? known / span : null;
}

/** @type {(camera: Camera, from: Pixel, to: Pixel) => number} */
function floorSpan(camera, from, to) {
  const [a, b] = [floorPoint(camera, from), floorPoint(camera, to)];
  return a && b ? length(subtract(a, b)) : 0;
}

/** @type {(camera: Camera, from: Pixel, to: Pixel) => number} */
function uprightSpan(camera, from, to) {
  const [foot, top] = [from, to]
    .map((pixel) => pixelRay(camera, pixel).direction)
    .map(([x, y, z]) => z / Math.hypot(x, y))
    .sort((a, b) => a - b);
  // Both ends are equally far from the camera in plan, and the foot is one unit below it.
  return foot < 0 ? (top - foot) / -foot : 0;
}

/**
 * The same picture of a world scaled to put the camera at this height. Where the camera is not
 * above the origin, the origin cannot be on the floor, and moves to below the camera.
 * @param {Camera} camera
 * @param {number} height
 * @returns {Camera}
 */
export function scaledToHeight(camera, height) {
  const { position, target } = camera;
  if (position[2] > 1e-6) {
    const factor = height / position[2];
    return { ...camera, position: scale(position, factor), target: scale(target, factor) };
  }
  const lifted = [0, 0, height];
  return { ...camera, position: lifted, target: add(lifted, subtract(target, position)) };
}

/**
 * The axis that is most likely up. Photos are roughly level, look down more often than up, and
 * mostly have the origin on the floor, below the camera.
 * @param {Camera} camera
 */
export function guessUpAxis(camera) {
  const { right, up, forward } = cameraBasis(camera);
  const score = (/** @type {UpAxis} */ name) => {
    const axis = UP_AXES[name];
    const isAboveOrigin = dot(axis, camera.position) > 1e-6;
    const slant = Math.abs(dot(axis, right));
    // Looking nearly straight down, the rows have no slope to speak of.
    const slope = slant / Math.max(0.5, Math.hypot(slant, dot(axis, up)));
    return (
      dot(axis, up) -
      slant -
      3 * Math.max(0, slope - USUAL_SLOPE) +
      0.4 * (Number(isAboveOrigin) - dot(axis, forward))
    );
  };
  return UP_AXIS_NAMES.reduce((best, name) => (score(name) > score(best) ? name : best));
}

/**
 * The same camera in a world turned so that `upAxis` becomes +z.
 * @param {Camera} camera
 * @param {UpAxis} upAxis
 * @returns {Camera}
 */
export function withUpAxis(camera, upAxis) {
  const z = UP_AXES[upAxis];
  const x = z[0] === 0 ? [1, 0, 0] : [0, 1, 0];
  const y = cross(z, x);
  /** @type {(vector: VectorLike) => Vector} */
  const turn = (vector) => [dot(vector, x), dot(vector, y), dot(vector, z)];
  const { right, forward } = cameraBasis(camera);
  const position = turn(camera.position);
  const basis = { right: turn(right), forward: turn(forward) };
  return { ...camera, position, ...aimAlong(position, basis, targetDistance(camera)) };
}

/** @param {Camera} camera */
const targetDistance = ({ position, target }) => length(subtract(target, position));
