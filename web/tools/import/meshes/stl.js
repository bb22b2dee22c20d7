// STL, binary and text. It has no unit, and no standard for colours.
import { decodeModelText } from "../text.js";
import { inOrder, LEFT_OUT, MeshFault, toNumber, viewOf } from "./surface.js";

/** @import { MeshReader } from "./surface.js" */

const FACET = new RegExp(`loop${String.raw`\s+vertex\s+(\S+)\s+(\S+)\s+(\S+)`.repeat(3)}`, "gi");

/** Binary files may start with "solid" too, so the length decides. @param {Uint8Array} bytes */
const isBinary = (bytes) =>
  bytes.length >= 84 && 84 + 50 * viewOf(bytes).getUint32(80, true) <= bytes.length;

/** @param {Uint8Array} bytes */
function binaryPoints(bytes) {
  const view = viewOf(bytes);
  return new Float32Array(9 * view.getUint32(80, true)).map((_, i) =>
    view.getFloat32(96 + 50 * Math.floor(i / 9) + 4 * (i % 9), true),
  );
}

/** @param {Uint8Array} bytes */
function textPoints(bytes) {
  const text = decodeModelText(bytes);
  /** @type {number[]} */
  const points = [];
  for (const [, ...words] of text.matchAll(FACET)) points.push(...words.map(toNumber));
  if (!/end\s*(solid|facet)[^\n\r]*[\s\0]*$/i.test(text.slice(-1000))) {
    throw new MeshFault("is cut short, or is not STL");
  }
  return Float32Array.from(points);
}

/** Some exporters put a colour in the two spare bytes of a binary facet. @param {Uint8Array} bytes */
function hasColours(bytes) {
  const view = viewOf(bytes);
  const spareOf = (/** @type {number} */ facet) => view.getUint16(132 + 50 * facet, true);
  return inOrder(view.getUint32(80, true)).some((facet) => spareOf(facet) !== spareOf(0));
}

/** @type {MeshReader} */
export function readStl(bytes, { note }) {
  if (isBinary(bytes) && hasColours(bytes)) note(LEFT_OUT.vertexColours);
  const positions = isBinary(bytes) ? binaryPoints(bytes) : textPoints(bytes);
  return [{ positions, triangles: inOrder(positions.length / 3), colour: null }];
}
