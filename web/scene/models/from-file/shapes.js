// A rig file's shapes as parts, in the frame of the body that has them.
import { GROUND, rotated, scale } from "../../../engine/geometry.js";
import { ball, box } from "../../parts.js";
import { boundsOf, partFrom, rod, verticesOf } from "./solids.js";

/** @import { Rig } from "furiko/engine" */
/** @import { Frame } from "../../../engine/geometry.js" */
/** @import { Finish, Part } from "../../parts.js" */

/** @typedef {NonNullable<Rig["file"]>["shapes"][number]} Shape */

/** @type {(pose: { position: number[], quaternion: number[] }) => Frame} */
const frameOf = ({ position, quaternion }) => ({
  origin: scale(position, 1),
  axes: /** @type {Frame["axes"]} */ (GROUND.axes.map((v) => rotated(quaternion, v))),
});

/** @type {(shape: Shape, finish: Finish, rig: Rig) => Part} */
function solidOf(shape, finish, { meshes = {} }) {
  if (shape.type === "sphere") return ball(finish, scale(shape.position, 1), shape.radius);
  if (shape.type === "box") {
    const thinnest = shape.size.lastIndexOf(Math.min(...shape.size));
    return partFrom(frameOf(shape), box(finish, [0, 0, 0], scale(shape.size, 1), thinnest));
  }
  if (shape.type === "mesh") {
    const mesh = meshes[shape.mesh];
    const { middle, size } = boundsOf(verticesOf(mesh));
    return partFrom(frameOf(shape), { ...box(finish, middle, size), shape: "mesh", mesh });
  }
  const kind = shape.type === "capsule" ? "capsule" : "round";
  return rod(kind, finish, shape.from, shape.to, shape.radius);
}

/**
 * @param {Shape} shape
 * @param {Finish} usual For a shape that names no finish.
 * @param {Rig} rig
 * @returns {Part}
 */
export function partOf(shape, usual, rig) {
  const part = solidOf(shape, shape.finish ?? usual, rig);
  const colour = shape.colour?.match(/\w\w/g)?.map((byte) => parseInt(byte, 16) / 255);
  return colour ? { ...part, colour } : part;
}
