// What an import guessed or left out, and the wording that its messages share.

const MOST_LISTED = 12;
/** With its kind, a note fits the 2000 characters that a rig file allows. */
const LONGEST_TEXT = 1980;

/** A name from the model, as a message shows it. @param {string} name */
export const quote = (name) => JSON.stringify(name.length > 100 ? `…${name.slice(-100)}` : name);

/** @param {string[]} items */
export const listed = (items) =>
  items.slice(0, MOST_LISTED).join(", ") +
  (items.length > MOST_LISTED ? ` and ${items.length - MOST_LISTED} more` : "");

/** @param {number} value */
export const brief = (value) => String(Number(value.toPrecision(4)));

/** What a note is about. It ends with its kind, as in "[units]", so that a stored file keeps it. */
export const NOTE_KINDS = /** @type {const} */ ([
  ...["missing-meshes", "not-drawn", "units", "up-axis", "degrees", "placeholders", "masses"],
  ...["no-motor", "motors", "limits", "files", "scenery", "drawing", "left-out", "reading"],
]);

/** @typedef {(typeof NOTE_KINDS)[number]} NoteKind */

/** One note for each guess, with a list of what it applies to. */
export class Notes {
  /** @type {Map<string, { kind: NoteKind, items: Set<string> }>} */
  #notes = new Map();

  /**
   * @param {NoteKind} kind
   * @param {string} sentence Without its full stop.
   * @param {string} [item]
   */
  add(kind, sentence, item) {
    const items = this.#notes.get(sentence)?.items ?? new Set();
    this.#notes.set(sentence, { kind, items: item === undefined ? items : items.add(item) });
  }

  get sentences() {
    return Array.from(this.#notes, ([sentence, { kind, items }]) => {
      const text = `${sentence}${items.size ? `: ${listed([...items])}` : ""}`;
      return `${text.slice(0, LONGEST_TEXT)}. [${kind}]`;
    });
  }
}
