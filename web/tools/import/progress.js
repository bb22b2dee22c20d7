// Tells the caller how far an import has come, and lets a page draw meanwhile.

/** @typedef {{ done: number, total: number, file: string }} ImportProgress `file` may be "". */

const TOTAL = 100;
/** Where each stage starts and ends. */
const STAGES = { reading: [0, 60], simplifying: [60, 95], finished: [TOTAL, TOTAL] };
const LONGEST_BUSY_MS = 50;

export class Progress {
  #listener;
  #rested = -Infinity;

  /** @param {(progress: ImportProgress) => void} [listener] */
  constructor(listener) {
    this.#listener = listener;
  }

  /**
   * @param {keyof typeof STAGES} stage
   * @param {number} share Of that stage.
   * @param {string} [file] What is worked on next.
   */
  async report(stage, share, file = "") {
    if (!this.#listener) return;
    const [start, end] = STAGES[stage];
    this.#listener({
      done: Math.round(start + Math.min(1, share) * (end - start)),
      total: TOTAL,
      file,
    });
    if (performance.now() - this.#rested < LONGEST_BUSY_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    this.#rested = performance.now();
  }
}
