// What a model from a rig file needs before it can be drawn. The built-in models bring it ready
// made, so this file and its imports stay out of the script that every tag loads.
import { add, fromFrame, intoFrame, length } from "../engine/geometry.js";
import { chooseCasters } from "./casters.js";
import { withoutClutter } from "./mesh-clutter.js";
import { weldedSurface, withNormals } from "./mesh-surface.js";
import { atCorners, cornersOf, frameOf, heightOf } from "./parts.js";

/** @import { Frame, Vector } from "../engine/geometry.js" */
/** @import { Model, Part } from "./parts.js" */
/** @import { Surface } from "./surface.js" */

/** A part is a detail if it is shorter than this share of the rig's height, */
const SHORTEST = 1 / 70;
/** or if it is thinner than this share and lies in the face of a larger part, as a slot does. */
const THINNEST = 1 / 100;

/**
 * The model with surfaces for its meshes, its details marked, and casters for its shadow. One that
 * has no stand is taken to drive about, and its shadow goes with it.
 * @param {Model} model
 * @returns {Model}
 */
export function fitOut(model) {
  const height = heightOf(model);
  const bodies = model.bodies.map((parts) =>
    parts.map((part) => ({ detail: isDetail(part, parts, height), ...withSurface(part, height) })),
  );
  const near = model.near ?? (bodies[0].length ? undefined : surroundings(bodies, height));
  return { ...model, bodies, casters: chooseCasters(bodies), near };
}

/** @type {(part: Part, height: number) => Part} */
function withSurface(part, height) {
  if (!part.mesh) return part;
  const welded = weldedSurface(part.mesh);
  // A small mesh that is not a detail keeps its outline.
  const shortest = Math.min(SHORTEST * height, Math.max(...part.size) / 4);
  /** @type {Surface[]} Each look's is made once, when it is first drawn. */
  const made = [];
  const surface = (/** @type {boolean} */ solid) =>
    (made[Number(solid)] ??= solid ? withNormals(welded) : withoutClutter(welded, shortest));
  return { ...part, surface };
}

/** @type {(part: Part, parts: Part[], height: number) => boolean} */
function isDetail(part, parts, height) {
  /** @type {(part: Part) => number} */
  const volume = ({ size: [x, y, z] }) => x * y * z;
  const longest = Math.max(...part.size);
  // A body that has nothing larger still shows.
  if (!parts.some((other) => volume(other) > 2 * volume(part))) return false;
  if (longest < SHORTEST * height) return true;
  const corners = cornersOf(part);
  const isInlaid = (/** @type {Part} */ other) =>
    !other.mesh &&
    volume(other) > 2 * volume(part) &&
    corners.every((corner) => isNear(corner, other, height / 1000));
  return Math.min(...part.size) < THINNEST * height && parts.some(isInlaid);
}

/** @type {(point: Vector, part: Part, margin: number) => boolean} */
const isNear = (point, part, margin) =>
  intoFrame(frameOf(part), point).every((at, i) => Math.abs(at) < part.size[i] / 2 + margin);

/**
 * A box of fixed size around the body with the most parts, so that the shadow's grain moves with it.
 * @type {(bodies: Part[][], height: number) => (frames: Frame[]) => Vector[]}
 */
function surroundings(bodies, height) {
  const corners = bodies.map((parts) => parts.flatMap(cornersOf));
  const main = corners.findIndex(({ length }) => corners.every((other) => other.length <= length));
  const reach = Math.max(...corners[main].map(length));
  return (frames) => {
    const [x, y] = frames[main].origin;
    const points = corners.flatMap((list, body) =>
      list.map((corner) => fromFrame(frames[body], corner)),
    );
    const half = Math.max(
      reach,
      ...points.map((p) => Math.max(Math.abs(p[0] - x), Math.abs(p[1] - y))),
    );
    return atCorners(half, half, (dx, dy) => [0, height].map((z) => add([x, y, 0], [dx, dy, z])));
  };
}
