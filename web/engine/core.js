// dist/core.js: the built-in rigs, whose equations are in closed form.
import createModule, { bytes } from "#wasm/core";
import { builtInRig, deepFrozen, summaryOf } from "./catalogue.js";
import { instantiate } from "./instantiate.js";

/** @returns {Promise<import("./library.js").Family>} */
export async function start() {
  const module = /** @type {any} */ (await instantiate(createModule, bytes));
  /** @type {import("./types.js").Rig[]} */
  const rigs = module.catalogue().map(builtInRig);
  return {
    builtIn: deepFrozen(Object.fromEntries(rigs.map((rig) => [rig.name, summaryOf(rig)]))),
    blueprintOf(source) {
      const index = rigs.findIndex(({ name }) => name === source);
      return { rig: rigs[index], index, Simulation: module.Simulation, pack: Object.values };
    },
    get memoryBytes() {
      return module.HEAPU8.length;
    },
  };
}
