import { RecentHistory } from "../runs/history.js";
import { SampledRun } from "../runs/sampled-run.js";
import { FAULT_NAMES, estimatesOf } from "./faults.js";

/** @import { StampedGesture } from "furiko/engine" */
/** @import { Rig } from "../runs/sampled-run.js" */

/** Seconds that the plots show. */
export const WINDOW = 8;
const INTERVAL = 0.01;
/** Estimates take longer to arrive, so their plots show more seconds. */
export const ESTIMATES_WINDOW = 24;
/** Seconds for which a fall is put down to the touch before it. */
export const AFTERMATH = 3;
/** Seconds. With the default settings, either controller is up in a few. */
export const SLOW = 10;
const TURN = 2 * Math.PI;

/**
 * @typedef {object} Failure
 * @property {"fell" | "slow"} kind
 * @property {StampedGesture[]} pokes Those just before a fall.
 */

/** The twin rotary rig, with the last seconds of its angles, input, energies and estimates. */
export class ControlRun extends SampledRun {
  /** Degrees from 0 to 360, so that upright lies in the middle: rod 1, rod 2 and the arm. */
  angles = new RecentHistory(3, WINDOW / INTERVAL);
  inputs = new RecentHistory(1, WINDOW / INTERVAL);
  energies = new RecentHistory(2, WINDOW / INTERVAL);
  /** Of each fault, where the rig has any. */
  estimates = new RecentHistory(FAULT_NAMES.length, ESTIMATES_WINDOW / INTERVAL);
  /** The latest, but one with no poke to blame stays. @type {Failure | undefined} */
  failure;
  #hasFaults = Object.keys(this.simulation.options.faults ?? {}).length > 0;
  #isUp = false;
  #turns = [0, 0, 0];

  /** @param {Rig} rig */
  constructor(rig) {
    super(rig, INTERVAL);
    this.sample();
  }

  sample() {
    const { time, state, input, linkEnergies } = this.simulation;
    this.#watchForFailure();
    const angles = this.#turns.map((before, i) => {
      const turns = (this.#turns[i] = Math.floor(state[i] / TURN));
      // A gap, and no line across the plot, where an angle wraps round.
      return turns === before ? 360 * (state[i] / TURN - turns) : null;
    });
    this.angles.add(time, angles);
    this.inputs.add(time, [input]);
    this.energies.add(time, linkEnergies);
    if (this.#hasFaults) this.estimates.add(time, estimatesOf(this.simulation.estimates));
  }

  #watchForFailure() {
    const { simulation, steps, timeStep } = this;
    const hasFallen = this.#isUp && simulation.fallen;
    this.#isUp = !simulation.fallen;
    if (this.failure?.pokes.length === 0) return;
    if ((simulation.swingUp?.seconds ?? 0) > SLOW) this.failure = { kind: "slow", pokes: [] };
    if (!hasFallen) return;
    const touches = simulation.gestures.filter(({ step }) => (steps - step) * timeStep < AFTERMATH);
    // A rig that is pulled over by hand needs no explanation.
    const isPulled = simulation.held || touches.some(({ type }) => type !== "poke");
    this.failure = isPulled ? undefined : { kind: "fell", pokes: touches };
  }
}
