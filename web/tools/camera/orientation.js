// What turning or mirroring a photo does to its camera.
import {
  aimAlong,
  cameraBasis,
  focalLengthFromFov,
  fovFromFocalLength,
} from "../../scene/projection.js";
import { length, scale, subtract } from "../../engine/geometry.js";
import { guessUpAxis } from "./world.js";

/** @import { Camera } from "../../scene/projection.js" */
/** @import { VectorLike } from "../../engine/geometry.js" */

/** By EXIF orientation: clockwise quarter turns, after which the mirrored ones swap left and right. */
const TURNS = [NaN, 0, 0, 2, 2, 1, 1, 3, 3];

/** @param {number} orientation */
export const isMirrored = (orientation) => [2, 4, 5, 7].includes(orientation);

/** @param {number} orientation */
export const swapsSides = (orientation) => TURNS[orientation] % 2 === 1;

/** @type {(camera: Camera, orientation: number) => Camera} */
export function uprightCamera(camera, orientation) {
  let turned = camera;
  for (let turn = 0; turn < TURNS[orientation]; turn++) turned = turnedClockwise(turned);
  return isMirrored(orientation) ? mirrored(turned) : turned;
}

/** @type {(camera: Camera) => Camera} */
export function turnedClockwise(camera) {
  const { width, height, roll = 0, principalPoint = { x: 0.5, y: 0.5 } } = camera;
  return {
    ...camera,
    width: height,
    height: width,
    verticalFov: fovFromFocalLength(focalLengthFromFov(camera.verticalFov, height), width),
    roll: roll > 90 ? roll - 270 : roll + 90,
    principalPoint: { x: 1 - principalPoint.y, y: principalPoint.x },
  };
}

/**
 * No pinhole sees a world's mirror image, so the world is mirrored with the photo: of its two level
 * axes, the one that runs more across the photo is reversed. The origin, up and all lengths stay.
 * @type {(camera: Camera) => Camera}
 */
function mirrored(camera) {
  const { right, forward } = cameraBasis(camera);
  const [reversed] = [0, 1, 2]
    .filter((axis) => "xyz"[axis] !== guessUpAxis(camera)[1])
    .sort((a, b) => Math.abs(right[b]) - Math.abs(right[a]));
  /** @param {VectorLike} vector */
  const reflect = (vector) =>
    Array.from(vector, (value, axis) => (axis === reversed ? -value : value));
  const position = reflect(camera.position);
  const basis = { right: scale(reflect(right), -1), forward: scale(reflect(forward), 1) };
  const { x, y } = camera.principalPoint ?? { x: 0.5, y: 0.5 };
  return {
    ...camera,
    position,
    ...aimAlong(position, basis, length(subtract(camera.target, camera.position))),
    principalPoint: { x: 1 - x, y },
  };
}
