import { depthOf, projectPoint, vector } from "furiko/camera";

/** @import { Rect } from "furiko/camera" */
/** @import { Rig, Simulation } from "furiko/engine" */
/** @import { Project } from "./project.js" */
/** @import { Solution } from "./solve.js" */
/** @typedef {Awaited<ReturnType<typeof import("furiko/engine").loadEngine>>} Engine */

const { DEGREE, add, dot, rotate } = vector;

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
export const TWO_WHEELER = "two-wheeler";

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
  "cart-pole": {},
  "double-cart-pole": {},
  "triple-cart-pole": {},
  furuta: {},
  "reaction-wheel": {},
  [TWO_WHEELER]: {},
};

/** @param {Project} project */
export const parametersOf = ({ rig, parameters }) => parameters[rig] ?? RIGS[rig] ?? {};

/** Whether a tag has named a rig file that is not here yet. @param {Project} project */
export const awaitsRig = ({ rigFile }) => rigFile?.id === null;

/** The engine's options, but for the rig. @param {Project} project */
export const optionsOf = (project) => ({
  parameters: parametersOf(project),
  ...(project.goal && { goal: project.goal }),
  ...(project.area && project.rig === TWO_WHEELER && { area: project.area }),
});

/** Metres from the centre to the side of a built-in rig's base. */
const BASE_RADIUS = 0.25;
const TURN = Array.from({ length: 12 }, (_, i) => (i * Math.PI) / 6);

/**
 * Throws what the engine throws for bad options.
 * @param {Engine} engine
 * @param {import("furiko/engine").SimulationOptions} options
 * @returns {RigFacts}
 */
export function inspectRig(engine, options) {
  const simulation = engine.createSimulation(options);
  try {
    const { parameters, warnings, warningCodes, rig } = simulation;
    const measure = rig.roams ? measureRover : rig.file ? measureTree : measureBuiltIn;
    return { parameters, warnings, warningCodes, ...measure(simulation) };
  } finally {
    simulation.dispose();
  }
}

/** @typedef {(simulation: Simulation) => Pick<RigFacts, "outline" | "baseRadius" | "area">} Measure */

/** @param {number} radius */
const baseOf = (radius) => [-1, 1].flatMap((x) => [-1, 1].map((y) => [x * radius, y * radius, 0]));

/** @type {Measure} */
function measureBuiltIn(simulation) {
  const { state, rig } = simulation;
  const tips = (rig.positions.length > 2 ? TURN : [0]).flatMap((arm) =>
    TURN.flatMap((angle) => {
      const pose = Array.from(state, (_, i) => [angle, angle, arm][i] ?? 0);
      return [1, 2].map((link) => simulation.pointOn(link, 1, pose));
    }),
  );
  return { outline: [...tips, ...baseOf(BASE_RADIUS)], baseRadius: BASE_RADIUS };
}

/** @type {Measure} */
function measureRover(simulation) {
  const area = simulation.area ?? [];
  const height = simulation.pointOn(1, 1)[2];
  const outline = area.flatMap(([x, y]) => [0, height].map((z) => [x, y, z]));
  return { outline, area, baseRadius: BASE_RADIUS };
}

/**
 * Swings each link with the others at rest, while carts and arms go from end to end.
 * @type {Measure}
 */
function measureTree(simulation) {
  const { state, rig, geometry } = simulation;
  /** @type {(joint: Rig["joints"][number], turn: number, rest: number) => number} */
  function placeOf({ type, range }, turn, rest) {
    if (range) return range[0] + ((range[1] - range[0]) * (1 - Math.cos(turn))) / 2;
    return rest + (type === "hinge" ? turn : geometry.reach * Math.cos(turn));
  }
  const poses = rig.links.flatMap((swung) =>
    TURN.flatMap((carried) =>
      TURN.map((swing) =>
        Array.from(state, (rest, i) => {
          const joint = rig.joints[i];
          if (!joint || (joint.name !== swung && rig.links.includes(joint.name))) return rest;
          return placeOf(joint, joint.name === swung ? swing : carried, rest);
        }),
      ),
    ),
  );
  const tips = poses.flatMap((pose) => rig.links.map((_, i) => simulation.pointOn(i + 1, 1, pose)));
  const reached = tips.length > 0 ? tips : [[0, 0, geometry.axleHeight + geometry.reach]];
  const baseRadius = Math.max(...reached.map((point) => point[2])) / 8 || BASE_RADIUS;
  // A rail has a foot under each end.
  const pivots = outermost([[0, 0, 0], ...poses.map((pose) => simulation.pointOn(1, 0, pose))]);
  const feet = pivots.flatMap((pivot) =>
    baseOf(baseRadius).map((corner) => add(corner, [pivot[0], pivot[1], 0])),
  );
  return { outline: outermost([...reached, ...feet]), baseRadius };
}

/**
 * The few of many points that lie farthest in some direction.
 * @param {ArrayLike<number>[]} points
 */
function outermost(points) {
  const ways = TURN.flatMap((azimuth) =>
    TURN.slice(0, 7).map((tilt) => rotate(rotate([0, 0, 1], [0, tilt, 0]), [0, 0, azimuth])),
  );
  const farthest = ways.map((way) =>
    points.reduce((best, point) => (dot(point, way) > dot(best, way) ? point : best)),
  );
  return [...new Set(farthest)];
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
