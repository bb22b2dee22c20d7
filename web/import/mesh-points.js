// A mesh's vertices, which are all that its bounding box needs. Each reader gives x, y, z, x, ...
import { placed, turn } from "../engine/rig-geometry.js";
import { childNamed, childrenNamed, decodeText, everyTag, readXml } from "./xml.js";

/** @import { FoundFile } from "./files.js" */
/** @import { Tag } from "./xml.js" */
/** @typedef {(point: number[]) => number[]} Transform */

/** @param {Uint8Array} bytes */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** @type {(bytes: Uint8Array, keyword: string) => number[]} */
function listedPoints(bytes, keyword) {
  const lines = new RegExp(`(?:^|\\s)${keyword}[ \\t]+(\\S+)[ \\t]+(\\S+)[ \\t]+(\\S+)`, "gi");
  /** @type {number[]} */
  const points = [];
  for (const [, x, y, z] of decodeText(bytes).matchAll(lines)) points.push(+x, +y, +z);
  return points.filter((_, i) => !Number.isNaN(points[i - (i % 3)]));
}

/** Binary files may start with "solid" too, so the length decides. @param {Uint8Array} bytes */
export const isBinaryStl = (bytes) =>
  bytes.length >= 84 && 84 + 50 * viewOf(bytes).getUint32(80, true) <= bytes.length;

/** Three points for each triangle. @param {Uint8Array} bytes */
export function stlPoints(bytes) {
  if (!isBinaryStl(bytes)) return listedPoints(bytes, "vertex");
  const view = viewOf(bytes);
  return new Float32Array(9 * view.getUint32(80, true)).map((_, i) =>
    view.getFloat32(96 + 50 * Math.floor(i / 9) + 4 * (i % 9), true),
  );
}

/** @type {Record<string, (values: number[]) => Transform>} */
const COLLADA_STEPS = {
  matrix: (m) => (p) => [0, 4, 8].map((r) => p.reduce((sum, v, i) => sum + m[r + i] * v, m[r + 3])),
  translate: (offset) => (point) => point.map((value, i) => value + offset[i]),
  scale: (factors) => (point) => point.map((value, i) => value * factors[i]),
  rotate([x, y, z, degrees]) {
    const quaternion = turn([x, y, z], (degrees * Math.PI) / 180);
    return (point) => placed({ position: [0, 0, 0], quaternion }, point);
  },
};

/** As ROS reads it: with its unit, and without its up axis. @param {Uint8Array} bytes */
function colladaPoints(bytes) {
  const root = readXml(bytes, "the mesh");
  const byId = new Map(everyTag(root).map((tag) => [`#${tag.attributes.id}`, tag]));
  const numbersIn = (/** @type {Tag | undefined} */ tag) =>
    tag?.text.split(/\s+/).map(Number) ?? [];
  const metres = Number(childNamed(childNamed(root, "asset"), "unit")?.attributes.meter ?? 1);
  /** @type {number[]} */
  /** @type {number[]} */
  const points = [];
  let visits = 0;

  /** @type {(node: Tag | undefined, outer: Transform) => void} */
  function visit(node, outer) {
    // Instances can repeat each other without end.
    if ((visits += 1) > 1e5 || points.length > 3e7) throw new RangeError();
    let transform = outer;
    for (const tag of node?.children ?? []) {
      const target = byId.get(tag.attributes.url ?? "");
      if (Object.hasOwn(COLLADA_STEPS, tag.name)) {
        const [before, step] = [transform, COLLADA_STEPS[tag.name](numbersIn(tag))];
        transform = (point) => before(step(point));
      } else if (tag.name === "instance_geometry") {
        const inputs = childrenNamed(childNamed(childNamed(target, "mesh"), "vertices"), "input");
        const source = inputs.find(({ attributes }) => attributes.semantic === "POSITION");
        const all = numbersIn(childNamed(byId.get(source?.attributes.source ?? ""), "float_array"));
        for (let i = 0; i + 2 < all.length; i += 3) points.push(...transform(all.slice(i, i + 3)));
      } else if (/^(instance_)?node$/.test(tag.name)) visit(target ?? tag, transform);
    }
  }
  const scene = childNamed(childNamed(root, "library_visual_scenes"), "visual_scene");
  visit(scene, (point) => point.map((value) => value * metres));
  return points;
}

/** @type {[RegExp, (bytes: Uint8Array) => ArrayLike<number> & Iterable<number>][]} */
const READERS = [
  [/\.stl[ab]?$/i, stlPoints],
  [/\.obj$/i, (bytes) => listedPoints(bytes, "v")],
  [/\.dae$/i, colladaPoints],
];

/**
 * Null for a format that is not read, and for a damaged file.
 * @param {FoundFile} file
 * @returns {ArrayLike<number> | null}
 */
export function meshPoints({ path, bytes }) {
  try {
    const points = READERS.find(([ending]) => ending.test(path))?.[1](bytes) ?? [];
    for (const value of points) if (!Number.isFinite(value)) return null;
    return points.length ? points : null;
  } catch {
    return null;
  }
}
