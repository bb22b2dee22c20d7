// How unlike a real rig a model is. Its meshes, joints, centres, masses and inertias all tell its size,
// so one that is read in the wrong unit stands out. A doubt of 1 is about odds of ten to one.
import { distance } from "../../../engine/geometry.js";
import { roomTakenBy } from "../solids.js";
import { gyrationOf, hasRoundInertia, leverOf, reachOf, sizeOf, spacingOf } from "./segments.js";

/** @import { Conversion } from "./conversion.js" */
/** @import { Segment } from "./segments.js" */

/** The usual values, and the doubt for each factor of ten below and above them. */
const USUAL = {
  /** The longest reach of a link, in metres. */
  size: { from: 0.05, to: 2, below: 3, above: 3 },
  /** Of all that moves, in kilograms. */
  mass: { from: 0.02, to: 20, below: 1, above: 1 },
  /** In kg/m³. Shapes are often drawn thinner or thicker than they are. */
  density: { from: 300, to: 1e4, below: 0.7, above: 1 },
  /** The mass over the cube of the size, which serves where nothing is drawn. */
  stoutness: { from: 0.1, to: 1500, below: 0.7, above: 1 },
  /** How far a link's shapes reach, over how far its joints and masses do. Only a part may be drawn. */
  drawn: { from: 0.6, to: 1.4, below: 1, above: 3 },
  /** A fixed mesh's span, over the size. */
  stand: { from: 0, to: 8, below: 0, above: 3 },
  /** A body's radius of gyration, over the farthest that its mass can lie from its centre. */
  spread: { from: 0.3, to: 0.9, below: 3, above: 3 },
};

/** The doubt that the moving meshes come from two exports. */
const MIXED_MESHES = 0.8;

/** A bar's length over the root mean square of its mass's distance from one end. */
const BAR = Math.sqrt(3);

/** @type {(kind: keyof typeof USUAL, value: number) => number} */
function doubtAbout(kind, value) {
  const { from, to, below, above } = USUAL[kind];
  if (!(value > 0 && value < Infinity)) return 0;
  return value < from
    ? below * Math.log10(from / value)
    : above * Math.max(0, Math.log10(value / to));
}

/** How far it should reach, by all but its shapes. @type {(segment: Segment, size: number) => number} */
function expectedReach(segment, size) {
  let [mass, squares] = [0, 0];
  for (const { body, centre } of segment.masses) {
    const isSound = !hasRoundInertia(body) && gyrationOf(body) < size;
    mass += body.mass;
    squares +=
      body.mass * (distance(centre, segment.anchor) ** 2 + (isSound ? gyrationOf(body) ** 2 : 0));
  }
  return Math.max(spacingOf(segment), BAR * Math.sqrt(squares / mass) || 0);
}

/** For each segment that has shapes, how far they reach over how far they should. @param {Segment[]} segments */
export function drawnShares(segments) {
  const size = sizeOf(segments);
  const expected = segments.map((segment) => expectedReach(segment, size));
  const longest = Math.max(USUAL.size.from, ...expected);
  return segments.map(({ outline, anchor }, i) => {
    const drawn = reachOf(outline, anchor);
    // A cart or a hub tells little of its own size, but is not much larger than the links.
    return expected[i] > longest / 4 ? drawn / expected[i] : Math.max(1, drawn / longest / 2);
  });
}

/** The farthest that a mass of a segment can lie from its centre. @type {(segment: Segment, centre: number[], size: number) => number} */
export function roomOf(segment, centre, size) {
  const lever = Math.max(distance(centre, segment.anchor), spacingOf(segment) / 2);
  return segment.outline.length
    ? Math.max(reachOf(segment.outline, centre), lever)
    : Math.max(lever, size / 2);
}

/** @param {number[]} values */
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** @param {Conversion} model */
export function doubtOf({ bodies, shapes, sizes, segments, reweighed, factorOfMesh }) {
  const size = sizeOf(segments);
  const mass = sum(segments.flatMap(({ masses }) => masses.map(({ body }) => body.mass)));
  const moving = segments.flatMap((segment) => segment.shapes);
  const spans = [shapes, ...bodies.map((body) => body.shapes)]
    .flat()
    .flatMap((shape) =>
      shape.type === "mesh" && !moving.includes(shape) ? sizes.get(shape.mesh).span : [],
    );
  const spreads = segments.flatMap((segment) =>
    segment.masses.flatMap(({ body, centre }) => {
      const spread = gyrationOf(body) / roomOf(segment, centre, size);
      // A model may mean a point mass, but no conversion should make one of a link or a shape.
      const hasExtent = segment.outline.length > 0 || leverOf(segment) > size / 4;
      return (hasExtent && reweighed.includes(body)) || (spread > 1 && !hasRoundInertia(body))
        ? spread
        : [];
    }),
  );
  // Links that were exported together are not independent witnesses.
  /** @type {(kind: keyof typeof USUAL, values: number[]) => number} */
  const together = (kind, values) =>
    sum(values.map((value) => doubtAbout(kind, value))) / Math.sqrt(values.length || 1);
  const meshFactors = new Set(
    moving.flatMap((shape) => (shape.type === "mesh" ? factorOfMesh(shape.mesh) : [])),
  );
  return sum([
    meshFactors.size > 1 ? MIXED_MESHES : 0,
    doubtAbout("size", size),
    doubtAbout("mass", mass),
    moving.length
      ? doubtAbout("density", mass / roomTakenBy(moving, sizes))
      : doubtAbout("stoutness", mass / size ** 3),
    doubtAbout("stand", Math.max(0, ...spans) / size),
    together("drawn", drawnShares(segments)),
    together("spread", spreads),
  ]);
}
