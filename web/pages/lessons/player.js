import { Clock } from "../../element/clock.js";
import { Replay } from "../../export/replay.js";
import { MOST_GESTURES } from "./link-gestures.js";

/** @import { StampedGesture } from "../../export/replay.js" */
/** @import { Experiment } from "./link.js" */
/** @import { Run, View } from "./types.js" */

/** Milliseconds of stepping in one frame. A slow device gets slow motion, and the same run. */
const BUDGET = 25;
const SLICE = 20;

/**
 * Plays one lesson's run in time, and keeps its gestures. It also steps the lesson's scene, which
 * is always paused itself, so that plots sample the same steps at any frame rate.
 */
export class Player {
  speed = 1;
  /** Whether the run has blown up. */
  hasFailed = false;
  /** Whether gestures have come that there was no room to keep. */
  hasOverflowed = false;
  #paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  #isHeld = false;
  #isInSight = false;
  #isStarting = false;
  #clock = new Clock();
  #request = 0;
  /** @type {number | undefined} */
  #lastTime;
  /** @type {{ run: Run, replay: Replay, settings: Experiment["settings"], pauseAt: number }} */
  #now;
  #view;
  #onDraw;
  #signal;

  /**
   * @param {View} view
   * @param {Experiment} experiment
   * @param {() => void} onDraw
   * @param {AbortSignal} signal
   */
  constructor(view, experiment, onDraw, signal) {
    this.#view = view;
    this.#onDraw = onDraw;
    this.#signal = signal;
    this.#now = this.#begin(experiment);
    /** @type {(type: string, listener: (event: any) => void) => void} */
    const listen = (type, listener) =>
      view.scene?.addEventListener(type, (event) => this.#isStarting || listener(event), {
        signal,
      });
    listen("gesture", ({ detail }) => this.#record(detail));
    // After a blow-up the scene shows a reset button of its own.
    listen("reset", () => this.reset());
    signal.addEventListener("abort", () => {
      cancelAnimationFrame(this.#request);
      this.run.dispose();
    });
  }

  get run() {
    return this.#now.run;
  }

  get settings() {
    return this.#now.settings;
  }

  get gestures() {
    return this.#now.replay.gestures;
  }

  get isOver() {
    return this.hasFailed || this.run.steps >= this.run.lastStep;
  }

  get isPlaying() {
    return !this.#paused && !this.isOver;
  }

  /** @param {Experiment} experiment */
  start(experiment) {
    const old = this.run;
    this.#now = this.#begin(experiment);
    old.dispose();
  }

  /** Back to step 0, without the gestures. */
  reset() {
    this.start({ settings: this.settings });
  }

  /** Plays from step 0, with the gestures. */
  replay() {
    [this.#paused, this.#isInSight] = [false, true];
    this.start({ settings: this.settings, gestures: this.gestures });
  }

  togglePause() {
    this.#isInSight = true;
    if (this.isOver) this.replay();
    else this.#paused = !this.#paused;
    this.invalidate();
  }

  step() {
    this.#paused = true;
    this.#advance(1);
    this.invalidate();
  }

  /**
   * Keeps time still until something is done, such as an export.
   * @param {() => Promise<void>} task
   */
  async holdFor(task) {
    this.#isHeld = true;
    try {
      await task();
    } finally {
      this.#isHeld = false;
      this.invalidate();
    }
  }

  /**
   * Unless asked, plays only while the element can be seen. On a phone, the run would be over before
   * the text above it was read.
   * @param {Element} element
   */
  watch(element) {
    const observer = new IntersectionObserver(
      (entries) => {
        this.#isInSight = entries[entries.length - 1].isIntersecting;
        this.invalidate();
      },
      { rootMargin: "0px 0px -20% 0px" },
    );
    observer.observe(element);
    this.#signal.addEventListener("abort", () => observer.disconnect());
  }

  /** Asks for a frame. */
  invalidate() {
    if (!this.#signal.aborted) this.#request ||= requestAnimationFrame(this.#frame);
  }

  /** @param {Experiment} experiment */
  #begin({ settings, gestures, pauseAt = Infinity }) {
    this.#isStarting = true;
    const run = this.#view.start(settings);
    this.#isStarting = this.hasFailed = this.hasOverflowed = false;
    this.#clock = new Clock();
    this.#paused ||= pauseAt === 0;
    this.invalidate();
    return { run, settings, pauseAt, replay: new Replay(run, gestures) };
  }

  /** @param {StampedGesture} gesture */
  #record(gesture) {
    const { run, replay } = this.#now;
    run.follow?.(gesture);
    this.#now.pauseAt = Infinity;
    this.invalidate();
    const isBranch = replay.isReplaying;
    this.hasOverflowed = !isBranch && replay.gestures.length >= MOST_GESTURES;
    if (this.hasOverflowed) return;
    replay.record(gesture);
    // The replayed hand may be holding the rig, and its letting go has just been dropped.
    if (isBranch && gesture.type === "poke") {
      run.apply({ type: "release" });
      replay.record({ type: "release", step: gesture.step });
    }
  }

  /** @param {number} steps */
  #advance(steps) {
    const { run, replay, pauseAt } = this.#now;
    const pause = pauseAt > run.steps ? pauseAt : Infinity;
    const target = Math.min(run.steps + steps, run.lastStep, pause);
    const deadline = performance.now() + BUDGET;
    try {
      while (run.steps < target && !this.hasFailed) {
        replay.advanceTo(Math.min(run.steps + SLICE, target));
        if (performance.now() > deadline) break;
      }
    } catch {
      this.hasFailed = true;
    }
    this.#paused ||= run.steps === pause;
  }

  // The scene draws a step at the next frame, so the figures around it are drawn before stepping.
  #frame = (/** @type {number} */ time) => {
    this.#request = 0;
    this.#view.draw();
    this.#onDraw();
    const isMoving = this.isPlaying && this.#isInSight && !this.#isHeld;
    const elapsed = Math.max(0, time - (this.#lastTime ?? time)) / 1000;
    this.#lastTime = isMoving ? time : undefined;
    if (!isMoving) return;
    this.#advance(this.#clock.stepsFor(elapsed, this.speed, this.run.timeStep));
    this.invalidate();
  };
}
