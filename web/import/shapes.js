// What a rig file draws of a model.
import { inverse, ORIGIN, placed, plus, rotated, scaled, within } from "../engine/rig-geometry.js";
import { quote } from "./notes.js";

/** @import { RigBody, RigFile, RigShape } from "../engine/rig-file.js" */
/** @import { Pose } from "../engine/rig-geometry.js" */
/** @import { Notes } from "./notes.js" */

export const MESH_NOTE = "Meshes are drawn as their bounding boxes";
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

/**
 * The box along the body's axes that holds a mesh.
 * @param {ArrayLike<number>} points x, y, z, x, ...
 * @param {Pose} pose Of the mesh, in the body.
 * @param {number[]} [scale]
 */
export function boundingBox(points, pose, scale = [1, 1, 1]) {
  const spans = [0, 1, 2].map((axis) => {
    const unit = [0, 1, 2].map((i) => Number(i === axis));
    const [x, y, z] = rotated(inverse(pose.quaternion), unit).map((part, i) => part * scale[i]);
    let [low, high] = [Infinity, -Infinity];
    for (let i = 0; i < points.length; i += 3) {
      const along = x * points[i] + y * points[i + 1] + z * points[i + 2];
      [low, high] = [Math.min(low, along), Math.max(high, along)];
    }
    return { middle: pose.position[axis] + (low + high) / 2, edge: high - low };
  });
  return box(
    { ...ORIGIN, position: spans.map(({ middle }) => middle) },
    spans.map(({ edge }) => edge),
  );
}

/** @type {(a: number[], b: number[]) => number} */
const distance = (a, b) => Math.hypot(...plus(a, b, -1));

/** Its length, width and thickness. @param {RigShape} shape */
export function extentsOf(shape) {
  if (shape.type === "box") return [...shape.size].sort((a, b) => b - a);
  if (shape.type === "mesh") return [0, 0, 0];
  const width = 2 * shape.radius;
  if (shape.type === "sphere") return [width, width, width];
  return [distance(shape.from, shape.to), width, width].sort((a, b) => b - a);
}

/** @param {RigShape} shape */
const middleOf = (shape) =>
  "to" in shape ? scaled(plus(shape.from, shape.to), 0.5) : shape.position;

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
 * Drops repeated shapes and the scenery, and gives a shape to moving parts that have none.
 * @param {RigFile} rig
 * @param {Notes} notes
 */
export function settleShapes(rig, notes) {
  const layout = layOut(rig.bodies);
  const moving = layout.filter(({ carrier }) => carrier);
  const points = moving.flatMap(({ body, frame }) =>
    [body.centre, body.joint?.position ?? body.centre].map((point) => placed(frame, point)),
  );
  const size = Math.max(
    0.02,
    ...points.map((point) => 2 * distance(point, points[1])),
    ...moving.flatMap(({ body }) => body.shapes.map((shape) => extentsOf(shape)[0])),
  );

  for (const part of [rig, ...rig.bodies]) {
    const isFixed = !moving.some(({ body }) => body === part);
    const outlines = part.shapes.map((shape) => JSON.stringify({ ...shape, colour: null }));
    part.shapes = part.shapes.filter((shape, i) => {
      const [length, width] = extentsOf(shape);
      const isFar = length + Math.hypot(...middleOf(shape)) > 1000;
      if (!isFixed || (width < SCENERY_RATIO * size && !isFar)) {
        return outlines.indexOf(outlines[i]) === i;
      }
      const owner = part === rig ? "the world" : quote(part.name);
      notes.add(SCENERY_NOTE, `a ${shape.type} of ${owner}`);
      return false;
    });
  }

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
      rotated(inverse(frame.quaternion), plus(end, frame.position, -1)),
    );
    body.shapes = standIns(body, local, size / 60);
    if (body.shapes.length) notes.add("Bodies with no shape are drawn as rods", quote(body.name));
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
