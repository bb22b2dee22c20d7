// Tries whether a rig gets up, and if not, what would make it. Whatever it says stands, it has run.
import { SOLE_LIMIT, limitsOf } from "./motors.js";

/** @import { Rig, Simulation } from "furiko/engine" */
/** @import { RigFile } from "furiko/import" */
/** @import { Engine } from "./rigs.js" */

/**
 * @typedef {object} Trial
 * @property {string | RigFile} rig
 * @property {Record<string, number>} parameters
 * @property {string[]} [goal]
 * @property {string} [unsized] A joint whose motor's strength is not known yet.
 * @property {number} [patience] Seconds allowed for the swing-up from rest.
 */

/**
 * @typedef {{ joint: string, limit: number }[]} Motors
 * @typedef {{ kind: "motor" | "brisk" | "joint", motors: Motors }
 *   | { kind: "room", joint: string, travel: number | null, motors?: Motors }
 *   | { kind: "friction" | "spring" }} Remedy With a `travel` of null the joint has no end stops.
 */

/**
 * @typedef {object} Outcome
 * @property {number | null} seconds Of the swing-up; null if it does not stand.
 * @property {Remedy | null} [remedy] Absent while it is sought, and null if nothing helped.
 */

/** Simulated seconds for a swing-up, and for which it must then stay up. */
export const PATIENCE = 20;
/** Seconds that a visitor will wait for one. A motor of unknown strength is sized for this. */
export const BRISK = 5;
const HOLD = 8;
const STEPS_BETWEEN_LOOKS = 25;
/** The engine foresees these, so that no run is needed. */
const HOPELESS = /^(no-|goal-out-of-range|uncontrollable|weak-motor|dry-friction|rods-alike)/;
/** Motors are tried on a ladder of this many rungs a decade, up to this many rungs either way. */
const [RUNGS, FARTHEST] = [12, 24];
const STRIDE = 6;
/** Remedies, and the field of a joint that each sets to zero. */
const SUSPECTS = /** @type {const} */ ([
  ["friction", "friction"],
  ["spring", "stiffness"],
]);

/**
 * Seconds until it came to stand, or null.
 * @param {Simulation} simulation
 * @param {number} patience s
 */
function timeToStand(simulation, patience) {
  const start = simulation.time;
  let since = null;
  while (since !== null || simulation.time - start < patience) {
    try {
      simulation.advance(STEPS_BETWEEN_LOOKS);
    } catch {
      return null; // The run blew up.
    }
    if (simulation.warningCodes.includes("keeps-falling")) return null;
    since =
      simulation.mode === "balancing" && !simulation.fallen ? (since ?? simulation.time) : null;
    if (since !== null && simulation.time - since >= HOLD) return since - start;
  }
  return null;
}

/**
 * Seconds of the swing-up from rest, provided that it also gets up again after a knock.
 * @param {Engine} engine
 * @param {Trial} trial
 */
export function swingUp(engine, { rig, parameters, goal, patience = PATIENCE }) {
  const simulation = engine.createSimulation({ rig, parameters, goal });
  try {
    if (simulation.warningCodes.some((code) => HOPELESS.test(code))) return null;
    const seconds = timeToStand(simulation, patience);
    if (seconds === null) return null;
    simulation.poke({ link: 1, impulse: simulation.impulses(1).knock });
    return timeToStand(simulation, PATIENCE) === null ? null : seconds;
  } finally {
    simulation.dispose();
  }
}

/**
 * The lowest rung at which it stands: in long strides, and then by halves.
 * @param {(rung: number) => boolean} stands
 * @param {boolean} standsAtZero
 */
export function lowestRung(stands, standsAtZero) {
  let [failing, standing] = standsAtZero ? [-STRIDE, 0] : [0, STRIDE];
  while (standsAtZero ? stands(failing) : !stands(standing)) {
    const shift = standsAtZero ? -STRIDE : STRIDE;
    [failing, standing] = [failing + shift, standing + shift];
    if (standing > FARTHEST) return null;
    if (failing < -FARTHEST) return standing;
  }
  while (standing - failing > 1) {
    const middle = Math.round((failing + standing) / 2);
    if (stands(middle)) standing = middle;
    else failing = middle;
  }
  return standing;
}

/** @type {(trial: Trial, motors: Motors) => Trial} */
function driven(trial, motors) {
  const { rig, parameters } = trial;
  if (typeof rig === "string")
    return { ...trial, parameters: { ...parameters, [SOLE_LIMIT]: motors[0].limit } };
  const others = Object.entries(parameters).filter(([name]) => !name.endsWith(".limit"));
  return { ...trial, rig: { ...rig, motors }, parameters: Object.fromEntries(others) };
}

/**
 * @param {Engine} engine
 * @param {Trial} trial
 * @param {Motors} motors Where the search starts.
 * @param {boolean} [areKnownToFail]
 */
function weakestMotors(engine, trial, motors, areKnownToFail = false) {
  const at = (/** @type {number} */ rung) =>
    motors.map(({ joint, limit }) => ({
      joint,
      limit: Number((limit * 10 ** (rung / RUNGS)).toPrecision(2)),
    }));
  const most =
    typeof trial.rig === "string" ? engine.rigs[trial.rig].parameters[SOLE_LIMIT].max : 1e6;
  const stands = (/** @type {number} */ rung) =>
    at(rung).every(({ limit }) => limit <= most) &&
    swingUp(engine, driven(trial, at(rung))) !== null;
  const rung = lowestRung(stands, !areKnownToFail && stands(0));
  return rung === null ? null : at(rung);
}

/**
 * A motor of the right order: the weight of all that moves, at a lever of its own size on a hinge.
 * @type {(rig: Rig, joint: string) => Motors}
 */
function guessMotor({ file, joints }, joint) {
  const bodies = file?.bodies.filter((body) => body.joint) ?? [];
  const weight = 9.81 * bodies.reduce((sum, { mass }) => sum + mass, 0.001);
  const lever = Math.max(0.02, ...bodies.map(({ centre }) => Math.hypot(...centre)));
  const isSlide = joints.some(({ name, type }) => name === joint && type === "slide");
  return [{ joint, limit: isSlide ? weight : weight * lever }];
}

/** @type {(trial: Trial, file: RigFile, change: (joint: NonNullable<RigFile["bodies"][number]["joint"]>) => object) => Trial} */
const withJoints = (trial, file, change) => ({
  ...trial,
  rig: {
    ...file,
    bodies: file.bodies.map((body) =>
      body.joint ? { ...body, joint: { ...body.joint, ...change(body.joint) } } : body,
    ),
  },
});

/**
 * @param {Engine} engine
 * @param {Trial} given
 * @param {Rig} rig
 * @returns {Remedy | null}
 */
function findRemedy(engine, given, rig) {
  const { file, joints } = rig;
  const { unsized, parameters } = given;
  const trial = { ...given, rig: file ?? given.rig };
  const stated = limitsOf(rig).map(({ joint, name }) => ({
    joint,
    limit: parameters[name] ?? rig.parameters[name].default,
  }));
  const start = unsized ? guessMotor(rig, unsized) : stated;
  if (start.length === 0) return null;
  // Where these are at fault, some other motor may still happen to stand, and so mislead.
  for (const [kind, field] of SUSPECTS) {
    if (unsized || !file?.bodies.some(({ joint }) => joint?.[field])) continue;
    const without = withJoints(trial, file, () => ({ [field]: 0 }));
    if (swingUp(engine, without) !== null) return { kind };
  }
  const brisk = unsized && weakestMotors(engine, { ...trial, patience: BRISK }, start);
  if (brisk) return { kind: "brisk", motors: brisk };
  const motors = weakestMotors(engine, trial, start, !unsized);
  if (motors) return { kind: "motor", motors };
  if (!file) return null;

  for (const { name: joint, type, range } of joints) {
    if (!range) continue;
    const [middle, span] = [(range[0] + range[1]) / 2, range[1] - range[0]];
    const travels =
      type === "slide" ? [2, 4].map((k) => Number((k * span).toPrecision(2))) : [null];
    const widened = (/** @type {number | null} */ travel) =>
      withJoints(trial, file, ({ name }) =>
        name === joint ? { range: travel && [middle - travel / 2, middle + travel / 2] } : {},
      );
    for (const travel of unsized ? [] : travels)
      if (swingUp(engine, widened(travel)) !== null) return { kind: "room", joint, travel };
    const travel = travels[travels.length - 1];
    const motors = weakestMotors(engine, widened(travel), start, !unsized);
    if (motors) return { kind: "room", joint, travel, motors };
  }
  const smooth = withJoints(trial, file, () => ({ damping: 0, friction: 0 }));
  if (!unsized && swingUp(engine, smooth) !== null) return { kind: "friction" };
  for (const { name } of start.length === 1 ? joints : []) {
    const motors = name !== start[0].joint && weakestMotors(engine, trial, guessMotor(rig, name));
    if (motors) return { kind: "joint", motors };
  }
  return null;
}

/**
 * @param {Engine} engine
 * @param {Trial} trial
 * @param {(outcome: Outcome) => void} onFailure Hears that it does not stand, before the search.
 * @returns {Promise<Outcome>}
 */
export async function runTrial(engine, trial, onFailure) {
  const rig = await engine.loadRig(trial.rig);
  const seconds = trial.unsized ? null : swingUp(engine, trial);
  if (seconds !== null) return { seconds };
  onFailure({ seconds });
  return { seconds, remedy: findRemedy(engine, trial, rig) };
}
