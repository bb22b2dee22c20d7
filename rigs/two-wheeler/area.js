// The option `area`: a convex polygon of the floor, as x and y by turns.
import { checkNumber, refusal } from "../../web/engine/checks.js";

const [LEAST_CORNERS, MOST_CORNERS] = [3, 12];
/** The planner works in floats, which place it to a hundredth of a millimetre this far out. */
const COORDINATE = { min: -100, max: 100, unit: "m" };
/** Metres. */
const LEAST_WIDTH = 0.2;
/** Metres by which a corner may dent a side, as rounding leaves one that was meant to lie on it. */
const DENT = 1e-3;

/** @type {(values: number[]) => number[][]} */
const inPairs = (values) => values.flatMap((x, i) => (i % 2 ? [] : [[x, values[i + 1]]]));

/**
 * @param {unknown} area
 * @returns {number[]}
 */
export function checkArea(area) {
  const list = /** @type {ArrayLike<unknown> | null} */ (area);
  const count = typeof list === "object" && list ? list.length / 2 : NaN;
  if (!list || !Number.isInteger(count) || count < LEAST_CORNERS || count > MOST_CORNERS) {
    throw refusal("area", area, `the x and y of ${LEAST_CORNERS} to ${MOST_CORNERS} corners`);
  }
  const values = Array.from(list, (value, i) => checkNumber(`area[${i}]`, value, COORDINATE));
  const corners = inPairs(values);
  corners.forEach(([x, y], i) => {
    const [dx, dy] = corners[(i + 1) % count].map((to, axis) => to - (axis ? y : x));
    const side = Math.hypot(dx, dy);
    if (side < DENT) throw new Error(`area has the corner ${x}, ${y} twice. Give each once.`);
    const offsets = corners.map(([u, v]) => (dx * (v - y) - dy * (u - x)) / side);
    const [least, most] = [Math.min(...offsets), Math.max(...offsets)];
    if (least < -DENT && most > DENT) {
      throw new Error(
        `area must be convex, with its corners in order round it, but there are corners on both ` +
          `sides of the line from corner ${i + 1} to the next.`,
      );
    }
    if (most - least < LEAST_WIDTH - DENT) {
      const width = Number((most - least).toPrecision(2));
      throw new Error(`area must be at least ${LEAST_WIDTH} m across, not ${width} m.`);
    }
  });
  return values;
}
