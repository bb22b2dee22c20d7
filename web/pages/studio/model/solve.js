// From a project's marks and choices to a camera in metres and a place for the rig.
import {
  assumedFov,
  calibrateFromEdges,
  calibrateFromRectangle,
  cameraHeightFromLength,
  depthOf,
  floorPoint,
  fovFromEquivalent,
  fovFromFocalLength,
  projectPoint,
  scaledToHeight,
  vector,
  withUpAxis,
} from "furiko/camera";
import { isAsFound, principalPointOf } from "./found.js";
import { isInside, startingCorners, startingRuler, startingView } from "./marks.js";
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
/** Metres. Nobody who stands or sits holds a camera lower. */
const LOWEST_HAND = 1;
/** Degrees by which EXIF's field of view is typically off. */
const EXIF_UNCERTAINTY = 2;

/**
 * @param {Project} project
 * @returns {Solution | null} Null without a photo.
 */
export function solve(project) {
  const { photo } = project;
  if (!photo) return null;
  const fov = statedFov(project);
  const calibration = calibrate(project, photo);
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
  const sense = view === imported && isFromBelow(view) ? -1 : 1;
  const fileHeight = sense * (imported?.position[2] ?? 0) * (project.imported?.metresPerUnit ?? 0);
  if (fileHeight > 0) scaleChoices.unshift("file");
  const scaleBy = scaleChoices.includes(project.scaleBy) ? project.scaleBy : "camera";

  const measured = measuredEnds(project, scaleBy, corners, view);
  const stated =
    scaleBy === "file" ? fileHeight + originHeight(project, fileHeight) : project.cameraHeight;
  const aboveFloor = measured ? measuredHeight(project, view, measured, scaleBy) : stated;
  const height = aboveFloor - project.tableHeight;
  const isScaleSound = height >= CAMERA_HEIGHTS.min && height <= CAMERA_HEIGHTS.max;
  const cameraHeight = isScaleSound ? height : project.cameraHeight;
  const camera = (sense > 0 ? scaledToHeight : scaledToDepth)(view, cameraHeight / project.size);
  const isUnderTable = aboveFloor >= CAMERA_HEIGHTS.min && height < CAMERA_HEIGHTS.min;
  const scale = { cameraHeight, scaleBy, scaleChoices, isScaleSound, isUnderTable };
  const fit = { photo, calibration, camera, ...scale };
  const suspect = suspectEdge(project, calibration, { ...photo, verticalFov: fov });
  return { ...fit, suspect, corners, measured, ...placeRig(project, camera) };
}

/**
 * Metres from the floor up to an imported camera's origin. A tag's origin is where its rig stood, and
 * early tags do not say whether that was a table: it was, if the camera is only a little above it.
 * @type {(project: Project, cameraHeight: number) => number}
 */
const originHeight = ({ imported, tableHeight }, cameraHeight) =>
  imported?.originHeight ??
  (imported?.source === "tag" && cameraHeight < LOWEST_HAND ? tableHeight : 0);

/**
 * The field of view that the user, the found edges or EXIF state, if any does.
 * @param {Project} project
 */
function statedFov(project) {
  const { photo, found, lensBy, equivalentFocalLength, focalLength, sensorHeight } = project;
  if (!photo) return null;
  if (lensBy === "fov") return project.fov;
  if (lensBy === "sensor") return fovFromFocalLength(focalLength, sensorHeight);
  if (lensBy === "equivalent") return fovFromEquivalent(equivalentFocalLength, photo);
  const millimetres =
    found?.equivalentFocalLength ??
    (photo.exif?.verticalFov ? photo.exif.equivalentFocalLength : null);
  return millimetres === null ? null : fovFromEquivalent(millimetres, photo);
}

/**
 * What a calibration is told of the lens. Edges may refine one that the user did not type.
 * @param {Project} project
 */
export const lensOptions = (project) => ({
  verticalFov: statedFov(project),
  fovUncertainty: project.method === "edges" && project.lensBy === "auto" ? EXIF_UNCERTAINTY : 0,
});

/**
 * @param {Project} project
 * @param {Photo} photo
 */
function calibrate(project, { width, height }) {
  const { method, corners, edges } = project;
  const principalPoint = principalPointOf(project);
  const options = { width, height, principalPoint, ...lensOptions(project) };
  if (method === "rectangle" && corners) return calibrateFromRectangle(corners, options);
  if (method !== "edges" || edges.length === 0) return null;
  if (!isAsFound(project)) return calibrateFromEdges(edges, options);
  // Found marks were fitted to their lens, so they are no second opinion on it.
  return calibrateFromEdges(edges, {
    width,
    height,
    principalPoint,
    verticalFov: options.verticalFov ?? assumedFov(options),
  });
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
 * Whether a camera looks up at its origin, with no floor in sight. The rig then stands at that level.
 * @param {Camera} view
 */
function isFromBelow(view) {
  const origin = [0, 0, 0];
  if (view.position[2] > -1e-6 || depthOf(view, origin) <= 0) return false;
  const bottom = { x: view.width / 2, y: view.height };
  return isInside(view, projectPoint(view, origin)) && floorPoint(view, bottom) !== null;
}

/** @type {(view: Camera, depth: number) => Camera} With the camera that far below z = 0. */
function scaledToDepth(view, depth) {
  const factor = depth / -view.position[2];
  const [position, target] = [view.position, view.target].map((point) =>
    vector.scale(point, factor),
  );
  return { ...view, position, target };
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
