// `furiko/engine`: the simulation alone, for Node, workers and pages.
import createModule, { bytes } from "#wasm/core";
import { deepFrozen, readCatalogue } from "./catalogue.js";
import { instantiate } from "./instantiate.js";
import { resolveOptions } from "./options.js";
import { OPTION_RANGES } from "./schema.js";
import { Simulation as Run } from "./simulation.js";

export { ValueError, parseNumber, parseValue, unquote } from "./numbers.js";
export { OPTIONS, kebabCase, parseOption } from "./schema.js";

/** @typedef {import("./numbers.js").Format} Format */
/** @typedef {import("./numbers.js").NumberFormat} NumberFormat */
/** @typedef {Run} Simulation */
/** @typedef {import("./types.js").SimulationOptions} SimulationOptions */
/** @typedef {import("./types.js").ResolvedOptions} ResolvedOptions */
/** @typedef {import("./types.js").RigDescription} RigDescription */
/** @typedef {import("./types.js").Gesture} Gesture */
/** @typedef {import("./types.js").StampedGesture} StampedGesture */
/** @typedef {import("./types.js").Recording} Recording */
/** @typedef {import("./types.js").Plan} Plan */
/** @typedef {import("./types.js").Poles} Poles */

/**
 * @typedef {object} Engine
 * @property {Record<string, RigDescription>} rigs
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
  const catalogue = readCatalogue(module.catalogue());
  return Object.freeze({
    rigs: catalogue.rigs,
    integrators: catalogue.integrators,
    ranges: deepFrozen(OPTION_RANGES),
    /** @param {SimulationOptions} [options] */
    createSimulation: (options) =>
      new Run(module.Simulation, catalogue, resolveOptions(catalogue, options)),
    get memoryBytes() {
      return module.HEAPU8.length;
    },
  });
}

/** Every caller gets the same engine. */
export const loadEngine = () => (loading ??= start());
