// The floor that the two-wheeler keeps to: a convex polygon in the rig's own frame, so that it moves
// and turns with the rig.
import { vector } from "furiko/camera";

/** @import { Vector } from "furiko/camera" */
/** @import { Placement } from "./placement.js" */

/** @typedef {number[]} Area x and y of each corner in turn, in metres. */
/** @typedef {Pick<Placement, "rigPosition" | "rotation">} Frame */

const { DEGREE, add, rotate, subtract } = vector;

/** Metres across: a little more than the engine asks for. */
export const NARROWEST = 0.25;
const FARTHEST = 50;

/** @param {number} metres */
const rounded = (metres) => Math.round(100 * metres) / 100 + 0;

/** @type {(area: Area) => number[][]} */
export const cornersOf = (area) => area.flatMap((x, i) => (i % 2 ? [] : [[x, area[i + 1]]]));

/**
 * About the origin. The third corner is at (x, y).
 * @type {(x: number, y: number) => Area}
 */
export const rectangleTo = (x, y) => [-x, -y, x, -y, x, y, -x, y].map(rounded);

export const USUAL_AREA = rectangleTo(0.6, 0.4);

/** @type {(frame: Frame, corner: number[]) => Vector} */
export const inRoom = ({ rigPosition, rotation }, [x, y]) =>
  add(rigPosition, rotate([x, y, 0], [0, 0, rotation * DEGREE]));

/** @type {(frame: Frame, point: Vector) => number[]} */
export const inRigFrame = ({ rigPosition, rotation }, point) =>
  rotate(subtract(point, rigPosition), [0, 0, -rotation * DEGREE])
    .slice(0, 2)
    .map(rounded);

/**
 * Whether it is convex, and wide enough in every direction.
 * @param {Area} area
 */
export function isSound(area) {
  const corners = cornersOf(area);
  const sides = corners.map(([x, y], i) => {
    const [nextX, nextY] = corners[(i + 1) % corners.length];
    const length = Math.hypot(nextX - x, nextY - y);
    const others = corners.filter((_, k) => k !== i && k !== (i + 1) % corners.length);
    return others.map(([u, v]) => ((nextX - x) * (v - y) - (nextY - y) * (u - x)) / length);
  });
  const inward = Math.sign(sides[0][0]);
  return (
    area.every((value) => Math.abs(value) <= FARTHEST) &&
    sides.every(
      (depths) =>
        depths.every((depth) => inward * depth > 0.01) &&
        depths.some((depth) => inward * depth >= NARROWEST - 0.01),
    )
  );
}

/**
 * The rectangle between two points of the room's floor, square to the rig.
 * @param {Vector} from
 * @param {Vector} to
 * @param {number} rotation
 */
export function areaBetween(from, to, rotation) {
  const frame = { rigPosition: from, rotation };
  const [x, y] = inRigFrame(frame, to).map(
    (side) => ((side < 0 ? -1 : 1) * Math.max(Math.abs(side), NARROWEST + 0.01)) / 2,
  );
  return { area: rectangleTo(x, y), middle: inRoom(frame, [x, y]) };
}
