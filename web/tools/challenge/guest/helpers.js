// The globals that the manual lists for writing a controller.
const { Array, ArrayBuffer, JSON, Math } = globalThis;
const TURN = 2 * Math.PI;

/** @param {number} angle */
const wrap = (angle) => angle - TURN * Math.round(angle / TURN);

/** @type {(value: number, limit: number, high?: number) => number} To ±limit, or between two. */
const clamp = (value, limit, high) =>
  high === undefined
    ? Math.max(-limit, Math.min(limit, value))
    : Math.max(limit, Math.min(high, value));

/** @type {(first: number[], second: number[]) => number} */
function dot(first, second) {
  let sum = 0;
  for (let i = 0; i < first.length; i++) sum += first[i] * second[i];
  if (sum !== sum && (Array.isArray(first[0]) || Array.isArray(second[0]))) {
    throw new TypeError("dot takes two lists of numbers. For a row of K, write K[0].");
  }
  return sum;
}

/** @type {(value: any) => unknown} With typed arrays as lists, which JSON would make objects of. */
const plain = (value) =>
  Array.isArray(value) || ArrayBuffer.isView(value)
    ? Array.from(/** @type {any} */ (value), plain)
    : value;

/**
 * @param {import("../course.js").Course["facts"]} facts
 * @param {(weights: string) => string} design
 */
export function helpersFor({ turns, ...facts }, design) {
  const rig = {
    ...facts,
    /** @param {number[]} state */
    error(state) {
      const error = [];
      for (let i = 0; i < state.length; i++) {
        error[i] = turns[i] ? wrap(state[i] - rig.goal[i]) : state[i] - rig.goal[i];
      }
      return error;
    },
  };

  /** @type {{ weights?: string, answer?: string | number[][] }} So that `control` may call it. */
  let latest = {};
  /** @type {(Q: unknown, R: unknown, ...more: unknown[]) => number[][] | undefined} */
  function lqr(Q, R, ...more) {
    if (more.length > 0) throw new TypeError("lqr takes only Q and R. It knows the rig's A and B.");
    const weights = JSON.stringify(plain([Q, R]));
    if (weights !== latest.weights) latest = { weights, answer: JSON.parse(design(weights)) };
    if (typeof latest.answer === "string") throw new RangeError(latest.answer);
    return latest.answer?.map((row) => row.slice());
  }

  return { rig, wrap, dot, clamp, lqr };
}
