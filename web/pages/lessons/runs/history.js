// Values over time for a plot, in bounded memory however long a run lasts. `columns` holds the
// times, then each series; null is a gap.

/** @typedef {(number | null)[]} Column */

/** @type {(count: number) => Column[]} */
const emptyColumns = (count) => Array.from({ length: count + 1 }, () => []);

/** The latest samples. */
export class RecentHistory {
  #capacity;

  /**
   * @param {number} seriesCount
   * @param {number} capacity
   */
  constructor(seriesCount, capacity) {
    this.columns = emptyColumns(seriesCount);
    this.#capacity = capacity;
  }

  /** @type {(time: number, values: Column) => void} */
  add(time, values) {
    [time, ...values].forEach((value, i) => {
      if (this.columns[i].push(value) > this.#capacity) this.columns[i].shift();
    });
  }
}

/** @type {(first: number | null, second: number | null | undefined) => number | null} */
const larger = (first, second = null) =>
  first === null || second === null ? (first ?? second) : Math.max(first, second);

/** The whole run. Each point is the largest of its samples, so thinning never hides a peak. */
export class PeakHistory {
  #capacity;
  #samplesPerPoint = 1;
  #samplesInLast = 1;

  /**
   * @param {number} seriesCount
   * @param {number} capacity An even number of points.
   */
  constructor(seriesCount, capacity) {
    this.columns = emptyColumns(seriesCount);
    this.#capacity = capacity;
  }

  /** @type {(time: number, values: Column) => void} */
  add(time, values) {
    if (this.#samplesInLast === this.#samplesPerPoint) {
      if (this.columns[0].length === this.#capacity) this.#halve();
      for (const column of this.columns) column.push(null);
      this.#samplesInLast = 0;
    }
    this.#samplesInLast += 1;
    [time, ...values].forEach((value, i) => {
      const column = this.columns[i];
      column[column.length - 1] = larger(column[column.length - 1], value);
    });
  }

  #halve() {
    this.columns = this.columns.map((column) =>
      Array.from({ length: column.length / 2 }, (_, i) => larger(column[2 * i], column[2 * i + 1])),
    );
    this.#samplesPerPoint *= 2;
  }
}
