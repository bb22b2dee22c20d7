// A small ray tracer for the seeded rooms: matt things under one distant lamp and an even glow.
import { cameraBasis, focalLengthFromFov } from "../../../web/scene/projection.js";
import { add, dot, scale, subtract } from "../../../web/engine/geometry.js";

/** @import { Vector } from "furiko/camera" */
/** @import { Room, Thing } from "./furnish.js" */

const CELLS = 48;

/** @param {number} at From −1 to 1. */
const cellOf = (at) => Math.max(0, Math.min(CELLS - 1, Math.floor(((at + 1) * CELLS) / 2)));

/**
 * Lists things by the cells of a square that their outlines may touch.
 * @param {Thing[]} things
 * @param {(point: Vector) => number[] | null} flatten Null behind the camera.
 */
function indexOf(things, flatten) {
  const cells = Array.from({ length: CELLS ** 2 }, () => /** @type {Solid[]} */ ([]));
  for (const thing of things) {
    const corners = Array.from({ length: 8 }, (_, bits) =>
      thing.axes.reduce(
        (sum, axis, i) => add(sum, scale(axis, thing.half[i] * ((bits >> i) & 1 ? 1 : -1))),
        thing.centre,
      ),
    ).map(flatten);
    if (corners.every((corner) => !corner)) continue;
    const [[left, right], [top, bottom]] = [0, 1].map((i) => {
      const all = corners.flatMap((corner) => (corner ? [corner[i]] : [-1, 1]));
      return [cellOf(Math.min(...all)), cellOf(Math.max(...all))];
    });
    const solid = new Solid(thing);
    for (let y = top; y <= bottom; y += 1) {
      for (let x = left; x <= right; x += 1) cells[CELLS * y + x].push(solid);
    }
  }
  return cells;
}

/** Where the last hit lies in its solid's own frame, in which that is a unit cube or ball. */
const hit = new Float64Array(3);

class Solid {
  /** @param {Thing} thing */
  constructor(thing) {
    this.thing = thing;
    this.isBall = thing.shape === "ball";
    this.rows = Float64Array.from(
      thing.axes.flatMap((axis, i) => [
        ...scale(axis, 1 / thing.half[i]),
        dot(axis, thing.centre) / thing.half[i],
      ]),
    );
  }

  /** @type {(o: Float64Array, d: Float64Array, limit: number) => number} `limit` for a miss. */
  distance(o, d, limit) {
    const m = this.rows;
    const x = m[0] * o[0] + m[1] * o[1] + m[2] * o[2] - m[3];
    const y = m[4] * o[0] + m[5] * o[1] + m[6] * o[2] - m[7];
    const z = m[8] * o[0] + m[9] * o[1] + m[10] * o[2] - m[11];
    const u = m[0] * d[0] + m[1] * d[1] + m[2] * d[2];
    const v = m[4] * d[0] + m[5] * d[1] + m[6] * d[2];
    const w = m[8] * d[0] + m[9] * d[1] + m[10] * d[2];
    let t;
    if (this.isBall) {
      const a = u * u + v * v + w * w;
      const b = x * u + y * v + z * w;
      t = (-b - Math.sqrt(b * b - a * (x * x + y * y + z * z - 1))) / a;
    } else {
      const p = Math.abs(1 / u);
      const q = Math.abs(1 / v);
      const r = Math.abs(1 / w);
      t = Math.max(-x / u - p, -y / v - q, -z / w - r);
      if (t > Math.min(-x / u + p, -y / v + q, -z / w + r)) return limit;
    }
    if (!(t > 1e-6 && t < limit)) return limit;
    hit[0] = x + t * u;
    hit[1] = y + t * v;
    hit[2] = z + t * w;
    return t;
  }
}

/**
 * Gives a function that adds the linear colour at a point of the photo to `sum`, and returns a
 * number that changes only across an edge.
 * @param {Room} room
 */
export function tracerOf({ things, camera, light, flaws }) {
  const { width, height, position, principalPoint = { x: 0.5, y: 0.5 } } = camera;
  const { right, up, forward } = cameraBasis(camera);
  const focalLength = focalLengthFromFov(camera.verticalFov, height);
  const reach = Math.hypot(width, height) / 2;
  const inView = indexOf(things, (point) => {
    const offset = subtract(point, position);
    const depth = (dot(offset, forward) * reach) / focalLength;
    return depth > 0 ? [dot(offset, right) / depth, dot(offset, up) / depth] : null;
  });
  const lamp = Float64Array.from(light.towards);
  /** @type {(point: ArrayLike<number>, i: number) => number} */
  const alongLamp = (point, i) => (point[i] - (point[2] * lamp[i]) / lamp[2]) / 7;
  const inLight = indexOf(
    things.filter(({ isShell }) => !isShell),
    (point) => [alongLamp(point, 0), alongLamp(point, 1)],
  );
  const eye = Float64Array.from(position);
  const [ray, point, normal] = [0, 1, 2].map(() => new Float64Array(3));

  return (/** @type {number} */ x, /** @type {number} */ y, /** @type {Float64Array} */ sum) => {
    const across = (x - principalPoint.x * width) / reach;
    const above = (principalPoint.y * height - y) / reach;
    const stretch = 1 + flaws.barrel * (across * across + above * above);
    for (let i = 0; i < 3; i += 1) {
      ray[i] = stretch * (across * right[i] + above * up[i]) + (focalLength / reach) * forward[i];
    }
    let nearest = Infinity;
    let solid = null;
    for (const other of inView[CELLS * cellOf(stretch * above) + cellOf(stretch * across)]) {
      const distance = other.distance(eye, ray, nearest);
      if (distance < nearest) solid = other;
      nearest = distance;
    }
    if (!solid) return 0;

    const { colour, tiles, half } = solid.thing;
    let face = Math.abs(hit[0]) > Math.abs(hit[1]) ? 0 : 1;
    if (Math.abs(hit[2]) > Math.abs(hit[face])) face = 2;
    const m = solid.rows;
    for (let i = 0; i < 3; i += 1) {
      point[i] = eye[i] + nearest * ray[i];
      normal[i] = solid.isBall
        ? hit[0] * m[i] + hit[1] * m[4 + i] + hit[2] * m[8 + i]
        : hit[face] * m[4 * face + i];
    }
    let shade = 1;
    if (tiles) {
      const row = Math.floor((hit[1] * half[1]) / tiles[1]);
      const column = Math.floor(
        (hit[0] * half[0]) / tiles[0] + (tiles[0] > tiles[1] ? 0.37 * row : 0),
      );
      shade = 0.85 + 0.2 * Math.sin(12.9 * row + 78.2 * column * (row + 0.5));
    }
    let facing = Math.max(0, dot(normal, lamp) / Math.sqrt(dot(normal, normal)));
    if (facing > 0) {
      for (const other of inLight[
        CELLS * cellOf(alongLamp(point, 1)) + cellOf(alongLamp(point, 0))
      ]) {
        if (other.thing === solid.thing || other.distance(point, lamp, 99) === 99) continue;
        facing = 0;
        break;
      }
    }
    const brightness = shade * (1 - light.strength + (light.strength * facing) / lamp[2]);
    for (let i = 0; i < 3; i += 1) sum[i] += brightness * colour[i];
    return colour[1] * (solid.isBall ? 1 : brightness);
  };
}
