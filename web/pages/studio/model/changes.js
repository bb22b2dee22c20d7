// What a new photo, camera or tag does to the project. They may arrive in any order.
import { InputError } from "../../../camera/checks.js";
import { guessUpAxis } from "../../../camera/index.js";
import { turnedClockwise } from "../../../camera/index.js";
import { sceneAttributes } from "./attributes.js";
import { UNMARKED } from "./project.js";
import { solve } from "./solve.js";

/** @import { Camera, Size } from "../../../camera/projection.js" */
/** @import { Photo, Project } from "./project.js" */

/** Clockwise quarter turns by EXIF orientation, for those that swap width and height. */
const QUARTER_TURNS = new Map([
  [6, 1],
  [8, 3],
]);

/**
 * A photo that the project was waiting for completes it. Any other starts a new calibration.
 * @param {Project} project
 * @param {Photo} photo
 * @returns {Project}
 */
export function withPhoto(project, photo) {
  const { photo: awaited, imported } = project;
  if (!awaited || awaited.id !== null) {
    const addresses = { ...project.addresses, photo: undefined };
    return { ...project, ...UNMARKED, addresses, photo, step: "floor" };
  }
  if (imported?.source === "fspy" && project.method === "imported" && !hasShapeOf(photo, awaited)) {
    return withCamera({ ...project, photo }, imported.camera, imported.metresPerUnit);
  }
  if (!awaited.isSizeGuessed && !hasShapeOf(photo, awaited)) throw mismatch(awaited, photo);
  const name = imported?.source === "fspy" ? photo.name : awaited.name;
  return { ...rescaled(project, awaited, photo), photo: { ...photo, name } };
}

/**
 * @param {Project} project
 * @param {Camera} camera From fSpy.
 * @param {number | null} metresPerUnit
 * @returns {Project}
 */
export function withCamera(project, camera, metresPerUnit) {
  const { width, height } = camera;
  const photo = project.photo?.id
    ? project.photo
    : { id: null, name: "photo.jpg", width, height, exif: null };
  let turned = camera;
  // The camera may describe the stored pixels of a photo that we have since turned upright.
  const turns = hasShapeOf(photo, camera) ? 0 : (QUARTER_TURNS.get(photo.orientation ?? 1) ?? 0);
  for (let turn = 0; turn < turns; turn++) turned = turnedClockwise(turned);
  if (!hasShapeOf(photo, turned)) throw mismatch(camera, photo);
  return {
    ...project,
    ...UNMARKED,
    photo,
    method: "imported",
    imported: { source: "fspy", camera: turned, upAxis: guessUpAxis(turned), metresPerUnit },
    scaleBy: metresPerUnit ? "file" : "camera",
    step: "floor",
  };
}

/**
 * The present photo and logo serve if the tag names them.
 * @param {Project} project
 * @param {ReturnType<typeof import("./resume.js").projectFromTag>} stated
 * @returns {Project}
 */
export function withTag(project, stated) {
  const [present, named] = [project.photo, stated.photo];
  const isSamePhoto =
    present?.id &&
    present.name === named?.name &&
    (named.isSizeGuessed || hasShapeOf(present, named));
  const resumed = {
    ...project,
    ...stated,
    parameters: { ...project.parameters, ...stated.parameters },
    photo: isSamePhoto ? present : named,
    logo: stated.logo && isSamePhoto ? (project.logo ?? stated.logo) : stated.logo,
    step: /** @type {Project["step"]} */ (stated.imported ? "rig" : "floor"),
  };
  if (!isSamePhoto || viewOf(resumed) !== viewOf(project)) return resumed;
  // The tag came from these very marks, which it cannot carry, so they stay.
  const marks = Object.entries(project).filter(([name]) => name in UNMARKED && name !== "rotation");
  return { ...resumed, ...Object.fromEntries(marks) };
}

/**
 * The photo turned a quarter clockwise. Marks start afresh; a whole camera turns along.
 * @param {Project} project
 * @param {Photo} photo
 * @param {string} id Of the turned picture.
 * @returns {Project}
 */
export function withTurnedPhoto(project, photo, id) {
  const turned = {
    ...project,
    ...UNMARKED,
    photo: { ...photo, id, width: photo.height, height: photo.width, orientation: 1 },
  };
  const { imported } = project;
  if (imported?.source !== "fspy") return turned;
  return {
    ...withCamera(turned, turnedClockwise(imported.camera), imported.metresPerUnit),
    step: project.step,
  };
}

/** @param {Project} project */
function viewOf(project) {
  const solution = solve(project);
  const attributes = solution ? sceneAttributes(project, solution, {}) : {};
  return Object.entries(attributes)
    .filter(([name]) => /^(fov|camera|principal)/.test(name))
    .join();
}

/**
 * The project's points, moved from one size of the photo to another.
 * @param {Project} project
 * @param {Size} from
 * @param {Size} to
 * @returns {Project}
 */
function rescaled(project, from, { width, height }) {
  /** @type {(pixel: { x: number, y: number }) => { x: number, y: number }} */
  const move = ({ x, y }) => ({ x: (x * width) / from.width, y: (y * height) / from.height });
  const { corners, edges, ruler, foot, lastView } = project;
  return {
    ...project,
    corners: corners && corners.map(move),
    edges: edges.map((edge) => ({ ...edge, from: move(edge.from), to: move(edge.to) })),
    ruler: ruler && ruler.map(move),
    foot: foot && move(foot),
    lastView: lastView && { ...lastView, width, height },
  };
}

/** @type {(a: Size, b: Size) => boolean} */
const hasShapeOf = (a, b) => Math.abs((a.width * b.height) / (a.height * b.width) - 1) < 0.01;

/** @type {(wanted: Size, photo: Size) => InputError} */
const mismatch = (wanted, photo) =>
  new InputError("other-shape", undefined, {
    wanted: `${wanted.width} × ${wanted.height}`,
    actual: `${photo.width} × ${photo.height}`,
  });
