// Turns a part into a polyhedron: a rounded rectangle, extruded, with bevelled rims.
import {
  clamp,
  cross,
  dot,
  fromFrame,
  length,
  normalize,
  scale,
  subtract,
  turnedBy,
} from "../engine/geometry.js";
import { frameOf, heightOf } from "./parts.js";

/** @import { Vector } from "../engine/geometry.js" */
/** @import { Model, Part } from "./parts.js" */

/**
 * @typedef {object} Surface
 * @property {Vector[]} points
 * @property {Vector[]} normals
 * @property {number[][]} faces
 * @property {(from: number, to: number) => boolean} [isClutter] Whether an edge is better not drawn.
 */

/** @typedef {Surface & { part: Part, body: number }} PlacedSurface In its body's frame. */

/**
 * @typedef {object} Edge
 * @property {number} from
 * @property {number} to
 * @property {Vector[]} normals Of the two faces that meet here.
 * @property {boolean} sharp A crease; other edges show only where they are the silhouette.
 */

const QUARTER = Math.PI / 2;
export const COS_CREASE = Math.cos(0.7);

/**
 * The parts that a look draws, one at a time.
 * @param {Model} model
 * @param {boolean} solid
 * @param {boolean} [coarse] With fewer facets, and without the smallest details.
 * @returns {Generator<PlacedSurface>}
 */
export function* eachSurface(model, solid, coarse) {
  const rigSize = heightOf(model);
  const shortest = !solid ? Infinity : coarse ? rigSize / 45 : 0;
  for (const [body, parts] of model.bodies.entries()) {
    for (const part of parts.filter(
      ({ detail, size }) => !detail || Math.max(...size) > shortest,
    )) {
      const frame = frameOf(part);
      const { points, normals, ...rest } =
        part.surface?.(solid) ?? surfaceOf(part, rigSize, solid, coarse);
      yield {
        part,
        body,
        ...rest,
        points: points.map((point) => fromFrame(frame, point)),
        normals: normals.map((normal) => turnedBy(frame, normal)),
      };
    }
  }
}

/** @type {(model: Model, solid: boolean) => PlacedSurface[]} */
export const surfacesOf = (model, solid) => [...eachSurface(model, solid)];

/**
 * In the part's own frame. Faces wind anticlockwise from outside.
 * @param {Part} part
 * @param {number} rigSize Parts that are small beside it get few facets.
 * @param {boolean} machined Break the edges, so that they catch the light.
 * @param {boolean} [coarse]
 * @returns {Surface}
 */
function surfaceOf({ shape, size, axis }, rigSize, machined, coarse) {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const narrow = Math.min(size[u], size[v]) / 2;
  const chamfer = machined
    ? Math.min(narrow * 0.16, size[axis] * (shape === "box" ? 0.12 : 0.25))
    : 0;
  const corner = shape === "box" ? chamfer * (narrow > 3 * size[axis] ? 4 : 1.2) : narrow;
  const isDomed = shape === "ball" || shape === "capsule";
  const bevel = isDomed ? narrow : chamfer;
  const cornerSteps =
    corner &&
    clamp(
      Math.ceil((coarse ? 16 : 28) * Math.sqrt(corner / rigSize)),
      shape === "box" ? 1 : coarse ? 2 : 3,
      8,
    );
  const bevelSteps = isDomed ? cornerSteps : Math.sign(bevel);

  /** @type {Surface} */
  const { points, normals, faces } = { points: [], normals: [], faces: [] };
  for (const side of [-1, 1]) {
    for (let step = 0; step <= bevelSteps; step++) {
      const tilt = bevelSteps && QUARTER * (step / bevelSteps - (side < 0 ? 1 : 0));
      const radius = corner - bevel * (1 - Math.cos(tilt));
      for (let quadrant = 0; quadrant < 4; quadrant++) {
        for (let turn = 0; turn <= cornerSteps; turn++) {
          const angle = QUARTER * (quadrant + (cornerSteps && turn / cornerSteps));
          const point = /** @type {Vector} */ ([0, 0, 0]);
          const normal = /** @type {Vector} */ ([0, 0, 0]);
          point[u] += (quadrant % 3 ? -1 : 1) * (size[u] / 2 - corner) + radius * Math.cos(angle);
          point[v] += (quadrant > 1 ? -1 : 1) * (size[v] / 2 - corner) + radius * Math.sin(angle);
          point[axis] += side * (size[axis] / 2 - bevel) + bevel * Math.sin(tilt);
          normal[u] = Math.cos(angle) * Math.cos(tilt);
          normal[v] = Math.sin(angle) * Math.cos(tilt);
          normal[axis] = Math.sin(tilt);
          points.push(point);
          normals.push(normal);
        }
      }
    }
  }

  const ring = Array.from({ length: 4 * (cornerSteps + 1) }, (_, index) => index);
  const lastRing = points.length - ring.length;
  for (let low = 0; low < lastRing; low += ring.length) {
    const high = low + ring.length;
    for (const here of ring) {
      const next = (here + 1) % ring.length;
      faces.push([low + here, low + next, high + next, high + here]);
    }
  }
  faces.push(
    [...ring].reverse(),
    ring.map((index) => lastRing + index),
  );
  return weld({ points, normals, faces }, narrow * 1e-6);
}

/**
 * A cylinder has no straight sides and a ball no flat ends, so some points coincide. This makes
 * faces share them, and drops the faces that are left with no area.
 * @param {Surface} surface
 * @param {number} tolerance
 */
function weld(surface, tolerance) {
  const firstAt = new Map();
  const shared = surface.points.map((point, index) => {
    const key = subtract(point, surface.points[0])
      .map((value) => Math.round(value / tolerance + 0.123))
      .join();
    if (!firstAt.has(key)) firstAt.set(key, index);
    return firstAt.get(key);
  });
  const faces = surface.faces.map((face) => [...new Set(face.map((index) => shared[index]))]);
  return { ...surface, faces: faces.filter((face) => face.length > 2) };
}

/**
 * Each edge once. A flat face is one polygon, so there are no diagonals.
 * @param {Surface} surface
 * @returns {Edge[]}
 */
export function edgesOf({ points, faces, isClutter }) {
  /** @type {Map<number, Edge>} */
  const edges = new Map();
  for (const face of faces) {
    const [a, b, c] = face.map((index) => points[index]);
    const normal = normalize(cross(subtract(b, a), subtract(c, b)));
    face.forEach((from, corner) => {
      const to = face[(corner + 1) % face.length];
      const twin = edges.get(to * points.length + from);
      if (twin) {
        twin.normals[1] = normal;
        twin.sharp = dot(normal, twin.normals[0]) < COS_CREASE;
      } else {
        // The rim of an open mesh keeps these two normals, and so is always a silhouette.
        const normals = [normal, scale(normal, -1)];
        edges.set(from * points.length + to, { from, to, normals, sharp: true });
      }
    });
  }
  return [...edges.values()].filter(
    ({ from, to, normals }) =>
      length(subtract(normals[0], normals[1])) > 1e-4 && !isClutter?.(from, to),
  );
}
