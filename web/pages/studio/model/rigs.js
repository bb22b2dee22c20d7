import { depthOf, projectPoint, vector } from "furiko/camera";
import { CATALOGUE } from "furiko/engine";

/** @import { Rect } from "furiko/camera" */
/** @import { Project } from "./project.js" */
/** @import { Solution } from "./solve.js" */
/** @typedef {Awaited<ReturnType<typeof import("furiko/engine").loadEngine>>} Engine */

const { DEGREE, add, rotate } = vector;

/**
 * @typedef {object} RigFacts
 * @property {Record<string, number>} parameters All of them.
 * @property {readonly string[]} warnings
 * @property {readonly string[]} warningCodes
 * @property {number} baseRadius Metres from its centre to the side of what it stands on.
 * @property {number[][]} [area] The outline of the floor that it may drive on.
 * @property {ArrayLike<number>[]} outline Points round all that it can reach, in its own frame.
 */

/** Stands in a project's `rig` for the lab's own model. */
export const OWN_RIG = "own";

/** The catalogue's rigs that fit a room. */
export const RIGS = CATALOGUE.filter(({ inRoom }) => inRoom);

/** @param {string} name */
export const entryOf = (name) => RIGS.find((entry) => entry.name === name);

/** @param {Project} project */
export const parametersOf = ({ rig, parameters }) => parameters[rig] ?? entryOf(rig)?.inRoom ?? {};

/** Whether a tag has named a rig file that is not here yet. @param {Project} project */
export const awaitsRig = ({ rigFile }) => rigFile?.id === null;

/** The engine's options, but for the rig. @param {Project} project */
export const optionsOf = (project) => ({
  parameters: parametersOf(project),
  ...(project.goal && { goal: project.goal }),
  ...(project.area && entryOf(project.rig)?.roams && { area: project.area }),
});

/** A base's half width, as a share of how high its rig reaches. */
const BASE_RADIUS = 0.2;

/**
 * Throws what the engine throws for bad options.
 * @param {Engine} engine
 * @param {import("furiko/engine").SimulationOptions} options
 * @returns {RigFacts}
 */
export function inspectRig(engine, options) {
  const simulation = engine.createSimulation(options);
  try {
    const { parameters, warnings, warningCodes, area } = simulation;
    const reach = simulation.reach();
    const baseRadius = BASE_RADIUS * Math.max(...reach.map((point) => point[2]), 0.1);
    const base = [-1, 1].flatMap((x) => [-1, 1].map((y) => [x * baseRadius, y * baseRadius, 0]));
    const outline = [...reach, ...base];
    return { parameters, warnings, warningCodes, outline, baseRadius, ...(area && { area }) };
  } finally {
    simulation.dispose();
  }
}

/**
 * The part of the photo that the rig can sweep, or null if it reaches behind the camera.
 * @param {Solution} solution
 * @param {RigFacts} facts
 * @returns {Rect | null}
 */
export function rigBounds({ camera, rigPosition, rotation }, { outline }) {
  const points = outline.map((point) => add(rigPosition, rotate(point, [0, 0, rotation * DEGREE])));
  if (points.some((point) => depthOf(camera, point) <= 0)) return null;
  const pixels = points.map((point) => projectPoint(camera, point));
  const [xs, ys] = [pixels.map(({ x }) => x), pixels.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}
