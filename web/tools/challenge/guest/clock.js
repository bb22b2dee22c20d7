// Timers and clocks that follow the simulated time, so that a run repeats.
import { UNAVAILABLE } from "./names.js";

const { Error, Map, Math, Object, Promise } = globalThis;

/** ms. As in Node, no timer is shorter. */
const SHORTEST_DELAY = 1;

/** @typedef {{ due: number, interval?: number, run: () => unknown }} Timer In ms. */

export class Clock {
  /** s of the run. */
  time = 0;
  /** ms that passed while the code loaded. */
  #loading = 0;
  /** @type {Map<number, Timer>} */
  timers = new Map();
  #lastId = 0;

  /** @param {(value: unknown) => void} dropped Takes what each callback returns. */
  constructor(dropped) {
    this.dropped = dropped;
  }

  /** ms, to the microsecond, so that steps of 2 ms are exactly that. */
  get now() {
    return this.#loading + Math.round(this.time * 1e6) / 1e3;
  }

  /** @type {(run: () => unknown, delay: unknown, repeats?: boolean) => number} */
  addTimer(run, delay, repeats) {
    const wait = Math.max(SHORTEST_DELAY, +(/** @type {number} */ (delay)) || 0);
    const timer = { run, due: this.now + wait, interval: repeats ? wait : undefined };
    this.timers.set(++this.#lastId, timer);
    return this.#lastId;
  }

  /** Timers without a delay are then due before the first call of `control`. */
  startRun() {
    this.#loading += SHORTEST_DELAY;
  }

  /** An `await` at the top level delays the run's start, and takes none of its time. */
  skipToTimer() {
    const [, timer] = this.#earliest() ?? [];
    if (timer) this.#loading = timer.due;
    return this.fireTimer(0);
  }

  /** Fires the earliest timer, if it is due. @param {number} time s of the run. */
  fireTimer(time) {
    this.time = time;
    const [id = 0, timer] = this.#earliest() ?? [];
    if (!timer || timer.due > this.now) return false;
    if (timer.interval) timer.due += timer.interval;
    else this.timers.delete(id);
    this.dropped(timer.run());
    return true;
  }

  #earliest() {
    /** @type {[number, Timer] | undefined} */
    let earliest;
    for (const entry of this.timers) {
      if (!earliest || entry[1].due < earliest[1].due) earliest = entry;
    }
    return earliest;
  }
}

/** A stopwatch. A calendar would depend on the computer's time zone. @param {Clock} clock */
function dateOn(clock) {
  class Date {
    static now = () => Math.floor(clock.now);
    #ms = Date.now();

    /** @param {unknown[]} parts */
    constructor(...parts) {
      if (parts.length === 0) return;
      throw Object.assign(new Error("a Date of the calendar"), { name: UNAVAILABLE });
    }

    getTime() {
      return this.#ms;
    }

    toString() {
      return `${this.#ms / 1000} s`;
    }
  }
  const { getTime, toString } = Date.prototype;
  const styles = ["ISO", "UTC", "Date", "Time", "Locale", "LocaleDate", "LocaleTime"];
  const texts = ["toJSON", ...styles.map((style) => `to${style}String`)];
  Object.assign(Date.prototype, Object.fromEntries(texts.map((name) => [name, toString])), {
    valueOf: getTime,
  });
  return new Proxy(Date, { apply: () => `${new Date()}` });
}

/** @param {Clock} clock */
export function timeGlobals(clock) {
  /** @type {(repeats: boolean) => (callback: Function, delay?: number, ...values: unknown[]) => number} */
  const timer =
    (repeats) =>
    (callback, delay, ...values) =>
      clock.addTimer(() => callback(...values), delay, repeats);
  const clear = (/** @type {number} */ id) => void clock.timers.delete(id);
  return {
    Date: dateOn(clock),
    performance: { now: () => clock.now },
    setTimeout: timer(false),
    setInterval: timer(true),
    /** @type {(callback: Function, ...values: unknown[]) => number} */
    setImmediate: (callback, ...values) => timer(false)(callback, 0, ...values),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
    queueMicrotask: (/** @type {() => void} */ job) => clock.dropped(Promise.resolve().then(job)),
  };
}
