// Checks a model as a whole, whatever its format. What is clear is mended, and what is not is named.
import { stopsOf } from "../../../engine/rig-file.js";
import { brief, quote } from "../notes.js";
import { checkCentres, checkInertias } from "./masses.js";
import { checkUnits } from "./units.js";
import { checkUpAxis } from "./up-axis.js";

/** @import { Notes } from "../notes.js" */
/** @import { Context, Reading } from "../types.js" */

/** @type {(model: Reading, notes: Notes) => void} */
function checkRanges({ bodies }, notes) {
  for (const { joint } of bodies) {
    if (!joint?.range || stopsOf(joint)) continue;
    const item = `${quote(joint.name)} (${joint.range.map(brief).join(" to ")})`;
    notes.add("limits", "Joints whose limits are empty, or span a whole turn, move freely", item);
    // ±10 and ±100 are how people write "no limit".
    const end = Math.max(...joint.range.map(Math.abs));
    if (joint.type === "hinge" && end > 10 && end < 360 && end !== 100)
      notes.add("degrees", "Limits look like degrees, and the model has them as radians", item);
    joint.range = null;
  }
}

/**
 * @param {Reading} model It is changed in place.
 * @param {Context} context
 */
export function checkModel(model, context) {
  // The other checks take metres and kilograms for granted.
  checkUnits(model, context);
  checkInertias(model, context);
  checkCentres(model, context);
  checkUpAxis(model, context);
  checkRanges(model, context.notes);
}
