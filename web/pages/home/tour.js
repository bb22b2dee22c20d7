// When a rig that is left alone moves on to its next goal. Times are the simulation's, in seconds.

/** How long it stands at each goal, and how long after a touch. Both end before it would let go. */
const [STAY, STAY_AFTER_TOUCH] = [2.5, 15];

/** All eight, with large and small changes in turn. */
const STOPS = ["UUU", "DUD", "UDU", "DDU", "UUD", "DUU", "UDD", "DDD"].map((letters) =>
  Array.from(letters, (letter) => (letter === "U" ? "up" : "down")),
);

export class Tour {
  #stay = STAY;
  /** @type {number | undefined} */
  #arrived;

  touched() {
    [this.#stay, this.#arrived] = [STAY_AFTER_TOUCH, undefined];
  }

  /**
   * The goal to go to now, if it is time.
   * @param {{ mode: string, time: number, goal: readonly string[] | null }} simulation
   */
  next({ mode, time, goal }) {
    this.#arrived = mode === "balancing" ? (this.#arrived ?? time) : undefined;
    if (this.#arrived === undefined || time - this.#arrived < this.#stay) return undefined;
    [this.#stay, this.#arrived] = [STAY, undefined];
    return STOPS[(STOPS.findIndex((stop) => `${stop}` === `${goal}`) + 1) % STOPS.length];
  }
}
