import { stepsIn } from "furiko/export";

/** @import { Simulation } from "furiko/engine" */

/**
 * @typedef {object} Rig
 * @property {Simulation} simulation At step 0.
 * @property {(steps: number) => void} [advance] Where a scene owns the simulation, and steps it.
 */

/**
 * x and z of a link's end, in metres from the pivot.
 * @type {(simulation: Simulation, link: number) => number[]}
 */
export function endOf(simulation, link) {
  const [x, , z] = simulation.pointOn(link, 1);
  return [x, z - simulation.geometry.axleHeight];
}

/**
 * Samples a run at every multiple of `stride` steps, however its steps are split into frames.
 * @param {{ steps: number, sample(): void }} run
 * @param {number} steps
 * @param {number} stride
 * @param {(steps: number) => void} advance
 */
export function advanceInStrides(run, steps, stride, advance) {
  for (let left = steps; left > 0;) {
    const count = Math.min(left, stride - (run.steps % stride));
    advance(count);
    left -= count;
    if (run.steps % stride === 0) run.sample();
  }
}

/**
 * A simulation that is looked at every so many steps.
 * A subclass takes its first sample at the end of its own constructor.
 */
export class SampledRun {
  lastStep = Infinity;
  #advance;

  /**
   * @param {Rig} rig
   * @param {number} interval s between samples, rounded to whole steps.
   */
  constructor({ simulation, advance }, interval) {
    this.simulation = simulation;
    this.timeStep = simulation.timeStep;
    this.stride = stepsIn(interval, this.timeStep);
    this.#advance = advance;
  }

  get steps() {
    return this.simulation.steps;
  }

  get time() {
    return this.simulation.time;
  }

  /** @param {number} steps */
  advance(steps) {
    advanceInStrides(
      this,
      steps,
      this.stride,
      this.#advance ?? ((count) => this.simulation.advance(count)),
    );
  }

  sample() {}

  dispose() {
    if (!this.#advance) this.simulation.dispose();
  }
}
