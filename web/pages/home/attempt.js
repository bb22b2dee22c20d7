// One try at standing the pole up. The visitor and the planner are judged by the same rule.

/** The pole is up once it has been this near upright for this long. */
export const UP = { degrees: 20, seconds: 1 };

export class Attempt {
  /** @type {number | null} When the first stay that counted began. */
  upAfter = null;
  /** @type {number | null} The longest stay that counted. */
  longest = null;
  /** @type {number | undefined} */
  #entered;

  /**
   * @param {number} time Seconds since the start.
   * @param {number} angle From hanging.
   */
  observe(time, angle) {
    const isNear = -Math.cos(angle) > Math.cos((UP.degrees * Math.PI) / 180);
    this.#entered = isNear ? (this.#entered ?? time) : undefined;
    if (this.#entered === undefined || time - this.#entered < UP.seconds) return;
    this.upAfter ??= this.#entered;
    this.longest = Math.max(this.longest ?? 0, time - this.#entered);
  }
}
