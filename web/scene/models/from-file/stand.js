// What a rig lacks to stand on the floor: a post, a column, or a rail and its legs. A stand's frame
// is the world's, turned so that the rig faces −y; posts stand behind all that swings.
import {
  add,
  cross,
  dot,
  frameAt,
  intoFrame,
  length,
  normalize,
  rotate,
  scale,
} from "../../../engine/geometry.js";
import { X, Y, Z, atCorners, box, cylinder, detail } from "../../parts.js";
import { carriedBy, outwardTo, ownPoints, reachOf, sweptBy } from "./segments.js";
import { boundsOf, partFrom, pointsOf, rod } from "./solids.js";

/** @import { Frame, Vector } from "../../../engine/geometry.js" */
/** @import { Part } from "../../parts.js" */
/** @import { Segment } from "./segments.js" */
/** @import { Bounds } from "./solids.js" */

/**
 * @typedef {object} Site A segment on the world and what is around it, in the stand's frame.
 * @property {Segment} root
 * @property {Frame} frame
 * @property {number} unit The size of small parts: a post is 4 wide.
 * @property {Vector} anchor
 * @property {Bounds} own Of the segment's parts, at zero.
 * @property {Bounds | null} mount Of the fixed parts that hold it, and those that touch them.
 */

/** Units of air across which two parts still count as joined. */
const JOINED = 6;

/** @type {(segment: Segment) => boolean} */
export const isPlumb = ({ axis }) => Math.abs(axis[2]) > 0.9;

/** @type {(vector: Vector) => Vector} */
const level = ([x, y]) => (Math.hypot(x, y) > 1e-6 ? normalize([x, y, 0]) : [0, 1, 0]);

/** @type {(root: Segment) => Vector[]} All that swings on it, or with it. */
const swingOf = (root) =>
  root.slides && root.children[0] ? sweptBy(root, carriedBy(root)) : reachOf(root);

/**
 * A rig faces away from what holds it up, and an arm points at the eye.
 * @param {Segment} root
 * @param {Part[]} fixed
 * @param {number} unit
 */
export function standFrame(root, fixed, unit) {
  const { axis, anchor, slides, travel, children } = root;
  let back = level(slides ? cross(axis, [0, 0, 1]) : axis);
  if (isPlumb(root)) {
    const outward = outwardTo(root, children[0]?.anchor ?? anchor);
    const front = length(outward) > unit ? outward : (children[0]?.axis ?? [0, -1, 0]);
    const turn = slides ? 0 : (travel[0] + travel[1]) / 2;
    back = level(rotate(scale(front, -1), scale(axis, turn)));
  } else {
    const high = fixed.flatMap(pointsOf).filter((point) => point[2] > 0.6 * anchor[2]);
    const depthOf = (/** @type {Vector[]} */ points) =>
      boundsOf(points.map((point) => [dot(point, back), 0, 0])).middle[0];
    const lean = depthOf(high[0] ? high : [anchor]) - depthOf(swingOf(root));
    if ((Math.abs(lean) > unit / 2 ? lean : back[1] - back[0] / 2) < 0) back = scale(back, -1);
  }
  return frameAt([0, 0, 0], Math.atan2(-back[0], back[1]));
}

/** @type {(a: Bounds, b: Bounds) => number} */
const gapBetween = (a, b) =>
  Math.max(...[X, Y, Z].flatMap((i) => [a.low[i] - b.high[i], b.low[i] - a.high[i]]));

/** @type {(own: Bounds, fixed: Bounds[], unit: number) => Bounds | null} */
function mountOf(own, fixed, unit) {
  const joined = new Set([own]);
  for (const member of joined) {
    for (const other of fixed) if (gapBetween(member, other) < JOINED * unit) joined.add(other);
  }
  joined.delete(own);
  return joined.size ? boundsOf([...joined].flatMap(({ low, high }) => [low, high])) : null;
}

/**
 * The parts that a segment on the world needs below it, in the stand's frame. A cart that cannot
 * reach its new rail also gets a carriage among its own parts.
 * @param {Segment} root
 * @param {Part[]} fixed In the stand's frame.
 * @param {Frame} frame
 * @param {number} unit
 * @returns {Part[]}
 */
export function standFor(root, fixed, frame, unit) {
  const anchor = intoFrame(frame, root.anchor);
  const own = boundsIn(frame, ownPoints(root));
  const held = root.slides ? own : boundsOf([anchor]);
  const bounds = fixed.map((part) => boundsOf(pointsOf(part)));
  const mount = mountOf(held, bounds, unit) ?? mountOf(own, bounds, unit);
  const site = { root, frame, unit, anchor, own, mount };
  const stands = mount && mount.low[2] < 2 * unit;
  if (root.slides && !isPlumb(root)) return railFor(site, Boolean(stands));
  if (stands) return [];
  return isPlumb(root) && !root.slides ? columnFor(site) : postFor(site);
}

/** @type {(frame: Frame, points: Vector[]) => Bounds} */
export const boundsIn = (frame, points) => boundsOf(points.map((p) => intoFrame(frame, p)));

/** @type {(x: number, y: number, width: number, depth: number, unit: number) => Part[]} */
const plate = (x, y, width, depth, unit) => [
  box("body", [x, y, 1.25 * unit], [width, depth, 1.3 * unit]),
  ...atCorners(width / 2 - 2 * unit, depth / 2 - 2 * unit, (dx, dy) => [
    cylinder("rubber", Z, [x + dx, y + dy, 0], 0.6 * unit, 1.4 * unit),
    detail(cylinder("black", Z, [x + dx, y + dy, 1.9 * unit], 0.5 * unit, 0.5 * unit)),
  ]),
];

/** @type {(x: number, y: number, top: number, unit: number) => Part[]} An aluminium extrusion. */
function upright(x, y, top, unit) {
  const height = Math.max(top - 1.9 * unit, unit);
  /** @type {Vector} */
  const centre = [x, y, 1.9 * unit + height / 2];
  return [
    box("body", centre, [4 * unit, 4 * unit, height]),
    detail(box("black", centre, [0.7 * unit, 4.05 * unit, 0.98 * height])),
    detail(box("black", centre, [4.05 * unit, 0.7 * unit, 0.98 * height])),
    box("black", [x, y, 2.4 * unit], [7 * unit, 7 * unit, unit]),
  ];
}

/** @type {(site: Site) => Part[]} */
function postFor({ root, frame, unit, anchor, own, mount }) {
  const swing = boundsIn(frame, reachOf(root));
  const clear = swing.high[1] + 3 * unit;
  const isUnderMount = mount && mount.high[1] > clear;
  const y = isUnderMount ? Math.max(clear, mount.middle[1]) : clear + 2 * unit;
  const [x, , z] = root.slides ? own.middle : anchor;
  let top = isUnderMount ? Math.min(z, mount.middle[2]) : z + 3 * unit;
  if (root.slides) {
    top = boundsIn(frame, sweptBy(root, ownPoints(root))).high[2];
    root.parts.push(partFrom(frame, rod("box", "black", own.middle, [x, y, z], 2.5 * unit)));
  }
  const bearing = [
    rod("round", "steel", anchor, [x, y, z], 0.7 * unit),
    cylinder("black", Y, [x, y - 2 * unit, z], -2.4 * unit, 1.9 * unit),
  ];
  return [
    ...plate(x, y, 0.35 * top + 12 * unit, 0.25 * top + 12 * unit, unit),
    ...upright(x, y, top, unit),
    ...(isUnderMount || root.slides ? [] : bearing),
  ];
}

/** @type {(site: Site) => Part[]} */
function columnFor({ unit, anchor: [x, y, z], own, mount }) {
  const top = Math.max(mount?.low[2] ?? own.low[2] - 2 * unit, 3 * unit);
  const side = 0.4 * top + 14 * unit;
  const motor = Math.min(14 * unit, top / 2);
  return [
    ...plate(x, y, side, side, unit),
    cylinder("body", Z, [x, y, 1.9 * unit], top - 1.9 * unit, 3.5 * unit),
    ...(mount
      ? []
      : [
          cylinder("black", Z, [x, y, top], -motor, 5 * unit),
          rod("round", "steel", [x, y, top], [x, y, Math.max(z, own.middle[2])], unit),
        ]),
  ];
}

/** @type {(site: Site, stands: boolean) => Part[]} */
function railFor({ root, frame, unit, own, mount }, stands) {
  const along = intoFrame(frame, root.axis);
  const clear = boundsIn(frame, swingOf(root)).high[1] + 2.5 * unit;
  const [low, high] = root.travel;
  const hasRail = mount && mount.size[0] > 0.6 * (high - low) * Math.abs(along[0]);
  if (hasRail && stands) return [];

  const y = hasRail
    ? mount.middle[1]
    : Math.max(own.middle[1], root.children[0] ? clear : -Infinity);
  const z = hasRail && Math.abs(along[2]) < 0.01 ? mount.middle[2] : own.middle[2];
  const spare = own.size[0] / 2 + 2 * unit;
  const ends = [low - spare, high + spare].map((end) => {
    // An endless rail on a slope ends at the floor.
    const isBuried = z + end * along[2] < 0;
    return add([own.middle[0], y, z], scale(along, isBuried ? -z / along[2] : end));
  });
  ends.sort((a, b) => a[0] - b[0]);
  const parts = [];
  if (hasRail) {
    // The file's own rail may be longer than the cart needs, or shorter.
    const isShort = ends[0][0] + 4 * unit < mount.low[0] || ends[1][0] - 4 * unit > mount.high[0];
    ends[0][0] = Math.min(ends[0][0], mount.low[0]);
    ends[1][0] = Math.max(ends[1][0], mount.high[0]);
    if (isShort) parts.push(rod("round", "steel", ends[0], ends[1], 0.6 * unit));
  } else {
    parts.push(rod("box", "steel", ends[0], ends[1], 1.3 * unit));
    const depth = y + 2.2 * unit - own.high[1];
    /** @type {Vector} */
    const centre = [own.middle[0], own.high[1] + depth / 2, z];
    const carriage = box("black", centre, [0.7 * own.size[0] + unit, depth, 4.5 * unit], Y);
    if (depth > unit) root.parts.push(partFrom(frame, carriage));
  }

  const [front, rear] = hasRail ? [mount.low[1], mount.high[1]] : [y - 2 * unit, y + 2 * unit];
  const legY = Math.max(rear - 2 * unit, clear + 0.5 * unit);
  const depth = legY + 2.3 * unit - front;
  return parts.concat(
    ends.flatMap(([x, , top]) => [
      ...plate(x, legY, 9 * unit, 0.35 * top + 12 * unit, unit),
      ...upright(x, legY, top, unit),
      box("black", [x, front + depth / 2, top], [4.6 * unit, depth, 4.6 * unit], X),
    ]),
  );
}

/**
 * The room for a logo: on top of a post, or else on the floor, clear of all that swings.
 * @param {Segment} root
 * @param {Part[]} fixed In the stand's frame, with the stand's own.
 * @param {Frame} frame
 * @param {number} unit
 */
export function signFor(root, fixed, frame, unit) {
  const points = fixed.flatMap(pointsOf);
  const [stand, swing] = [boundsOf(points), boundsIn(frame, swingOf(root))];
  const [x, , z] = intoFrame(frame, root.anchor);
  const behind = swing.high[1] + 2 * unit;
  const width = Math.max(36 * unit, root.slides ? stand.size[0] / 3 : 0);
  const size = { body: 0, width, height: width / 3 };
  if (isPlumb(root)) return { ...size, foot: scale([x, stand.low[1] - unit, 0], 1) };
  if (root.slides) return { ...size, foot: scale([stand.middle[0], behind, 0], 1) };
  const top = boundsOf(points.filter((point) => point[2] > Math.min(z, 0.9 * stand.high[2])));
  return { ...size, foot: scale([x, Math.max(behind, top.middle[1]), stand.high[2]], 1) };
}
