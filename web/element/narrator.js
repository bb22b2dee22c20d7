/** @import { Simulation } from "./types.js" */
/** @import { Words } from "./words.js" */

/** Simulated seconds that the rig must stand after a gesture to count as having caught it. */
const PROOF = 1;

/** Tells a screen reader how the visitor's own gesture ended. It is silent about all else. */
export class Narrator {
  /** @type {{ time: number, fell: boolean } | undefined} */
  #awaited;

  /** @param {Simulation} simulation Just poked or released by the visitor. */
  follow({ time }) {
    this.#awaited = { time, fell: false };
  }

  forget() {
    this.#awaited = undefined;
  }

  /**
   * @param {Simulation} simulation
   * @param {Words} words
   * @returns {string | undefined} What to say now.
   */
  check(simulation, words) {
    if (!this.#awaited) return undefined;
    const { mode, time, fallen } = simulation;
    const waited = time - this.#awaited.time;
    const isUncontrolled = mode === "free" || mode === "manual";
    this.#awaited.fell ||= fallen;
    if (!isUncontrolled && (mode !== "balancing" || waited < PROOF)) return undefined;

    const { fell } = this.#awaited;
    this.forget();
    if (isUncontrolled) return words.poked;
    return fell ? words.recovered(waited.toFixed(1)) : words.caught;
  }
}

/**
 * The overlay's line: the mode, and the time and effort of the last swing-up.
 * @param {Simulation} simulation
 * @param {Words} words
 */
export function captionFor({ mode, lastSwingUp, steps, fallen, rig }, words) {
  // Before its first step the controller has not seen that a rig starts at its goal.
  const stands = mode === "swinging" && steps === 0 && !fallen;
  const name = words.modes[stands ? "balancing" : mode] ?? mode;
  if (!lastSwingUp) return name;
  const { seconds, effort } = lastSwingUp;
  const spent = effort < 1 ? effort.toPrecision(2) : effort.toFixed(effort < 10 ? 1 : 0);
  const [unit, other] = new Set(rig.inputs.map(({ unit }) => (unit[1] ? `(${unit})` : unit)));
  const effortText = other ? spent : `${spent}\u00a0${unit}²·s`;
  return `${name} · ${words.lastSwingUp(seconds.toFixed(2), effortText)}`;
}
