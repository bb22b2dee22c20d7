// The stored files that hold a fit or a recording, parsed, and the library that shows them. Both load
// when a view first asks.
import { InputError } from "furiko/camera";
import { decodeText, parseJson } from "furiko/text";

export const loadFitLibrary = () =>
  import("furiko/fit").catch(() => Promise.reject(new InputError("no-scripts")));

export class Documents {
  /** There once any document is. */
  library = /** @type {typeof import("furiko/fit")} */ ({});
  /** @type {Map<string, unknown>} */
  #parsed = new Map();
  #studio;

  /** @param {Pick<import("../studio.js").Studio, "pictures" | "store" | "report">} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /**
   * Undefined while it loads, or is awaited.
   * @param {{ id: string | null } | null} file
   * @returns {any}
   */
  get(file) {
    if (!file?.id) return undefined;
    if (!this.#parsed.has(file.id)) {
      this.#parsed.set(file.id, undefined);
      this.load(file.id).then(
        () => this.#studio.store.show({}),
        (error) => this.#studio.report(error),
      );
    }
    return this.#parsed.get(file.id);
  }

  /** @param {string} id */
  async load(id) {
    this.library = await loadFitLibrary();
    const bytes = await this.#studio.pictures.get(id)?.blob.arrayBuffer();
    this.#parsed.set(id, bytes && parseJson(decodeText(bytes)));
  }
}
