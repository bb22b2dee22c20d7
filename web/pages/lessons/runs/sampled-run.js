import { stepsIn } from "../../../export/replay.js";

/** @import { Gesture, Simulation } from "furiko/engine" */
/** @import { Steppable } from "../../../export/replay.js" */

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
  #driver;

  /**
   * @param {Simulation} simulation
   * @param {number} interval s between samples, rounded to whole steps.
   * @param {Steppable} [driver] Steps the simulation, where a scene owns that.
   */
  constructor(simulation, interval, driver = simulation) {
    this.simulation = simulation;
    this.timeStep = simulation.timeStep;
    this.stride = stepsIn(interval, this.timeStep);
    this.#driver = driver;
  }

  get steps() {
    return this.simulation.steps;
  }

  /** @param {number} steps */
  advance(steps) {
    advanceInStrides(this, steps, this.stride, (count) => this.advanceBetweenSamples(count));
  }

  /** @param {number} steps */
  advanceBetweenSamples(steps) {
    this.#driver.advance(steps);
  }

  sample() {}

  /** @param {Gesture} gesture */
  apply(gesture) {
    this.#driver.apply(gesture);
  }

  dispose() {
    if (this.#driver === this.simulation) this.simulation.dispose();
  }
}
