// What `furiko run` says of a run that ends before its rig stands.

/** @import { Simulation } from "furiko/engine" */

/** Seconds, which is longer than the engine waits before it warns, and the most steps for them. */
const [LOOK_AHEAD, MOST_STEPS] = [25, 50_000];
/** Seconds for which it must go on standing, or it was only passing through its goal. */
const PROOF = 1;
const STEPS_BETWEEN_LOOKS = 25;

/** @param {Simulation} simulation */
const stands = ({ swingUp, fallen }) => swingUp === null && !fallen;

/** @param {number} seconds */
const shown = (seconds) => `${Number(seconds.toPrecision(3))} s`;

/**
 * Whether the run was only too short, or what is wrong, shows by simulating on without output.
 * @param {Simulation} simulation At its end. It is advanced.
 * @returns {string[]} Warnings, beyond those that it already has.
 */
export function warningsAtEnd(simulation) {
  const isControlled = !["none", "manual"].includes(simulation.options.controller);
  if (!isControlled) return [];
  const end = simulation.time;
  const ending = `The rig was not standing when the run ended, at ${shown(end)}.`;
  if (simulation.warnings.length > 0) return stands(simulation) ? [] : [ending];

  const last = simulation.steps + Math.min(LOOK_AHEAD / simulation.timeStep, MOST_STEPS);
  let since = stands(simulation) ? end : null;
  try {
    while (simulation.steps < last && simulation.warnings.length === 0) {
      if (since === end && simulation.time > end + PROOF) break;
      simulation.advance(STEPS_BETWEEN_LOOKS);
      since = stands(simulation) ? (since ?? simulation.time) : null;
    }
  } catch {
    return [`${ending} A longer run would blow up at ${shown(simulation.time)}.`];
  }
  if (since === end) return [];
  const { warnings, time } = simulation;
  if (warnings.length > 0) return [`${ending} A run of ${shown(time)} warns:`, ...warnings];
  if (since === null) return [ending];
  return [`${ending} With a longer --duration it stands from about ${shown(since)}.`];
}
