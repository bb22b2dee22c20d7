import {
  cameraBasis,
  depthOf,
  floorPoint,
  focalLengthFromFov,
  projectPoint,
  vector,
} from "furiko/camera";
import { isInside } from "./marks.js";

/** @import { Camera, Pixel, Size, Vector } from "furiko/camera" */
/** @import { Project } from "./project.js" */

const { DEGREE } = vector;

/**
 * @typedef {object} Placement
 * @property {Vector} rigPosition
 * @property {number} rotation Degrees anticlockwise from world +x, as is the next.
 * @property {number} lightAzimuth
 */

/** In camera heights. Nearer the horizon than this, a pixel is many metres of floor. */
const FARTHEST = 40;
/** Metres: about the height of every rig on offer, with its rods up. */
const RIG_HEIGHT = 1.3;
/** Of the photo's long side: a lower rig is hard to see and to poke on a phone. */
const SPECK = 0.17;

/** @type {(photo: Size, pixels: number) => boolean} A panorama's height leaves no room for more. */
export const isSpeckHigh = ({ width, height }, pixels) =>
  pixels < Math.min(SPECK * Math.max(width, height), height / 2);

/**
 * @param {Project} project
 * @param {Camera} camera
 * @returns {Placement}
 */
export function placeRig(project, camera) {
  const behind = azimuthBehind(camera);
  return {
    rigPosition:
      (project.foot && standingPoint(camera, project.foot)) ?? suggestPlace(project, camera),
    rotation: project.rotation ?? wrapDegrees(90 * Math.round(behind / 90) - project.front),
    lightAzimuth: wrapDegrees(Math.round(behind + project.lightDirection)),
  };
}

/**
 * The floor at a pixel, or null at and above the horizon.
 * @param {Camera} camera
 * @param {Pixel} pixel
 */
export function standingPoint(camera, pixel) {
  const point = floorPoint(camera, pixel);
  return point && depthOf(camera, point) < FARTHEST * Math.abs(camera.position[2]) ? point : null;
}

/**
 * Degrees from world +x to the direction behind the photographer.
 * @param {Pick<Camera, "position" | "target">} camera
 */
export function azimuthBehind({ position, target }) {
  const { right } = cameraBasis({ position, target });
  return Math.atan2(-right[0], right[1]) / DEGREE;
}

/** Into -180 to 180. @param {number} angle */
export const wrapDegrees = (angle) => angle - 360 * Math.round(angle / 360);

/**
 * The spot that the user pointed out in some way, else the nearest where the whole rig shows.
 * @param {Project} project
 * @param {Camera} camera
 * @returns {Vector}
 */
function suggestPlace(project, camera) {
  const { method, corners, imported, surfaceHeight } = project;
  const { width, height } = camera;
  const isSeen = (/** @type {Vector} */ point) =>
    depthOf(camera, point) > 0 && isInside(camera, projectPoint(camera, point));
  if (method === "imported" && (imported?.source === "tag" || isSeen([0, 0, 0]))) return [0, 0, 0];
  if (method === "rectangle" && corners && surfaceHeight === 0) {
    const [a, c] = [corners[0], corners[2]].map((corner) => standingPoint(camera, corner));
    /** @type {Vector | null} */
    const middle = a && c && [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2, 0];
    if (middle && !isLikelyTable(project, camera, middle)) return middle;
  }
  const spots = [0.85, 0.8, 0.75, 0.7, 0.65, 0.6, 0.55, 0.5, 0.92, 0.99]
    .map((y) => standingPoint(camera, { x: width / 2, y: height * y }))
    .filter((spot) => spot !== null);
  const { forward } = cameraBasis(camera);
  const ahead = (/** @type {number} */ i) => camera.position[i] + 3 * forward[i];
  return spots.find(([x, y]) => isSeen([x, y, RIG_HEIGHT])) ?? spots[0] ?? [ahead(0), ahead(1), 0];
}

/**
 * Taken for floor, a table top seems far off and huge, and the rig on it would be a speck. The true
 * floor is parallel to it, so a nearer spot is still right.
 * @param {Project} project
 * @param {Camera} camera
 * @param {Vector} point
 */
function isLikelyTable({ scaleBy, tableHeight, size }, camera, point) {
  const pixelsPerMetre =
    focalLengthFromFov(camera.verticalFov, camera.height) / depthOf(camera, point);
  const isSpeck = isSpeckHigh(camera, (pixelsPerMetre * RIG_HEIGHT) / size);
  return isSpeck && scaleBy === "camera" && tableHeight === 0;
}
