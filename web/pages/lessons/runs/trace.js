/** The latest points of a path in a plane, in memory that never grows. */
export class Trace {
  /** How many it holds. */
  length = 0;
  #values;
  #capacity;

  /** @param {number} capacity It keeps at least this many points, and at most twice as many. */
  constructor(capacity) {
    this.#capacity = capacity;
    this.#values = new Float32Array(4 * capacity);
  }

  /** @param {number[]} point */
  add([x, y]) {
    if (this.length === 2 * this.#capacity) {
      this.#values.copyWithin(0, 2 * this.#capacity);
      this.length = this.#capacity;
    }
    this.#values[2 * this.length] = x;
    this.#values[2 * this.length + 1] = y;
    this.length += 1;
  }

  /** x and y by turns, of the points from `start` up to `end`. */
  slice(start = 0, end = this.length) {
    return this.#values.subarray(2 * start, 2 * Math.min(end, this.length));
  }
}
