// A model as the parts that move as one, and the sizes that can be read from them.
import { distance, placed, rotated } from "../../../engine/geometry.js";
import { layOut } from "../shapes.js";

/** @import { Pose } from "../../../engine/geometry.js" */
/** @import { RigBody, RigShape } from "../../../engine/rig-file.js" */
/** @import { MeshSizes } from "../meshes/store.js" */

/** @typedef {{ centre: number[], radius: number }} Ball */

/**
 * A jointed body with all that is fixed to it. Points and directions are in the world, with every
 * joint at zero.
 * @typedef {object} Segment
 * @property {number[]} anchor
 * @property {number[]} axis
 * @property {boolean} isHinged
 * @property {{ body: RigBody, frame: Pose, centre: number[] }[]} masses
 * @property {RigShape[]} shapes
 * @property {Ball[]} outline It spans the shapes.
 * @property {Segment | undefined} parent
 * @property {Segment[]} children
 */

/** Balls that span a shape, in its body's frame. @type {(shape: RigShape, meshes: MeshSizes) => Ball[]} */
export function outlineOf(shape, meshes) {
  if (shape.type === "sphere") return [{ centre: shape.position, radius: shape.radius }];
  if ("to" in shape)
    return [shape.from, shape.to].map((centre) => ({ centre, radius: shape.radius }));
  const { size } = shape.type === "box" ? shape : meshes.get(shape.mesh);
  return Array.from({ length: 8 }, (_, corner) => {
    const offset = size.map((edge, axis) => edge * (((corner >> axis) & 1) - 0.5));
    return { centre: placed(shape, offset), radius: 0 };
  });
}

/** Parents first. @type {(bodies: RigBody[], meshes: MeshSizes) => Segment[]} */
export function segmentsOf(bodies, meshes) {
  /** @type {Map<string | null, Segment>} By the name of each of its bodies. */
  const segments = new Map();
  for (const { body, frame } of layOut(bodies)) {
    const { joint } = body;
    const parent = segments.get(body.parent);
    /** @type {Segment | undefined} */
    const segment = joint
      ? {
          anchor: placed(frame, joint.position),
          axis: rotated(frame.quaternion, joint.axis),
          isHinged: joint.type === "hinge",
          masses: [],
          shapes: [],
          outline: [],
          parent,
          children: [],
        }
      : parent;
    if (!segment) continue;
    if (joint) parent?.children.push(segment);
    if (body.mass > 0) segment.masses.push({ body, frame, centre: placed(frame, body.centre) });
    segment.shapes.push(...body.shapes);
    for (const { centre, radius } of body.shapes.flatMap((shape) => outlineOf(shape, meshes)))
      segment.outline.push({ centre: placed(frame, centre), radius });
    segments.set(body.name, segment);
  }
  return [...new Set(segments.values())];
}

/** How far an outline reaches from a point. @type {(outline: Ball[], from: number[]) => number} */
export const reachOf = (outline, from) =>
  outline.reduce((most, { centre, radius }) => Math.max(most, distance(centre, from) + radius), 0);

/** From its joint to the farthest that it carries. @param {Segment} segment */
export const spacingOf = ({ anchor, children }) =>
  Math.max(0, ...children.map((child) => distance(child.anchor, anchor)));

/** From its joint to the farthest centre of mass or joint. @param {Segment} segment */
export const leverOf = (segment) =>
  Math.max(
    spacingOf(segment),
    ...segment.masses.map(({ centre }) => distance(centre, segment.anchor)),
  );

/** The longest reach of any from its joint. @param {Segment[]} segments */
export const sizeOf = (segments) =>
  Math.max(...segments.map((one) => Math.max(leverOf(one), reachOf(one.outline, one.anchor))));

/** Those of the hinges that turn it. @type {(segment: Segment | undefined) => number[][]} */
export const axesAbove = (segment) =>
  segment ? [...(segment.isHinged ? [segment.axis] : []), ...axesAbove(segment.parent)] : [];

/** The root mean square of the distance of a mass from its centre. @param {Pick<RigBody, "mass" | "inertia">} body */
export const gyrationOf = ({ mass, inertia: [xx, yy, zz] }) =>
  Math.sqrt(Math.max(0, xx + yy + zz) / (2 * mass)) || 0;

/** Whether it has one digit and is small, as guesses are and no export is. @param {RigBody} body */
export const hasRoundInertia = ({ inertia }) =>
  inertia
    .slice(0, 3)
    .every(
      (moment) => moment <= 10 && Math.abs(moment - Number(moment.toPrecision(1))) <= 1e-6 * moment,
    );
