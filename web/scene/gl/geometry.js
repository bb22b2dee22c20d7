// A whole model goes into one buffer, and each vertex names its body, so a rig is one draw call.
import { BufferAttribute } from "three/src/core/BufferAttribute.js";
import { BufferGeometry } from "three/src/core/BufferGeometry.js";
import { isColoured, ownColour } from "../colour.js";
import { thicknessOf } from "../edge-colour.js";
import { intoFrame, turnedBy } from "../../engine/geometry.js";
import { FINISHES, frameOf } from "../parts.js";
import { edgesOf } from "../surface.js";

/** @import { PlacedSurface } from "../surface.js" */

const NO_TINT = [0, 0, 0, 0];
/** Metres. A shader need not know infinity. */
const NEVER_THIN = 1e9;
const QUAD = [0, 1, 2, 2, 1, 3];

/**
 * @param {Record<string, number>} attributes How many numbers each has, in a vertex's order.
 * @param {number[]} vertices Those numbers, for one vertex after another.
 * @param {number[]} triangles
 */
function geometryFrom(attributes, vertices, triangles) {
  const geometry = new BufferGeometry().setIndex(triangles);
  const stride = Object.values(attributes).reduce((sum, size) => sum + size);
  let offset = 0;
  for (const [name, size] of Object.entries(attributes)) {
    const values = new Float32Array((vertices.length / stride) * size);
    for (let from = offset, to = 0; to < values.length; from += stride - size)
      for (let i = 0; i < size; i++) values[to++] = vertices[from++];
    geometry.setAttribute(name, new BufferAttribute(values, size));
    offset += size;
  }
  return geometry;
}

/** @type {(surfaces: PlacedSurface[], solid: boolean) => BufferGeometry} */
export function faceGeometry(surfaces, solid) {
  /** @type {number[][]} */
  const [vertices, triangles] = [[], []];
  let first = 0;
  // The base comes last, so that what stands on it is not shaded twice.
  for (const { part, body, points, normals, faces } of [...surfaces].reverse()) {
    const shared = [body, FINISHES.indexOf(part.finish), ...(ownColour(part, solid) ?? NO_TINT)];
    const frame = frameOf(part);
    points.forEach((position, index) => {
      const shares = intoFrame(frame, position).map((value, i) => value / part.size[i] || 0);
      const normal = normals[index] ?? [0, 0, 0];
      vertices.push(...position, ...normal, ...turnedBy(frame, shares), ...shared);
    });
    for (const face of faces) {
      for (let corner = 2; corner < face.length; corner++) {
        triangles.push(first + face[0], first + face[corner - 1], first + face[corner]);
      }
    }
    first += points.length;
  }
  const attributes = { position: 3, normal: 3, inPart: 3, tags: 2, tint: 4 };
  return geometryFrom(attributes, vertices, triangles);
}

/**
 * Four vertices for each edge; the shader spreads them into a ribbon on the screen.
 * @type {(surfaces: PlacedSurface[]) => BufferGeometry}
 */
export function edgeGeometry(surfaces) {
  /** @type {number[][]} */
  const [vertices, triangles] = [[], []];
  let first = 0;
  for (const surface of surfaces) {
    const { part, body, points } = surface;
    const thickness = isColoured(part) ? thicknessOf(surface) : NEVER_THIN;
    const paint = [
      FINISHES.indexOf(part.finish),
      thickness,
      ...(ownColour(part, false) ?? NO_TINT),
    ];
    for (const { from, to, normals, sharp } of edgesOf(surface)) {
      const edge = paint.concat(points[from], points[to], ...normals, body, Number(sharp));
      for (const corner of QUAD) triangles.push(first + corner);
      for (let corner = 0; corner < 4; corner++)
        vertices.push(...edge, corner >> 1, corner & 1 ? -1 : 1);
      first += 4;
    }
  }
  const attributes = { fill: 2, tint: 4, position: 3, end: 3, normal: 3, otherNormal: 3, tags: 4 };
  return geometryFrom(attributes, vertices, triangles);
}

/** The unit square. */
export const squareGeometry = () =>
  geometryFrom({ position: 3 }, [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0], QUAD);
