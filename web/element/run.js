import { Clock } from "./clock.js";
import { messageOf } from "./reporter.js";
import { Idle } from "./idle.js";

/** @import { Spot } from "./hand.js" */
/** @import { Gesture, Simulation, StampedGesture } from "./types.js" */
/** @typedef {"user" | "script" | "idle" | "replay"} Source */

/**
 * @typedef {object} RunListener
 * @property {(gesture: StampedGesture, source: Source, spot?: Spot) => void} gesture
 * @property {(mode: string, previous: string) => void} mode
 * @property {(message: string) => void} problem
 */

/** Simulated seconds between looks at the mode. */
const CHECK_INTERVAL = 0.02;

/**
 * A simulation in time. All that it decides happens at step numbers, never at frames, so a run is
 * the same at any frame rate.
 */
export class Run {
  /** Whether it lets go when left alone. */
  repeats = false;
  /** Why it stopped, if it blew up. */
  failure = "";
  /** @type {Gesture | undefined} The pull or steer that is in force. */
  held;
  #clock = new Clock();
  #idle = new Idle();
  /** @type {StampedGesture[]} Still to be replayed; the next is last. */
  #script = [];
  /** @type {number[] | undefined} The state one step ago, while frames fall between steps. */
  #previous;
  /** Any listener may end the run, even in the middle of `step`. */
  #ended = false;
  #mode;
  #listener;

  /**
   * @param {Simulation} simulation
   * @param {RunListener} listener
   */
  constructor(simulation, listener) {
    this.simulation = simulation;
    this.#listener = listener;
    this.#mode = simulation.mode;
  }

  /** The state to draw. It lags by up to a step, and so moves evenly between steps. */
  get shownState() {
    const { state } = this.simulation;
    const { fraction } = this.#clock;
    return this.#previous?.map((old, index) => old + (state[index] - old) * fraction) ?? state;
  }

  /**
   * @param {number} elapsed Real seconds since the last frame.
   * @param {number} speed
   * @returns {number} The steps taken.
   */
  elapse(elapsed, speed) {
    const steps = this.#clock.stepsFor(elapsed, speed, this.simulation.timeStep);
    if (steps > 0) {
      this.step(steps - 1);
      if (this.#ended) return 0;
      const previous = this.simulation.state;
      this.step(1);
      this.#previous = this.failure ? undefined : previous;
    }
    return steps;
  }

  /** @param {number} steps */
  step(steps) {
    const { simulation } = this;
    const interval = Math.max(1, Math.round(CHECK_INTERVAL / simulation.timeStep));
    this.#previous = undefined;
    for (let left = steps; left > 0 && !this.failure && !this.#ended;) {
      const now = simulation.steps;
      const untilScripted = (this.#script.at(-1)?.step ?? Infinity) - now;
      const count = Math.max(0, Math.min(left, interval - (now % interval), untilScripted));
      try {
        simulation.advance(count);
      } catch (error) {
        this.failure = messageOf(error);
        return this.#listener.problem(this.failure);
      }
      left -= count;
      if (simulation.steps % interval === 0) this.#check();
      this.#playScript();
    }
  }

  #check() {
    const { mode, time } = this.simulation;
    const due = this.#idle.check(mode, time);
    // A script holds the let-goes of its own run.
    if (due && this.repeats && !this.#script.length) this.apply(due, "idle");
    this.#noteMode();
  }

  #noteMode() {
    if (this.#ended) return;
    const previous = this.#mode;
    this.#mode = this.simulation.mode;
    if (this.#mode !== previous) this.#listener.mode(this.#mode, previous);
  }

  #playScript() {
    while (!this.#ended && (this.#script.at(-1)?.step ?? Infinity) <= this.simulation.steps) {
      try {
        this.apply(/** @type {StampedGesture} */ (this.#script.pop()), "replay");
      } catch (error) {
        this.#listener.problem(`A replayed gesture was skipped: ${messageOf(error)}`);
      }
    }
  }

  /**
   * @param {Gesture} gesture
   * @param {Source} source
   * @param {Spot} [spot] Where on the rig a visitor touched it.
   */
  apply(gesture, source, spot) {
    this.simulation.apply(gesture);
    if (gesture.type === "pull" || gesture.type === "steer") this.held = gesture;
    if (gesture.type === "release") this.held = undefined;
    this.#idle.note(gesture, this.simulation.time);
    this.#listener.gesture({ ...gesture, step: this.simulation.steps }, source, spot);
  }

  /** @param {StampedGesture[]} script Gestures to apply, each at its step. */
  reset(script = []) {
    this.simulation.reset();
    this.failure = "";
    this.held = this.#previous = undefined;
    this.#clock = new Clock();
    this.#idle = new Idle();
    this.#script = [...script].sort((a, b) => a.step - b.step).reverse();
    this.#noteMode();
    this.#playScript();
  }

  dispose() {
    this.#ended = true;
    this.simulation.dispose();
  }
}
