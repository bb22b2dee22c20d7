// What of the user's work a change takes away, so that the studio can say just that.
import { projectPoint } from "furiko/camera";
import { attachmentsOf, keptFilesOf } from "./attachments.js";
import { isAsFound } from "./found.js";
import { isNear, looksSame } from "./likeness.js";
import { NEW_PROJECT } from "./project.js";
import { optionsOf } from "./rigs.js";
import { solve } from "./solve.js";

/** @import { LoadedRigs } from "./loaded-rigs.js" */
/** @import { Project } from "./project.js" */

/** In thousandths of the photo's width, so that a smaller copy has the same marks. */
const scaled = (/** @type {Project} */ { photo }, /** @type {unknown} */ marks) =>
  JSON.parse(JSON.stringify(marks), (key, value) =>
    typeof value === "number" && key !== "footHeight"
      ? (1000 * value) / (photo?.width ?? 1)
      : value,
  );

/**
 * Each part of the work, in units of which one is only rounding.
 * @type {Record<string, (project: Project, rigs: Pick<LoadedRigs, "get">) => unknown>}
 */
const PARTS = {
  marks: (project) => scaled(project, [project.corners, project.edges]),
  camera(project) {
    const { imported, corners, edges } = project;
    const { camera, cameraHeight = 0 } = solve(project) ?? {};
    if (!camera || !(imported || corners || edges.length > 0)) return null;
    const [x, y, z] = [0, 1, 2].map((i) => camera.target[i] - camera.position[i]);
    const degreesAndCentimetres = [camera.verticalFov, camera.roll ?? 0, 100 * cameraHeight];
    return [...degreesAndCentimetres, (100 * z) / Math.hypot(x, y, z)];
  },
  rig: (project, rigs) =>
    JSON.stringify([project.rigFile ? rigs.get(project)?.file : project.rig, optionsOf(project)]),
  place(project) {
    const solution = solve(project);
    if (!solution || (!project.foot && project.rotation === null && project.size === 1))
      return null;
    const foot = projectPoint(solution.camera, solution.rigPosition);
    return [scaled(project, [foot.x / 3, foot.y / 3]), solution.rotation, 100 * project.size];
  },
  things: (project) => scaled(project, project.foreground?.things ?? null),
  logo: ({ logo }) => (logo?.id ? attachmentsOf({ logo })[0].name : null),
  fit: (project) => (project.fit?.id ? keptFilesOf(project).at(-1)?.name : null),
  recording: ({ recording }) => (recording?.id ? attachmentsOf({ recording })[0].name : null),
  light({ lightDirection, lightElevation, found }) {
    const suggested = found?.light ?? NEW_PROJECT;
    const light = [lightDirection, lightElevation];
    return isNear(light, [suggested.lightDirection, suggested.lightElevation], () => 1)
      ? null
      : light;
  },
  look: ({ look, styles, shape }) => [look, styles, shape],
  words: ({ caption, alt }) => [caption.trim(), alt.trim()],
  folder: ({ folder }) => folder.replace(/\/$/, ""),
};

export const REPLACEABLE = ["photo", ...Object.keys(PARTS), "logs"];

/**
 * Those of REPLACEABLE that the user had given, and that are now gone or other.
 * @param {Project} before
 * @param {Project} after
 * @param {Pick<LoadedRigs, "get">} rigs
 */
export function replacedParts(before, after, rigs) {
  const [was, is] = [before.photo, after.photo];
  const losesLog = before.logs.some(({ name }) => after.logs.every((log) => log.name !== name));
  const isOtherPhoto = was?.id && was.id !== is?.id && !(is?.id && looksSame(was, is));
  const parts = Object.keys(PARTS).filter((name) => {
    const [blank, earlier, later] = [NEW_PROJECT, before, after].map((project) =>
      PARTS[name](project, rigs),
    );
    return !isNear(earlier, blank, () => 1) && !isNear(earlier, later, () => 1);
  });
  // These go without saying where the photo or its marks have gone.
  const implied = isOtherPhoto || parts.includes("marks") ? ["camera", "place"] : [];
  const told = [...parts.filter((name) => !implied.includes(name)), ...(losesLog ? ["logs"] : [])];
  return isOtherPhoto ? ["photo", ...told] : told;
}

/**
 * Whether what the user marked or brought is taken away, and not just edited.
 * @param {Project} before
 * @param {Project} after
 */
export const losesMarks = (before, after) =>
  Boolean(before.corners && !after.corners) ||
  Boolean(before.foreground && !after.foreground) ||
  Boolean(before.imported && !after.imported) ||
  (before.edges.length > 0 &&
    (after.edges.length === 0 ||
      (isAsFound(after) && !isNear(before.found?.edges, after.found?.edges, () => 0))));
