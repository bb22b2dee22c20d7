// The triangles and base colours of glTF 2.
import { dot, frameFrom, frameOfMap, GROUND, scaling } from "../../../engine/geometry.js";
import { hexColour } from "../shapes.js";
import { accessorReader, openGltf } from "./gltf-buffers.js";
import { gathered, inOrder, LEFT_OUT, MeshFault, transformed, unrolled } from "./surface.js";

/** @import { Frame } from "../../../engine/geometry.js" */
/** @import { MeshContext, MeshReader, Surface } from "./surface.js" */

const [TRIANGLES, STRIP, FAN] = [4, 5, 6];
const Y_UP_TO_Z_UP = frameOfMap(([x, y, z]) => [x, -z, y]);

const DRACO = "KHR_draco_mesh_compression";
/** Those that are read. Draco need not be, unless the file requires it. */
const KNOWN_EXTENSIONS = [
  DRACO,
  "EXT_mesh_gpu_instancing",
  "EXT_meshopt_compression",
  "KHR_meshopt_compression",
  "KHR_mesh_quantization",
  "KHR_node_visibility",
  "KHR_materials_pbrSpecularGlossiness",
];

/** What an instance costs beside its triangles, counted in triangles. */
const INSTANCE_COST = 50;

/** @type {(node: any) => Frame} */
function frameOfNode({
  matrix,
  translation = [0, 0, 0],
  rotation = [0, 0, 0, 1],
  scale = [1, 1, 1],
}) {
  if (matrix)
    return frameOfMap((point) =>
      [0, 1, 2].map((k) => dot([matrix[k], matrix[4 + k], matrix[8 + k]], point) + matrix[12 + k]),
    );
  const [x, y, z, w] = rotation;
  const quaternion = [w, x, y, z].map((part) => part / Math.hypot(x, y, z, w));
  return scaling(scale, { position: translation, quaternion });
}

/** @param {number} linear */
const toSrgb = (linear) =>
  linear < 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;

/** @type {(material: any, note: MeshContext["note"]) => string | null} */
function colourOf(material = {}, note) {
  const { pbrMetallicRoughness: paint, extensions, emissiveFactor, alphaMode } = material;
  const older = extensions?.KHR_materials_pbrSpecularGlossiness;
  if (/Texture":/.test(JSON.stringify(material))) note(LEFT_OUT.textures);
  if (alphaMode && alphaMode !== "OPAQUE") note(LEFT_OUT.transparency);
  if (older || paint?.metallicFactor || paint?.roughnessFactor < 1 || emissiveFactor?.some(Boolean))
    note(LEFT_OUT.gloss);
  const rgb = (paint?.baseColorFactor ?? older?.diffuseFactor)?.map(toSrgb);
  return rgb?.length > 2 && rgb.every(Number.isFinite) ? hexColour(rgb) : null;
}

/** @type {(gltf: any, note: MeshContext["note"]) => void} */
function checkFeatures({ asset, extensionsRequired = [], extensionsUsed = [], ...gltf }, note) {
  if (!/^2\./.test(asset?.version)) throw new MeshFault("is not glTF 2");
  if (extensionsRequired.includes(DRACO)) {
    throw new MeshFault("is compressed with Draco; export it without");
  }
  const others = [...new Set([...extensionsRequired, ...extensionsUsed])].filter(
    (name) => !KNOWN_EXTENSIONS.includes(name),
  );
  const named = others.slice(0, 12).map((name) => name.replace(/\W/g, "").slice(0, 60));
  if (others.length) note(`The glTF extensions ${named.join(", ")} are left out`);
  if (gltf.animations?.length || gltf.skins?.length) note(LEFT_OUT.animation);
}

/** @type {MeshReader} */
export async function readGltf(bytes, context) {
  const { note, spend } = context;
  const file = openGltf(bytes);
  const { gltf } = file;
  checkFeatures(gltf, note);
  const readAccessor = await accessorReader(file, context);
  /** @type {(index: number, width: number) => Float64Array} */
  const read = (index, width) => readAccessor(gltf.accessors[index], width);

  /** With its morph targets at their weights. @type {(primitive: any, weights: number[]) => Float64Array} */
  function positionsOf({ attributes, targets = [] }, weights) {
    const positions = read(attributes.POSITION, 3);
    weights.forEach((weight, target) => {
      const shifts = targets[target]?.POSITION;
      if (!weight || shifts === undefined) return;
      read(shifts, 3).forEach((shift, i) => (positions[i] += weight * shift));
    });
    return positions;
  }

  /** @type {(primitive: any, weights: number[]) => Surface[]} */
  function surfaceOf(primitive, weights) {
    const { attributes, indices, material, mode = TRIANGLES } = primitive;
    if (mode < TRIANGLES) note(LEFT_OUT.lines);
    if (mode < TRIANGLES || attributes.POSITION === undefined) return [];
    if (attributes.COLOR_0 !== undefined) note(LEFT_OUT.vertexColours);
    const positions = positionsOf(primitive, weights);
    const listed = indices === undefined ? inOrder(positions.length / 3) : read(indices, 1);
    const corners = [STRIP, FAN].includes(mode)
      ? unrolled(listed, mode === FAN ? "fan" : "strip")
      : listed;
    return [
      { ...gathered(positions, corners), colour: colourOf(gltf.materials?.[material], note) },
    ];
  }

  /** Where a node's mesh is drawn in the node: once, unless it is instanced. @type {(node: any) => Frame[]} */
  function instancesOf({ extensions }) {
    const attributes = extensions?.EXT_mesh_gpu_instancing?.attributes;
    if (!attributes) return [GROUND];
    const { count } = gltf.accessors[Object.values(attributes)[0]];
    spend(count * INSTANCE_COST);
    /** @type {(name: string, width: number) => (i: number) => Float64Array | undefined} */
    function column(name, width) {
      const all = attributes[name] === undefined ? undefined : read(attributes[name], width);
      return (i) => all?.subarray(i * width, (i + 1) * width);
    }
    const [move, turn, size] = [
      column("TRANSLATION", 3),
      column("ROTATION", 4),
      column("SCALE", 3),
    ];
    return Array.from({ length: count }, (_, i) =>
      frameOfNode({ translation: move(i), rotation: turn(i), scale: size(i) }),
    );
  }

  /** @type {(node: any, frame: Frame) => Surface[]} */
  function drawnAt(node, frame) {
    const mesh = gltf.meshes?.[node.mesh];
    if (!mesh) return [];
    /** @type {Surface[]} */
    const surfaces = mesh.primitives.flatMap((/** @type {any} */ primitive) =>
      surfaceOf(primitive, node.weights ?? mesh.weights ?? []),
    );
    const places = instancesOf(node).map((instance) => frameFrom(frame, instance));
    return surfaces.flatMap((surface) => {
      spend(((places.length - 1) * surface.triangles.length) / 3);
      return places.map((place) => transformed(surface, place));
    });
  }

  const seen = new Set();
  /** @type {(index: number, outer: Frame) => Surface[]} */
  function visit(index, outer) {
    if (seen.has(index)) throw new MeshFault("repeats its nodes without end");
    seen.add(index);
    const node = gltf.nodes[index];
    if (node.extensions?.KHR_node_visibility?.visible === false) return [];
    const frame = frameFrom(outer, frameOfNode(node));
    return [
      ...drawnAt(node, frame),
      ...(node.children ?? []).flatMap((/** @type {number} */ child) => visit(child, frame)),
    ];
  }
  /** @type {number[]} */
  const roots = gltf.scenes?.[gltf.scene ?? 0]?.nodes ?? [];
  const surfaces = roots.flatMap((root) => visit(root, Y_UP_TO_Z_UP));
  if (surfaces.length) note("glTF has y up, so these meshes were turned to have z up");
  return surfaces;
}
