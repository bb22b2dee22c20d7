import { Clock } from "./clock.js";
import { askControl, stepsPerControl } from "./page-control.js";
import { messageOf } from "./reporter.js";

/** @import { Spot } from "./hand.js" */
/** @import { Control } from "./page-control.js" */
/** @import { Gesture, Moment, Playback, Simulation, StampedGesture } from "./types.js" */

/**
 * Who made a gesture: the visitor, the element's `apply`, the page's `control`, a caller of the
 * simulation itself, or its timeline.
 * @typedef {"user" | "script" | "control" | "caller" | "idle" | "replay"} Source
 */

/**
 * @typedef {object} RunListener
 * @property {(gesture: StampedGesture, source: Source, spot?: Spot) => void} gesture
 * @property {(mode: string, previous: string) => void} mode
 * @property {(message: string) => void} problem
 * @property {() => void} changed A recording's caption has.
 * @property {() => void} jumped The picture has, to another time of a recording.
 * @property {(plays: boolean) => void} restarted It has gone from a recording to the live rig, or back.
 */

/** A simulation that keeps time with the screen's frames. */
export class Run {
  /** Why it stopped, if it did. */
  failure = "";
  /** Whether the fault was the simulation's own, and not that of `control`. */
  blewUp = false;
  /** @type {Control | null} */
  #control = null;
  #clock = new Clock();
  /** @type {number[] | undefined} The state one step ago, while frames fall between steps. */
  #previous;
  /** @type {{ source: Source, spot?: Spot } | undefined} Of the gesture that is being applied. */
  #origin;
  /** @type {(Spot & { step: number })[]} */
  #pokes = [];
  /** Any listener may end the run, even in the middle of `step`. */
  #ended = false;
  #listener;

  /**
   * @param {Simulation} simulation
   * @param {RunListener} listener
   */
  constructor(simulation, listener) {
    this.simulation = simulation;
    this.#listener = listener;
    simulation.listen({
      mode: listener.mode,
      gesture: (gesture, heardFrom) => {
        const { source = heardFrom, spot } = this.#origin ?? {};
        this.#origin = undefined;
        if (gesture.type === "poke" && source !== "replay") {
          const { link = NaN, at = 1, step } = gesture;
          this.#pokes = [...this.freshPokes, { link, at, step }];
        }
        if (source !== "control") listener.gesture(gesture, source, spot);
      },
    });
  }

  /** Needs the controller "manual". */
  get control() {
    return this.#control;
  }

  /** Another function takes up a run that the last one stopped. */
  set control(control) {
    if (control !== this.#control && !this.blewUp) this.failure = "";
    this.#control = control;
  }

  /** The state to draw. It lags by up to a step, and so moves evenly between steps. */
  get shownState() {
    const { state } = this.simulation;
    const { fraction } = this.#clock;
    return this.#previous?.map((old, index) => old + (state[index] - old) * fraction) ?? state;
  }

  // The next five are for a run with a recording: see player/recorded-run.js.

  /** @returns {Moment | undefined} While a recording shows. */
  get moment() {
    return undefined;
  }

  /** @returns {Playback | null} */
  get playback() {
    return null;
  }

  /** @type {(time: number) => Moment} */
  momentAt() {
    throw new TypeError("time needs a scene with a recording.");
  }

  /** @type {(language: "en" | "ja") => string | undefined} */
  describe() {
    return undefined;
  }

  /**
   * What to show and to announce, for a stage that is so many pixels wide.
   * @type {(language: "en" | "ja", width: number, progress: string) => { caption: string, news?: string } | undefined}
   */
  status() {
    return undefined;
  }

  /** Those since the last step. They have changed only rates, so no picture shows them yet. */
  get freshPokes() {
    return this.#pokes.filter(({ step }) => step === this.simulation.steps);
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
    this.#previous = undefined;
    if (this.failure) return;
    const { simulation } = this;
    const [period, clock] = [stepsPerControl(simulation), this.#clock];
    // A listener, or `control` itself, may reset the run or end it.
    const goesOn = () => !this.#ended && clock === this.#clock;
    let isAsking = false;
    try {
      do {
        const phase = simulation.steps % period;
        if (this.control && steps && !phase) {
          isAsking = true;
          const values = askControl(this.control, simulation);
          isAsking = false;
          if (!goesOn()) return;
          this.apply({ type: "inputs", values }, "control");
        }
        const stride = this.control ? Math.min(steps, period - phase) : steps;
        simulation.advance(stride);
        steps -= stride;
      } while (steps > 0 && goesOn());
    } catch (error) {
      this.blewUp = !isAsking;
      this.#listener.problem((this.failure = messageOf(error)));
    }
  }

  /**
   * @param {Gesture} gesture
   * @param {Source} source
   * @param {Spot} [spot] Where on the rig a visitor touched it.
   */
  apply(gesture, source, spot) {
    this.#origin = { source, spot };
    try {
      this.simulation.apply(gesture);
    } finally {
      this.#origin = undefined;
    }
  }

  /** @param {StampedGesture[]} script Gestures to apply, each at its step. */
  reset(script = []) {
    [this.failure, this.#previous, this.#pokes, this.#clock] = ["", undefined, [], new Clock()];
    this.blewUp = false;
    /** @type {Error[]} */
    const refusals = [];
    this.simulation.replay(script, (error) => refusals.push(error));
    for (const { message } of refusals) {
      this.#listener.problem(`A replayed gesture was skipped: ${message}`);
    }
  }

  dispose() {
    this.#ended = true;
    this.simulation.dispose();
  }
}
