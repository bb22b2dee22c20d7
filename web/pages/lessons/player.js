import { draw } from "../common/view.js";
import { page } from "./state.js";

/** @import { StampedGesture } from "furiko/engine" */
/** @import { Experiment } from "./link.js" */
/** @import { Apparatus, Run } from "./types.js" */

/**
 * @typedef {object} Audience
 * @property {(lost?: Experiment, isTouch?: boolean) => void} change The settings or gestures are others now. `lost` is
 *   a link's run, or a replay, that the visitor may want back.
 * @property {() => void} tooLate A touch has come after the run's end, and was kept from the rig.
 */

/** Milliseconds of stepping in one frame. A slow device gets slow motion, and the same run. */
const BUDGET = 25;
/** Seconds of one frame that count: after a stall the run does not jump. */
const LONGEST_FRAME = 0.1;
const SLICE = 20;

/**
 * Plays one lesson's run in time. It also steps the lesson's scene, which is always paused itself,
 * so that plots sample the same steps at any frame rate.
 */
export class Player {
  /** Whether the run has blown up. */
  hasFailed = false;
  #paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  #isHeld = false;
  #isInSight = false;
  #isStarting = false;
  /** The part of a step that the last frame left over. */
  #fraction = 0;
  #request = 0;
  /** @type {number | undefined} */
  #lastTime;
  /** @type {Experiment} As started. After a touch, the simulation knows the gestures. */
  #started;
  #isTouched = false;
  /** How many gestures the run has felt. */
  #felt = 0;
  #stopListening = () => {};
  #apparatus;
  #audience;
  #sight = new IntersectionObserver(
    (entries) => {
      this.#isInSight = entries[entries.length - 1].isIntersecting;
      this.invalidate();
    },
    { rootMargin: "0px 0px -20% 0px" },
  );

  /**
   * @param {Apparatus} apparatus
   * @param {Experiment} experiment
   * @param {AbortSignal} signal Ends it.
   * @param {Audience} [audience]
   */
  constructor(apparatus, experiment, signal, audience) {
    this.#apparatus = apparatus;
    this.#audience = audience;
    this.signal = signal;
    this.#started = experiment;
    /** @type {Run} */
    this.run = this.#begin();
    // After a blow-up the scene shows a reset button of its own.
    apparatus.scene?.addEventListener("reset", () => this.#isStarting || this.reset(), { signal });
    for (const type of ["pointerdown", "pointermove", "pointerup", "keydown"]) {
      apparatus.scene?.addEventListener(type, this.#guardEnd, { capture: true, signal });
    }
    signal.addEventListener("abort", () => {
      cancelAnimationFrame(this.#request);
      this.#sight.disconnect();
      this.#end();
    });
  }

  get settings() {
    return this.#started.settings;
  }

  /** @returns {Experiment} What repeats this run, with the gestures that are still to come. */
  get experiment() {
    const simulation = this.#apparatus.scene?.simulation;
    if (!this.#isTouched || !simulation) return this.#started;
    const { gestures, held, steps } = simulation;
    if (held) gestures.push({ type: "release", step: steps });
    return { settings: this.settings, gestures };
  }

  /** Those felt, or those of a replay if they are more. */
  get gestureCount() {
    return this.#isTouched ? this.#felt : (this.#started.gestures?.length ?? 0);
  }

  get takesGestures() {
    return Boolean(this.#apparatus.scene);
  }

  get isOver() {
    return this.hasFailed || this.run.steps >= this.run.lastStep;
  }

  get isPlaying() {
    return !this.#paused && !this.isOver;
  }

  /**
   * Goes to step 0 of another run.
   * @param {Experiment} experiment
   */
  start(experiment) {
    const old = this.#started;
    const isLost = old.isShared && old.gestures?.length && !this.#isTouched;
    this.#restart(experiment);
    this.#audience?.change(isLost ? old : undefined);
  }

  /** Back to step 0, without the gestures. */
  reset() {
    this.start({ settings: this.settings });
  }

  /** Plays from step 0, with the gestures. */
  replay() {
    [this.#paused, this.#isInSight] = [false, true];
    this.#restart({ ...this.experiment, pauseAt: undefined });
  }

  /** At the end of a run, it repeats it. */
  play() {
    [this.#paused, this.#isInSight] = [false, true];
    if (this.isOver) this.replay();
    this.invalidate();
  }

  pause() {
    this.#paused = true;
    this.invalidate();
  }

  step() {
    this.#advance(1);
    this.pause();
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
   * @param {Element} [element] As lit-html's `ref` gives it.
   */
  watch = (element) => element && this.#sight.observe(element);

  /** Asks for a frame. */
  invalidate() {
    if (!this.signal.aborted) this.#request ||= requestAnimationFrame(this.#frame);
  }

  /** @param {Experiment} experiment */
  #restart(experiment) {
    this.#end();
    this.#started = experiment;
    this.run = this.#begin();
  }

  #begin() {
    const { settings, gestures = [], pauseAt } = this.#started;
    this.#isStarting = true;
    const run = this.#apparatus.start(settings, gestures);
    this.#isStarting = this.hasFailed = this.#isTouched = false;
    this.#fraction = 0;
    this.#paused ||= pauseAt === 0;
    const simulation = this.#apparatus.scene?.simulation;
    if (simulation) {
      this.#felt = simulation.gestures.length;
      let held = simulation.held;
      this.#stopListening = simulation.listen({
        gesture: (_, source) => {
          this.#felt += 1;
          if (source === "replay") held = simulation.held;
          else this.#touch(held);
        },
      });
    }
    this.invalidate();
    return run;
  }

  #end() {
    this.#stopListening();
    this.run.dispose();
  }

  /**
   * From here the run is the visitor's own, so the gestures still to come are dropped.
   * @param {StampedGesture | null} replayedHold
   */
  #touch(replayedHold) {
    const old = this.#started;
    const isFirst = !this.#isTouched;
    const isLost = isFirst && (old.isShared || this.#felt <= (old.gestures?.length ?? 0));
    const simulation = this.#apparatus.scene?.simulation;
    this.#isTouched = true;
    simulation?.stopReplay();
    this.invalidate();
    this.#audience?.change(isLost ? old : undefined, true);
    // The replayed hand's letting go has just been dropped.
    if (isFirst && replayedHold && simulation?.held === replayedHold) simulation.release();
  }

  /** A touch after the last step would change the results of a run that is over. */
  #guardEnd = (/** @type {Event} */ event) => {
    if (this.run.steps < this.run.lastStep) return;
    event.stopPropagation();
    const isKey = event instanceof KeyboardEvent && /^(Arrow.*|Enter| )$/.test(event.key);
    if (isKey || event.type === "pointerdown") this.#audience?.tooLate();
  };

  /** @param {number} steps */
  #advance(steps) {
    const { run } = this;
    const { pauseAt = 0 } = this.#started;
    const pause = pauseAt > run.steps && !this.#isTouched ? pauseAt : Infinity;
    const target = Math.min(run.steps + steps, run.lastStep, pause);
    const deadline = performance.now() + BUDGET;
    try {
      while (run.steps < target && !this.hasFailed) {
        const before = run.steps;
        run.advance(Math.min(SLICE, target - before));
        if (run.steps === before || performance.now() > deadline) break;
      }
    } catch {
      this.hasFailed = true;
    }
    this.#paused ||= run.steps === pause;
  }

  // The scene draws a step at the next frame, so the figures around it are drawn before stepping.
  #frame = (/** @type {number} */ time) => {
    this.#request = 0;
    draw();
    const isMoving = this.isPlaying && this.#isInSight && !this.#isHeld;
    const elapsed = Math.max(0, time - (this.#lastTime ?? time)) / 1000;
    this.#lastTime = isMoving ? time : undefined;
    if (!isMoving) return;
    const speed = Number(page.state.speed);
    const due = this.#fraction + (Math.min(elapsed, LONGEST_FRAME) * speed) / this.run.timeStep;
    this.#fraction = due % 1;
    this.#advance(Math.floor(due));
    this.invalidate();
  };
}
