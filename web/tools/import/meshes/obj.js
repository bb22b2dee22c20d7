// Wavefront OBJ, with the diffuse colours of its MTL file if that is there.
import { hexColour } from "../shapes.js";
import { decodeModelText } from "../text.js";
import { addPolygon, gathered, LEFT_OUT, toNumber } from "./surface.js";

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
  for (const [, keyword, rest] of statements(bytes, "newmtl|K[dse]|d|Tr|map_\\w+|bump")) {
    const values = wordsOf(rest).map(toNumber);
    if (keyword === "newmtl") name = rest.trim();
    else if (/^(map_|bump)/.test(keyword)) note(LEFT_OUT.textures);
    else if (keyword === "d" ? values[0] < 1 : keyword === "Tr" && values[0] > 0) {
      note(LEFT_OUT.transparency);
    } else if (/K[se]/.test(keyword) && values.some(Boolean)) note(LEFT_OUT.gloss);
    else if (keyword === "Kd" && values.length === 3 && values.every(Number.isFinite)) {
      colours.set(name, hexColour(values));
    }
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
  for (const [, keyword, rest] of statements(bytes, "v|f|usemtl|mtllib|l|p|curv|surf")) {
    if (keyword === "v") {
      const [x, y, z, ...colour] = wordsOf(rest);
      if (colour.length >= 3) context.note(LEFT_OUT.vertexColours);
      positions.push(toNumber(x), toNumber(y), toNumber(z));
    } else if (keyword === "f") {
      const corners = wordsOf(rest)
        .map((word) => parseInt(word))
        .map((index) => (index < 0 ? positions.length / 3 + index : index - 1));
      if (!faces.has(material)) faces.set(material, []);
      addPolygon(/** @type {number[]} */ (faces.get(material)), corners, positions);
    } else if (keyword === "usemtl") material = rest.trim();
    else if (keyword === "mtllib") libraries.add(rest.trim());
    else context.note(LEFT_OUT.lines);
  }
  const colours = new Map([...libraries].flatMap((library) => [...readColours(library, context)]));
  if (faces.size > 1 && !colours.size) {
    context.note("Meshes whose MTL file is missing are drawn in one colour");
  }
  return Array.from(faces, ([name, corners]) => ({
    ...gathered(positions, corners),
    colour: colours.get(name) ?? null,
  }));
}
