// dist/two-wheeler.js: the two-wheeler's equations and controller. `engine.loadRig` fetches it.
import createModule, { bytes } from "#wasm/two_wheeler";
import { checkNumber } from "../../web/engine/checks.js";
import { closedFormsIn } from "../../web/engine/description.js";
import { instantiate } from "../../web/engine/instantiate.js";
import { checkArea } from "./area.js";

/** @type {import("../../web/engine/description.js").CheckOwnOptions} */
function checkOwnOptions({ state, encoderCounts, area }, { maxTilt }) {
  if (encoderCounts) {
    throw new Error("two-wheeler takes no encoderCounts: it always measures its whole state.");
  }
  if (state.length > 0) {
    checkNumber("state[0] (tilt)", state[0], { min: -maxTilt, max: maxTilt, unit: "rad" });
  }
  return area === undefined ? {} : { area: checkArea(area) };
}

export const start = async () =>
  closedFormsIn(await instantiate(createModule, bytes), checkOwnOptions);
