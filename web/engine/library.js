// Finds a rig from whatever a caller has of it: a name, a rig file, or what `loadRig` gave.
import { CATALOGUE, deepFrozen } from "./catalogue.js";
import { refusal } from "./checks.js";

/** @import { Blueprint, Names } from "./catalogue.js" */
/** @import { RigDescription } from "./types.js" */

/**
 * @typedef {object} Family Rigs that share a WebAssembly module.
 * @property {(source: any) => Blueprint} blueprintOf
 * @property {number} memoryBytes
 * @property {Record<string, RigDescription>} [builtIn]
 */

/** @param {string} module */
const namesIn = (module) =>
  CATALOGUE.flatMap((entry) => (entry.module === module ? entry.name : []));

/** Each family's script and rigs. The first holds the default rig, and the second takes rig files. */
const SHELVES = [
  {
    file: "core.js",
    fetch: () => import("#core"),
    names: namesIn("core"),
  },
  {
    file: "trees.js",
    fetch: () => import("#trees"),
    names: namesIn("trees"),
  },
  { file: "two-wheeler.js", fetch: () => import("#two-wheeler"), names: namesIn("two-wheeler") },
];
const [CORE, TREES] = SHELVES;

/** @typedef {{ file: string, fetch: () => Promise<{ start(): Promise<Family> }> }} Shelf */

export const RIG_NAMES = Object.freeze(SHELVES.flatMap(({ names }) => names));

/**
 * @param {any} rig
 * @returns {Shelf}
 */
function shelfOf(rig) {
  const isObject = typeof rig === "object" && rig && !(Symbol.iterator in rig);
  const shelf = isObject ? TREES : SHELVES.find(({ names }) => names.includes(rig));
  if (shelf) return shelf;
  const { message } = refusal("rig", rig, `one of ${CORE.names.join(", ")}`);
  const others = RIG_NAMES.slice(CORE.names.length).join(", ");
  throw new Error(`${message} With loadRig it may also be ${others}, or a rig file.`);
}

export class Library {
  /** @type {Names | undefined} The same in every family. */
  names;
  /** @type {Map<unknown, Blueprint>} */
  #named = new Map();
  /** @type {WeakMap<object, Blueprint>} By its rig, and by its rig's own frozen file. */
  #known = new WeakMap();
  /** @type {Map<Shelf, Family>} */
  #families = new Map();
  /** @type {Map<Shelf, Promise<unknown>>} */
  #starting = new Map();

  get builtIn() {
    return this.#families.get(CORE)?.builtIn ?? {};
  }

  get memoryBytes() {
    return [...this.#families.values()].reduce((sum, family) => sum + family.memoryBytes, 0);
  }

  /** @param {any} rig */
  async load(rig) {
    if (!this.#known.has(rig)) await this.#start(shelfOf(rig));
    return this.find(rig).rig;
  }

  /** @param {Shelf} shelf */
  async #start(shelf) {
    const { start } = await shelf.fetch().catch((cause) => {
      const advice = `It is the file ${shelf.file}, which belongs beside engine.js.`;
      throw new Error(`The code for this rig did not load. ${advice}`, { cause });
    });
    const keep = (/** @type {Family} */ family) => this.#families.set(shelf, family);
    if (!this.#starting.has(shelf)) this.#starting.set(shelf, start().then(keep));
    await this.#starting.get(shelf);
  }

  /** @param {any} rig */
  find(rig) {
    const found = this.#named.get(rig) ?? this.#known.get(rig);
    if (found) return found;
    const isName = typeof rig === "string";
    const blueprint = this.#families.get(shelfOf(rig))?.blueprintOf(rig);
    if (!blueprint) {
      const what = isName ? `"${rig}"` : "from a file";
      throw new Error(`The rig ${what} needs its code first: await engine.loadRig(rig).`);
    }
    this.names ??= deepFrozen(blueprint.Simulation.names());
    for (const key of [blueprint.rig, blueprint.rig.file]) if (key) this.#known.set(key, blueprint);
    if (isName) this.#named.set(rig, blueprint);
    return blueprint;
  }

  /**
   * What stands for it in a run's options, and survives JSON.
   * @param {Blueprint} blueprint
   */
  optionFor(blueprint) {
    const { name, file } = blueprint.rig;
    return file && this.#named.get(name) !== blueprint ? file : name;
  }
}
