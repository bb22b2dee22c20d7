// From a project's marks and choices to a camera in metres and a place for the rig.
import {
  assumedFov,
  calibrateFromEdges,
  calibrateFromRectangle,
  cameraHeightFromLength,
  fovFromEquivalent,
  fovFromFocalLength,
  scaledToHeight,
  withUpAxis,
} from "furiko/camera";
import { startingCorners, startingRuler, startingView } from "./marks.js";
import { placeRig } from "./placement.js";

/** @import { Calibration, Camera, Pixel } from "furiko/camera" */
/** @import { Placement } from "./placement.js" */
/** @import { Photo, Project } from "./project.js" */

/**
 * @typedef {object} Fit
 * @property {Photo} photo
 * @property {Calibration | null} calibration Null while nothing is marked.
 * @property {number | null} suspect The edge without which the others agree, where they do not.
 * @property {Camera} camera In the rig's metres, with the rig's floor at z = 0.
 * @property {number} cameraHeight Above what the rig stands on, in the room's metres.
 * @property {Project["scaleBy"]} scaleBy
 * @property {Project["scaleBy"][]} scaleChoices
 * @property {boolean} isScaleSound False where the known length gives no believable height.
 * @property {boolean} isUnderTable Whether the table's height is why.
 * @property {Pixel[]} corners
 * @property {Pixel[] | null} measured The ends of the known length, if that gives the scale.
 */
/** @typedef {Fit & Placement} Solution */

/** Metres. */
export const CAMERA_HEIGHTS = { min: 0.05, max: 50 };
/** Degrees by which EXIF's field of view is typically off. */
const EXIF_UNCERTAINTY = 2;

/**
 * @param {Project} project
 * @returns {Solution | null} Null without a photo.
 */
export function solve(project) {
  const { photo } = project;
  if (!photo) return null;
  const fov = statedFov(project, photo);
  const calibration = calibrate(project, photo, fov);
  const lensFov = fov ?? assumedFov(photo);
  const imported = importedView(project, photo, lensFov);
  const view =
    (project.method === "imported" ? null : (calibration?.camera ?? project.lastView)) ??
    imported ??
    startingView(photo, lensFov);

  const corners = project.corners ?? startingCorners(view);
  /** @type {Project["scaleBy"][]} */
  const scaleChoices = ["camera", "upright", "floor"];
  if (project.method === "rectangle") scaleChoices.splice(1, 0, "side");
  const fileHeight = (imported?.position[2] ?? 0) * (project.imported?.metresPerUnit ?? 0);
  if (fileHeight > 0) scaleChoices.unshift("file");
  const scaleBy = scaleChoices.includes(project.scaleBy) ? project.scaleBy : "camera";

  const measured = measuredEnds(project, scaleBy, corners, view);
  const stated = scaleBy === "file" ? fileHeight : project.cameraHeight;
  const aboveFloor = measured ? measuredHeight(project, view, measured, scaleBy) : stated;
  const height = aboveFloor - project.tableHeight;
  const isScaleSound = height >= CAMERA_HEIGHTS.min && height <= CAMERA_HEIGHTS.max;
  const cameraHeight = isScaleSound ? height : project.cameraHeight;
  const camera = scaledToHeight(view, cameraHeight / project.size);
  const isUnderTable = aboveFloor >= CAMERA_HEIGHTS.min && height < CAMERA_HEIGHTS.min;
  const scale = { cameraHeight, scaleBy, scaleChoices, isScaleSound, isUnderTable };
  const fit = { photo, calibration, camera, ...scale };
  const suspect = suspectEdge(project, calibration, { ...photo, verticalFov: fov });
  return { ...fit, suspect, corners, measured, ...placeRig(project, camera) };
}

/**
 * The field of view that the user or EXIF states, if either does.
 * @param {Project} project
 * @param {Photo} photo
 */
function statedFov(project, photo) {
  const { lensBy, equivalentFocalLength, focalLength, sensorHeight } = project;
  if (lensBy === "fov") return project.fov;
  if (lensBy === "sensor") return fovFromFocalLength(focalLength, sensorHeight);
  if (lensBy === "equivalent") return fovFromEquivalent(equivalentFocalLength, photo);
  return photo.exif?.verticalFov
    ? fovFromEquivalent(photo.exif.equivalentFocalLength, photo)
    : null;
}

/**
 * @param {Project} project
 * @param {Photo} photo
 * @param {number | null} verticalFov
 */
function calibrate({ method, corners, edges, lensBy }, { width, height }, verticalFov) {
  const options = { width, height, verticalFov };
  if (method === "rectangle" && corners) return calibrateFromRectangle(corners, options);
  if (method !== "edges" || edges.length === 0) return null;
  const fovUncertainty = lensBy === "auto" ? EXIF_UNCERTAINTY : 0;
  return calibrateFromEdges(edges, { ...options, fovUncertainty });
}

/**
 * @param {Project} project
 * @param {Calibration | null} calibration
 * @param {import("furiko/camera").CalibrationOptions} options
 */
function suspectEdge({ method, edges }, calibration, options) {
  const isPoor = calibration?.warnings.some(({ code }) => code === "poor-fit");
  // Any three edges agree, so with fewer than five none stands out.
  if (method !== "edges" || !isPoor || edges.length < 5) return null;
  const residuals = edges.map(
    (_, i) => calibrateFromEdges(edges.toSpliced(i, 1), options).residual ?? Infinity,
  );
  const least = Math.min(...residuals);
  return least < (calibration?.residual ?? Infinity) / 2 ? residuals.indexOf(least) : null;
}

/**
 * @param {Project} project
 * @param {Photo} photo
 * @param {number} lensFov
 */
function importedView({ imported }, { width, height }, lensFov) {
  if (!imported) return null;
  const verticalFov = imported.camera.verticalFov || lensFov;
  return withUpAxis({ ...imported.camera, width, height, verticalFov }, imported.upAxis);
}

/**
 * @param {Project} project
 * @param {Project["scaleBy"]} scaleBy
 * @param {Pixel[]} corners
 * @param {Camera} view
 */
function measuredEnds({ side, ruler }, scaleBy, corners, view) {
  if (scaleBy === "side") return [corners[side], corners[(side + 1) % 4]];
  if (scaleBy !== "floor" && scaleBy !== "upright") return null;
  return ruler ?? startingRuler(view, scaleBy === "upright");
}

/**
 * @param {Project} project
 * @param {Camera} view
 * @param {Pixel[]} ends
 * @param {Project["scaleBy"]} scaleBy
 */
function measuredHeight({ knownLength, surfaceHeight }, view, [from, to], scaleBy) {
  const upright = scaleBy === "upright";
  const height = cameraHeightFromLength(view, { from, to, length: knownLength, upright });
  return height === null ? NaN : height + (upright ? 0 : surfaceHeight);
}
