// A rig file's bodies, gathered into one rigid segment a joint. Everything here is in the world,
// with every joint at zero.
import {
  cross,
  dot,
  fromFrame,
  GROUND,
  intoFrame,
  length,
  normalize,
  scale,
  subtract,
} from "../../../engine/geometry.js";
import { LINK_FINISHES } from "../../parts.js";
import { partOf } from "./shapes.js";
import { axesAlong, boundsOf, outermost, partFrom, pointsOf } from "./solids.js";

/** @import { Rig, Simulation } from "furiko/engine" */
/** @import { Frame, Vector } from "../../../engine/geometry.js" */
/** @import { Finish, Part } from "../../parts.js" */

/** @typedef {NonNullable<Rig["file"]>["bodies"][number]} Body */

/**
 * @typedef {object} Segment
 * @property {Body} body The one that has the joint.
 * @property {number} pose That body's place in `simulation.poses()`.
 * @property {boolean} slides
 * @property {Vector} anchor
 * @property {Vector} axis
 * @property {number[]} travel The joint's range, or as much of an endless one as is drawn.
 * @property {Frame[]} sweep Its body's frame at zero, and then at steps through that travel.
 * @property {Vector | null} tip Where it is a link.
 * @property {Finish} finish
 * @property {Part[]} parts
 * @property {Segment[]} children
 * @property {Vector[]} [carried] Kept by `carriedBy`.
 */

/** Each way from the middle of an endless rail, in spans. */
const ENDLESS_RAIL = 1.5;
/** In spans. Files also say "endless" with a range of kilometres. */
const LONGEST_RAIL = 40;
const SWEEP_STEP = Math.PI / 12;

/**
 * @param {Simulation} simulation
 * @param {Frame[]} poses At zero.
 */
export function segmentsOf(simulation, poses) {
  const { rig, geometry } = simulation;
  const { bodies, shapes } = /** @type {NonNullable<Rig["file"]>} */ (rig.file);
  const zero = simulation.state.map(() => 0);
  const links = rig.links.map((_, link) =>
    [0, 1].map((at) => simulation.pointOn(link + 1, at, zero)),
  );
  const linkLength = links.reduce((sum, [pivot, tip]) => sum + length(subtract(tip, pivot)), 0);
  /** m: the measure of the rig's size that all made-up parts follow. */
  const span = Math.max(linkLength || geometry.reach, geometry.axleHeight / 2) || 0.3;

  /** @type {Segment[]} In the order of the state. */
  const segments = [];
  /** @type {Pick<Segment, "finish" | "parts" | "children">} */
  const world = {
    finish: "body",
    parts: shapes.map((shape) => partFrom(poses[0], partOf(shape, "body", rig))),
    children: [],
  };
  /** @type {Map<string | null, typeof world>} */
  const carriers = new Map();
  bodies.forEach((body, index) => {
    const [{ joint }, frame] = [body, poses[index + 1]];
    let carrier = carriers.get(body.parent) ?? world;
    if (joint) {
      const [link, slides] = [rig.links.indexOf(joint.name), joint.type === "slide"];
      const travel = travelOf(joint.range, slides, span);
      const poseAt = (/** @type {number} */ position) =>
        simulation.poses(zero.map((_, i) => (i === segments.length ? position : 0)))[index + 1];
      /** @type {Segment} */
      const segment = {
        body,
        pose: index + 1,
        slides,
        anchor: fromFrame(frame, joint.position),
        axis: fromFrame({ ...frame, origin: GROUND.origin }, joint.axis),
        travel,
        sweep: [0, ...stepsThrough(travel, slides)].map(poseAt),
        tip: links[link]?.[1] ?? null,
        finish: link < 0 ? "body" : LINK_FINISHES[link % 3],
        parts: [],
        children: [],
      };
      carrier.children.push(segment);
      segments.push((carrier = segment));
    }
    carriers.set(body.name, carrier);
    const { finish, parts } = carrier;
    parts.push(...body.shapes.map((shape) => partFrom(frame, partOf(shape, finish, rig))));
  });
  return { segments, roots: world.children, fixed: world.parts, span };
}

/** @type {(range: number[] | null, slides: boolean, span: number) => number[]} */
function travelOf(range, slides, span) {
  if (!slides) return range ?? [-Math.PI, Math.PI];
  const [low, high] = range ?? [-Infinity, Infinity];
  if (high - low < LONGEST_RAIL * span) return [low, high];
  return [-1, 1].map((side) => (range ? (low + high) / 2 : 0) + side * ENDLESS_RAIL * span);
}

/** @type {(travel: number[], slides: boolean) => number[]} */
function stepsThrough([low, high], slides) {
  const steps = slides ? 1 : Math.ceil((high - low) / SWEEP_STEP) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => low + ((high - low) * step) / steps);
}

/**
 * The part of the way from a segment's anchor to a point that is square to its axis.
 * @type {(segment: Segment, point: Vector) => Vector}
 */
export function outwardTo({ anchor, axis }, point) {
  const offset = subtract(point, anchor);
  return subtract(offset, scale(axis, dot(offset, axis)));
}

/** @type {(segment: Segment) => Vector[]} */
export const ownPoints = ({ parts, anchor, tip }) => [...parts.flatMap(pointsOf), tip ?? anchor];

/**
 * Where points go as a segment's joint runs through its travel.
 * @type {(segment: Segment, points: Vector[]) => Vector[]}
 */
export function sweptBy({ sweep: [atZero, ...steps] }, points) {
  const cloud = outermost(points).map((point) => intoFrame(atZero, point));
  return outermost(steps.flatMap((frame) => cloud.map((point) => fromFrame(frame, point))));
}

/**
 * Points around all that a segment and those on it can reach.
 * @type {(segment: Segment) => Vector[]}
 */
export const reachOf = (segment) =>
  sweptBy(segment, [...ownPoints(segment), ...carriedBy(segment)]);

/**
 * The reach of a segment's children. It is worked out once, so they must have all their parts.
 * @type {(segment: Segment) => Vector[]}
 */
export const carriedBy = (segment) => (segment.carried ??= segment.children.flatMap(reachOf));

/**
 * The frame that a model gives a segment: a link hangs along its −z, and a cart or an arm lies along
 * its x, from `start` × `radius` to `radius`.
 * @param {Segment} segment
 * @returns {{ frame: Frame, radius: number, start: number }}
 */
export function layOut(segment) {
  const { anchor, axis, tip, slides, children } = segment;
  if (tip) {
    const up = normalize(subtract(anchor, tip));
    return { frame: { origin: anchor, axes: axesAlong(up, cross(up, axis)) }, radius: 0, start: 0 };
  }
  const points = ownPoints(segment);
  if (slides) {
    const [y, z] = axesAlong(axis, [0, 1, 0]);
    const along = boundsOf(points.map((point) => [dot(point, axis), 0, 0]));
    const origin = boundsOf(points).middle;
    return { frame: { origin, axes: [axis, y, z] }, radius: along.size[0] / 2, start: -1 };
  }
  const radiusAt = (/** @type {Vector} */ point) => length(outwardTo(segment, point));
  // A ball runs along its beam, wherever it starts.
  const carried = children
    .flatMap((child) => (child.slides ? [] : [child.anchor]))
    .filter((point) => radiusAt(point) > 1e-3);
  const end = (carried[0] ? carried : points).reduce((a, b) => (radiusAt(b) > radiusAt(a) ? b : a));
  const outward = outwardTo(segment, end);
  const isTwoSided = !carried[0] || carried.some((p) => dot(outwardTo(segment, p), outward) < 0);
  return {
    frame: { origin: subtract(end, outward), axes: axesAlong(axis, outward) },
    radius: length(outward),
    start: isTwoSided ? -1 : 0,
  };
}
