// A whole model goes into one buffer, and each vertex names its body, so a rig is one draw call.
import { BufferAttribute } from "three/src/core/BufferAttribute.js";
import { BufferGeometry } from "three/src/core/BufferGeometry.js";
import { isColoured, ownColour } from "../colour.js";
import { thicknessOf } from "../edge-colour.js";
import { intoFrame, turnedBy } from "../../engine/geometry.js";
import { FINISHES, frameOf } from "../parts.js";
import { edgesOf, surfacesOf } from "../surface.js";

/** @import { Model } from "../parts.js" */

const NO_TINT = [0, 0, 0, 0];
/** Metres. A shader need not know infinity. */
const NEVER_THIN = 1e9;

/**
 * @param {Record<string, ArrayLike<number>>[]} vertices
 * @param {number[]} triangles
 */
function geometryFrom(vertices, triangles) {
  const geometry = new BufferGeometry().setIndex(triangles);
  for (const [name, { length }] of Object.entries(vertices[0] ?? {})) {
    const values = new Float32Array(vertices.length * length);
    vertices.forEach((vertex, index) => values.set(vertex[name], index * length));
    geometry.setAttribute(name, new BufferAttribute(values, length));
  }
  return geometry;
}

/** @type {(model: Model, solid: boolean, plain: boolean) => BufferGeometry} */
export function faceGeometry(model, solid, plain) {
  const vertices = [];
  const triangles = [];
  // The base comes last, so that what stands on it is not shaded twice.
  for (const { part, body, points, normals, faces } of surfacesOf(model, solid, plain).reverse()) {
    const first = vertices.length;
    const tags = [body, FINISHES.indexOf(part.finish)];
    const [frame, tint] = [frameOf(part), ownColour(part, solid) ?? NO_TINT];
    for (const [index, position] of points.entries()) {
      const shares = intoFrame(frame, position).map((value, i) => value / part.size[i] || 0);
      vertices.push({
        position,
        normal: normals[index] ?? [0, 0, 0],
        inPart: turnedBy(frame, shares),
        tags,
        tint,
      });
    }
    for (const face of faces) {
      for (let corner = 2; corner < face.length; corner++) {
        triangles.push(first + face[0], first + face[corner - 1], first + face[corner]);
      }
    }
  }
  return geometryFrom(vertices, triangles);
}

/**
 * Four vertices for each edge; the shader spreads them into a ribbon on the screen.
 * @param {Model} model
 */
export function edgeGeometry(model) {
  const vertices = [];
  const triangles = [];
  for (const surface of surfacesOf(model, false)) {
    const { part } = surface;
    const thickness = isColoured(part) ? thicknessOf(surface) : NEVER_THIN;
    const fill = [FINISHES.indexOf(part.finish), thickness];
    const tint = ownColour(part, false) ?? NO_TINT;
    for (const { from, to, normals, sharp } of edgesOf(surface)) {
      triangles.push(...[0, 1, 2, 2, 1, 3].map((corner) => vertices.length + corner));
      for (const corner of [0, 1, 2, 3]) {
        vertices.push({
          position: surface.points[from],
          end: surface.points[to],
          normal: normals[0],
          otherNormal: normals[1],
          tags: [surface.body, Number(sharp), corner >> 1, corner & 1 ? -1 : 1],
          fill,
          tint,
        });
      }
    }
  }
  return geometryFrom(vertices, triangles);
}

/** The unit square. */
export const squareGeometry = () =>
  geometryFrom(
    [0, 1, 2, 3].map((corner) => ({ position: [corner & 1, corner >> 1, 0] })),
    [0, 1, 2, 2, 1, 3],
  );
