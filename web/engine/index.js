// `furiko/engine`: the simulation alone, for Node, workers and pages.
import { CATALOGUE } from "./catalogue.js";
import { checkRecord } from "./checks.js";
import { CONTROLLER_OPTIONS, Controller as Pilot } from "./controller.js";
import { deepFrozen } from "./frozen.js";
import { Library, RIG_NAMES } from "./library.js";
import { resolveOptions } from "./options.js";
import { OPTIONS, OPTION_RANGES } from "./schema.js";
import { Simulation as Run } from "./simulation.js";

export { CATALOGUE, CONTROLLER_OPTIONS };
export { ValueError, parseNumber, parseValue, unquote } from "./numbers.js";
export { OPTIONS, kebabCase, parseOption } from "./schema.js";

/** @typedef {import("./numbers.js").Format} Format */
/** @typedef {import("./numbers.js").NumberFormat} NumberFormat */
/** @typedef {import("../../rigs/types.js").Entry} CatalogueEntry */
/** @typedef {Run} Simulation */
/** @typedef {Pilot} Controller */
/** @typedef {import("./types.js").ControllerOptions} ControllerOptions */
/** @typedef {import("./types.js").SimulationOptions} SimulationOptions */
/** @typedef {import("./types.js").ResolvedOptions} ResolvedOptions */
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
 * @property {Readonly<Record<string, Rig>>} rigs The built-in ones, which need no `loadRig`.
 * @property {readonly string[]} rigNames Those, and the rest of the catalogue.
 * @property {(rig: string | RigFile | Rig) => Promise<Rig>} loadRig Checks a rig, and fetches
 *   whatever code it needs.
 * @property {string[]} integrators
 * @property {typeof OPTION_RANGES} ranges What each numeric option allows.
 * @property {(options?: SimulationOptions) => Simulation} createSimulation
 * @property {(options?: ControllerOptions) => Controller} createController For a plant elsewhere.
 * @property {number} memoryBytes The size of the WebAssembly memory that all simulations share.
 */

const library = new Library();

/**
 * @param {unknown} options
 * @param {readonly string[]} allowed Their names.
 * @returns {ConstructorParameters<typeof Run>}
 */
function prepared(options, allowed) {
  const { rig = RIG_NAMES[0], ...given } = checkRecord("the options", options, allowed);
  const mechanics = library.find(rig);
  return [mechanics, { rig: library.optionFor(mechanics), ...resolveOptions(mechanics, given) }];
}

/** @type {Engine} */
const engine = Object.freeze({
  get rigs() {
    return library.builtIn;
  },
  rigNames: RIG_NAMES,
  get integrators() {
    return library.natives[0]?.names().integrators ?? [];
  },
  ranges: deepFrozen(OPTION_RANGES),
  loadRig: (/** @type {unknown} */ rig) => library.load(rig),
  createSimulation: (options = {}) => new Run(...prepared(options, Object.keys(OPTIONS))),
  createController: (options = {}) => new Pilot(...prepared(options, CONTROLLER_OPTIONS)),
  get memoryBytes() {
    return library.natives.reduce((sum, { HEAPU8 }) => sum + HEAPU8.length, 0);
  },
});

/**
 * Every caller gets the same engine.
 * @param {{ builtIn?: boolean }} [options] With `builtIn: false`, the built-in rigs wait for
 *   `loadRig` like any other. `rigs` and `integrators` are empty until code for them has come.
 * @returns {Promise<Engine>}
 */
export async function loadEngine(options) {
  if (options?.builtIn !== false) await library.load(RIG_NAMES[0]);
  return engine;
}
