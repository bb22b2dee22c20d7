// What the photo's own edges showed, as marks and suggestions in a project.
import { calibrateFromEdges, focalLengthFromFov, fovFromEquivalent } from "furiko/camera";
import { azimuthBehind, wrapDegrees } from "./placement.js";
import { NEW_PROJECT } from "./project.js";

/** @import { Camera, Edge, PhotoCalibration, Pixel } from "furiko/camera" */
/** @import { Project } from "./project.js" */

/**
 * @typedef {object} Found
 * @property {"sure" | "unsure" | "no-room" | "no-floor" | "failed"} outcome
 * @property {Edge[]} edges The marks as they were found, before any mending.
 * @property {number | null} equivalentFocalLength Millimetres, where the edges measured the lens.
 * @property {Pixel} [principalPoint] In fractions of the photo, where the edges showed a crop.
 * @property {(Lighting & { shadow: number }) | null} light
 */
/** @typedef {Pick<Project, "lightDirection" | "lightElevation">} Lighting */

/** Marks for each direction: as few as fix the camera, since each has two handles. */
const MARKS_EACH = [3, 4, 6, 10];

/** Takes found marks away. @type {Partial<Project>} */
export const UNFOUND = { found: null, method: "rectangle", edges: [], lastView: null };

/** @type {(outcome: Found["outcome"]) => Found} */
export const nothingFound = (outcome) => ({
  outcome,
  edges: [],
  equivalentFocalLength: null,
  light: null,
});

/** @type {(calibration: PhotoCalibration) => Found} */
export function foundIn({ camera, warnings, edges, fovSource, light }) {
  if (!camera) return nothingFound(warnings[0].code === "no-floor" ? "no-floor" : "no-room");
  const marks = fewestMarks(edges, camera);
  if (!marks) return nothingFound("no-room");
  const isSure = warnings.every(({ code }) => code === "near-parallel");
  const perMillimetre = focalLengthFromFov(fovFromEquivalent(1, camera), 1);
  const { principalPoint } = camera;
  return {
    ...((principalPoint.x !== 0.5 || principalPoint.y !== 0.5) && { principalPoint }),
    outcome: isSure ? "sure" : "unsure",
    edges: marks,
    equivalentFocalLength:
      fovSource === "measured" || fovSource === "refined"
        ? focalLengthFromFov(camera.verticalFov, 1) / perMillimetre
        : null,
    light:
      light && isSure
        ? {
            lightDirection: Math.round(wrapDegrees(light.azimuth - azimuthBehind(camera))),
            lightElevation: Math.round(light.elevation),
            shadow: Math.round(100 * light.strength) / 100,
          }
        : null,
  };
}

/**
 * @param {Edge[]} edges The most telling of each axis first.
 * @param {Camera} camera
 */
function fewestMarks(edges, { width, height, verticalFov, principalPoint }) {
  const tries = MARKS_EACH.map((count) => {
    const marks = ["z", "x", "y"].flatMap((name) =>
      edges.filter(({ axis }) => axis === name).slice(0, count),
    );
    return { marks, ...calibrateFromEdges(marks, { width, height, verticalFov, principalPoint }) };
  }).filter(({ camera }) => camera);
  return (tries.find(({ warnings }) => warnings.length === 0) ?? tries.at(-1))?.marks;
}

/** Whether nothing yet says where the floor is. @param {Project} project */
export const isUnmarked = ({ corners, edges, imported }) =>
  !corners && edges.length === 0 && !imported;

/** Whether the marks in force are the found ones, unmended. @param {Project} project */
export const isAsFound = ({ method, edges, found }) =>
  method === "edges" && edges.length > 0 && JSON.stringify(edges) === JSON.stringify(found?.edges);

/**
 * A crop belongs to the photo, and so holds for marks made by hand too. One that is in doubt holds
 * only for the marks that were guessed with it.
 * @param {Project} project
 */
export const principalPointOf = (project) =>
  project.found?.outcome === "sure" || isAsFound(project)
    ? project.found?.principalPoint
    : undefined;

/**
 * @param {Project} project
 * @param {Found} found
 * @returns {Project}
 */
export const withFoundMarks = (project, found) => ({
  ...project,
  found,
  method: "edges",
  edges: found.edges,
});

/**
 * The suggestion takes the place of the default light or of an earlier suggestion, never the user's.
 * @param {Project} project
 * @param {Found | null} earlier
 * @returns {Project}
 */
export function withSuggestedLight(project, earlier) {
  /** @param {Lighting | null | undefined} light */
  const isNow = (light) =>
    light?.lightDirection === project.lightDirection &&
    light.lightElevation === project.lightElevation;
  if (!isNow(NEW_PROJECT) && !isNow(earlier?.light)) return project;
  const { lightDirection, lightElevation } = project.found?.light ?? NEW_PROJECT;
  return { ...project, lightDirection, lightElevation };
}
