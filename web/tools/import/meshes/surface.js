// What every reader of a mesh file gives, and the geometry that they share.
import earcut from "earcut";
import { add, cross, dot, subtract } from "../../../engine/geometry.js";

/** @import { Frame } from "../../../engine/geometry.js" */
/** @import { Mesh } from "../../../engine/rig-mesh.js" */

/** @typedef {Mesh & { colour: string | null }} Surface Triangles of one colour. */

/**
 * @typedef {object} MeshContext
 * @property {(reference: string) => Uint8Array | undefined} beside Finds a file that the mesh names.
 * @property {(sentence: string, kind?: import("../notes.js").NoteKind) => void} note Says something
 *   of this mesh, by default of its drawing.
 * @property {(triangles: number) => void} spend Throws where a mesh repeats itself past the limit.
 */

/** @typedef {(bytes: Uint8Array, context: MeshContext) => Surface[] | Promise<Surface[]>} MeshReader */

/** What a mesh or a material may state, and a rig does not draw. */
export const LEFT_OUT = {
  textures: "Textures are left out",
  vertexColours: "The colours of single points and facets are left out",
  transparency: "Transparent colours are drawn as opaque ones",
  gloss: "Materials keep their colour, and their gloss and glow are left out",
  lines: "Lines, points and curved surfaces in a mesh are left out",
  animation: "Animations and skins are left out, so these meshes are drawn as they were modelled",
};

/** Why a mesh cannot be drawn, as words that follow its name. */
export class MeshFault extends Error {}

/** @param {Uint8Array} bytes */
export const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** Exporters write decimal commas under a European locale. @param {string} word */
export const toNumber = (word = "") => Number(word.replace(",", ".") || NaN);

/** @param {number} count */
export const inOrder = (count) => new Uint32Array(count).map((_, i) => i);

/** With each triangle facing the other way. @param {Uint32Array} triangles */
export const reversed = (triangles) => triangles.map((_, i) => triangles[i + 2 - 2 * (i % 3)]);

/**
 * A mirror image still faces out.
 * @template {Mesh} T
 * @param {T} mesh
 * @param {Frame} frame
 * @returns {T}
 */
export function transformed(mesh, { origin, axes: [x, y, z] }) {
  const from = mesh.positions;
  const positions = new Float32Array(from.length);
  for (let i = 0; i < from.length; i += 3) {
    for (let k = 0; k < 3; k += 1)
      positions[i + k] = x[k] * from[i] + y[k] * from[i + 1] + z[k] * from[i + 2] + origin[k];
  }
  const isMirror = dot(cross(x, y), z) < 0;
  return { ...mesh, positions, triangles: isMirror ? reversed(mesh.triangles) : mesh.triangles };
}

/** With only the points that its triangles use. @type {(positions: ArrayLike<number>, corners: ArrayLike<number>) => Mesh} */
export function gathered(positions, corners) {
  /** @type {Map<number, number>} */
  const places = new Map();
  const triangles = Uint32Array.from(corners, (corner) => {
    if (!(corner >= 0 && 3 * corner + 2 < positions.length)) {
      throw new MeshFault("has a face with a point that does not exist");
    }
    if (!places.has(corner)) places.set(corner, places.size);
    return /** @type {number} */ (places.get(corner));
  });
  const kept = new Float32Array(3 * places.size);
  for (const [from, to] of places) {
    for (let axis = 0; axis < 3; axis += 1) kept[3 * to + axis] = positions[3 * from + axis];
  }
  return { positions: kept, triangles };
}

/** @type {(triangles: Uint32Array, isKept: (a: number, b: number, c: number) => boolean) => Uint32Array} */
export function filtered(triangles, isKept) {
  let verdict = false;
  return triangles.filter((a, i) =>
    i % 3 ? verdict : (verdict = isKept(a, triangles[i + 1], triangles[i + 2])),
  );
}

/** @type {(meshes: Mesh[]) => { middle: number[], size: number[] }} */
export function boundsOf(meshes) {
  const [low, high] = [Infinity, -Infinity].map((end) => [end, end, end]);
  for (const { positions } of meshes) {
    for (let i = 0; i < positions.length; i += 1) {
      low[i % 3] = Math.min(low[i % 3], positions[i]);
      high[i % 3] = Math.max(high[i % 3], positions[i]);
    }
  }
  return { middle: add(low, high).map((sum) => sum / 2), size: subtract(high, low) };
}

/**
 * Adds a polygon's triangles, though it be concave or have holes.
 * @type {(triangles: number[], outline: number[], positions: ArrayLike<number>, holes?: number[][]) => void}
 */
export function addPolygon(triangles, outline, positions, holes = []) {
  const corners = holes.length ? outline.concat(...holes) : outline;
  if (corners.length === 3) triangles.push(...corners);
  if (corners.length <= 3) return;
  const points = corners.map((corner) => [0, 1, 2].map((axis) => positions[3 * corner + axis]));
  if (points.flat().includes(/** @type {any} */ (undefined))) {
    throw new MeshFault("has a face with a point that does not exist");
  }
  const normal = points
    .slice(0, outline.length)
    .reduce((sum, point, i, rim) => add(sum, cross(rim.at(i - 1) ?? point, point)), [0, 0, 0]);
  const across = normal.map(Math.abs).indexOf(Math.max(...normal.map(Math.abs)));
  let end = outline.length;
  const cut = earcut(
    points.flatMap((point) => point.filter((_, axis) => axis !== across)),
    holes.map((hole) => (end += hole.length) - hole.length),
  );
  for (let i = 0; i < cut.length; i += 3) {
    const [a, b, c] = cut.slice(i, i + 3);
    const facing = cross(subtract(points[b], points[a]), subtract(points[c], points[a]));
    triangles.push(...(dot(facing, normal) < 0 ? [a, c, b] : [a, b, c]).map((k) => corners[k]));
  }
}

/** @type {(corners: ArrayLike<number>, kind: "strip" | "fan") => number[]} */
export const unrolled = (corners, kind) =>
  Array.from({ length: corners.length - 2 }, (_, i) =>
    (kind === "fan" ? [0, i + 1, i + 2] : [i + (i % 2), i + 1 - (i % 2), i + 2]).map(
      (k) => corners[k],
    ),
  ).flat();
