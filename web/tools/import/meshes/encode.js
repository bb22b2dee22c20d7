// Writes a mesh as web/engine/rig-mesh.js reads it.
import { DIGITS } from "../../../engine/rig-mesh.js";

/** @param {ArrayLike<number>} numbers Whole. */
function pack(numbers) {
  let text = "";
  for (let i = 0; i < numbers.length; i += 1) {
    const change = numbers[i] - (numbers[i - 3] ?? 0);
    let rest = 2 * Math.abs(change) + Number(change < 0);
    for (; rest > 31; rest >>= 5) text += DIGITS[32 + (rest & 31)];
    text += DIGITS[rest];
  }
  return text;
}

/**
 * @param {{ positions: ArrayLike<number>, triangles: ArrayLike<number> }} mesh
 * @param {number} step Positions are rounded to this, in metres.
 * @returns {import("../../../engine/rig-mesh.js").StoredMesh}
 */
export const encodeMesh = ({ positions, triangles }, step) => ({
  step,
  points: pack(Array.from(positions, (value) => Math.round(value / step))),
  triangles: pack(triangles),
});
