// `furiko/engine`: the simulation alone, for Node, workers and pages.
import createModule, { bytes } from "#wasm/core";
import { deepFrozen, summaryOf } from "./catalogue.js";
import { checkRecord } from "./checks.js";
import { instantiate } from "./instantiate.js";
import { Library } from "./library.js";
import { resolveOptions } from "./options.js";
import { OPTIONS, OPTION_RANGES } from "./schema.js";
import { Simulation as Run } from "./simulation.js";

export { ValueError, parseNumber, parseValue, unquote } from "./numbers.js";
export { OPTIONS, kebabCase, parseOption } from "./schema.js";

/** @typedef {import("./numbers.js").Format} Format */
/** @typedef {import("./numbers.js").NumberFormat} NumberFormat */
/** @typedef {Run} Simulation */
/** @typedef {import("./types.js").SimulationOptions} SimulationOptions */
/** @typedef {import("./types.js").ResolvedOptions} ResolvedOptions */
/** @typedef {import("./types.js").RigDescription} RigDescription */
/** @typedef {import("./types.js").Rig} Rig */
/** @typedef {import("./rig-file.js").WrittenRigFile} RigFile */
/** @typedef {import("./types.js").Linearisation} Linearisation */
/** @typedef {import("./types.js").Gesture} Gesture */
/** @typedef {import("./types.js").StampedGesture} StampedGesture */
/** @typedef {import("./types.js").Recording} Recording */
/** @typedef {import("./types.js").Plan} Plan */
/** @typedef {import("./types.js").Poles} Poles */

/**
 * @typedef {object} Engine
 * @property {Record<string, RigDescription>} rigs The built-in ones, which need no `loadRig`.
 * @property {readonly string[]} rigNames Those, and the rest of the catalogue.
 * @property {(rig: string | RigFile | Rig) => Promise<Rig>} loadRig Checks a rig, and fetches
 *   whatever code it needs.
 * @property {string[]} integrators
 * @property {typeof OPTION_RANGES} ranges What each numeric option allows.
 * @property {(options?: SimulationOptions) => Simulation} createSimulation
 * @property {number} memoryBytes The size of the WebAssembly memory that all simulations share.
 */

/** @type {Promise<Engine> | undefined} */
let loading;

/** @returns {Promise<Engine>} */
async function start() {
  const module = /** @type {any} */ (await instantiate(createModule, bytes));
  const { rigs, ...names } = module.catalogue();
  const library = new Library(rigs, module.Simulation);
  return Object.freeze({
    rigs: deepFrozen(Object.fromEntries(library.builtIn.map((rig) => [rig.name, summaryOf(rig)]))),
    rigNames: library.names,
    integrators: deepFrozen(names.integrators),
    ranges: deepFrozen(OPTION_RANGES),
    loadRig: (/** @type {unknown} */ rig) => library.load(rig),
    createSimulation(options = {}) {
      const { rig = library.names[0], ...given } = checkRecord(
        "the options",
        options,
        Object.keys(OPTIONS),
      );
      const blueprint = library.find(rig);
      const resolved = resolveOptions(names, blueprint.rig, given);
      return new Run(blueprint, names, { rig: library.optionFor(blueprint), ...resolved });
    },
    get memoryBytes() {
      return module.HEAPU8.length + (library.trees?.memoryBytes ?? 0);
    },
  });
}

/** Every caller gets the same engine. */
export const loadEngine = () => (loading ??= start());
