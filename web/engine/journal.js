import { MOST_GESTURES } from "./gestures.js";

/** @import { GestureSource, Listener, StampedGesture } from "./types.js" */

/** Keeps what has happened in a run, and tells its listeners. */
export class Journal {
  /** @type {StampedGesture | null} The pull or steer that is in force. */
  held = null;
  /** The last step up to which every gesture was kept. */
  wholeUntil = Infinity;
  /** @type {StampedGesture[]} */
  gestures = [];
  /** @type {Set<Listener>} */
  listeners = new Set();
  #mode;

  /** @param {string} mode */
  constructor(mode) {
    this.#mode = mode;
  }

  /**
   * @param {StampedGesture} gesture
   * @param {GestureSource} source
   */
  noteGesture(gesture, source) {
    Object.freeze(gesture);
    if (this.gestures.length < MOST_GESTURES) this.gestures.push(gesture);
    else this.wholeUntil = Math.min(this.wholeUntil, Math.max(0, gesture.step - 1));
    if (gesture.type === "pull" || gesture.type === "steer") this.held = gesture;
    if (gesture.type === "release") this.held = null;
    for (const listener of this.listeners) listener.gesture?.(gesture, source);
  }

  /** @param {string} mode */
  noteMode(mode) {
    const previous = this.#mode;
    if (mode === previous) return;
    this.#mode = mode;
    for (const listener of this.listeners) listener.mode?.(mode, previous);
  }

  clear() {
    [this.held, this.wholeUntil, this.gestures] = [null, Infinity, []];
  }
}
