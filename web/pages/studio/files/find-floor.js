// Looks for the floor in a photo's pixels. The answer comes as part of the change that brought the
// photo, so it is never late.
import { calibrateFromPhoto } from "furiko/camera";
import {
  foundIn,
  isUnmarked,
  nothingFound,
  withFoundMarks,
  withSuggestedLight,
} from "../model/found.js";
import { lensOptions } from "../model/solve.js";
import { pixelsOf } from "./photo.js";

/** @import { Found } from "../model/found.js" */
/** @import { Project } from "../model/project.js" */

/**
 * @param {Project} project
 * @param {Blob} photo
 * @returns {Promise<Found>}
 */
export async function findFloor(project, photo) {
  try {
    const lens = lensOptions({ ...project, found: null, method: "edges" });
    return foundIn(await calibrateFromPhoto(await pixelsOf(photo), lens));
  } catch (error) {
    // The photo is still good for marking by hand.
    console.warn(error);
    return nothingFound("failed");
  }
}

/**
 * A picture that has just come gets found marks, unless something already says where its floor is.
 * @param {Project} project
 * @param {Project} before
 * @param {Blob | undefined} photo
 * @returns {Promise<Project>}
 */
export async function withFloorFound(project, before, photo) {
  if (!photo || project.photo?.id === before.photo?.id || !isUnmarked(project)) return project;
  const found = await findFloor(project, photo);
  const marked = found.outcome === "sure" ? withFoundMarks(project, found) : { ...project, found };
  return withSuggestedLight(marked, before.found);
}
