import { checkNumber } from "./checks.js";

/** @import { Gesture } from "./types.js" */

/**
 * @typedef {object} Handle Defined in cpp/bindings/analysis.cpp. Links count from 0.
 * @property {(steps: number) => void} advance
 * @property {(link: number, impulse: number, at: number) => void} poke
 * @property {(link: number, at: number, x: number, y: number, z: number) => void} pull
 * @property {() => void} release
 * @property {() => Float64Array} state
 * @property {() => number} separation
 * @property {() => number} stepGap
 * @property {() => number} lyapunovExponent
 * @property {() => number | null} trustedUntil
 * @property {() => Float64Array} joints
 * @property {() => void} delete
 */

/** Double pendulums started a hair apart, and the first of them again at a finer step. */
export class Fan {
  #handle;

  /**
   * Made by `analysis.createFan`.
   * @param {Handle} handle
   */
  constructor(handle) {
    this.#handle = handle;
  }

  /** The first pendulum's. */
  get state() {
    return [...this.#handle.state()];
  }

  /** rad, from the first pendulum to whichever is farthest from it. */
  get separation() {
    return this.#handle.separation();
  }

  /** rad, from the first pendulum to its repetition at the finer step. */
  get stepGap() {
    return this.#handle.stepGap();
  }

  /** 1/s, over the run so far. */
  get lyapunovExponent() {
    return this.#handle.lyapunovExponent();
  }

  /** s, or null while the run can still be trusted. */
  get trustedUntil() {
    return this.#handle.trustedUntil();
  }

  /**
   * x and z of the elbow and the tip, in metres from the pivot: four numbers for each pendulum,
   * and last for the repetition. The view lasts until the next call into the module.
   */
  get joints() {
    return this.#handle.joints();
  }

  /** @param {number} steps */
  advance(steps) {
    this.#handle.advance(checkNumber("steps", steps, { min: 0, max: 2 ** 31 - 1, whole: true }));
  }

  /** @param {Gesture} gesture One that the fan's simulation has accepted; all pendulums feel it. */
  apply(gesture) {
    if (gesture.type === "poke" && gesture.link) {
      this.#handle.poke(gesture.link - 1, gesture.impulse, gesture.at ?? 1);
    } else if (gesture.type === "pull") {
      const [x, y, z] = Array.from(gesture.target);
      this.#handle.pull(gesture.link - 1, gesture.at ?? 1, x, y, z);
    } else if (gesture.type === "release") {
      this.#handle.release();
    }
  }

  dispose() {
    this.#handle.delete();
  }
}
