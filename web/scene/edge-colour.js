// The outline of a thin rod would cover all of its colour. So the edges of a coloured part take on
// that colour as the part gets thin on the screen.
import { clamp, cross, dot, length, subtract } from "../engine/geometry.js";

/** @import { Colour } from "./colour.js" */
/** @import { Surface } from "./surface.js" */

/**
 * Thicknesses in line widths. Up to `thin` the edges have the part's colour, and from `thick` the
 * lines'. The outline of a bar that is seen across a corner covers two line widths of it.
 */
export const THICKNESS = { thin: 2.5, thick: 4 };

/**
 * Four times the volume over the area: the diameter of a rod, be it straight, bent or in a mesh.
 * @param {Surface} surface
 */
export function thicknessOf({ points, faces }) {
  let [volume, area] = [0, 0];
  for (const face of faces) {
    const [first, ...others] = face.map((index) => points[index]);
    for (let corner = 1; corner < others.length; corner++) {
      const normal = cross(subtract(others[corner - 1], first), subtract(others[corner], first));
      volume += dot(first, normal) / 6;
      area += length(normal) / 2;
    }
  }
  return area && (4 * volume) / area;
}

/**
 * The shader of the edges does the same.
 * @param {Colour} own The part's.
 * @param {Colour} line
 * @param {number} thickness In line widths.
 * @returns {Colour}
 */
export function edgeColour(own, line, thickness) {
  const share = clamp((thickness - THICKNESS.thin) / (THICKNESS.thick - THICKNESS.thin), 0, 1);
  return own.map((value, channel) => value + share * (line[channel] - value));
}
