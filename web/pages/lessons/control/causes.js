// Which settings are to blame for a failure. Each is put on trial, in runs that nobody sees.
import { usualSettings } from "../fields.js";
import { ask } from "../runs/ask.js";
import { AFTERMATH, ControlRun, SLOW } from "./run.js";
import { FIELDS, optionsOf } from "./settings.js";

/** @import { Engine, StampedGesture } from "furiko/engine" */
/** @import { Settings } from "../fields.js" */

/** @typedef {keyof typeof SUSPECTS | "knock"} Cause */

const USUAL = usualSettings(FIELDS);
const SUSPECTS = {
  lengths: ["length1", "length2"],
  motor: ["maxAcceleration"],
  weight: ["timeWeight"],
  delay: ["delay"],
  encoders: ["encoderCounts"],
  model: ["modelError"],
  friction: ["friction"],
  damping: ["damping"],
  zero: ["zero"],
  tilt: ["tilt"],
  deadBand: ["deadBand"],
};
/** More of these than usual is no handicap. */
const STRENGTHS = ["maxAcceleration", "timeWeight"];

/** Seconds that a trial's rig stands before it is poked, and that one without pokes is watched. */
const [SETTLING, WATCHED] = [1, 15];
/** Steps between two chances to interrupt a trial. */
const SLICE = 25;

/** @type {(engine: Engine, settings: Settings) => number[]} N·s, for each rod. */
const nudgesOf = (engine, settings) =>
  ask(engine, optionsOf(settings), (one) => [1, 2].map((link) => one.impulses(link).nudge));

/**
 * Whether the rig is slow to rise, or falls, alone or under those pokes.
 * @type {(engine: Engine, settings: Settings, pokes: StampedGesture[]) => Generator<void, boolean>}
 */
function* fails(engine, settings, pokes) {
  const run = new ControlRun({ simulation: engine.createSimulation(optionsOf(settings)) });
  /** @param {number} seconds */
  function* watch(seconds, isDone = () => false) {
    for (const end = run.time + seconds; run.time < end && !run.failure && !isDone();) {
      yield run.advance(Math.min(SLICE, Math.ceil((end - run.time) / run.timeStep)));
    }
  }
  try {
    yield* watch(SLOW + SETTLING, () => !run.simulation.fallen);
    yield* watch(SETTLING);
    for (const [i, { step, ...poke }] of pokes.entries()) {
      yield* watch((step - (pokes[i - 1]?.step ?? step)) * run.timeStep);
      run.simulation.apply(poke);
    }
    yield* watch(pokes.length > 0 ? AFTERMATH : WATCHED);
    return Boolean(run.failure);
  } finally {
    run.dispose();
  }
}

/**
 * Those changes of the default settings that make the rig fail by themselves, or else those without
 * which it stands. Work for `runPaced`.
 * @param {Engine} engine
 * @param {Settings} settings
 * @param {import("./run.js").Failure} failure
 * @returns {Generator<void, Cause[]>}
 */
export function* causesOf(engine, settings, { pokes }) {
  const isChanged = (/** @type {string} */ name) =>
    STRENGTHS.includes(name) ? settings[name] < USUAL[name] : settings[name] !== USUAL[name];
  const all = /** @type {(keyof typeof SUSPECTS)[]} */ (Object.keys(SUSPECTS));
  const suspects = all.filter((suspect) => SUSPECTS[suspect].some(isChanged));
  const nudges = nudgesOf(engine, settings);

  /** @param {typeof suspects} kept The others get their defaults. */
  function failsWith(kept) {
    const names = suspects.flatMap((suspect) => (kept.includes(suspect) ? [] : SUSPECTS[suspect]));
    const tried = { ...settings, ...Object.fromEntries(names.map((name) => [name, USUAL[name]])) };
    // Other rods get a poke that is as hard for them.
    const scales = nudgesOf(engine, tried).map((nudge, rod) => nudge / nudges[rod]);
    const alike = pokes.map((/** @type {any} */ poke) => ({
      ...poke,
      impulse: poke.impulse * scales[poke.link - 1],
    }));
    return fails(engine, tried, alike);
  }

  if (pokes.length > 0 && (yield* failsWith([]))) return ["knock"];
  /** @type {Cause[]} */
  const causes = [];
  for (const suspect of suspects) if (yield* failsWith([suspect])) causes.push(suspect);
  if (causes.length > 0 || suspects.length < 2 || !(yield* failsWith(suspects))) return causes;
  for (const suspect of suspects) {
    if (!(yield* failsWith(suspects.filter((other) => other !== suspect)))) causes.push(suspect);
  }
  return causes;
}
