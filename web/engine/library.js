// Finds a rig from whatever a caller has of it: a name, a rig file, or what `loadRig` gave.
import { builtInRig } from "./catalogue.js";
import { refusal } from "./checks.js";

/** @import { Blueprint } from "./catalogue.js" */

/** The files in rigs/, which load with the general dynamics. */
const FILE_RIGS = ["cart-pole", "double-cart-pole", "triple-cart-pole", "furuta", "reaction-wheel"];

export class Library {
  /** @type {Map<unknown, Blueprint>} */
  #named = new Map();
  /** @type {WeakMap<object, Blueprint>} By its rig, and by its rig's own frozen file. */
  #known = new WeakMap();
  /** @type {import("#trees").Trees | undefined} */
  trees;

  /**
   * @param {Parameters<typeof builtInRig>[0][]} rigs
   * @param {Blueprint["Simulation"]} Simulation
   */
  constructor(rigs, Simulation) {
    this.builtIn = rigs.map(builtInRig);
    this.names = Object.freeze([...this.builtIn.map(({ name }) => name), ...FILE_RIGS]);
    this.builtIn.forEach((rig, index) => {
      this.#named.set(rig.name, this.#keep({ rig, index, Simulation, pack: Object.values }));
    });
  }

  /** @param {unknown} rig */
  async load(rig) {
    if (!this.#look(rig)) {
      const { loadTrees } = await import("#trees").catch((cause) => {
        const advice = "It is the file trees.js, which belongs beside engine.js.";
        throw new Error(`The code for rig files did not load. ${advice}`, { cause });
      });
      this.trees = await loadTrees();
    }
    return this.find(rig).rig;
  }

  /** @param {unknown} rig */
  find(rig) {
    const found = this.#look(rig);
    if (found) return found;
    const isName = typeof rig === "string";
    if (!this.trees) {
      const what = isName ? `"${rig}"` : "from a file";
      throw new Error(`The rig ${what} needs its code first: await engine.loadRig(rig).`);
    }
    const blueprint = this.#keep(this.trees.blueprintOf(rig));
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

  /** @param {any} rig */
  #look(rig) {
    if (this.names.includes(rig)) return this.#named.get(rig);
    if (typeof rig === "object" && rig && !(Symbol.iterator in rig)) return this.#known.get(rig);
    const { message } = refusal(
      "rig",
      rig,
      `one of ${this.builtIn.map(({ name }) => name).join(", ")}`,
    );
    throw new Error(
      `${message} With loadRig it may also be ${FILE_RIGS.join(", ")}, or a rig file.`,
    );
  }

  /** @param {Blueprint} blueprint */
  #keep(blueprint) {
    for (const key of [blueprint.rig, blueprint.rig.file]) if (key) this.#known.set(key, blueprint);
    return blueprint;
  }
}
