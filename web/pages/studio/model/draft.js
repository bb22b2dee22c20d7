import { InputError } from "furiko/camera";
import { checkForeground } from "furiko/foreground";
import { parseOption } from "furiko/engine";
import { sceneAttributes } from "./attributes.js";
import { NEW_PROJECT, PROJECT_VERSION, STEPS } from "./project.js";
import { OWN_RIG, entryOf } from "./rigs.js";
import { solve } from "./solve.js";
import { lookOf } from "./tag.js";
import { foregroundFileOf } from "./things.js";

/** @import { Project } from "./project.js" */

/**
 * A stored project. Fields added since it was written get their defaults.
 * @param {string} json
 * @returns {Project}
 */
export function parseDraft(json) {
  try {
    const stored = JSON.parse(json);
    const { version } = stored;
    if (version > PROJECT_VERSION) throw new InputError("draft-newer", undefined, { version });
    const project = upToDate(stored);
    if (project.foreground?.things) checkForeground(foregroundFileOf(project));
    if (version && isWellFormed(project) && givesCamera(project)) return project;
  } catch (error) {
    if (error instanceof InputError) throw error;
  }
  throw new InputError("draft-damaged");
}

/**
 * The stored undo history. It is a convenience, so one that is damaged is simply empty.
 * @param {string | null} json
 * @returns {Project[]}
 */
export function parsePast(json) {
  try {
    const past = JSON.parse(json ?? "[]").map(upToDate);
    return past.every(isWellFormed) ? past : [];
  } catch {
    return [];
  }
}

/**
 * @param {Partial<Project>} stored
 * @returns {Project}
 */
function upToDate(stored) {
  let project = { ...NEW_PROJECT, ...stored };
  if (project.version === 1) project = fromVersion1(project);
  if (project.version === 2) project = fromVersion2(project);
  return project;
}

/** @type {(project: Project) => Project} */
function fromVersion1(project) {
  // The table counted only where the camera's height gave the scale.
  const tableHeight = solve(project)?.scaleBy === "camera" ? project.tableHeight : 0;
  // It had no control for the goal, and passed a tag's through.
  const { goal: stated, ...otherAttributes } = project.otherAttributes;
  const goal = stated ? parseOption("goal", stated) : null;
  return { ...project, version: 2, tableHeight, otherAttributes, goal };
}

/** Its files had no stamps, and keep the names that a site has. @type {(project: Project) => Project} */
function fromVersion2(project) {
  const { rigFile, ownRig, logo, foreground, imported, tableHeight } = project;
  const unstamped = Object.entries({ rigFile, ownRig, logo, foreground }).map(([field, file]) => [
    field,
    file && { ...file, stamp: "" },
  ]);
  return {
    ...project,
    ...Object.fromEntries(unstamped),
    version: 3,
    unstampedLook: lookOf(project),
    // It took every tag's origin to be on the floor.
    imported: imported && tableHeight > 0 ? { ...imported, originHeight: 0 } : imported,
  };
}

/** @param {Project & Record<string, unknown>} project */
const isWellFormed = (project) =>
  project.version === PROJECT_VERSION &&
  STEPS.includes(project.step) &&
  (project.rig === OWN_RIG ? project.rigFile !== null : Boolean(entryOf(project.rig))) &&
  [
    project.goal,
    project.area,
    project.outline,
    project.source && project.source.files,
    project.logs,
    ...Object.values(project.otherGoals),
  ].every((list) => list === null || Array.isArray(list)) &&
  project.logs.every(({ name }) => typeof name === "string") &&
  Object.values(project.designs).every(({ motors = [] }) =>
    motors.every(({ joint }) => typeof joint === "string"),
  ) &&
  Object.entries(NEW_PROJECT).every(
    ([name, usual]) =>
      usual === null || (typeof project[name] === typeof usual && project[name] !== null),
  );

/** @param {Project} project */
function givesCamera(project) {
  const solution = solve(project);
  return !solution || !/NaN|Infinity/.test(sceneAttributes(project, solution, {})["camera-target"]);
}
