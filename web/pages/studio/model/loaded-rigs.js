import { InputError } from "furiko/camera";
import { decodeText, parseJson } from "furiko/text";
import { NEW_PROJECT } from "./project.js";
import { OWN_RIG, awaitsRig, inspectRig, optionsOf } from "./rigs.js";

/** @import { Rig } from "furiko/engine" */
/** @import { Project } from "./project.js" */
/** @import { Engine, RigFacts } from "./rigs.js" */

/** @param {Project} project */
const keyOf = ({ rig, rigFile }) => rigFile?.id ?? rig;

/** @param {Project} project */
const baseKeyOf = (project) => (project.rig === OWN_RIG ? keyOf(project) : project.rig);

/** The default rig stands in for a file that is awaited. @param {Project} project */
const shown = (project) => (awaitsRig(project) ? NEW_PROJECT : project);

/** The engine's view of each rig of this visit. Loading takes a while, and the rest is at once. */
export class LoadedRigs {
  #engine;
  #pictures;
  /** @type {Map<string, Rig>} */
  #rigs = new Map();
  /** @type {{ key: string, facts: RigFacts } | undefined} */
  #last;

  /**
   * @param {Engine} engine
   * @param {Pick<import("../files/pictures.js").Pictures, "get">} pictures
   */
  constructor(engine, pictures) {
    this.#engine = engine;
    this.#pictures = pictures;
  }

  /** @param {Project} project */
  get(project) {
    return this.#rigs.get(baseKeyOf(shown(project))) && this.#rigs.get(keyOf(shown(project)));
  }

  /**
   * The rig that typed numbers start from: the catalogue's, or the lab's own.
   * @param {Project} project One whose rig is loaded.
   */
  baseOf(project) {
    return /** @type {Rig} */ (this.#rigs.get(baseKeyOf(shown(project))));
  }

  /** @param {Project} project */
  async load(project) {
    for (const key of [keyOf(shown(project)), baseKeyOf(shown(project))])
      if (!this.#rigs.has(key)) this.#rigs.set(key, await this.#read(key));
    return /** @type {Rig} */ (this.get(project));
  }

  /** @param {string} key */
  async #read(key) {
    const bytes = await this.#pictures.get(key)?.blob.arrayBuffer();
    try {
      return await this.#engine.loadRig(bytes ? parseJson(decodeText(bytes)) : key);
    } catch (error) {
      if (!bytes) throw new InputError("no-scripts");
      throw new InputError("rig-file", undefined, { cause: /** @type {Error} */ (error).message });
    }
  }

  /**
   * Throws what the engine throws for bad parameters.
   * @param {Project} project One whose rig is loaded.
   */
  factsOf(project) {
    const [name, options] = [keyOf(shown(project)), optionsOf(shown(project))];
    const key = JSON.stringify([name, options]);
    const rig = this.#rigs.get(name) ?? name;
    if (this.#last?.key !== key)
      this.#last = { key, facts: inspectRig(this.#engine, { ...options, rig }) };
    return this.#last.facts;
  }
}
