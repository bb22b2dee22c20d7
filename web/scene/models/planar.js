// What the rigs that swing in the x–z plane share. They face −y, with their stand behind them.
import { Y, Z, atCorners, box, casting, cylinder, detail } from "../parts.js";

/** @import { Vector } from "../../engine/geometry.js" */
/** @import { Dimensions, Finish, Model, Part } from "../parts.js" */

/**
 * A base and a post that carries the axle, with the rest of the model that follows from them.
 * @param {Dimensions} dimensions
 * @param {number} unit The size of small parts: the post is 4 wide, and its face is 6 behind y = 0.
 * @returns {Pick<Model, "sign" | "hull" | "bestView"> & { parts: Part[] }}
 */
export function planarStand(dimensions, unit) {
  const { axleHeight, reach } = dimensions.geometry;
  const [width, depth, middle] = [0.3 * axleHeight + 12 * unit, 0.2 * axleHeight + 12 * unit, 8];
  const [feet, deck, top] = [0.6 * unit, 1.9 * unit, axleHeight + 3 * unit];
  const post = middle * unit;
  // Parts stand a little proud of the tips.
  const growth = 1 + (4 * unit) / reach;
  /** @type {(point: Vector) => Vector} */
  const grown = ([x, y, z]) => [growth * x, y, Math.max(0, axleHeight + growth * (z - axleHeight))];
  return {
    parts: [
      casting(box("body", [0, post, (feet + deck) / 2], [width, depth, deck - feet])),
      ...atCorners(width / 2 - 2 * unit, depth / 2 - 2 * unit, (x, y) => [
        cylinder("rubber", Z, [x, post + y, 0], feet, 1.5 * unit),
        detail(cylinder("black", Z, [x, post + y, deck], 0.5 * unit, 0.5 * unit)),
      ]),
      box("black", [0, post, deck + 0.5 * unit], [9 * unit, 7 * unit, unit]),
      ...atCorners(3.4 * unit, 2.4 * unit, (x, y) => [
        detail(cylinder("steel", Z, [x, post + y, deck + unit], 0.5 * unit, 0.5 * unit)),
      ]),
      casting(
        box("body", [0, post, (deck + unit + top) / 2], [4 * unit, 4 * unit, top - deck - unit]),
      ),
      // The slots of an aluminium extrusion, and its end cap.
      detail(box("black", [0, post, (deck + top) / 2], [0.7 * unit, 4.05 * unit, top - deck])),
      detail(box("black", [0, post, (deck + top) / 2], [4.05 * unit, 0.7 * unit, top - deck])),
      detail(box("black", [0, post, top], [4.1 * unit, 4.1 * unit, 0.5 * unit])),
    ],
    sign: { body: 0, foot: [0, post, top], width: 30 * unit, height: 10 * unit },
    hull: [
      ...atCorners(width / 2, depth / 2, (x, y) => [/** @type {Vector} */ ([x, post + y, 0])]),
      ...dimensions.reach().map(grown),
    ],
    bestView: { azimuth: -72, elevation: 10 },
  };
}

/**
 * The bearing between the post and a first link that has no motor.
 * @type {(axleHeight: number, unit: number) => Part[]}
 */
export const bearing = (axleHeight, unit) => [
  cylinder("black", Y, [0, 6 * unit, axleHeight], -2.6 * unit, 1.9 * unit),
  cylinder("steel", Y, [0, 3.4 * unit, axleHeight], -2.2 * unit, 0.7 * unit),
];

/**
 * A flat link with round ends, 1 unit thick, whose middle plane is at `y`.
 * @type {(finish: Finish, length: number, y: number, width: number, unit: number) => Part}
 */
export const flatLink = (finish, length, y, width, unit) => ({
  ...casting(box(finish, [0, y, -length / 2], [width, unit, length + width], Y)),
  shape: "round",
});
