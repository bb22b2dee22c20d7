import { depthOf, projectPoint, vector } from "furiko/camera";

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
 * @property {ArrayLike<number>[]} outline Points round all that it can reach, in its own frame.
 */

/**
 * The rigs on offer, with the parameters that make each fit a room. The double pendulum's own
 * lengths would need a stand over 3 m across and as high.
 * @type {Record<string, Record<string, number>>}
 */
export const RIGS = {
  "twin-rotary": {},
  "double-pendulum": { length1: 0.36, length2: 0.18 },
  pendubot: {},
  acrobot: {},
};

/** @param {Project} project */
export const parametersOf = ({ rig, parameters }) => parameters[rig] ?? RIGS[rig] ?? {};

/** Metres from the centre to the side of the base, which is about the same for every rig. */
export const BASE_RADIUS = 0.25;
const TURN = Array.from({ length: 12 }, (_, i) => (i * Math.PI) / 6);

/**
 * Asks the engine about a project's rig, and remembers the last answer.
 * @param {Engine} engine
 * @returns {(project: Project) => RigFacts} Throws what the engine throws for bad parameters.
 */
export function rigInspector(engine) {
  /** @type {{ key: string, facts: RigFacts } | undefined} */
  let last;
  return (project) => {
    const options = { rig: project.rig, parameters: parametersOf(project) };
    const key = JSON.stringify(options);
    if (last?.key === key) return last.facts;
    const simulation = engine.createSimulation(options);
    const { parameters, warnings, warningCodes, state } = simulation;
    const armAngles = engine.rigs[project.rig].positions.length > 2 ? TURN : [0];
    const tips = armAngles.flatMap((arm) =>
      TURN.flatMap((angle) => {
        const pose = Array.from(state, (_, i) => [angle, angle, arm][i] ?? 0);
        return [1, 2].map((link) => simulation.pointOn(link, 1, pose));
      }),
    );
    simulation.dispose();
    const base = [-1, 1].flatMap((x) => [-1, 1].map((y) => [x * BASE_RADIUS, y * BASE_RADIUS, 0]));
    last = { key, facts: { parameters, warnings, warningCodes, outline: [...tips, ...base] } };
    return last.facts;
  };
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
