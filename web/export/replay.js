/** @import { Gesture } from "furiko/engine" */

/** @typedef {Gesture & { step: number }} StampedGesture */

/**
 * @typedef {object} Steppable A simulation, or anything that steps as one does.
 * @property {number} steps
 * @property {(steps: number) => void} advance
 * @property {(gesture: Gesture) => void} apply
 */

/** Advances a run, and applies each of its gestures on reaching that gesture's step. */
export class Replay {
  #run;
  #gestures;
  #applied = 0;

  /**
   * @param {Steppable} run At step 0.
   * @param {readonly StampedGesture[]} [gestures] In order.
   */
  constructor(run, gestures = []) {
    this.#run = run;
    this.#gestures = [...gestures];
    this.#applyDue();
  }

  /**
   * Those applied and those to come.
   * @returns {readonly StampedGesture[]}
   */
  get gestures() {
    return this.#gestures;
  }

  /** Whether any gesture is still to come. */
  get isReplaying() {
    return this.#applied < this.#gestures.length;
  }

  /** @param {number} step */
  advanceTo(step) {
    while (this.#run.steps < step) {
      const stop = Math.min(step, this.#gestures[this.#applied]?.step ?? Infinity);
      this.#run.advance(stop - this.#run.steps);
      this.#applyDue();
    }
  }

  /**
   * Notes a gesture that the run has just felt. The run is a new one from here, so the gestures
   * still to come are dropped.
   * @param {StampedGesture} gesture
   */
  record(gesture) {
    this.#gestures.length = this.#applied;
    this.#applied = this.#gestures.push(gesture);
  }

  #applyDue() {
    while (this.#gestures[this.#applied]?.step <= this.#run.steps) {
      this.#run.apply(this.#gestures[this.#applied++]);
    }
  }
}

/**
 * The whole steps that come nearest to a time, and at least one.
 * @param {number} seconds
 * @param {number} timeStep
 */
export const stepsIn = (seconds, timeStep) => Math.max(1, Math.round(seconds / timeStep));
