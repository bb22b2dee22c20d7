// A page's own controller: a plain function, asked once a control period of simulated time.
import { messageOf } from "./reporter.js";

/** @import { Simulation } from "./types.js" */

/**
 * @callback Control
 * @param {number[]} measurement The state, or with `encoder-counts` the rounded positions alone.
 * @param {number} time Simulated seconds.
 * @returns {number | ArrayLike<number>} One input for each motor.
 */

/** s, as for the engine's own controllers. */
const PERIOD = 0.002;

/** @type {(simulation: Simulation) => number} */
export const stepsPerControl = ({ timeStep }) => Math.max(1, Math.round(PERIOD / timeStep));

/**
 * What the function answers now. Anything but a finite number for each motor throws.
 * @param {Control} control
 * @param {Simulation} simulation
 */
export function askControl(control, { measurement, time, rig }) {
  const count = rig.motors.length;
  try {
    /** @type {any} */
    const answer = control(measurement, time);
    const values = Array.from(typeof answer === "object" && answer ? answer : [answer]);
    if (values.length === count && values.every(Number.isFinite)) return values;
    const given = answer?.then ? "a promise" : JSON.stringify(String(answer).slice(0, 80));
    const wanted = count > 1 ? `${count} finite numbers` : "a finite number";
    throw new Error(`it must return ${wanted}, not ${given}.`);
  } catch (cause) {
    const when = Number(time.toPrecision(6));
    throw new Error(`control stopped at ${when} s: ${messageOf(cause)}`, { cause });
  }
}
