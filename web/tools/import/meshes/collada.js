// COLLADA as ROS reads it: with its unit, and without its up axis.
import {
  add,
  cross,
  DEGREE,
  dot,
  frameFrom,
  frameOfMap,
  normalize,
  rotate,
  scale,
  scaling,
  subtract,
} from "../../../engine/geometry.js";
import { IMPORT_LIMITS } from "../limits.js";
import { hexColour } from "../shapes.js";
import { childNamed, childrenNamed, everyTag, readXml } from "../xml.js";
import {
  addPolygon,
  gathered,
  LEFT_OUT,
  MeshFault,
  toNumber,
  transformed,
  unrolled,
} from "./surface.js";

/** @import { Frame } from "../../../engine/geometry.js" */
/** @import { Tag } from "../xml.js" */
/** @import { MeshContext, MeshReader, Surface } from "./surface.js" */

/** @type {Record<string, (values: number[]) => Frame>} */
const STEPS = {
  matrix: (rows) =>
    frameOfMap((point) => [0, 4, 8].map((at) => dot(rows.slice(at), point) + rows[at + 3])),
  translate: (offset) => frameOfMap((point) => add(point, offset)),
  scale: (factors) => scaling(factors),
  rotate: ([x, y, z, degrees]) =>
    frameOfMap((point) =>
      rotate(point, scale([x, y, z], (degrees * DEGREE) / (Math.hypot(x, y, z) || 1))),
    ),
  lookat(values) {
    const [eye, target, up] = [0, 3, 6].map((start) => values.slice(start, start + 3));
    const back = normalize(subtract(eye, target));
    const right = normalize(cross(up, back));
    return { origin: scale(eye, 1), axes: [right, cross(back, right), back] };
  },
};

/** What is not drawn, by the tag that states it. */
const OMISSIONS = new Map([
  ...["lines", "linestrips", "spline", "brep"].map(
    (name) => /** @type {const} */ ([name, LEFT_OUT.lines]),
  ),
  ["animation", LEFT_OUT.animation],
  ["controller", LEFT_OUT.animation],
  ["skew", "The <skew> of a COLLADA node is left out"],
]);

const MOST_NODES = 1e5;

/** @param {Tag | undefined} tag */
const numbersIn = (tag) => (tag?.text ? tag.text.split(/\s+/).map(toNumber) : []);

/** @type {(tag: Tag | undefined, name: string) => Tag[]} */
const allBelow = (tag, name) => (tag ? everyTag(tag).filter((one) => one.name === name) : []);

/** @type {(tag: Tag | undefined, semantic: string) => Tag["attributes"] | undefined} */
const inputOf = (tag, semantic) =>
  childrenNamed(tag, "input").find(({ attributes }) => attributes.semantic === semantic)
    ?.attributes;

/** x, y and z of each point, which may lie among other numbers. @param {Tag | undefined} source */
function positionsIn(source) {
  const { offset = 0, stride = 3 } = allBelow(source, "accessor")[0]?.attributes ?? {};
  const numbers = numbersIn(childNamed(source, "float_array")).slice(Number(offset));
  return Number(stride) > 3 ? numbers.filter((_, i) => i % Number(stride) < 3) : numbers;
}

/** @type {(faces: Tag, positions: number[]) => number[]} */
function trianglesOf(faces, positions) {
  const offsets = childrenNamed(faces, "input").map(({ attributes }) =>
    Number(attributes.offset ?? 0),
  );
  const stride = Math.max(0, ...offsets) + 1;
  const own = Number(inputOf(faces, "VERTEX")?.offset ?? 0);
  const cornersIn = (/** @type {Tag | undefined} */ list) =>
    numbersIn(list).filter((_, i) => i % stride === own);
  const lists = childrenNamed(faces, "p").map(cornersIn);
  if (faces.name === "triangles") return lists.flat();
  if (faces.name === "tristrips") return lists.flatMap((list) => unrolled(list, "strip"));
  if (faces.name === "trifans") return lists.flatMap((list) => unrolled(list, "fan"));

  let start = 0;
  const counts = numbersIn(childNamed(faces, "vcount"));
  const polygons =
    faces.name === "polygons"
      ? lists
      : counts.map((count) => lists[0].slice(start, (start += count)));
  /** @type {number[]} */
  const triangles = [];
  for (const corners of polygons) addPolygon(triangles, corners, positions);
  for (const holed of childrenNamed(faces, "ph")) {
    const holes = childrenNamed(holed, "h").map(cornersIn);
    addPolygon(triangles, cornersIn(childNamed(holed, "p")), positions, holes);
  }
  return triangles;
}

/** @type {(effect: Tag | undefined, note: MeshContext["note"]) => string | null} */
function colourOf(effect, note) {
  /** @type {(name: string, kind?: string) => number[]} */
  const valueOf = (name, kind = "color") => numbersIn(childNamed(allBelow(effect, name)[0], kind));
  const rgba = valueOf("diffuse");
  const [opacity] = valueOf("transparency", "float");
  if (allBelow(effect, "texture").length) note(LEFT_OUT.textures);
  // Exporters disagree on whether a transparency of 0 or of 1 is opaque.
  if ([rgba[3], valueOf("transparent")[3], opacity].some((share) => share > 0 && share < 1))
    note(LEFT_OUT.transparency);
  if (["specular", "emission"].some((name) => valueOf(name).slice(0, 3).some(Boolean)))
    note(LEFT_OUT.gloss);
  return rgba.length > 2 && rgba.every(Number.isFinite) ? hexColour(rgba) : null;
}

/** @param {number} count */
function checkElements(count) {
  if (count <= IMPORT_LIMITS.meshElements) return;
  throw new MeshFault(
    `has over ${IMPORT_LIMITS.meshElements / 1e6} million XML elements; export it as triangles`,
  );
}

/** @type {MeshReader} */
export function readCollada(bytes, { note, spend }) {
  const root = readXml(bytes, "the mesh", checkElements);
  /** @type {Map<string | undefined, Tag>} By id, as exporters write it in a URL. */
  const byUrl = new Map();
  for (const tag of everyTag(root)) {
    const [{ id }, omission] = [tag.attributes, OMISSIONS.get(tag.name)];
    if (omission) note(omission);
    if (id) for (const url of [id, `#${id}`, `#${encodeURI(id)}`]) byUrl.set(url, tag);
  }
  const referredBy = (/** @type {Tag | undefined} */ instance) =>
    byUrl.get(instance?.attributes.url);

  /** @type {(instance: Tag, symbol?: string) => Tag | undefined} */
  function effectOf(instance, symbol) {
    const bound = allBelow(instance, "instance_material").find(
      (tag) => tag.attributes.symbol === symbol,
    );
    return referredBy(childNamed(byUrl.get(bound?.attributes.target ?? symbol), "instance_effect"));
  }

  /** @type {Surface[]} */
  const surfaces = [];
  /** @type {(instance: Tag, geometry: Tag | undefined, frame: Frame) => void} */
  function place(instance, geometry, frame) {
    const mesh = childNamed(geometry, "mesh");
    const vertices = childNamed(mesh, "vertices");
    const positions = positionsIn(byUrl.get(inputOf(vertices, "POSITION")?.source));
    spend(positions.length / 9);
    for (const faces of mesh?.children ?? []) {
      if (!/^(triangles|polylist|polygons|tristrips|trifans)$/.test(faces.name)) continue;
      if (inputOf(faces, "COLOR") ?? inputOf(vertices, "COLOR")) note(LEFT_OUT.vertexColours);
      const corners = trianglesOf(faces, positions);
      spend(corners.length / 3);
      const colour = colourOf(effectOf(instance, faces.attributes.material), note);
      surfaces.push({ ...transformed(gathered(positions, corners), frame), colour });
    }
  }

  let visits = 0;
  /** @type {(instance: Tag, target: Tag | undefined, frame: Frame) => void} */
  function draw(instance, target, frame) {
    if ((visits += 1) > MOST_NODES) throw new MeshFault("repeats its nodes without end");
    if (!target)
      note("Parts that a COLLADA mesh names and does not hold are not drawn", "not-drawn");
    else if (target.name === "geometry") place(instance, target, frame);
    else if (target.name === "controller") {
      const deformer = childNamed(target, "skin") ?? childNamed(target, "morph");
      const rows = numbersIn(childNamed(deformer, "bind_shape_matrix"));
      const bound = rows.length ? frameFrom(frame, STEPS.matrix(rows)) : frame;
      draw(instance, byUrl.get(deformer?.attributes.source), bound);
    } else {
      for (const tag of target.children) {
        if (Object.hasOwn(STEPS, tag.name))
          frame = frameFrom(frame, STEPS[tag.name](numbersIn(tag)));
        else if (/^instance_(geometry|controller|node)$/.test(tag.name))
          draw(tag, referredBy(tag), frame);
        else if (tag.name === "node") draw(tag, tag, frame);
      }
    }
  }

  const asset = childNamed(root, "asset");
  const metres = toNumber(childNamed(asset, "unit")?.attributes.meter) || 1;
  if (/^[XY]_UP$/.test(childNamed(asset, "up_axis")?.text ?? "")) {
    note("The <up_axis> of COLLADA is ignored, as in ROS, so these meshes were not turned");
  }
  const chosen = childNamed(childNamed(root, "scene"), "instance_visual_scene");
  const scene = referredBy(chosen) ?? allBelow(root, "visual_scene")[0];
  if (scene) draw(scene, scene, scaling([metres, metres, metres]));
  return surfaces;
}
