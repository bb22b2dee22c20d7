// Chooses the few sticks, slabs and plates that cast the shadow of a rig of any shapes.
import {
  add,
  cross,
  dot,
  fromFrame,
  GROUND,
  length,
  normalize,
  scale,
  subtract,
  turnedBy,
} from "../engine/geometry.js";
import { areaVector } from "./mesh-surface.js";
import { X, Y, Z, box, boxAround, cornersOf, frameOf } from "./parts.js";

/** @import { Vector } from "../engine/geometry.js" */
/** @import { Part } from "./parts.js" */
/** @typedef {{ points: Vector[], block: Part, halves?: Cloud[] }} Cloud Points, and their box. */

/** Each costs every shaded pixel its time. */
export const MOST_CASTERS = 16;
const MOST_A_MESH = 10;
/** A box counts as full if its mesh has this share of its surface. */
const FILLED = 0.6;
const SAMPLES = 1000;
/** These bound the work for a rig of many parts. Smaller meshes count as their boxes. */
const [MOST_MESHES_CUT, MOST_CANDIDATES] = [8, 64];
/** Where a cloud may be cut, as shares of its length from its middle. */
const CUTS = [-0.45, -0.38, -0.25, 0, 0.25, 0.38, 0.45];

/**
 * Half a box's surface, which is twice its mean shadow.
 * @param {Part} part
 */
const areaOf = ({ size: [x, y, z] }) => x * y + y * z + z * x;

/** @type {(a: Part, b: Part) => number} */
const largestFirst = (a, b) => areaOf(b) - areaOf(a);

/**
 * Each body's largest shape, then the largest of the rest.
 * @param {Part[][]} bodies With the surfaces of their meshes.
 * @returns {Part[][]}
 */
export function chooseCasters(bodies) {
  const meshes = bodies
    .flat()
    .filter((part) => part.surface)
    .sort(largestFirst)
    .slice(0, MOST_MESHES_CUT);
  const ranked = bodies.flatMap((parts, body) => {
    const blocks = parts
      .flatMap((part) => (meshes.includes(part) ? blocksOf(part) : [part]))
      .sort(largestFirst)
      .slice(0, MOST_CANDIDATES);
    return blocks
      .filter((block, index) => !blocks.slice(0, index).some((other) => covers(other, block)))
      .map((block, index) => ({ block, body, rank: areaOf(block) * (index ? 1 : 1e6) }));
  });
  const least = Math.max(...ranked.map(({ block }) => areaOf(block))) / 40;
  const chosen = ranked
    .filter(({ rank }) => rank > least)
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MOST_CASTERS);
  return bodies.map((_, body) =>
    chosen.filter((it) => it.body === body).map(({ block }) => asCaster(block, body)),
  );
}

/**
 * Whether a part adds nothing to the shadow of a larger one, as a slot or a belt along a rail.
 * @type {(large: Part, small: Part) => boolean}
 */
function covers(large, small) {
  const margin = [...large.size].sort((a, b) => a - b)[1] / 8;
  const { origin, axes } = frameOf(large);
  const isInside = (/** @type {Vector} */ corner) =>
    axes.every(
      (axis, i) => Math.abs(dot(subtract(corner, origin), axis)) < large.size[i] / 2 + margin,
    );
  return !large.plate && cornersOf(small).every(isInside);
}

/** @type {(part: Part, body: number) => Part} */
function asCaster(part, body) {
  const { shape, size, plate: opacity = 1 } = part;
  const [thin, middle] = [...size].sort((a, b) => a - b);
  if (middle < 2.5 * thin) {
    const longest = size.indexOf(Math.max(...size));
    const slimmed = /** @type {Vector} */ (
      size.map((side, i) => side * (i === longest ? 1 : opacity))
    );
    return { ...part, size: slimmed, axes: frameOf(part).axes, plate: undefined };
  }
  const isSquare = frameOf(part).axes.every((axis) => axis.some((it) => Math.abs(it) > 0.9999));
  if (!body && shape === "box" && isSquare && opacity > 0.9) {
    const extent = /** @type {Vector} */ (turnedBy(frameOf(part), size).map(Math.abs));
    if (extent[Z] < Math.min(extent[0], extent[1]) / 4) return box("body", part.centre, extent);
  }
  const axis = size.indexOf(thin);
  const padded = /** @type {Vector} */ (size.map((side) => Math.max(side, middle / 100)));
  const isDisc = shape === "round" && size[(axis + 1) % 3] === size[(axis + 2) % 3];
  return { ...part, shape: isDisc ? "round" : "box", size: padded, axis, plate: opacity };
}

/**
 * A mesh as a few boxes. It is cut in two again and again, wherever that sheds the most air. A box
 * that its surface does not fill has the share that it does as `plate`.
 * @param {Part} part
 * @returns {Part[]}
 */
function blocksOf(part) {
  const { samples, area } = sampleSurface(part);
  if (!samples.length) return [];
  const { axes } = frameOf(part);
  const clouds = [cloudOf(samples, axes)];
  /** @param {Cloud} cloud */
  const fillOf = ({ points, block }) =>
    (area * points.length) / samples.length / (2 * FILLED * areaOf(block));
  /** @param {Cloud} cloud */
  const gainOf = (cloud) => {
    const [bulk, { size }] = [bulkOf([cloud]), cloud.block];
    cloud.halves ??= bestCut(cloud, axes, [X, Y, Z], CUTS);
    const gain = cloud.halves.length ? 0.8 * bulk - bulkOf(cloud.halves) : 0;
    if (gain > 0 || !(fillOf(cloud) < 1)) return gain;
    // No one cut opens a frame, but its quarters come apart.
    cloud.halves = bestCut(cloud, axes, [size.indexOf(Math.max(...size))], [0]);
    return cloud.halves.length ? bulk / 10 : 0;
  };
  while (clouds.length < MOST_A_MESH) {
    clouds.sort((a, b) => gainOf(a) - gainOf(b));
    const best = clouds[clouds.length - 1];
    if (gainOf(best) <= 0) break;
    clouds.splice(-1, 1, ...(best.halves ?? []));
  }
  return clouds
    .filter(({ block }) => areaOf(block) > 0)
    .map((cloud) => {
      const { points, block } = cloud;
      return {
        ...block,
        ...(isRound(points, block) && { shape: "round" }),
        ...(fillOf(cloud) < 1 && { plate: fillOf(cloud) }),
      };
    });
}

/**
 * Whether a flat cloud leaves the corners of its square box empty. If so, its sides are made equal.
 * @type {(points: Vector[], block: Part) => boolean}
 */
function isRound(points, block) {
  const [thin, middle, long] = [...block.size].sort((a, b) => a - b);
  const radius = Math.hypot(0.55 * long, thin / 2);
  if (middle < 0.9 * long || points.some((point) => length(subtract(point, block.centre)) > radius))
    return false;
  block.size[block.size.indexOf(middle)] = long;
  return true;
}

/**
 * What cutting makes smaller: the boxes' volume, with a skin so that flat ones have some.
 * @param {Cloud[]} clouds
 */
const bulkOf = (clouds) =>
  clouds.reduce((sum, { block }) => {
    const [x, y, z] = block.size;
    return sum + x * y * z + (areaOf(block) * Math.max(x, y, z)) / 200;
  }, 0);

/** @type {(cloud: Cloud, axes: [Vector, Vector, Vector], across: number[], shares: number[]) => Cloud[]} */
function bestCut({ points, block }, axes, across, shares) {
  const cuts = across.flatMap((i) =>
    shares.flatMap((share) => {
      const axis = frameOf(block).axes[i];
      const level = dot(block.centre, axis) + share * block.size[i];
      const sides = [true, false].map((side) =>
        points.filter((point) => dot(point, axis) < level === side),
      );
      return sides.every((side) => side.length > 5)
        ? [sides.map((side) => cloudOf(side, axes))]
        : [];
    }),
  );
  return cuts.sort((a, b) => bulkOf(a) - bulkOf(b))[0] ?? [];
}

/**
 * Boxed along the mesh's own axes, or along the cloud's length where that is much tighter.
 * @type {(points: Vector[], axes: [Vector, Vector, Vector]) => Cloud}
 */
function cloudOf(points, axes) {
  const [square, slanted] = [axes, slantedAxes(points)].map((along) => ({
    points,
    block: boxAround(points, along),
  }));
  return bulkOf([slanted]) < 0.6 * bulkOf([square]) ? slanted : square;
}

/**
 * The first axis joins two points that are far apart, and the second turns to the one furthest aside.
 * @type {(points: Vector[]) => [Vector, Vector, Vector]}
 */
function slantedAxes(points) {
  /** @type {(distance: (point: Vector) => number) => Vector} */
  const furthest = (distance) => {
    let [best, most] = [points[0], 0];
    for (const point of points) if (distance(point) > most) [best, most] = [point, distance(point)];
    return best;
  };
  /** @type {(a: Vector) => number} */
  const squared = (a) => dot(a, a);
  const start = furthest((point) => squared(subtract(point, points[0])));
  const x = normalize(
    subtract(
      furthest((point) => squared(subtract(point, start))),
      start,
    ),
  );
  const aside = (/** @type {Vector} */ point) => cross(x, subtract(point, start));
  const z = normalize(aside(furthest((point) => squared(aside(point)))));
  return Number.isNaN(z[0]) ? GROUND.axes : [x, cross(z, x), z];
}

/**
 * Points spread evenly over a mesh, in its body's frame, and its area.
 * @param {Part} part
 */
function sampleSurface(part) {
  const { points, faces } = /** @type {NonNullable<Part["surface"]>} */ (part.surface)(true);
  const areas = faces.map((face) => length(areaVector(points, face)) / 2);
  const area = areas.reduce((sum, each) => sum + each, 0);
  /** @type {Vector[]} */
  const samples = [];
  let due = 0;
  faces.forEach(([a, b, c], index) => {
    for (due += (SAMPLES * areas[index]) / area; samples.length < due;) {
      // The R2 sequence, folded into the triangle.
      let [u, v] = [0.7548776662, 0.5698402909].map((step) => (samples.length * step) % 1);
      if (u + v > 1) [u, v] = [1 - u, 1 - v];
      const point = add(scale(points[a], 1 - u - v), add(scale(points[b], u), scale(points[c], v)));
      samples.push(fromFrame(frameOf(part), point));
    }
  });
  return { samples, area };
}
