// Whether the rig stays in view, in the whole photo and in a banner cut from it.
import { projectPoint } from "../../../camera/index.js";
import { rigBounds } from "./rigs.js";
import { solve } from "./solve.js";

/** @import { Rect } from "../../../camera/crop.js" */
/** @import { Size } from "../../../camera/projection.js" */
/** @import { Project } from "./project.js" */
/** @import { RigFacts } from "./rigs.js" */
/** @typedef {(photo: Size, rig: Rect | null) => boolean} Fits The rig's bounds are in the photo. */

export const WIDEST_BANNER = 3;
/** Of the photo's size: how far the rig may reach past its border unremarked. */
const OVERREACH = 0.02;
/** The rig's height with room above and below, over its height. */
const HEADROOM = 1.08;
const SMALLEST_PERCENT = 10;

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

/** @type {Fits} */
export function fitsPhoto({ width, height }, rig) {
  if (!rig) return false;
  const { left, top } = rig;
  const sides = [
    left / width,
    top / height,
    (left + rig.width) / width,
    (top + rig.height) / height,
  ];
  return sides.every((side) => side > -OVERREACH && side < 1 + OVERREACH);
}

/**
 * The rig as large as fits, on the spot where it stands. Null if no size does.
 * @param {Project} project
 * @param {RigFacts} facts
 * @param {Fits} fits
 * @returns {Pick<Project, "size" | "foot"> | null}
 */
export function shrinkToFit(project, facts, fits) {
  const present = solve(project);
  if (!present) return null;
  const foot = project.foot ?? projectPoint(present.camera, present.rigPosition);
  for (let percent = Math.floor(100 * project.size); percent >= SMALLEST_PERCENT; percent -= 2) {
    const size = percent / 100;
    const solution = solve({ ...project, size, foot });
    if (solution && fits(solution.photo, rigBounds(solution, facts))) return { size, foot };
  }
  return null;
}
