// What the rig's settings make of its balance, asked of simulations that never run.
import { ask } from "../runs/ask.js";
import { NO_FAULTS } from "./faults.js";
import { LENGTHS, optionsOf } from "./settings.js";

/** @import { Engine, Simulation } from "furiko/engine" */
/** @import { Settings } from "../fields.js" */

/**
 * J, of each rod standing still.
 * @type {(engine: Engine, settings: Settings) => number[]}
 */
export function uprightEnergies(engine, settings) {
  const state = [Math.PI, Math.PI, 0, 0, 0, 0];
  const options = { ...optionsOf({ ...settings, ...NO_FAULTS }), controller: "none", state };
  return ask(engine, options, ({ linkEnergies }) => linkEnergies);
}

/** @param {number} radians */
export const degrees = (radians) => (radians * 180) / Math.PI;

/**
 * Of the loop with a true model, no delay and exact readings.
 * @type {(engine: Engine, settings: Settings) => import("furiko/engine").Poles}
 */
export function idealPoles(engine, settings) {
  const options = optionsOf({
    ...settings,
    ...NO_FAULTS,
    delay: 0,
    encoderCounts: 0,
    modelError: 0,
  });
  return /** @type {import("furiko/engine").Poles} */ (ask(engine, options, (one) => one.poles()));
}

/** @param {Simulation} simulation */
const tiltInDegrees = (simulation) => degrees(simulation.poles()?.recoverableTilt ?? 0);

/**
 * The largest tilt that is caught, for each length of rod 2. Work for `runPaced`.
 * @param {Engine} engine
 * @param {Settings} settings
 * @returns {Generator<void, [lengths: number[], tilts: number[]]>}
 */
export function* sweepLength(engine, settings) {
  // Finely where the curve comes down to zero.
  const isNear = (/** @type {number} */ length) => Math.abs(length / settings.length1 - 0.95) < 0.1;
  const lengths = LENGTHS.filter((length, i) => i % 4 === 0 || isNear(length));
  const tilts = [];
  for (const length2 of lengths) {
    tilts.push(ask(engine, optionsOf({ ...settings, ...NO_FAULTS, length2 }), tiltInDegrees));
    yield;
  }
  return [lengths, tilts];
}
