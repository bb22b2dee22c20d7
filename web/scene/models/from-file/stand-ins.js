// Plain parts for a segment that has no shapes, so that a file of bare mechanics can be seen.
import { add, length, scale, subtract } from "../../../engine/geometry.js";
import { Z, box, detail } from "../../parts.js";
import { outwardTo } from "./segments.js";
import { axesAlong, rod } from "./solids.js";

/** @import { Vector } from "../../../engine/geometry.js" */
/** @import { Finish, Part } from "../../parts.js" */
/** @import { Segment } from "./segments.js" */

/**
 * @param {Segment} segment
 * @param {number} unit The size of small parts.
 * @returns {Part[]}
 */
export function standInsFor(segment, unit) {
  const { anchor, axis, tip, slides, finish, children, body } = segment;
  /** @type {(finish: Finish, centre: Vector, thickness: number, radius: number) => Part} */
  const disc = (finish, centre, thickness, radius) => {
    const [from, to] = [-0.5, 0.5].map((side) => add(centre, scale(axis, side * thickness)));
    return rod("round", finish, from, to, radius);
  };
  /** @type {(finish: Finish, from: Vector, radius: number) => Part[]} */
  const barsToChildren = (finish, from, radius) =>
    children
      .filter((child) => length(subtract(child.anchor, from)) > unit)
      .map((child) => rod("round", finish, from, child.anchor, radius));

  if (tip) {
    return [
      disc("steel", anchor, 2.4 * unit, 1.5 * unit),
      rod("capsule", finish, anchor, tip, 0.8 * unit),
      ...barsToChildren("steel", tip, 0.6 * unit),
    ];
  }
  if (slides) {
    // It keeps clear of a link that swings beside it.
    const gaps = children.map((child) => length(outwardTo(segment, child.anchor)));
    const depth = Math.max(3 * unit, Math.min(6 * unit, ...gaps.map((gap) => 2 * (gap - unit))));
    const cart = box("black", anchor, [depth, 7 * unit, 12 * unit], Z);
    const axes = axesAlong(axis, [axis[1], -axis[0], 0]);
    return [{ ...cart, axes }, ...barsToChildren("steel", anchor, 0.7 * unit)];
  }
  const hub = disc("steel", anchor, 4 * unit, 2.5 * unit);
  const ball = children.find((child) => child.slides);
  if (ball) {
    const [low, high] = ball.travel.map((end) => add(ball.anchor, scale(ball.axis, end)));
    return [hub, rod("round", finish, low, high, 0.8 * unit)];
  }
  if (children.length > 0) return [hub, ...barsToChildren(finish, anchor, 1.3 * unit)];

  // A uniform disc of the body's largest moment of inertia, with a mark that shows it turn.
  const gyration = Math.sqrt((2 * Math.max(...body.inertia.slice(0, 3))) / body.mass);
  const radius = Math.min(30 * unit, Math.max(5 * unit, gyration || 0));
  const mark = add(anchor, scale(axesAlong(axis)[0], 0.7 * radius));
  return [
    hub,
    disc("black", anchor, 1.5 * unit, radius),
    detail(disc("accent", mark, 1.8 * unit, 0.18 * radius)),
  ];
}
