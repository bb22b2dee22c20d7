// A pinhole camera with square pixels. The world is right-handed with z up; pixels run right and
// down from the photo's top left corner.
import { DEGREE, add, cross, dot, length, normalize, scale, subtract } from "../engine/geometry.js";

/** @import { Vector, VectorLike } from "../engine/geometry.js" */
/** @typedef {{ x: number, y: number }} Pixel */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ right: Vector, up: Vector, forward: Vector }} Basis */

/**
 * @typedef {object} Camera
 * @property {number} width Of the photo, in pixels.
 * @property {number} height
 * @property {number} verticalFov Degrees: 2 atan(height / 2f), wherever the principal point is.
 * @property {VectorLike} position
 * @property {VectorLike} target Any point on the optical axis, in front of the camera.
 * @property {number} [roll] Degrees from level, anticlockwise as the photographer sees it.
 * @property {Pixel} [principalPoint] Where the optical axis meets the photo, in fractions of its
 *   size from the top left. The default is the centre.
 */

const CENTRE = { x: 0.5, y: 0.5 };
/** Millimetres, of a 36 × 24 frame. */
export const FILM_DIAGONAL = /* @__PURE__ */ Math.hypot(36, 24);

/**
 * The angle in degrees that `height` spans behind a lens. Both lengths are in the same unit.
 * @param {number} focalLength
 * @param {number} height
 */
export function fovFromFocalLength(focalLength, height) {
  return (2 * Math.atan(height / (2 * focalLength))) / DEGREE;
}

/**
 * The inverse of {@link fovFromFocalLength}, in the unit of `height`.
 * @param {number} fov Degrees.
 * @param {number} height
 */
export function focalLengthFromFov(fov, height) {
  return height / (2 * Math.tan((fov * DEGREE) / 2));
}

/**
 * A 35 mm equivalent goes by the diagonal, so the frame is 24 mm high only at 3:2.
 * @param {number} equivalentFocalLength Millimetres.
 * @param {Size} size
 */
export function fovFromEquivalent(equivalentFocalLength, { width, height }) {
  const filmHeight = (FILM_DIAGONAL * height) / Math.hypot(width, height);
  return fovFromFocalLength(equivalentFocalLength, filmHeight);
}

/**
 * The camera's axes as unit vectors of the world.
 * @param {Pick<Camera, "position" | "target" | "roll">} camera
 * @returns {Basis}
 */
export function cameraBasis({ position, target, roll = 0 }) {
  const forward = normalize(subtract(target, position));
  const sideways = cross(forward, [0, 0, 1]);
  // Looking straight up or down, every heading is level: take +x as right.
  const levelRight = length(sideways) < 1e-9 ? [1, 0, 0] : normalize(sideways);
  const levelUp = cross(levelRight, forward);
  const angle = roll * DEGREE;
  const right = add(scale(levelRight, Math.cos(angle)), scale(levelUp, Math.sin(angle)));
  return { right, up: cross(right, forward), forward };
}

/**
 * The `target` and `roll` that give a camera at `position` these axes.
 * @param {VectorLike} position
 * @param {Pick<Basis, "right" | "forward">} basis
 * @param {number} distance From the camera to its target.
 */
export function aimAlong(position, { right, forward }, distance) {
  const target = add(position, scale(forward, distance));
  const level = cameraBasis({ position, target });
  return { target, roll: Math.atan2(dot(right, level.up), dot(right, level.right)) / DEGREE };
}

/**
 * How far a world point lies in front of the camera, along its axis. Negative is behind it.
 * @param {Pick<Camera, "position" | "target">} camera
 * @param {VectorLike} point
 */
export function depthOf({ position, target }, point) {
  return dot(subtract(point, position), normalize(subtract(target, position)));
}

/**
 * Where a world point in front of the camera shows, in the photo's pixels from its top left corner.
 * @param {Camera} camera
 * @param {VectorLike} point
 * @returns {Pixel}
 */
export function projectPoint(camera, point) {
  const { width, height, principalPoint = CENTRE } = camera;
  const { right, up, forward } = cameraBasis(camera);
  const offset = subtract(point, camera.position);
  const pixelsPerUnit = focalLengthFromFov(camera.verticalFov, height) / dot(offset, forward);
  return {
    x: principalPoint.x * width + dot(offset, right) * pixelsPerUnit,
    y: principalPoint.y * height - dot(offset, up) * pixelsPerUnit,
  };
}

/**
 * The ray of world points that show at a pixel. Its direction is a unit vector.
 * @param {Camera} camera
 * @param {Pixel} pixel
 * @returns {{ origin: Vector, direction: Vector }}
 */
export function pixelRay(camera, { x, y }) {
  const { width, height, position, principalPoint = CENTRE } = camera;
  const { right, up, forward } = cameraBasis(camera);
  const across = add(
    scale(right, x - principalPoint.x * width),
    scale(up, principalPoint.y * height - y),
  );
  const along = scale(forward, focalLengthFromFov(camera.verticalFov, height));
  return {
    origin: [position[0], position[1], position[2]],
    direction: normalize(add(along, across)),
  };
}

/**
 * Whether any of the floor shows along the photo's bottom.
 * @param {Camera} camera
 */
export const showsFloor = (camera) =>
  [0, camera.width].some((x) => floorPoint(camera, { x, y: camera.height }));

/**
 * The point of the level plane at height `z` that shows at a pixel, or null past its horizon.
 * @param {Camera} camera
 * @param {Pixel} pixel
 * @returns {Vector | null}
 */
export function floorPoint(camera, pixel, z = 0) {
  const { origin, direction } = pixelRay(camera, pixel);
  const distance = (z - origin[2]) / direction[2];
  if (!(distance > 0 && Number.isFinite(distance))) return null;
  return [origin[0] + direction[0] * distance, origin[1] + direction[1] * distance, z];
}
