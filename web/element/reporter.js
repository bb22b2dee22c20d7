/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Tells the console and the page of each problem once, for as long as it lasts. */
export class Reporter {
  /** @type {Set<string>} */
  #told = new Set();
  #host;

  /** @param {EventTarget} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {string} message */
  error(message) {
    console.error(`<furiko-scene>: ${message}`);
    // It must not bubble, or the page's own `window.onerror` would take it for a crash.
    this.#host.dispatchEvent(new CustomEvent("error", { detail: { message } }));
  }

  /** @param {readonly string[]} warnings That have come up since the last update. */
  warn(warnings) {
    for (const message of warnings) {
      if (!this.#told.has(message)) console.warn(`<furiko-scene>: ${message}`);
      this.#told.add(message);
    }
  }

  /**
   * @param {string[]} problems All that hold now.
   * @param {string[]} warnings
   */
  update(problems, warnings) {
    this.warn(warnings);
    const told = this.#told;
    this.#told = new Set([...problems, ...warnings]);
    for (const message of problems) if (!told.has(message)) this.error(message);
  }
}
