// What an import guessed or left out, and the wording that its messages share.

const MOST_LISTED = 12;

/** A name from the model, as a message shows it. @param {string} name */
export const quote = (name) => JSON.stringify(name.length > 100 ? `…${name.slice(-100)}` : name);

/** @param {string[]} items */
export const listed = (items) =>
  items.slice(0, MOST_LISTED).join(", ") +
  (items.length > MOST_LISTED ? ` and ${items.length - MOST_LISTED} more` : "");

/** @param {number} value */
export const brief = (value) => String(Number(value.toPrecision(4)));

/** One note for each kind of guess, with a list of what it applies to. */
export class Notes {
  /** @type {Map<string, Set<string>>} */
  #kinds = new Map();

  /**
   * @param {string} sentence Without its full stop.
   * @param {string} [item]
   */
  add(sentence, item) {
    const items = this.#kinds.get(sentence) ?? new Set();
    this.#kinds.set(sentence, item === undefined ? items : items.add(item));
  }

  get sentences() {
    return Array.from(this.#kinds, ([sentence, items]) =>
      `${sentence}${items.size ? `: ${listed([...items])}` : ""}.`.slice(0, 2000),
    );
  }
}
