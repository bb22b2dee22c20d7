// Whether the rig stays in view, in the whole photo and in a banner cut from it.
import { projectPoint } from "furiko/camera";
import { isSpeckHigh } from "./placement.js";
import { SIZES } from "./project.js";
import { rigBounds } from "./rigs.js";
import { solve } from "./solve.js";

/** @import { Rect, Size } from "furiko/camera" */
/** @import { Project } from "./project.js" */
/** @import { RigFacts } from "./rigs.js" */
/** @typedef {(photo: Size, rig: Rect | null) => boolean} Fits The rig's bounds are in the photo. */
/** @typedef {(project: Project, facts: RigFacts) => Pick<Project, "size" | "foot"> | null} Sizer */

export const WIDEST_BANNER = 3;
/** Of the photo's size: how far the rig may reach past its border unremarked. */
const OVERREACH = 0.02;
/** Of the same: the gap that shrinking leaves between the rig and the border. */
const CLEARANCE = 0.01;
/** The rig's height with room above and below, over its height. */
const HEADROOM = 1.08;
/** Of the photo's long side: the height that a speck is enlarged to. */
const AMPLE = 0.35;

/**
 * Width over height: as wide as a banner can be with the whole rig in view.
 * @param {Size} photo
 * @param {Rect | null} rig
 */
export function bannerAspectFor({ width, height }, rig) {
  const needed = Math.min(height, rig ? HEADROOM * rig.height : height);
  return Math.min(WIDEST_BANNER, Math.floor((100 * width) / needed) / 100);
}

/** @type {Fits} */
export const fitsBanner = (photo, rig) => bannerAspectFor(photo, rig) === WIDEST_BANNER;

/** @type {(photo: Size, rig: Rect | null, margin: number) => boolean} */
function isWithin({ width, height }, rig, margin) {
  if (!rig) return false;
  const { left, top } = rig;
  const sides = [
    left / width,
    top / height,
    (left + rig.width) / width,
    (top + rig.height) / height,
  ];
  return sides.every((side) => side > margin && side < 1 - margin);
}

/** @type {Fits} */
export const fitsPhoto = (photo, rig) => isWithin(photo, rig, -OVERREACH);

/** @type {Fits} */
const clearsBorder = (photo, rig) => isWithin(photo, rig, CLEARANCE);

/** @type {Fits} */
export const isSpeck = (photo, rig) => rig !== null && isSpeckHigh(photo, rig.height);

/** @type {Fits} */
export const fitsAmply = (photo, rig) =>
  rig !== null &&
  fitsPhoto(photo, rig) &&
  rig.height <= AMPLE * Math.max(photo.width, photo.height);

/**
 * The rig as large as fits, on the spot where it stands. Null if no size does.
 * @param {Project} project
 * @param {RigFacts} facts
 * @param {Fits} fits
 * @param {number} [largest] The size to try first.
 * @returns {Pick<Project, "size" | "foot"> | null}
 */
export function sizeToFit(project, facts, fits, largest = project.size) {
  const present = solve(project);
  if (!present) return null;
  const foot = project.foot ?? projectPoint(present.camera, present.rigPosition);
  for (let percent = Math.floor(100 * largest); percent >= 100 * SIZES.min; percent -= 2) {
    const size = percent / 100;
    const solution = solve({ ...project, size, foot });
    if (solution && fits(solution.photo, rigBounds(solution, facts))) return { size, foot };
  }
  return null;
}

/**
 * The rig shrunk until it clears the photo's border, or where its spot is on the border, until it fits.
 * @type {Sizer}
 */
export const sizeIntoPhoto = (project, facts) =>
  sizeToFit(project, facts, clearsBorder) ?? sizeToFit(project, facts, fitsPhoto);

/** @type {Sizer} */
export const sizeIntoBanner = (project, facts) => sizeToFit(project, facts, fitsBanner);

/** A speck enlarged. @type {Sizer} */
export const sizeAmply = (project, facts) => sizeToFit(project, facts, fitsAmply, SIZES.max);
