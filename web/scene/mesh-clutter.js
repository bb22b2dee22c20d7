// Finds the edges of a CAD mesh that would only blot its line drawing.
import { add, cross, dot, scale, subtract } from "../engine/geometry.js";
import { areaVector } from "./mesh-surface.js";
import { boxAround } from "./parts.js";
import { edgesOf } from "./surface.js";

/** @import { Edge, Surface } from "./surface.js" */

const COS_FOLD = -0.98;
/** Folds times faces. Past this, the search for buried folds would hold up the page. */
const MOST_TESTS = 2e7;

/**
 * @param {Surface} welded
 * @param {number} shortest Metres: the least feature that gets lines.
 * @returns {Surface}
 */
export function withoutClutter(welded, shortest) {
  const creases = edgesOf(welded).filter(({ sharp }) => sharp);
  const specks = specksOf(welded, creases, shortest);
  const folds = creases.filter(({ normals: [one, other] }) => dot(one, other) < COS_FOLD);
  const buried = new Set(buriedOf(welded, folds, shortest).map(({ from, to }) => `${from} ${to}`));
  return {
    ...welded,
    isClutter: (from, to) => (specks.has(from) && specks.has(to)) || buried.has(`${from} ${to}`),
  };
}

/**
 * The points of each chain of creases that is small, as a screw hole's is.
 * @type {(surface: Surface, creases: Edge[], shortest: number) => Set<number>}
 */
function specksOf({ points }, creases, shortest) {
  /** @type {Map<number, number[]>} */
  const neighbours = new Map();
  for (const { from, to } of creases) {
    neighbours.set(from, [...(neighbours.get(from) ?? []), to]);
    neighbours.set(to, [...(neighbours.get(to) ?? []), from]);
  }
  const specks = new Set();
  for (const start of neighbours.keys()) {
    const chain = new Set([start]);
    for (const point of chain) {
      neighbours.get(point)?.forEach((next) => chain.add(next));
      neighbours.delete(point);
    }
    const { size } = boxAround([...chain].map((index) => points[index]));
    if (Math.max(...size) < shortest) for (const point of chain) specks.add(point);
  }
  return specks;
}

/**
 * Where two solids of a mesh touch, their faces join in folds, which would show through a thin
 * skin. These are the folds with a face within `depth` above or below them; a sheet's rim has none.
 * @type {(surface: Surface, folds: Edge[], depth: number) => Edge[]}
 */
function buriedOf({ points, faces }, folds, depth) {
  if (!folds.length || folds.length * faces.length > MOST_TESTS) return [];
  const triangles = faces.map((face) => {
    const corners = face.map((index) => points[index]);
    return { corners, normal: areaVector(points, face), ...boxAround(corners) };
  });
  return folds.filter(({ from, to, normals: [ray] }) => {
    const middle = scale(add(points[from], points[to]), 0.5);
    return triangles.some(({ corners, normal, centre, size }) => {
      for (let i = 0; i < 3; i++)
        if (Math.abs(middle[i] - centre[i]) > size[i] / 2 + depth) return false;
      const offsets = corners.map((corner) => subtract(corner, middle));
      const range = Math.abs(dot(offsets[0], normal) / dot(ray, normal));
      if (!(range > depth / 1000 && range < depth)) return false;
      const sides = offsets.map((offset, i) => dot(ray, cross(offset, offsets[(i + 1) % 3])));
      return sides.every((side) => side >= 0) || sides.every((side) => side <= 0);
    });
  });
}
