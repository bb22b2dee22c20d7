/** @import { Gesture } from "./types.js" */

/** Simulated seconds of undisturbed balance before the rig lets go. A visitor at play gets longer. */
const PATIENCE = { alone: 8, visited: 20 };
/** Simulated seconds from letting go until it swings up again. */
const REST = 4;

/** Decides when an unwatched rig lets go, and when it swings up again. */
export class Idle {
  #mode = "";
  #since = 0;
  #visited = false;

  /**
   * @param {Gesture} gesture
   * @param {number} time
   */
  note(gesture, time) {
    this.#since = time;
    this.#visited = gesture.type !== "motor";
  }

  /**
   * @param {string} mode
   * @param {number} time
   * @returns {Gesture | undefined} What is due now.
   */
  check(mode, time) {
    if (mode !== this.#mode) [this.#mode, this.#since] = [mode, time];
    const waited = time - this.#since;
    const patience = this.#visited ? PATIENCE.visited : PATIENCE.alone;
    if (mode === "balancing" && waited >= patience) return { type: "motor", on: false };
    // A touch wakes it.
    if (mode === "resting" && (waited >= REST || this.#visited)) return { type: "motor", on: true };
  }
}
