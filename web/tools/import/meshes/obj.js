// Wavefront OBJ, with the diffuse colours of its MTL file if that is there.
import { hexColour } from "../shapes.js";
import { decodeModelText } from "../text.js";
import { addPolygon, gathered, TEXTURE_NOTE, toNumber } from "./surface.js";

/** @import { MeshContext, MeshReader } from "./surface.js" */

/** Each line of these kinds, as its keyword and the rest. @type {(bytes: Uint8Array, keywords: string) => Iterable<string[]>} */
const statements = (bytes, keywords) =>
  decodeModelText(bytes)
    .replace(/\\\r?\n/g, " ")
    .matchAll(new RegExp(`^[ \\t]*(${keywords})[ \\t]+(.*)`, "gm"));

/** @param {string} rest */
const wordsOf = (rest) => rest.split("#", 1)[0].trim().split(/\s+/);

/** @type {(library: string, context: MeshContext) => Map<string, string>} */
function readColours(library, { beside, note }) {
  const colours = new Map();
  let name = "";
  const bytes = beside(library) ?? new Uint8Array();
  for (const [, keyword, rest] of statements(bytes, "newmtl|Kd|map_Kd")) {
    const rgb = wordsOf(rest).map(toNumber);
    if (keyword === "newmtl") name = rest.trim();
    else if (keyword === "map_Kd") note(TEXTURE_NOTE);
    else if (rgb.length === 3 && rgb.every(Number.isFinite)) colours.set(name, hexColour(rgb));
  }
  return colours;
}

/** @type {MeshReader} */
export function readObj(bytes, context) {
  /** @type {number[]} */
  const positions = [];
  /** @type {Map<string, number[]>} By material. */
  const faces = new Map();
  const libraries = new Set();
  let material = "";
  for (const [, keyword, rest] of statements(bytes, "v|f|usemtl|mtllib")) {
    if (keyword === "v") {
      const [x, y, z] = wordsOf(rest);
      positions.push(toNumber(x), toNumber(y), toNumber(z));
    } else if (keyword === "f") {
      const corners = wordsOf(rest)
        .map((word) => parseInt(word))
        .map((index) => (index < 0 ? positions.length / 3 + index : index - 1));
      if (!faces.has(material)) faces.set(material, []);
      addPolygon(/** @type {number[]} */ (faces.get(material)), corners, positions);
    } else if (keyword === "usemtl") material = rest.trim();
    else libraries.add(rest.trim());
  }
  const colours = new Map([...libraries].flatMap((library) => [...readColours(library, context)]));
  return Array.from(faces, ([name, corners]) => ({
    ...gathered(positions, corners),
    colour: colours.get(name) ?? null,
  }));
}
