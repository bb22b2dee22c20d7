// Finds a rig from whatever a caller has of it: a name, a rig file, or what `loadRig` gave.
import { CATALOGUE, namesIn } from "./catalogue.js";
import { refusal } from "./checks.js";
import { deepFrozen } from "./frozen.js";

/** @import { Entry } from "../../rigs/types.js" */
/** @import { Dynamics, Mechanics } from "./description.js" */
/** @typedef {Entry["module"]} Module */

/** @type {Record<Module, () => Promise<{ start(): Promise<Dynamics> }>>} */
const SCRIPTS = {
  core: () => import("#core"),
  trees: () => import("#trees"),
  "two-wheeler": () => import("#two-wheeler"),
};

/** @type {(script: string) => (cause: unknown) => never} */
const missing = (script) => (cause) => {
  throw new Error(
    `The code for this rig, ${script}.js, did not load. Either the connection was lost, ` +
      "or that file is not beside engine.js.",
    { cause },
  );
};

export const RIG_NAMES = Object.freeze(CATALOGUE.map(({ name }) => name));

/** @param {unknown} rig */
const entryOf = (rig) => CATALOGUE.find(({ name }) => name === rig);

/** @param {unknown} rig */
const namesFile = (rig) => entryOf(rig)?.module === "trees";

/** @type {(rig: any) => Module} */
function moduleOf(rig) {
  const isFile = typeof rig === "object" && rig && !(Symbol.iterator in rig);
  const module = isFile ? "trees" : entryOf(rig)?.module;
  if (module) return module;
  const builtIn = namesIn("core");
  const { message } = refusal("rig", rig, `one of ${builtIn.join(", ")}`);
  const others = RIG_NAMES.filter((name) => !builtIn.includes(name)).join(", ");
  throw new Error(`${message} With loadRig it may also be ${others}, or a rig file.`);
}

export class Library {
  /** @type {Map<unknown, Mechanics>} */
  #named = new Map();
  /** @type {WeakMap<object, Mechanics>} By its rig, and by its rig's own frozen file. */
  #known = new WeakMap();
  /** @type {Map<Module, Dynamics>} */
  #started = new Map();
  /** @type {Map<Module, Promise<unknown>>} */
  #starting = new Map();
  /** @type {Map<unknown, object>} The catalogue's rig files by name, once one has been asked for. */
  #files = new Map();

  get builtIn() {
    const names = this.#started.has("core") ? namesIn("core") : [];
    return Object.freeze(Object.fromEntries(names.map((name) => [name, this.find(name).rig])));
  }

  /** The modules that have started. */
  get natives() {
    return [...this.#started.values()].map(({ native }) => native);
  }

  /** @param {any} rig */
  async load(rig) {
    if (!this.#known.has(rig))
      await Promise.all([this.#start(moduleOf(rig)), namesFile(rig) && this.#fetchFiles()]);
    return this.find(rig).rig;
  }

  async #fetchFiles() {
    const { filesOf } = await import("#rig-files").catch(missing("rig-files"));
    this.#files = await filesOf(namesIn("trees"));
  }

  /** @param {Module} module */
  async #start(module) {
    const { start } = await SCRIPTS[module]().catch(missing(module));
    const keep = (/** @type {Dynamics} */ dynamics) => this.#started.set(module, dynamics);
    if (!this.#starting.has(module)) this.#starting.set(module, start().then(keep));
    await this.#starting.get(module);
  }

  /** @param {any} source */
  find(source) {
    const found = this.#named.get(source) ?? this.#known.get(source);
    if (found) return found;
    const entry = entryOf(source);
    const dynamics = this.#started.get(moduleOf(source));
    const written = namesFile(source) ? this.#files.get(source) : source;
    const mechanics = written && dynamics?.mechanicsOf(written, entry);
    if (!mechanics) {
      const what = entry ? `"${source}"` : "from a file";
      throw new Error(`The rig ${what} needs its code first: await engine.loadRig(rig).`);
    }
    const { rig } = mechanics;
    if (entry) Object.assign(rig, { title: entry.title, about: entry.about });
    for (const key of [deepFrozen(rig), rig.file]) if (key) this.#known.set(key, mechanics);
    if (entry) this.#named.set(source, mechanics);
    return mechanics;
  }

  /**
   * What stands for it in a run's options, and survives JSON.
   * @param {Mechanics} mechanics
   */
  optionFor(mechanics) {
    const { name, file } = mechanics.rig;
    return file && this.#named.get(name) !== mechanics ? file : name;
  }
}
