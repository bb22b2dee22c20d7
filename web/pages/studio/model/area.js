// The floor that the two-wheeler keeps to: a convex polygon in the rig's own frame, so that it moves
// and turns with the rig.
import { vector } from "furiko/camera";

/** @import { Vector } from "furiko/camera" */
/** @import { Placement } from "./placement.js" */

/** @typedef {number[]} Area x and y of each corner in turn, in metres. */
/** @typedef {Pick<Placement, "rigPosition" | "rotation">} Frame */

const { DEGREE, add, rotate, scale, subtract } = vector;

/** Metres across: a little more than the engine asks for. */
const NARROWEST = 0.25;
const FARTHEST = 50;

/** @param {number} metres */
const rounded = (metres) => Math.round(100 * metres) / 100 + 0;

/** @type {(area: Area) => number[][]} */
export const cornersOf = (area) => area.flatMap((x, i) => (i % 2 ? [] : [[x, area[i + 1]]]));

/** @type {Area} */
export const USUAL_AREA = [-0.6, -0.4, 0.6, -0.4, 0.6, 0.4, -0.6, 0.4];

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
        depths.some((depth) => inward * depth >= NARROWEST),
    )
  );
}

/**
 * The area with these corners on the room's floor, and the rig at its middle.
 * @param {Vector[]} corners
 * @param {number} rotation
 */
export function areaWith(corners, rotation) {
  const middle = scale(
    corners.reduce((sum, corner) => add(sum, corner)),
    1 / corners.length,
  );
  const area = corners.flatMap((corner) => inRigFrame({ rigPosition: middle, rotation }, corner));
  return { area, middle };
}
