// Gets the rig that a tag names, with the code that runs it and the code that draws it.
import { MODELS } from "../scene/models/index.js";
import { quoted } from "./attributes.js";
import { Latest } from "./pictures.js";
import { messageOf } from "./reporter.js";

/** @import { Rig, RigFile } from "furiko/engine" */
/** @import { Settings } from "./attributes.js" */
/** @import { Engine, Model, Simulation } from "./types.js" */

/** @typedef {(simulation: Simulation, settings: Settings) => Model} ModelMaker */
/** @typedef {{ rig: Rig, modelOf: ModelMaker }} Kit */

/**
 * The script that draws each rig that is neither built in nor a rig file.
 * @type {Record<string, () => Promise<{ modelOf: ModelMaker }>>}
 */
const KITS = { "two-wheeler": () => import("#two-wheeler-scene") };

const builtIn = {
  /** @type {ModelMaker} */
  modelOf: (simulation) => MODELS[simulation.rig.name](simulation),
};

const anyRig = () =>
  import("#any-rig").catch((cause) => {
    throw new Error("The file any-rig.js did not load. It belongs beside furiko.js.", { cause });
  });

/** @type {Map<unknown, Kit>} By name. A change to one of these takes effect at once. */
const loaded = new Map();

/** @type {(engine: Engine, name: string) => Promise<Kit>} */
async function loadNamed(engine, name) {
  const drawing = MODELS[name] ? builtIn : (KITS[name] ?? anyRig)();
  // The built-in rigs share their code, so all come with the first.
  const names = MODELS[name] ? Object.keys(MODELS) : [name];
  const [{ modelOf }, ...rigs] = await Promise.all([drawing, ...names.map(engine.loadRig)]);
  for (const rig of rigs) loaded.set(rig.name, { rig, modelOf });
  return /** @type {Kit} */ (loaded.get(name));
}

/** @type {(engine: Engine, source: string | RigFile | Rig) => Promise<Kit>} */
async function loadFile(engine, source) {
  const { fetchRigFile, modelOf } = await anyRig();
  const file = typeof source === "string" ? await fetchRigFile(source) : source;
  return { rig: await engine.loadRig(file), modelOf };
}

/** @type {(engine: Engine, source: any) => Promise<Kit>} */
async function load(engine, source) {
  const isName = engine.rigNames.includes(source);
  try {
    if (isName) return await loadNamed(engine, source);
    // Any rig of that family brings its code, while the file is still on its way.
    engine.loadRig("cart-pole").catch(() => {});
    return await loadFile(engine, source);
  } catch (cause) {
    const file = typeof source === "string" ? `rig ${quoted(source)}` : "rigFile";
    const lead = isName ? "The simulation cannot start" : `${file} did not load`;
    throw new Error(`${lead}: ${messageOf(cause)}`, { cause });
  }
}

export class RigSource {
  /** @type {Latest<Kit>} */
  #latest = new Latest();

  /**
   * @param {Engine} engine
   * @param {string | RigFile | Rig | undefined} wanted A name, an address, or a rig file itself.
   * @param {() => void} onSettled Call this method again then.
   * @returns {{ kit?: Kit | null, failure?: string, isFile?: boolean, problems: string[] }} With
   *   neither a kit nor a failure while it loads.
   */
  gather(engine, wanted, onSettled) {
    const names = engine.rigNames;
    const isFile = typeof wanted === "object" || /[./]/.test(wanted ?? "");
    const isKnown = isFile || names.includes(`${wanted}`);
    const source = /** @type {string} */ (isKnown ? wanted : names[0]);
    const problems =
      isKnown || !wanted
        ? []
        : [
            `rig must be one of ${names.join(", ")}, or a rig file's address, ` +
              `not ${quoted(`${wanted}`)}.`,
          ];

    const [kit, latest] = [loaded.get(source), this.#latest];
    latest.want(kit ? "" : source, () => load(engine, source), onSettled);
    if (kit || latest.pending) return { kit, problems };
    return { kit: latest.value, failure: latest.problem, isFile, problems };
  }
}
