// A seeded room as a camera would give it, and how far an answer lies from the truth.
import jpeg from "jpeg-js";
import { cameraBasis } from "../../../web/scene/projection.js";
import { DEGREE, dot } from "../../../web/engine/geometry.js";
import { randomSource } from "./furnish.js";
import { tracerOf } from "./trace.js";

/** @import { Camera } from "furiko/camera" */
/** @import { Room } from "./furnish.js" */

/** Rays in a pixel that an edge crosses, on a lattice with one in each row and column. */
const RAYS = 8;

/**
 * A JPEG file, with darkened corners and the sensor's noise.
 * @param {Room} room
 */
export function photograph(room) {
  const { width, height } = room.camera;
  const trace = tracerOf(room);
  const sum = new Float64Array(3);
  const colours = new Float32Array(3 * width * height);
  const surfaces = new Float32Array(width * height);
  for (let at = 0; at < surfaces.length; at += 1) {
    sum[0] = sum[1] = sum[2] = 0;
    surfaces[at] = trace((at % width) + 0.5, Math.floor(at / width) + 0.5, sum);
    for (let i = 0; i < 3; i += 1) colours[3 * at + i] = sum[i];
  }

  const draw = randomSource(room.flaws.quality);
  const data = new Uint8ClampedArray(4 * width * height);
  for (let at = 0; at < surfaces.length; at += 1) {
    const x = at % width;
    const y = Math.floor(at / width);
    const here = surfaces[at];
    const isEdge =
      surfaces[at - 1] !== here ||
      surfaces[at + 1] !== here ||
      surfaces[at - width] !== here ||
      surfaces[at + width] !== here;
    for (let i = 0; i < 3; i += 1) sum[i] = isEdge ? 0 : RAYS * colours[3 * at + i];
    for (let ray = 0; isEdge && ray < RAYS; ray += 1) {
      trace(x + (ray + 0.5) / RAYS, y + (((3 * ray) % RAYS) + 0.5) / RAYS, sum);
    }
    const exposure = (1 - 0.6 * ((x / width - 0.5) ** 2 + (y / height - 0.5) ** 2)) / RAYS;
    const noise = room.flaws.noise * (draw(-1, 1) + draw(-1, 1) + draw(-1, 1));
    for (let i = 0; i < 3; i += 1)
      data[4 * at + i] = 255 * (exposure * sum[i]) ** (1 / 2.2) + noise;
  }
  return jpeg.encode({ data, width, height }, room.flaws.quality).data;
}

/** @param {Uint8Array} file */
export const pixelsOf = (file) => jpeg.decode(file, { useTArray: true });

/** @type {(camera: Camera, direction: number[]) => number[]} In the camera's own frame. */
export const asSeenBy = (camera, direction) =>
  Object.values(cameraBasis(camera)).map((axis) => dot(axis, direction));

/** @type {(a: number[], b: number[]) => number} Of unit vectors. */
export const degreesBetween = (a, b) => Math.acos(Math.min(1, dot(a, b))) / DEGREE;

/** @type {(found: Camera | null, truth: Camera) => number} Degrees. */
export const errorOfVertical = (found, truth) =>
  found ? degreesBetween(asSeenBy(found, [0, 0, 1]), asSeenBy(truth, [0, 0, 1])) : Infinity;
