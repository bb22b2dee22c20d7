// MuJoCo's binary MSH: four counts, and then points, normals, texture coordinates and triangles.
import { gathered, MeshFault } from "./surface.js";

/** @import { Mesh } from "../../../engine/rig-mesh.js" */
/** @import { MeshReader } from "./surface.js" */

const COUNTS = 4;

/** @type {MeshReader} */
export function readMsh(bytes) {
  const words = new Uint32Array(Uint8Array.from(bytes).buffer, 0, bytes.length >> 2);
  const [points, normals, coordinates, triangles] = words;
  const start = COUNTS + 3 * points + 3 * normals + 2 * coordinates;
  if (start + 3 * triangles !== words.length) {
    throw new MeshFault("is cut short, or is not MuJoCo's MSH");
  }
  const positions = new Float32Array(words.buffer, 4 * COUNTS, 3 * points);
  return [{ ...gathered(positions, words.subarray(start)), colour: null }];
}

/** @param {Mesh} mesh */
export function writeMsh({ positions, triangles }) {
  const words = new Uint32Array(COUNTS + positions.length + triangles.length);
  words.set([positions.length / 3, 0, 0, triangles.length / 3]);
  new Float32Array(words.buffer).set(positions, COUNTS);
  words.set(triangles, COUNTS + positions.length);
  return new Uint8Array(words.buffer);
}
