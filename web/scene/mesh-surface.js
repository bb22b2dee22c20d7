// Turns a mesh's bare triangles into a surface that is smooth but for its creases.
import { add, cross, dot, length, normalize, scale, subtract } from "../engine/geometry.js";
import { COS_CREASE } from "./surface.js";

/** @import { Vector } from "../engine/geometry.js" */
/** @import { Part } from "./parts.js" */
/** @import { Surface } from "./surface.js" */

/** A mesh with more than this share of unpaired edges is a sheet, to be seen from both sides. */
const MOST_OPEN_EDGES = 0.03;

/**
 * Square to a triangle, and twice as long as its area.
 * @type {(points: Vector[], face: number[]) => Vector}
 */
export const areaVector = (points, [a, b, c]) =>
  cross(subtract(points[b], points[a]), subtract(points[c], points[a]));

/**
 * The mesh about the middle of its bounds. Points that coincide become one, triangles without area
 * go, and faces look outwards however the file wound them. It has no normals.
 * @param {NonNullable<Part["mesh"]>} mesh
 * @returns {Surface}
 */
export function weldedSurface({ positions, triangles }) {
  const [low, high] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  positions.forEach((value, index) => {
    low[index % 3] = Math.min(low[index % 3], value);
    high[index % 3] = Math.max(high[index % 3], value);
  });
  const middle = scale(add(low, high), 0.5);

  /** @type {Vector[]} */
  const points = [];
  const indexAt = new Map();
  const shared = Array.from({ length: positions.length / 3 }, (_, index) => {
    const point = subtract(positions.subarray(3 * index), middle);
    const key = point.join();
    if (!indexAt.has(key)) indexAt.set(key, points.push(point) - 1);
    return indexAt.get(key);
  });
  const faces = Array.from({ length: triangles.length / 3 }, (_, index) =>
    [0, 1, 2].map((corner) => shared[triangles[3 * index + corner]]),
  ).filter((face) => length(areaVector(points, face)) > 0);

  const volume = faces.reduce(
    (sum, face) => sum + dot(points[face[0]], areaVector(points, face)),
    0,
  );
  if (volume < 0) for (const face of faces) face.reverse();
  if (isClosed(faces, points.length)) return { points, normals: [], faces };
  const backs = faces.map((face) => face.map((index) => index + points.length).reverse());
  return { points: points.concat(points), normals: [], faces: faces.concat(backs) };
}

/** @type {(faces: number[][], pointCount: number) => boolean} */
function isClosed(faces, pointCount) {
  const edges = new Set(
    faces.flatMap((face) => face.map((from, i) => from * pointCount + face[(i + 1) % 3])),
  );
  let open = 0;
  for (const edge of edges) {
    if (!edges.has((edge % pointCount) * pointCount + Math.floor(edge / pointCount))) open++;
  }
  return open <= MOST_OPEN_EDGES * edges.size;
}

/**
 * Gives each corner the mean normal of the faces around it that no crease parts from its own.
 * They count by area, so that a large flat face stays flat beside a fillet.
 * @param {Surface} welded
 * @returns {Surface}
 */
export function withNormals(welded) {
  const areas = welded.faces.map((face) => areaVector(welded.points, face));
  const units = areas.map(normalize);
  /** @type {number[][]} */
  const facesAt = welded.points.map(() => []);
  welded.faces.forEach((face, index) => face.forEach((point) => facesAt[point].push(index)));

  /** @type {Surface} */
  const { points, normals, faces } = { points: [], normals: [], faces: welded.faces.map(() => []) };
  facesAt.forEach((around, point) => {
    const first = points.length;
    for (const face of around) {
      const smooth = around.filter((other) => dot(units[face], units[other]) > COS_CREASE);
      const normal = normalize(smooth.map((other) => areas[other]).reduce(add));
      let index = first;
      while (index < points.length && dot(normals[index], normal) < 0.9995) index++;
      if (index === points.length) {
        points.push(welded.points[point]);
        normals.push(normal);
      }
      faces[face][welded.faces[face].indexOf(point)] = index;
    }
  });
  return { points, normals, faces };
}
