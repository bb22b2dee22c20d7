// Where the rig first stands once a camera has come from the photo or from fSpy.
import { projectPoint } from "furiko/camera";
import { USUAL_AREA } from "./area.js";
import { fitsPhoto, isSpeck, sizeIntoPhoto } from "./framing.js";
import { isNear } from "./likeness.js";
import { standingPoint } from "./placement.js";
import { rigBounds } from "./rigs.js";
import { solve } from "./solve.js";

/** @import { Project } from "./project.js" */
/** @import { RigFacts } from "./rigs.js" */

/** In fractions of the photo, the best first: near the middle, and then near the camera. */
const SPOTS = [0.5, 0.4, 0.6, 0.3, 0.7].flatMap((x) =>
  Array.from({ length: 14 }, (_, row) => ({ x, y: 0.95 - 0.05 * row })),
);

/**
 * Moves a rig that would be cut or tiny, and shrinks it only if no spot will do.
 * @param {Project} project
 * @param {RigFacts} facts
 * @returns {Project}
 */
export function withRigInView(project, facts) {
  const solution = solve(project);
  if (!solution || project.foot) return project;
  const { photo, camera } = solution;
  /** @param {import("furiko/camera").Rect | null} bounds */
  const showsWell = (bounds) => fitsPhoto(photo, bounds) && !isSpeck(photo, bounds);
  const present = rigBounds(solution, facts);
  if (showsWell(present)) return project;

  const places = SPOTS.map(({ x, y }) => ({ x: x * photo.width, y: y * photo.height })).flatMap(
    (foot) => {
      const rigPosition = standingPoint(camera, foot);
      return rigPosition ? [{ foot, bounds: rigBounds({ ...solution, rigPosition }, facts) }] : [];
    },
  );
  const best = places.find(({ bounds }) => showsWell(bounds));
  if (best) return { ...project, foot: best.foot };
  if (fitsPhoto(photo, present)) return project;
  const foot = (places[2] ?? places[0])?.foot ?? projectPoint(camera, solution.rigPosition);
  return { ...project, ...sizeIntoPhoto({ ...project, foot }, facts) };
}

/**
 * Takes back what `withRigInView` chose, and leaves a spot or a size that the user chose.
 * @type {(project: Project, facts: RigFacts) => Project}
 */
export function withoutFirstPlace(project, facts) {
  const unplaced = { ...project, foot: null, size: 1 };
  const { foot, size } = withRigInView(unplaced, facts);
  return isNear([foot, size], [project.foot, project.size], () => 0) ? unplaced : project;
}

/**
 * The two-wheeler's first area: the usual one, or as much of it as the photo shows.
 * @param {Project} project
 * @param {(area: number[]) => RigFacts} factsWith
 */
export function areaInView(project, factsWith) {
  const solution = solve(project);
  const areas = [100, 90, 80, 70, 60, 50, 40].map((percent) =>
    USUAL_AREA.map((metres) => Math.round(percent * metres) / 100),
  );
  const fits = (/** @type {number[]} */ area) =>
    !solution || fitsPhoto(solution.photo, rigBounds(solution, factsWith(area)));
  return areas.find(fits) ?? USUAL_AREA;
}
