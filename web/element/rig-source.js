// Gets the rig that a tag names, with the code that runs it and the code that draws it.
import { CATALOGUE } from "furiko/engine";
import { quoted } from "./attributes.js";
import { Latest } from "./pictures.js";
import { messageOf } from "./reporter.js";

/** @import { CatalogueEntry, Rig, RigFile } from "furiko/engine" */
/** @import { Engine, Model, Simulation } from "./types.js" */

/** @typedef {(simulation: Simulation) => Model} ModelMaker */
/** @typedef {{ rig: Rig, modelOf: ModelMaker }} Kit */

/** Milliseconds that a rig may take to come before the page says that it is on its way. */
const PATIENCE = 800;

/** @type {(file: string) => (cause: unknown) => never} */
const missing = (file) => (cause) => {
  const causes = "Either the connection was lost, or that file is not beside furiko.js.";
  throw new Error(`The code for this rig, ${file}, did not load. ${causes}`, { cause });
};

const anyRig = () => import("#any-rig").catch(missing("any-rig.js"));

/** @param {string} url */
async function fetchRigFile(url) {
  const reader = await import("#rig-fetch").catch(missing("rig-fetch.js"));
  return reader.fetchRigFile(url);
}

/**
 * The build puts every rigs/NAME/shapes.js in this script.
 * @type {Record<CatalogueEntry["module"], (name: string) => Promise<{ modelOf: ModelMaker }>>}
 */
const DRAWINGS = {
  core: (name) => import(`../../rigs/${name}/shapes.js`),
  trees: anyRig,
  "two-wheeler": () => import("#two-wheeler-scene").catch(missing("two-wheeler-scene.js")),
};

/** @type {Map<unknown, Kit>} By name. A change to one of these takes effect at once. */
const loaded = new Map();

/** @type {(engine: Engine, entry: CatalogueEntry) => Promise<Kit>} */
async function loadNamed(engine, { name, module }) {
  const [rig, { modelOf }] = await Promise.all([engine.loadRig(name), DRAWINGS[module](name)]);
  loaded.set(name, { rig, modelOf });
  // The built-in rigs share their code, so all come with the first.
  for (const other of Object.values(engine.rigs)) {
    loaded.set(other.name, { rig: other, modelOf: (await DRAWINGS.core(other.name)).modelOf });
  }
  return { rig, modelOf };
}

/** @type {(engine: Engine, source: string | RigFile | Rig) => Promise<Kit>} */
async function loadFile(engine, source) {
  // Even an empty file brings the engine's code, while the real one is still on its way.
  engine.loadRig(/** @type {RigFile} */ ({})).catch(() => {});
  const [{ modelOf }, file] = await Promise.all([
    anyRig(),
    typeof source === "string" ? fetchRigFile(source) : source,
  ]);
  return { rig: await engine.loadRig(file), modelOf };
}

/** @type {(engine: Engine, source: any) => Promise<Kit>} */
async function load(engine, source) {
  const entry = CATALOGUE.find(({ name }) => name === source);
  try {
    const kit = await (entry ? loadNamed(engine, entry) : loadFile(engine, source));
    // Checking a rig and starting it are two tasks, so that neither is long.
    await new Promise((resolve) => setTimeout(resolve));
    return kit;
  } catch (cause) {
    const file = typeof source === "string" ? `rig ${quoted(source)}` : "rigFile";
    const lead = entry ? "The simulation cannot start" : `${file} did not load`;
    throw new Error(`${lead}: ${messageOf(cause)}`, { cause });
  }
}

/**
 * @typedef {object} Absence Why there is no rig to show.
 * @property {"loading" | "didNotLoad" | "cannotRun"} status Which of the element's words says so.
 * @property {string} [message] For the console. It is absent while the rig is only late.
 * @property {string} [reason] For the page, where the fault is in the page's own file.
 */

export class RigSource {
  /** @type {Latest<Kit>} */
  #latest = new Latest();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isLate = false;

  /**
   * @param {Engine} engine
   * @param {string | RigFile | Rig | undefined} wanted A name, an address, or a rig file itself.
   * @param {() => void} onChange Call this method again then.
   * @returns {{ kit?: Kit | null, absence?: Absence, problems: string[] }} With neither a kit nor
   *   an absence for the first moments of a load.
   */
  gather(engine, wanted, onChange) {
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
    const start = () => {
      this.#time(onChange);
      return load(engine, source);
    };
    latest.want(kit ? "" : source, start, onChange);
    if (kit) return { kit, problems };
    if (latest.pending)
      return { problems, ...(this.#isLate && { absence: { status: "loading" } }) };
    if (!latest.error) return { kit: latest.value, problems };

    const { problem: message, error } = latest;
    const isBrowsersFault = /** @type {any} */ (error).cause?.code === "no-webassembly";
    const status = isBrowsersFault ? "cannotRun" : "didNotLoad";
    return { problems, absence: { status, message, reason: isFile ? message : "" } };
  }

  /** Makes the next `gather` load again what has failed. */
  retry() {
    if (this.#latest.error) this.#latest = new Latest();
  }

  /** @param {() => void} onLate */
  #time(onLate) {
    clearTimeout(this.#timer);
    this.#isLate = false;
    this.#timer = setTimeout(() => {
      this.#isLate = true;
      if (this.#latest.pending) onLate();
    }, PATIENCE);
  }
}
