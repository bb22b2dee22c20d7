// What the studio does by itself for a new photo or camera, and again when asked.
import { findFloor, withFloorFound } from "./files/find-floor.js";
import { turnPhoto } from "./files/photo.js";
import { translate } from "./messages/index.js";
import { withTurnedPhoto } from "./model/changes.js";
import { withRigInView, withoutFirstPlace } from "./model/first-place.js";
import { UNFOUND, isAsFound, withFoundMarks, withSuggestedLight } from "./model/found.js";

/** @import { Project } from "./model/project.js" */
/** @import { Studio } from "./studio.js" */

/**
 * @param {Studio} studio
 * @param {Project} before
 * @param {Project} after With whatever was just opened.
 * @returns {Promise<Project>}
 */
export async function settleIn(studio, before, after) {
  const project = await withFloorFound(after, before, studio.pictures.get(after.photo?.id)?.blob);
  const isFromFspy = project.imported?.source === "fspy" && project.imported !== before.imported;
  const isNew = project.found === after.found ? isFromFspy : isAsFound(project);
  if (!isNew) return project;
  await studio.rigs.load(project);
  return withRigInView(project, studio.rigs.factsOf(project));
}

/**
 * Turns the photo a quarter clockwise.
 * @param {Studio} studio
 */
export const turn = (studio) =>
  studio.attempt(async (project) => {
    const blob = studio.pictures.get(project.photo?.id)?.blob;
    if (!project.photo || !blob) return project;
    const { blob: turned, ...facts } = await turnPhoto(blob);
    const photo = { ...project.photo, ...facts, id: await studio.pictures.add(turned) };
    // Edges found on a sideways picture have the wrong directions.
    const kept = isAsFound(project)
      ? { ...withoutFirstPlace(project, studio.rigFacts), ...UNFOUND }
      : project;
    return settleIn(studio, project, withTurnedPhoto(kept, photo));
  });

/**
 * Replaces the marks with found ones, even doubtful ones.
 * @param {Studio} studio
 */
export async function findAgain(studio) {
  const { store, pictures } = studio;
  const outcome = await studio.attempt(async (project) => {
    const photo = pictures.get(project.photo?.id)?.blob;
    const found = photo && (await findFloor(project, photo));
    // What the user did meanwhile has the last word.
    if (!found || store.project !== project) return project;
    if (found.edges.length === 0)
      return {
        ...project,
        found: { ...found, equivalentFocalLength: project.found?.equivalentFocalLength ?? null },
      };
    const marked = withSuggestedLight(withFoundMarks(project, found), project.found);
    return withRigInView(marked, studio.rigFacts);
  });
  if ("error" in outcome || outcome.after === outcome.before) return;
  const { before, after } = outcome;
  if (after.edges === before.edges) studio.inform(`found.${after.found?.outcome}`);
  else if (before.edges.length > 0 && !isAsFound(before))
    studio.offerUndo(() => translate("found.replaced"));
}
