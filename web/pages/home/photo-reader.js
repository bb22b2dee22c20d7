// What this page borrows from the studio, as one chunk that loads when a photo arrives.
import { withFloorFound } from "../studio/files/find-floor.js";
import { openPhoto } from "../studio/files/photo.js";
import { sceneAttributes } from "../studio/model/attributes.js";
import { withRigInView } from "../studio/model/first-place.js";
import { isSpeck, sizeAmply } from "../studio/model/framing.js";
import { photoName } from "../studio/model/names.js";
import { NEW_PROJECT } from "../studio/model/project.js";
import { rigBounds } from "../studio/model/rigs.js";
import { solve } from "../studio/model/solve.js";

export { handOver } from "../studio/hand-over.js";
export { describeError } from "../studio/messages/index.js";

/** @import { Project } from "../studio/model/project.js" */
/** @import { RigFacts } from "../studio/model/rigs.js" */

const VIEW = ["fov", "camera-position", "camera-target", "camera-roll", "rig-rotation", "light"];

/**
 * The copy for the web, and a project if the photo's edges show its floor.
 * @param {File} file
 */
export async function readPhoto(file) {
  const { blob, ...facts } = await openPhoto(file);
  const opened = { ...NEW_PROJECT, photo: { id: "own", name: file.name, ...facts } };
  const project = await withFloorFound(opened, NEW_PROJECT, blob);
  const copyName = photoName(file.name, facts.fingerprint);
  return { blob, ...facts, copyName, project: project.found?.outcome === "sure" ? project : null };
}

/**
 * The attributes that stand a rig on that floor, whole and large enough to poke.
 * @param {Project} project
 * @param {RigFacts["outline"]} outline
 * @returns {Record<string, string>}
 */
export function viewOf(project, outline) {
  const facts = /** @type {RigFacts} */ ({ outline });
  let placed = withRigInView(project, facts);
  const first = solve(placed);
  if (first && isSpeck(first.photo, rigBounds(first, facts))) {
    placed = { ...placed, ...sizeAmply(placed, facts) };
  }
  const solution = solve(placed);
  const attributes = solution ? sceneAttributes(placed, solution, {}) : {};
  return Object.fromEntries(Object.entries(attributes).filter(([name]) => VIEW.includes(name)));
}
