// Globals of a page or of Node that stay in a file from the student's own trials. None of them
// reaches anything outside. Code that tests for one with `typeof` does without it, since it would
// then expect all the rest of that host.
const { Array, ArrayBuffer, Map, Object, Promise, Set } = globalThis;

/** @type {(value: any, copies: Map<unknown, unknown>) => any} */
function cloned(value, copies) {
  if (typeof value !== "object" || !value) return value;
  if (copies.has(value)) return copies.get(value);
  if (ArrayBuffer.isView(value)) return /** @type {Uint8Array} */ (value).slice();
  const inner = (/** @type {unknown} */ item) => cloned(item, copies);
  if (value instanceof Map) return new Map(Array.from(value, (entry) => inner(entry)));
  if (value instanceof Set) return new Set(Array.from(value, inner));
  /** @type {any} */
  const copy = Array.isArray(value) ? [] : {};
  copies.set(value, copy);
  for (const key of Object.keys(value)) copy[key] = inner(value[key]);
  return copy;
}

/** What a page runs once it has loaded. Students set their gains there, or start their own trials. */
export class PageLoad {
  /** @type {unknown[]} */
  #listeners = [];
  /** @type {unknown[]} What they threw, which matters only if the controller then fails. */
  errors = [];

  /** @type {(type: string, listener: unknown) => void} No other event ever comes. */
  listen(type, listener) {
    if (type === "load" || type === "DOMContentLoaded") this.#listeners.push(listener);
  }

  fire() {
    const keep = (/** @type {unknown} */ error) => this.errors.push(error);
    for (const listener of [...this.#listeners, /** @type {any} */ (globalThis).onload]) {
      if (typeof listener !== "function") continue;
      new Promise((resolve) => resolve(listener({ type: "load" }))).catch(keep);
    }
  }
}

/**
 * @param {Record<string, (...values: unknown[]) => void>} console
 * @param {import("./linker.js").Linker} linker
 * @param {PageLoad} page
 */
export const hostGlobals = ({ log }, linker, page) => ({
  onload: null,
  addEventListener: page.listen.bind(page),
  window: globalThis,
  self: globalThis,
  global: globalThis,
  alert: log,
  print: log,
  // Without `main`, so that `require.main === module` skips the student's own tests.
  require: (/** @type {string} */ source) => linker.require(source),
  process: { env: {}, argv: [], stdout: { write: log }, stderr: { write: log } },
  structuredClone: (/** @type {unknown} */ value) => cloned(value, new Map()),
});
