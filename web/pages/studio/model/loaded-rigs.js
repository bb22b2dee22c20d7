import { InputError } from "furiko/camera";
import { decodeText, parseJson } from "furiko/text";
import { NEW_PROJECT } from "./project.js";
import { awaitsRig, inspectRig, optionsOf } from "./rigs.js";

/** @import { Rig } from "furiko/engine" */
/** @import { Project } from "./project.js" */
/** @import { Engine, RigFacts } from "./rigs.js" */

/** @param {Project} project */
const keyOf = ({ rig, rigFile }) => rigFile?.id ?? rig;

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
    return this.#rigs.get(keyOf(shown(project)));
  }

  /** @param {Project} project */
  async load(project) {
    const key = keyOf(shown(project));
    const rig = this.#rigs.get(key) ?? (await this.#read(key));
    this.#rigs.set(key, rig);
    return rig;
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
