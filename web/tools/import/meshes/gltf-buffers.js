// The container of glTF 2, as .gltf or .glb, and the numbers in its buffers.
import { decodeModelText } from "../text.js";
import { MeshFault, viewOf } from "./surface.js";

/** @import { MeshContext } from "./surface.js" */

const GLB_MAGIC = 0x46546c67;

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
export function openGltf(bytes) {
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
 * @param {ReturnType<typeof openGltf>} file
 * @param {MeshContext} context
 */
export async function accessorReader({ gltf, binary }, { beside, spend }) {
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
