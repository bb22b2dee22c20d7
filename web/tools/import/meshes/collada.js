// COLLADA as ROS reads it: with its unit, and without its up axis.
import { ORIGIN, scale, turn } from "../../../engine/geometry.js";
import { hexColour } from "../shapes.js";
import { childNamed, childrenNamed, everyTag, readXml } from "../xml.js";
import {
  addPolygon,
  gathered,
  IDENTITY,
  matrixOf,
  MeshFault,
  scaling,
  TEXTURE_NOTE,
  times,
  toNumber,
  transformed,
  unrolled,
} from "./surface.js";

/** @import { Tag } from "../xml.js" */
/** @import { Matrix, MeshReader, Surface } from "./surface.js" */

/** @type {Record<string, (values: number[]) => Matrix>} */
const STEPS = {
  matrix: (rows) => rows.slice(0, 12),
  translate: (offset) => scaling([1, 1, 1], offset),
  scale: (factors) => scaling(factors),
  rotate([x, y, z, degrees]) {
    const axis = scale([x, y, z], 1 / Math.hypot(x, y, z) || 0);
    return degrees
      ? matrixOf({ ...ORIGIN, quaternion: turn(axis, (degrees * Math.PI) / 180) })
      : IDENTITY;
  },
};

/** @param {Tag | undefined} tag */
const numbersIn = (tag) => (tag?.text ? tag.text.split(/\s+/).map(toNumber) : []);

/** @type {(tag: Tag | undefined, name: string) => Tag[]} */
const allBelow = (tag, name) => (tag ? everyTag(tag).filter((one) => one.name === name) : []);

/** @type {(tag: Tag | undefined, semantic: string) => Tag["attributes"]} */
const inputOf = (tag, semantic) =>
  childrenNamed(tag, "input").find(({ attributes }) => attributes.semantic === semantic)
    ?.attributes ?? {};

/** @type {(faces: Tag, positions: number[]) => number[]} */
function trianglesOf(faces, positions) {
  const offsets = childrenNamed(faces, "input").map(({ attributes }) =>
    Number(attributes.offset ?? 0),
  );
  const [stride, own] = [Math.max(0, ...offsets) + 1, Number(inputOf(faces, "VERTEX").offset ?? 0)];
  const lists = allBelow(faces, "p").map((p) => numbersIn(p).filter((_, i) => i % stride === own));
  if (faces.name === "triangles") return lists.flat();
  if (faces.name === "tristrips") return lists.flatMap((list) => unrolled(list, "strip"));
  if (faces.name === "trifans") return lists.flatMap((list) => unrolled(list, "fan"));
  let start = 0;
  const polygons =
    faces.name === "polygons"
      ? lists
      : numbersIn(childNamed(faces, "vcount")).map((count) =>
          lists[0].slice(start, (start += count)),
        );
  /** @type {number[]} */
  const triangles = [];
  for (const corners of polygons) addPolygon(triangles, corners, positions);
  return triangles;
}

/** @type {MeshReader} */
export function readCollada(bytes, { note, spend }) {
  const root = readXml(bytes, "the mesh");
  const byId = new Map(everyTag(root).map((tag) => [`#${tag.attributes.id}`, tag]));
  const at = (url = "") => byId.get(url);

  /** @type {(instance: Tag, symbol?: string) => string | null} */
  function colourOf(instance, symbol) {
    const bound = allBelow(instance, "instance_material").find(
      (tag) => tag.attributes.symbol === symbol,
    );
    const material = at(bound?.attributes.target ?? `#${symbol}`);
    const [diffuse] = allBelow(
      at(childNamed(material, "instance_effect")?.attributes.url),
      "diffuse",
    );
    if (childNamed(diffuse, "texture")) note(TEXTURE_NOTE);
    const rgba = numbersIn(childNamed(diffuse, "color"));
    return rgba.length > 2 && rgba.every(Number.isFinite) ? hexColour(rgba) : null;
  }

  /** @type {Surface[]} */
  const surfaces = [];
  /** @type {(instance: Tag, matrix: Matrix) => void} */
  function place(instance, matrix) {
    const mesh = childNamed(at(instance.attributes.url), "mesh");
    const source = at(inputOf(childNamed(mesh, "vertices"), "POSITION").source);
    const positions = numbersIn(childNamed(source, "float_array"));
    spend(positions.length / 9);
    for (const faces of mesh?.children ?? []) {
      if (!/^(triangles|polylist|polygons|tristrips|trifans)$/.test(faces.name)) continue;
      const corners = trianglesOf(faces, positions);
      spend(corners.length / 3);
      const colour = colourOf(instance, faces.attributes.material);
      surfaces.push({ ...transformed(gathered(positions, corners), matrix), colour });
    }
  }

  let visits = 0;
  /** @type {(node: Tag | undefined, matrix: Matrix) => void} */
  function visit(node, matrix) {
    if ((visits += 1) > 1e5) throw new MeshFault("repeats its nodes without end");
    for (const tag of node?.children ?? []) {
      if (Object.hasOwn(STEPS, tag.name)) matrix = times(matrix, STEPS[tag.name](numbersIn(tag)));
      else if (tag.name === "instance_geometry") place(tag, matrix);
      else if (tag.name === "instance_node") visit(at(tag.attributes.url), matrix);
      else if (tag.name === "node") visit(tag, matrix);
    }
  }
  const metres = toNumber(childNamed(childNamed(root, "asset"), "unit")?.attributes.meter) || 1;
  const chosen = childNamed(childNamed(root, "scene"), "instance_visual_scene");
  visit(
    at(chosen?.attributes.url) ?? allBelow(root, "visual_scene")[0],
    scaling([metres, metres, metres]),
  );
  return surfaces;
}
