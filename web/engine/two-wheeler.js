// dist/two-wheeler.js: the rig that drives about the floor. `engine.loadRig` fetches it.
import createModule, { bytes } from "#wasm/two_wheeler";
import { checkArea, outlineOf } from "./area.js";
import { builtInRig, deepFrozen } from "./catalogue.js";
import { checkNumber } from "./checks.js";
import { instantiate } from "./instantiate.js";

/** @import { Floor } from "./catalogue.js" */

const WHEELS = ["left", "right"];

/** @type {Floor} */
const floor = {
  check({ state, encoderCounts }, { maxTilt }, area) {
    if (encoderCounts) {
      throw new Error("two-wheeler takes no encoderCounts: it always measures its whole state.");
    }
    if (state.length > 0) {
      checkNumber("state[0] (tilt)", state[0], { min: -maxTilt, max: maxTilt, unit: "rad" });
    }
    return area === undefined ? {} : { area: checkArea(area) };
  },
  outline: (area, { areaRadius }) => outlineOf(area, areaRadius),
};

/** @returns {Promise<import("./library.js").Family>} */
export async function start() {
  const module = /** @type {any} */ (await instantiate(createModule, bytes));
  const raw = module.describe();
  const rig = deepFrozen({
    ...builtInRig(raw),
    roams: true,
    motors: WHEELS.map((side) => ({ joint: `${side}Wheel`, limit: raw.motorLimit })),
    inputs: WHEELS.map((side) => ({ name: `${side}Torque`, unit: raw.inputUnit })),
  });
  const blueprint = { rig, index: 0, Simulation: module.Simulation, pack: Object.values, floor };
  return {
    blueprintOf: () => blueprint,
    get memoryBytes() {
      return module.HEAPU8.length;
    },
  };
}
