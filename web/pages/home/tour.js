// When a rig that is left alone moves on to its next goal. Times are the simulation's, in seconds.

/** How long it stands at each goal, and how long after a touch. Both end before it would let go. */
const [STAY, STAY_AFTER_TOUCH] = [2.5, 15];

/** Through the goals as binary numbers. It is odd, so all are visited, by large and small changes. */
const STRIDE = 5;

/** All up first, and all down last. @type {(links: number) => import("./state.js").Goal[]} */
export const goalsFor = (links) =>
  Array.from({ length: 2 ** links }, (_, bits) =>
    Array.from({ length: links }, (_, i) => ((bits >> (links - 1 - i)) & 1 ? "down" : "up")),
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
    const stops = goalsFor(goal?.length ?? 0);
    return stops[(stops.findIndex((stop) => `${stop}` === `${goal}`) + STRIDE) % stops.length];
  }
}
