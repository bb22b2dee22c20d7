import { InputError } from "../../../camera/checks.js";
import { sceneAttributes } from "./attributes.js";
import { NEW_PROJECT, PROJECT_VERSION, STEPS } from "./project.js";
import { RIGS } from "./rigs.js";
import { solve } from "./solve.js";

/** @import { Project } from "./project.js" */

/**
 * A stored project. Fields added since it was written get their defaults.
 * @param {string} json
 * @returns {Project}
 */
export function parseDraft(json) {
  try {
    const stored = JSON.parse(json);
    const { version } = stored;
    if (version > PROJECT_VERSION) throw new InputError("draft-newer", undefined, { version });
    const project = { ...NEW_PROJECT, ...stored };
    if (version === PROJECT_VERSION && isSound(project)) return project;
  } catch (error) {
    if (error instanceof InputError) throw error;
  }
  throw new InputError("draft-damaged");
}

/** @param {Project & Record<string, unknown>} project */
function isSound(project) {
  const hasItsTypes = Object.entries(NEW_PROJECT).every(
    ([name, usual]) =>
      usual === null || (typeof project[name] === typeof usual && project[name] !== null),
  );
  if (!hasItsTypes || !STEPS.includes(project.step) || !Object.hasOwn(RIGS, project.rig))
    return false;
  const solution = solve(project);
  return !solution || !/NaN|Infinity/.test(sceneAttributes(project, solution, {})["camera-target"]);
}
