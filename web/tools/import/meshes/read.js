// Reads a mesh file of any format into a few sound surfaces, or notes why it cannot be drawn.
import { IMPORT_LIMITS } from "../limits.js";
import { quote } from "../notes.js";
import { folderOf } from "../paths.js";
import { readCollada } from "./collada.js";
import { readGltf } from "./gltf.js";
import { readMsh } from "./msh.js";
import { readObj } from "./obj.js";
import { readStl } from "./stl.js";
import { filtered, gathered, MeshFault } from "./surface.js";

/** @import { Mesh } from "../../../engine/rig-mesh.js" */
/** @import { FoundFile } from "../files.js" */
/** @import { Context } from "../types.js" */
/** @import { MeshReader, Surface } from "./surface.js" */

/** @type {[RegExp, MeshReader][]} */
const READERS = [
  [/\.stl[ab]?$/i, readStl],
  [/\.obj$/i, readObj],
  [/\.dae$/i, readCollada],
  [/\.gl(tf|b)$/i, readGltf],
  [/\.msh$/i, readMsh],
];

/** Each colour of a mesh becomes a shape. Rarer ones take the nearest of these. */
const MOST_COLOURS = 12;

/** @type {(meshes: Mesh[]) => Mesh} */
export function merged(meshes) {
  if (meshes.length === 1) return meshes[0];
  const lengthOf = (/** @type {keyof Mesh} */ key) =>
    meshes.reduce((sum, mesh) => sum + mesh[key].length, 0);
  const positions = new Float32Array(lengthOf("positions"));
  const triangles = new Uint32Array(lengthOf("triangles"));
  let [points, corners] = [0, 0];
  for (const mesh of meshes) {
    positions.set(mesh.positions, 3 * points);
    triangles.set(
      mesh.triangles.map((index) => index + points),
      corners,
    );
    points += mesh.positions.length / 3;
    corners += mesh.triangles.length;
  }
  return { positions, triangles };
}

/** @type {(a: string | null, b: string | null) => number} */
function unlikeness(a, b) {
  if (!a || !b) return a === b ? 0 : 1000;
  const channel = (/** @type {string} */ colour, /** @type {number} */ at) =>
    parseInt(colour.slice(at, at + 2), 16);
  return Math.hypot(...[1, 3, 5].map((at) => channel(a, at) - channel(b, at)));
}

/** @type {(surfaces: Surface[]) => Surface[]} */
function byColour(surfaces) {
  /** @type {Map<string | null, number>} */
  const uses = new Map();
  for (const { colour, triangles } of surfaces)
    uses.set(colour, (uses.get(colour) ?? 0) + triangles.length);
  const palette = [...uses]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_COLOURS)
    .map(([colour]) => colour);
  const nearest = surfaces.map(({ colour }) =>
    palette.reduce((a, b) => (unlikeness(b, colour) < unlikeness(a, colour) ? b : a)),
  );
  return palette.map((colour) => ({
    ...merged(surfaces.filter((_, i) => nearest[i] === colour)),
    colour,
  }));
}

/** @type {(surface: Surface, note: (sentence: string) => void) => Surface} */
function sound(surface, note) {
  const { positions, triangles, colour } = surface;
  if (triangles.length % 3) throw new MeshFault("is cut short");
  if (positions.every(Number.isFinite)) return surface;
  note("Triangles whose points are not numbers are left out");
  const isFinite = (/** @type {number} */ i) =>
    Number.isFinite(positions[3 * i] + positions[3 * i + 1] + positions[3 * i + 2]);
  return {
    ...gathered(
      positions,
      filtered(triangles, (...corners) => corners.every(isFinite)),
    ),
    colour,
  };
}

/**
 * @param {FoundFile} file
 * @param {string} reference As the model has it.
 * @param {Context} context
 * @returns {Promise<Surface[]>} One for each colour, and none where it cannot be drawn.
 */
export async function readMesh({ path, bytes }, reference, { files, notes }) {
  /** @type {import("./surface.js").MeshContext["note"]} */
  const note = (sentence, kind = "drawing") => notes.add(kind, sentence, quote(reference));
  /** @type {unknown} An error about the model's files, which ends the import. */
  let refusal;
  /** @param {string} name */
  function beside(name) {
    try {
      return files.mesh(name, [folderOf(path)])?.bytes;
    } catch (error) {
      throw (refusal = error);
    }
  }
  let spent = 0;
  /** @param {number} triangles */
  function spend(triangles) {
    if ((spent += triangles) <= IMPORT_LIMITS.meshTriangles) return;
    throw new MeshFault(
      `has over ${IMPORT_LIMITS.meshTriangles / 1e6} million triangles; export it coarser`,
    );
  }

  try {
    const read = READERS.find(([ending]) => ending.test(path))?.[1];
    if (!read) throw new MeshFault("is not STL, OBJ, glTF or COLLADA");
    if (!bytes.length) throw new MeshFault("is empty");
    const surfaces = (await read(bytes, { beside, note, spend }))
      .map((surface) => sound(surface, note))
      .filter(({ triangles }) => triangles.length);
    if (!surfaces.length) throw new MeshFault("has no triangles");
    spent = 0;
    for (const { triangles } of surfaces) spend(triangles.length / 3);
    return byColour(surfaces);
  } catch (error) {
    if (error === refusal) throw error;
    const cause = error instanceof MeshFault ? error.message : "is damaged";
    notes.add(
      "not-drawn",
      "Meshes that cannot be read are not drawn",
      `${quote(reference)} (${cause})`,
    );
    return [];
  }
}
