import { Clock } from "../clock.js";
import { Run } from "../run.js";
import { drawGhost, drawLabel } from "./marks.js";
import { WORDS, captionOf, descriptionOf } from "./words.js";

/** @import { Spot } from "../hand.js" */
/** @import { RunListener, Source } from "../run.js" */
/** @import { Gesture, Moment, Playback, Simulation, StampedGesture } from "../types.js" */
/** @import { Tape } from "./tape.js" */

/**
 * Simulated seconds: it returns to the recording when it has been left alone for `quiet` and out of
 * trouble for `steady`, or left alone for `longest`.
 */
const RETURN = { quiet: 8, steady: 3, longest: 30 };
const STEADY_MODES = ["balancing", "free", "manual", "resting"];
/** Milliseconds of prediction in one task. */
const SLICE = 8;

/**
 * Shows a recording while its simulation waits at step 0. A gesture starts the simulation from the
 * state that is shown, and when it is left alone the recording goes on.
 */
export class RecordedRun extends Run {
  #plays = true;
  /** Seconds into the recording. They stand still while the rig is live. */
  #time = 0;
  /** @type {number | undefined} The time in the recording at which the live run began, if it did. */
  #from;
  /** The simulation's times of the last gesture, and of the last step in trouble. */
  #since = { touched: 0, troubled: 0 };
  /** @type {"live" | "back" | undefined} */
  #news;
  #wasVisitor = false;
  /** @type {Moment | undefined} */
  #moment;
  #clock = new Clock();
  #isDisposed = false;
  #timer;
  #usualStart;
  #listener;
  #tape;

  /**
   * @param {Simulation} simulation
   * @param {RunListener} listener
   * @param {Tape} tape
   * @param {(error: Error) => string} faultOf
   */
  constructor(simulation, listener, tape, faultOf) {
    super(simulation, { ...listener, gesture: (...heard) => this.#hear(...heard) });
    this.#usualStart = simulation.options.state;
    this.#listener = listener;
    this.#tape = tape;

    const predict = () => {
      const end = performance.now() + SLICE;
      if (!tape.predict(() => performance.now() > end)) this.#timer = setTimeout(predict);
      else if (!tape.failure) listener.changed();
      else {
        this.#plays = false;
        listener.problem(faultOf(tape.failure));
      }
    };
    this.#timer = setTimeout(predict);
  }

  /** @override */
  get shownState() {
    return this.moment?.state ?? super.shownState;
  }

  /** @override */
  get moment() {
    return this.#plays ? (this.#moment ??= this.momentAt(this.#time)) : undefined;
  }

  /**
   * @override
   * @param {number} time s
   * @returns {Moment}
   */
  momentAt(time) {
    const tape = this.#tape;
    const { state, predicted } = tape.at(this.#checked(time));
    return {
      state,
      annotate: (context, camera, model) =>
        drawGhost(context, camera, model, this.simulation, predicted),
      label(canvas, language) {
        tape.predict();
        drawLabel(canvas, captionOf(tape, language, canvas.width));
      },
    };
  }

  /** @param {number} time */
  #checked(time) {
    const { duration } = this.#tape.recorded;
    if (typeof time === "number" && time >= 0 && time <= duration) return time;
    throw new RangeError(`time must be from 0 to ${duration} s, but is ${time}.`);
  }

  /**
   * @override
   * @returns {Playback | null}
   */
  get playback() {
    const tape = this.#tape;
    tape.predict();
    const { duration, window, simulated } = tape.recorded;
    if (!tape.error) return null;
    const at = (/** @type {number} */ time) => tape.at(this.#checked(time));
    const error = { ...tape.error };
    return { playing: this.#plays, time: this.#time, duration, window, simulated, error, at };
  }

  /**
   * @override
   * @type {Run["describe"]}
   */
  describe(language) {
    return this.#tape.failure ? undefined : descriptionOf(this.#tape, language);
  }

  /**
   * @override
   * @type {Run["status"]}
   */
  status(language, width, progress) {
    const [tape, words, news] = [this.#tape, WORDS[language], this.#news];
    if (tape.failure) return undefined;
    this.#news = undefined;
    const live = [words.liveCaption, progress].filter(Boolean).join(" · ");
    return {
      caption: this.#plays ? captionOf(tape, language, width) : live,
      news: news && words[news],
    };
  }

  /**
   * @override
   * @param {number} elapsed
   * @param {number} speed
   */
  elapse(elapsed, speed) {
    if (!this.#plays) return super.elapse(elapsed, speed);
    // Seconds. A recording has no steps, so any tick that is too short to see will do.
    const tick = 1 / 2048;
    const ticks = this.#clock.stepsFor(elapsed, speed, tick);
    this.#wind(ticks * tick);
    return ticks;
  }

  /** @param {number} seconds */
  #wind(seconds) {
    if (!seconds) return;
    const { duration } = this.#tape.recorded;
    const time = this.#time + seconds;
    [this.#time, this.#moment] = [time % duration, undefined];
    if (time >= duration) this.#listener.jumped();
  }

  /**
   * @override
   * @param {number} steps
   */
  step(steps) {
    const { simulation } = this;
    if (this.#plays) return this.#wind(steps * simulation.timeStep);
    super.step(steps);
    if (this.#isDisposed || this.#plays || this.failure || this.#tape.failure) return;

    const [{ time, mode, held, inputs }, since] = [simulation, this.#since];
    const isDriven = mode === "manual" && !this.control && inputs.some(Boolean);
    if (held || isDriven || simulation.replaying) since.touched = time;
    if (!STEADY_MODES.includes(mode)) since.troubled = time;
    const quiet = time - since.touched;
    if (quiet < (time - since.troubled < RETURN.steady ? RETURN.longest : RETURN.quiet)) return;
    this.#news = this.#wasVisitor ? "back" : undefined;
    this.#start(true, undefined);
    this.#listener.jumped();
    this.#listener.restarted(true);
  }

  /**
   * @param {boolean} plays
   * @param {number | undefined} from The time in the recording whose state the simulation gets.
   * @param {StampedGesture[]} [script]
   */
  #start(plays, from, script) {
    const tape = this.#tape;
    const state = from === undefined ? this.#usualStart : tape.withinStops(tape.at(from).state);
    this.#time = from ?? this.#time;
    [this.#plays, this.#from, this.#moment] = [plays && !tape.failure, from, undefined];
    [this.#since, this.#wasVisitor] = [{ touched: 0, troubled: 0 }, false];
    this.simulation.startFrom(state);
    if (!this.#isDisposed) super.reset(script);
  }

  /**
   * @override
   * @param {Gesture} gesture
   * @param {Source} source
   * @param {Spot} [spot]
   */
  apply(gesture, source, spot) {
    if (this.#plays) {
      if (gesture?.type === "release") return;
      this.#news = source === "user" ? "live" : undefined;
      this.#start(false, this.#time);
      this.#listener.restarted(false);
    }
    if (!this.#isDisposed) super.apply(gesture, source, spot);
  }

  /**
   * @param {StampedGesture} gesture
   * @param {Source} source
   * @param {Spot} [spot]
   */
  #hear(gesture, source, spot) {
    // The page has called the waiting simulation itself, which has to feel that again.
    if (this.#plays) return this.apply(gesture, source);
    if (source !== "idle") this.#since.touched = this.simulation.time;
    this.#wasVisitor ||= source === "user";
    const from = this.#from;
    this.#listener.gesture(from === undefined ? gesture : { ...gesture, from }, source, spot);
  }

  /**
   * Without gestures it goes back to the recording's start. With them it goes to where they began.
   * @override
   * @param {StampedGesture[]} script
   */
  reset(script = []) {
    const [first] = script;
    const from = this.simulation.gestures.includes(first) ? this.#from : first?.from;
    const start = typeof from === "number" ? this.#checked(from) : undefined;
    this.#time = 0;
    this.#start(!first, start, script);
  }

  /** @override */
  dispose() {
    this.#isDisposed = true;
    clearTimeout(this.#timer);
    this.#tape.dispose();
    super.dispose();
  }
}
