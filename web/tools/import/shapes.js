// What a rig file draws of a model.
import {
  ORIGIN,
  add,
  distance,
  inverse,
  placed,
  rotated,
  scale,
  subtract,
  within,
} from "../../engine/geometry.js";
import { quote } from "./notes.js";

/** @import { RigBody, RigFile, RigShape } from "../../engine/rig-file.js" */
/** @import { Pose } from "../../engine/geometry.js" */
/** @import { Context } from "./types.js" */

export const SCENERY_NOTE = "Floors and walls are left out";

/** In metres. It keeps a flat mesh in sight. */
const THINNEST = 1e-4;
/** A fixed shape that is this many times the mechanism's size, both ways, is a floor or a wall. */
const SCENERY_RATIO = 4;

/** @param {number[]} rgb From 0 to 1. */
export const hexColour = (rgb) =>
  `#${rgb
    .slice(0, 3)
    .map((value) => Math.round(255 * Math.min(1, Math.max(0, value))))
    .map((value) => value.toString(16).padStart(2, "0"))
    .join("")}`;

/** @type {(pose: Pose, size: number[]) => RigShape} */
export const box = ({ position, quaternion }, size) => ({
  type: "box",
  size: size.map((edge) => Math.max(edge, THINNEST)),
  position,
  quaternion,
  colour: null,
});

/** @type {(pose: Pose, radius: number) => RigShape} */
export const sphere = ({ position }, radius) => ({
  type: "sphere",
  position,
  radius: Math.max(radius, THINNEST),
  colour: null,
});

/**
 * Along the pose's z axis.
 * @type {(type: "cylinder" | "capsule", pose: Pose, radius: number, length: number) => RigShape}
 */
export function rod(type, pose, radius, length) {
  const half = Math.max(length, THINNEST) / 2;
  const [from, to] = [-half, half].map((z) => placed(pose, [0, 0, z]));
  return { type, from, to, radius: Math.max(radius, THINNEST), colour: null };
}

/** Its length, width and thickness. @type {(shape: RigShape, store: import("./meshes/store.js").MeshSizes) => number[]} */
export function extentsOf(shape, store) {
  if (shape.type === "box") return [...shape.size].sort((a, b) => b - a);
  if (shape.type === "mesh") return [...store.get(shape.mesh).size].sort((a, b) => b - a);
  const width = 2 * shape.radius;
  if (shape.type === "sphere") return [width, width, width];
  return [distance(shape.from, shape.to), width, width].sort((a, b) => b - a);
}

/** @param {RigShape} shape */
const middleOf = (shape) =>
  "to" in shape ? scale(add(shape.from, shape.to), 0.5) : shape.position;

/**
 * Each body's frame in the world with all joints at zero, and the jointed body that carries it.
 * @param {RigBody[]} bodies Parents first.
 */
export function layOut(bodies) {
  /** @type {Map<string | null, { body: RigBody, frame: Pose, carrier?: RigBody }>} */
  const layout = new Map();
  for (const body of bodies) {
    const parent = layout.get(body.parent);
    const frame = within(parent?.frame ?? ORIGIN, body);
    layout.set(body.name, { body, frame, carrier: body.joint ? body : parent?.carrier });
  }
  return [...layout.values()];
}

/**
 * Drops repeated shapes and the scenery.
 * @param {RigFile} rig
 * @param {Context} context
 * @returns {number} The mechanism's size, in metres.
 */
export function dropClutter(rig, { notes, store }) {
  const layout = layOut(rig.bodies);
  const moving = layout.filter(({ carrier }) => carrier);
  const points = moving.flatMap(({ body, frame }) =>
    [body.centre, body.joint?.position ?? body.centre].map((point) => placed(frame, point)),
  );
  const size = Math.max(
    0.02,
    ...points.map((point) => 2 * distance(point, points[1])),
    ...moving.flatMap(({ body }) => body.shapes.map((shape) => extentsOf(shape, store)[0])),
  );

  for (const part of [rig, ...rig.bodies]) {
    const isFixed = !moving.some(({ body }) => body === part);
    const outlines = part.shapes.map((shape) => JSON.stringify({ ...shape, colour: null }));
    part.shapes = part.shapes.filter((shape, i) => {
      const [length, width] = extentsOf(shape, store);
      const isFar = length + Math.hypot(...middleOf(shape)) > 1000;
      if (!isFixed || (width < SCENERY_RATIO * size && !isFar)) {
        return outlines.indexOf(outlines[i]) === i;
      }
      const owner = part === rig ? "the world" : quote(part.name);
      notes.add("scenery", SCENERY_NOTE, `a ${shape.type} of ${owner}`);
      return false;
    });
  }
  return size;
}

/**
 * Gives a shape to the moving parts that have none.
 * @param {RigFile} rig
 * @param {number} size The mechanism's.
 * @param {Context["notes"]} notes
 */
export function addStandIns(rig, size, notes) {
  const layout = layOut(rig.bodies);
  const moving = layout.filter(({ carrier }) => carrier);
  for (const { body, frame } of moving.filter(({ body }) => body.joint)) {
    const parts = moving.filter(({ carrier }) => carrier === body);
    if (parts.some((part) => part.body.shapes.length)) continue;
    const names = parts.map((part) => part.body.name);
    const ends = layout.flatMap((other) => {
      const { joint, parent, mass, centre } = other.body;
      if (parts.includes(other)) return mass > 0 ? [placed(other.frame, centre)] : [];
      return joint && names.includes(parent ?? "") ? [placed(other.frame, joint.position)] : [];
    });
    const local = ends.map((end) =>
      rotated(inverse(frame.quaternion), subtract(end, frame.position)),
    );
    body.shapes = standIns(body, local, size / 60);
    if (body.shapes.length)
      notes.add("drawing", "Bodies with no shape are drawn as rods", quote(body.name));
  }
}

/**
 * Rods from a body's joint to the masses and joints that it carries, or a hub where it has no reach.
 * @type {(body: RigBody, ends: number[][], radius: number) => RigShape[]}
 */
function standIns(body, ends, radius) {
  const from = body.joint?.position ?? body.centre;
  const far = ends.filter((end) => distance(end, from) > radius);
  if (far.length === 0)
    return body.mass > 0 ? [sphere({ ...ORIGIN, position: from }, 4 * radius)] : [];
  return far.map((to) => ({ type: "capsule", from, to, radius, colour: null }));
}
