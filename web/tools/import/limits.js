import { RIG_LIMITS } from "../../engine/rig-file.js";

/** The largest model that is read. Bytes count a file each time that it is read. */
export const IMPORT_LIMITS = Object.freeze({
  joints: RIG_LIMITS.joints,
  bodies: RIG_LIMITS.bodies,
  shapes: RIG_LIMITS.shapes,
  elements: 10_000,
  files: 1024,
  xmlBytes: 8e6,
  meshBytes: 256e6,
  meshTriangles: 6e6,
  meshElements: 1e6,
  weighedTriangles: 1.5e6,
  actuators: 64,
  depth: 64,
  xacroCalls: 200,
  xacroSteps: 1e6,
  xacroLength: 100_000,
});

/**
 * @param {"bodies" | "shapes" | "elements" | "files" | "actuators"} what
 * @param {number} count
 */
export function checkCount(what, count) {
  if (count <= IMPORT_LIMITS[what]) return;
  throw new Error(
    `The model has more than ${IMPORT_LIMITS[what]} ${what}, which is the limit. ` +
      "Merge or delete those that the mechanism does not need.",
  );
}
