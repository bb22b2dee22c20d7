// Tries whether a rig gets up, or gets to a spot where it has no link to stand, and if not, what would make it. Whatever it says stands, it has run.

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
 * @typedef {import("./motors.js").RigMotor[]} Motors
 * @typedef {{ kind: "motor" | "brisk" | "joint", motors: Motors }
 *   | { kind: "room", joint: string, travel: number | null, motors?: Motors }
 *   | { kind: "friction" | "spring" | "speed" }} Remedy With a `travel` of null the joint has no end stops.
 */

/**
 * @typedef {object} Outcome
 * @property {number | null} seconds Of the swing-up or the journey; null if it does not stand.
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
 * @param {() => boolean} isThere
 */
function timeToStand(simulation, patience, isThere) {
  const start = simulation.time;
  let since = null;
  while (since !== null || simulation.time - start < patience) {
    try {
      simulation.advance(STEPS_BETWEEN_LOOKS);
    } catch {
      return null; // The run blew up.
    }
    if (simulation.warningCodes.includes("keeps-falling")) return null;
    const stands = simulation.mode === "balancing" && !simulation.fallen && isThere();
    since = stands ? (since ?? simulation.time) : null;
    if (since !== null && simulation.time - since >= HOLD) return since - start;
  }
  return null;
}

/**
 * Whether its task is to go somewhere, as a crane's is, or a ball's on a beam.
 * @type {(rig: Rig, goal?: readonly string[] | null) => boolean}
 */
export const travels = ({ links, file, placed }, goal = file?.goal) =>
  placed !== null && !(goal ?? links.map(() => "up")).includes("up");

/**
 * Sends it a quarter of its range away.
 * @param {Simulation} simulation
 * @returns {() => boolean} Whether it is within a twentieth of that distance of its spot.
 */
function sendOff(simulation) {
  const { joints, placed } = simulation.rig;
  const index = joints.findIndex(({ name }) => name === placed);
  const [low, high] = joints[index].range ?? [-1, 1];
  const distance = (high - low) / 4;
  simulation.goTo([high - distance]);
  const [spot] = simulation.spot ?? [];
  return () => Math.abs(simulation.state[index] - spot) < distance / 20;
}

/**
 * Seconds of the swing-up or the journey from rest, provided that it also recovers from a push.
 * @param {Engine} engine
 * @param {Trial} trial
 */
export function swingUp(engine, { rig, parameters, goal, patience = PATIENCE }) {
  const simulation = engine.createSimulation({ rig, parameters, goal });
  try {
    if (simulation.warningCodes.some((code) => HOPELESS.test(code))) return null;
    const { links, placed } = simulation.rig;
    const isJourney = travels(simulation.rig, goal);
    const isThere = isJourney ? sendOff(simulation) : () => true;
    const seconds = timeToStand(simulation, patience, isThere);
    if (seconds === null) return null;
    const { nudge, knock } = simulation.impulses(links.length > 0 ? 1 : String(placed));
    const impulse = isJourney ? nudge : knock;
    simulation.poke(links.length > 0 ? { link: 1, impulse } : { joint: String(placed), impulse });
    return timeToStand(simulation, PATIENCE, isThere) === null ? null : seconds;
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

/**
 * The trial's motors, all made stronger or weaker by one factor.
 * @param {Engine} engine
 * @param {Trial} trial
 * @param {boolean} [areKnownToFail] As they are.
 * @returns {Promise<Motors | null>}
 */
async function weakestMotors(engine, trial, areKnownToFail = false) {
  const rig = await engine.loadRig(trial.rig);
  const at = (/** @type {number} */ rung) =>
    rig.motors.map(({ joint, type, limit, limitParameter }) => {
      const stated = trial.parameters[limitParameter] ?? limit;
      return { joint, type, limit: Number((stated * 10 ** (rung / RUNGS)).toPrecision(2)) };
    });
  /** @param {number} rung */
  function stands(rung) {
    const limits = at(rung).map(({ limit }, i) => ({ name: rig.motors[i].limitParameter, limit }));
    const parameters = { ...trial.parameters };
    for (const { name, limit } of limits) {
      if (limit < rig.parameters[name].min || limit > rig.parameters[name].max) return false;
      parameters[name] = limit;
    }
    return swingUp(engine, { ...trial, parameters }) !== null;
  }
  const rung = lowestRung(stands, !areKnownToFail && stands(0));
  return rung === null ? null : at(rung);
}

/**
 * With one motor of the right order: the weight of all that moves, at a lever of its own size on a
 * hinge.
 * @type {(trial: Trial, file: RigFile, joint: string) => Trial & { rig: RigFile }}
 */
function withGuessedMotor(trial, file, joint) {
  const bodies = file.bodies.filter((body) => body.joint);
  const weight = 9.81 * bodies.reduce((sum, { mass }) => sum + mass, 0.001);
  const lever = Math.max(0.02, ...bodies.map(({ centre }) => Math.hypot(...centre)));
  const isSlide = bodies.some((body) => body.joint?.name === joint && body.joint.type === "slide");
  const ofBodies = Object.entries(trial.parameters).filter(([name]) =>
    /\.(mass|damping|friction)$/.test(name),
  );
  return {
    ...trial,
    rig: { ...file, motors: [{ joint, limit: isSlide ? weight : weight * lever }] },
    parameters: Object.fromEntries(ofBodies),
  };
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
 * @returns {Promise<Remedy | null>}
 */
async function findRemedy(engine, given, rig) {
  const { joints } = rig;
  const { unsized } = given;
  const guessed = unsized && rig.file ? withGuessedMotor(given, rig.file, unsized) : null;
  const [trial, file] = guessed ? [guessed, guessed.rig] : [given, rig.file];
  // Where these are at fault, some other motor may still happen to stand, and so mislead.
  for (const [kind, field] of SUSPECTS) {
    if (unsized || !file?.bodies.some(({ joint }) => joint?.[field])) continue;
    const without = withJoints(trial, file, () => ({ [field]: 0 }));
    if (swingUp(engine, without) !== null) return { kind };
  }
  const brisk = unsized && (await weakestMotors(engine, { ...trial, patience: BRISK }));
  if (brisk) return { kind: "brisk", motors: brisk };
  const motors = await weakestMotors(engine, trial, !unsized);
  if (motors) return { kind: "motor", motors };
  if (!file) return null;
  if (file.motors.some(({ maxSpeed }) => maxSpeed)) {
    const fast = file.motors.map((motor) => (motor.maxSpeed ? { ...motor, maxSpeed: 1e9 } : motor));
    if (swingUp(engine, { ...trial, rig: { ...file, motors: fast } }) !== null)
      return { kind: "speed" };
  }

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
    const motors = await weakestMotors(engine, widened(travel), !unsized);
    if (motors) return { kind: "room", joint, travel, motors };
  }
  const smooth = withJoints(trial, file, () => ({ damping: 0, friction: 0 }));
  if (!unsized && swingUp(engine, smooth) !== null) return { kind: "friction" };
  for (const { name } of file.motors.length === 1 ? joints : []) {
    if (name === file.motors[0].joint) continue;
    const motors = await weakestMotors(engine, withGuessedMotor(trial, file, name));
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
  return { seconds, remedy: await findRemedy(engine, trial, rig) };
}
