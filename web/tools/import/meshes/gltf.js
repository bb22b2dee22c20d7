// The triangles and base colours of glTF 2, as .gltf or .glb.
import { hexColour } from "../shapes.js";
import { decodeModelText } from "../text.js";
import {
  gathered,
  inOrder,
  matrixOf,
  MeshFault,
  scaling,
  TEXTURE_NOTE,
  times,
  transformed,
  unrolled,
  viewOf,
} from "./surface.js";

/** @import { Matrix, MeshContext, MeshReader, Surface } from "./surface.js" */

const GLB_MAGIC = 0x46546c67;
const [TRIANGLES, STRIP, FAN] = [4, 5, 6];
const Y_UP_TO_Z_UP = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0];

/**
 * By `componentType`: its bytes, its reader, and what stands for 1 where it is normalised.
 * @type {Record<number, [number, (view: DataView, at: number) => number, number]>}
 */
const COMPONENTS = {
  5120: [1, (view, at) => view.getInt8(at), 127],
  5121: [1, (view, at) => view.getUint8(at), 255],
  5122: [2, (view, at) => view.getInt16(at, true), 32767],
  5123: [2, (view, at) => view.getUint16(at, true), 65535],
  5125: [4, (view, at) => view.getUint32(at, true), 1],
  5126: [4, (view, at) => view.getFloat32(at, true), 1],
};

/** @type {(bytes: Uint8Array) => { gltf: any, binary?: Uint8Array }} */
function open(bytes) {
  const view = viewOf(bytes);
  if (view.getUint32(0, true) !== GLB_MAGIC) return { gltf: JSON.parse(decodeModelText(bytes)) };
  if (view.getUint32(4, true) !== 2) throw new MeshFault("is not glTF 2");
  if (view.getUint32(8, true) > bytes.length) throw new MeshFault("is cut short");
  const end = 20 + view.getUint32(12, true);
  return {
    gltf: JSON.parse(decodeModelText(bytes.subarray(20, end))),
    binary: bytes.subarray(end + 8),
  };
}

/** @param {any} view */
const compressionOf = ({ extensions }) =>
  extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression;

/**
 * Gives a function that reads an accessor, with this many numbers an element.
 * @param {ReturnType<typeof open>} file
 * @param {MeshContext} context
 */
async function accessorReader({ gltf, binary }, { beside, spend }) {
  const decoder = gltf.bufferViews?.some(compressionOf)
    ? (await import("meshoptimizer/decoder")).MeshoptDecoder
    : undefined;
  await decoder?.ready;

  /** @type {Uint8Array[]} */
  const buffers = [];
  /** @param {any} span */
  function bytesOf({ buffer, byteOffset = 0, byteLength }) {
    const { uri } = gltf.buffers[buffer];
    const found = (buffers[buffer] ??= /** @type {Uint8Array} */ (
      uri?.startsWith("data:")
        ? Uint8Array.from(atob(uri.slice(uri.indexOf(",") + 1)), (sign) => sign.charCodeAt(0))
        : uri
          ? beside(uri)
          : binary
    ));
    if (!found) throw new MeshFault(`lacks its file ${String(uri).slice(-100)}`);
    return found.subarray(byteOffset, byteOffset + byteLength);
  }

  /** @type {Uint8Array[]} */
  const views = [];
  /** @param {any} view */
  function unpacked(view) {
    const packed = compressionOf(view);
    if (!packed) return bytesOf(view);
    const { count, byteStride, mode, filter } = packed;
    spend((count * byteStride) / 100);
    const bytes = new Uint8Array(count * byteStride);
    decoder?.decodeGltfBuffer(bytes, count, byteStride, bytesOf(packed), mode, filter);
    return bytes;
  }

  /** @type {(accessor: any, width: number) => Float64Array} */
  return function read(accessor, width) {
    const { bufferView, byteOffset = 0, componentType, count, normalized, sparse } = accessor;
    spend(count / 6);
    let values = new Float64Array(count * width);
    if (bufferView !== undefined) {
      const [size, get, one] = COMPONENTS[componentType];
      const view = viewOf((views[bufferView] ??= unpacked(gltf.bufferViews[bufferView])));
      const stride = gltf.bufferViews[bufferView].byteStride ?? size * width;
      values = values.map((_, i) => {
        const value = get(view, byteOffset + stride * Math.floor(i / width) + size * (i % width));
        return normalized ? Math.max(-1, value / one) : value;
      });
    }
    if (!sparse) return values;
    const changes = read(
      { ...sparse.values, componentType, normalized, count: sparse.count },
      width,
    );
    read({ ...sparse.indices, count: sparse.count }, 1).forEach((index, i) =>
      values.set(changes.subarray(i * width, (i + 1) * width), index * width),
    );
    return values;
  };
}

/** @type {(node: any) => Matrix} */
function matrixOfNode({
  matrix,
  translation = [0, 0, 0],
  rotation = [0, 0, 0, 1],
  scale = [1, 1, 1],
}) {
  if (matrix)
    return [0, 1, 2].flatMap((row) => [0, 4, 8, 12].map((column) => matrix[column + row]));
  const quaternion = [rotation[3], ...rotation.slice(0, 3)].map(
    (part) => part / Math.hypot(...rotation),
  );
  return times(matrixOf({ position: translation, quaternion }), scaling(scale));
}

/** @param {number} linear */
const toSrgb = (linear) =>
  linear < 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;

/** @type {MeshReader} */
export async function readGltf(bytes, context) {
  const file = open(bytes);
  const { gltf } = file;
  if (!/^2\./.test(gltf.asset?.version)) throw new MeshFault("is not glTF 2");
  if (gltf.extensionsRequired?.includes("KHR_draco_mesh_compression")) {
    throw new MeshFault("is compressed with Draco; export it without");
  }
  const read = await accessorReader(file, context);

  /** @type {(primitive: any, matrix: Matrix) => Surface[]} */
  function surfaceOf({ attributes, indices, material, mode = TRIANGLES }, matrix) {
    if (mode < TRIANGLES || attributes.POSITION === undefined) return [];
    const positions = read(gltf.accessors[attributes.POSITION], 3);
    const listed =
      indices === undefined ? inOrder(positions.length / 3) : read(gltf.accessors[indices], 1);
    const corners = [STRIP, FAN].includes(mode)
      ? unrolled(listed, mode === FAN ? "fan" : "strip")
      : listed;
    const paint = gltf.materials?.[material]?.pbrMetallicRoughness;
    if (paint?.baseColorTexture) context.note(TEXTURE_NOTE);
    const rgb = paint?.baseColorFactor?.map(toSrgb);
    const colour = rgb?.length > 2 && rgb.every(Number.isFinite) ? hexColour(rgb) : null;
    return [{ ...transformed(gathered(positions, corners), matrix), colour }];
  }

  const seen = new Set();
  /** @type {(index: number, outer: Matrix) => Surface[]} */
  function visit(index, outer) {
    if (seen.has(index)) throw new MeshFault("repeats its nodes without end");
    seen.add(index);
    const { mesh, children = [], ...node } = gltf.nodes[index];
    const matrix = times(outer, matrixOfNode(node));
    return [
      ...(gltf.meshes?.[mesh]?.primitives ?? []).flatMap((/** @type {any} */ one) =>
        surfaceOf(one, matrix),
      ),
      ...children.flatMap((/** @type {number} */ child) => visit(child, matrix)),
    ];
  }
  /** @type {number[]} */
  const roots = gltf.scenes?.[gltf.scene ?? 0]?.nodes ?? [];
  const surfaces = roots.flatMap((root) => visit(root, Y_UP_TO_Z_UP));
  if (surfaces.length) context.note("glTF has y up, so these meshes were turned to have z up");
  return surfaces;
}
