// A project as the element's attributes. The studio's own scenes get exactly these, rounded as they
// are, so what it shows is what the tag gives.
import { cameraBasis, vector } from "furiko/camera";
import { ATTACHMENTS } from "./attachments.js";
import { formatNumber } from "./format.js";
import { RIGS, optionsOf } from "./rigs.js";

/** @import { Project } from "./project.js" */
/** @import { Solution } from "./solve.js" */

const { add, length, scale, subtract } = vector;

export const TAG_VERSION = 1;
/** Metres. With a nearer target, rounding to millimetres would turn the camera visibly. */
const NEAREST_TARGET = 2;

/** @type {(values: ArrayLike<number>, decimals: number) => string} */
const list = (values, decimals) =>
  Array.from(values, (value) => formatNumber(value, decimals)).join(" ");

/**
 * None while a rig file has no address, so that the default rig stands in.
 * @param {Project} project
 * @param {string | undefined} address
 */
function rigAttributes(project, address) {
  if (project.rigFile && !address) return [];
  const { parameters, goal, area } = optionsOf(project);
  const pairs = Object.entries(parameters).map((entry) => entry.join(": "));
  return [
    ["rig", address ?? project.rig, RIGS[0].name],
    ["parameters", pairs.join(", ")],
    ["goal", goal?.join(" ")],
    ["area", area?.join(" ")],
  ];
}

/**
 * The rig stands at the origin, and the camera is moved to suit.
 * @param {Project} project
 * @param {Solution} solution
 * @param {import("./attachments.js").Addresses} addresses Of the photo and the attachments.
 * @returns {Record<string, string>}
 */
export function sceneAttributes(project, solution, addresses) {
  const { camera, rigPosition } = solution;
  const position = subtract(camera.position, rigPosition);
  const distance = length(subtract(camera.target, camera.position));
  const reach = distance < NEAREST_TARGET ? 2 * NEAREST_TARGET : distance;
  const { x, y } = camera.principalPoint ?? { x: 0.5, y: 0.5 };

  /** Each with the default that makes it needless. */
  const attributes = [
    ["version", String(TAG_VERSION)],
    ...rigAttributes(project, addresses.rig),
    ["photo", addresses.photo],
    ["fov", formatNumber(camera.verticalFov, 2)],
    ["camera-position", list(position, 3)],
    ["camera-target", list(add(position, scale(cameraBasis(camera).forward, reach)), 3)],
    ["camera-roll", formatNumber(camera.roll ?? 0, 2), "0"],
    ["principal-point", list([x, y], 4), "0.5 0.5"],
    ["rig-rotation", formatNumber(solution.rotation, 1), "0"],
    ["light", list([solution.lightAzimuth, project.lightElevation], 0)],
    ["look", project.look, "solid"],
    ...ATTACHMENTS.map(({ attribute }) => [attribute, addresses[attribute]]),
    ["label", project.caption.trim()],
    ...Object.entries(project.otherAttributes),
  ];
  return Object.fromEntries(
    attributes.filter(([, value, needless]) => value && value !== needless),
  );
}
