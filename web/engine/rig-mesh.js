// A rig file's meshes. Their whole numbers are written as source maps write theirs (Base64 VLQ),
// each as its difference from the number three places before.

/**
 * @typedef {object} StoredMesh
 * @property {number} step The length of one unit of `points`, in metres.
 * @property {string} points x, y, z, x, ...
 * @property {string} triangles Three indices of points each, anticlockwise seen from outside.
 */

/** @typedef {{ positions: Float32Array, triangles: Uint32Array }} Mesh Positions are in metres. */

export const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** @type {(place: string, text: string) => number[]} */
function unpack(place, text) {
  /** @type {number[]} */
  const numbers = [];
  let [value, shift] = [0, 0];
  for (const character of text) {
    const digit = DIGITS.indexOf(character);
    value |= (digit & 31) << shift;
    shift += 5;
    if (digit < 0 || shift > 30) break;
    if (digit > 31) continue;
    numbers.push((numbers.at(-3) ?? 0) + (value & 1 ? -1 : 1) * (value >> 1));
    value = shift = 0;
  }
  if (!shift && numbers.length % 3 === 0) return numbers;
  throw new Error(`${place} is damaged, or cut short, after ${numbers.length} numbers.`);
}

/** @type {(stored: StoredMesh, place?: string) => Mesh} */
export function decodeMesh({ step, points, triangles }, place = "mesh") {
  const positions = Float32Array.from(unpack(`${place}.points`, points), (units) => units * step);
  const corners = unpack(`${place}.triangles`, triangles);
  const stray = corners.find((index) => index < 0 || 3 * index >= positions.length);
  if (stray !== undefined)
    throw new Error(`${place} has no point ${stray}, which a triangle uses.`);
  if (positions.some((value) => Math.abs(value) > 1000)) {
    throw new Error(`${place} reaches beyond 1000 m.`);
  }
  return { positions, triangles: Uint32Array.from(corners) };
}

/**
 * The points that lie farthest towards each face, edge and corner of a cube.
 * @param {Mesh} mesh
 */
export function extremesOf({ positions: p }) {
  const starts = Array.from({ length: 27 }, (_, way) => {
    const [x, y, z] = [1, 3, 9].map((place) => (Math.floor(way / place) % 3) - 1);
    const reach = (/** @type {number} */ i) => x * p[i] + y * p[i + 1] + z * p[i + 2];
    let best = 0;
    for (let i = 3; i < p.length; i += 3) if (reach(i) > reach(best)) best = i;
    return best;
  });
  return Array.from(new Set(starts), (i) => [p[i], p[i + 1], p[i + 2]]);
}
