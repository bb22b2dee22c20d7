// What the public functions make of their arguments: the one form that the maths takes, or an error
// that names the argument.

/** @import { Rect } from "../../scene/crop.js" */
/** @import { Camera, Pixel, Size } from "../../scene/projection.js" */
/** @import { Vector, VectorLike } from "../../engine/geometry.js" */
/** @typedef {Pixel | ArrayLike<number>} AnyPixel */
/** @typedef {VectorLike | { x: number, y: number, z: number }} AnyPoint */
/** @typedef {Size | ArrayLike<number>} AnySize */
/** @typedef {Rect | (Pixel & Size)} AnyRect */
/** @typedef {Pick<Camera, "position" | "target" | "roll">} Pose */

const CAMERA_KEYS = [
  "width",
  "height",
  "verticalFov",
  "position",
  "target",
  "roll",
  "principalPoint",
];

/** An error in what a user supplied. `code` and `details` let a page word it in any language. */
export class InputError extends Error {
  /**
   * @param {string} code
   * @param {string} [message]
   * @param {Record<string, string | number>} [details]
   */
  constructor(code, message = code, details = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

/** @type {(value: unknown, depth?: number) => string} */
function shown(value, depth = 0) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (value instanceof Promise) return "a promise; await it";
  if (typeof value !== "object" || value === null) return String(value);
  if (depth > 0) return "…";
  if (isList(value))
    return `[${Array.from(value, (item) => shown(item, 1))
      .slice(0, 8)
      .join(", ")}]`;
  const entries = Object.entries(value).map(([key, item]) => `${key}: ${shown(item, 1)}`);
  return `{ ${entries.slice(0, 8).join(", ")} }`;
}

/** @type {(name: string, wanted: string, value: unknown) => string} */
export const mustBe = (name, wanted, value) => `${name} must be ${wanted}, not ${shown(value)}.`;

/**
 * @param {any} value
 * @returns {value is ArrayLike<unknown>}
 */
const isList = (value) => typeof value === "object" && Number.isInteger(value?.length);

/** NaN for all but a number, or the text of one as an `<input>` gives it. */
const toNumber = (/** @type {unknown} */ value) =>
  typeof value === "number" || (typeof value === "string" && value.trim()) ? Number(value) : NaN;

/** @type {(wanted: string, accepts: (value: number) => boolean) => (name: string, value: unknown) => number} */
const numberCheck = (wanted, accepts) => (name, value) => {
  const number = toNumber(value);
  if (Number.isFinite(number) && accepts(number)) return number;
  throw new RangeError(mustBe(name, wanted, value));
};

export const asNumber = numberCheck("a finite number", () => true);
export const asPositive = numberCheck("a positive number", (value) => value > 0);
export const asExtent = numberCheck("zero or a positive number", (value) => value >= 0);
export const asFov = numberCheck("between 0 and 180 degrees", (value) => value > 0 && value < 180);

/** @type {(name: string, value: any, wanted: string) => Record<string, any>} */
export function asRecord(name, value, wanted) {
  const isRecord = typeof value === "object" && value !== null && !(value instanceof Promise);
  if (isRecord && !Array.isArray(value)) return value;
  throw new TypeError(mustBe(name, wanted, value));
}

/** @type {(name: string, pixel: any) => Pixel} */
export function asPixel(name, pixel) {
  const [x, y] = (
    pixel?.length === 2 && isList(pixel) ? Array.from(pixel) : [pixel?.x, pixel?.y]
  ).map(toNumber);
  if (Number.isFinite(x) && Number.isFinite(y)) return { x, y };
  throw new TypeError(mustBe(name, "{ x, y } or [x, y]", pixel));
}

/** @type {(name: string, point: any) => Vector} */
export function asPoint(name, point) {
  const [x, y, z] = (isList(point) ? [0, 1, 2] : [..."xyz"]).map((key) => toNumber(point?.[key]));
  if ([x, y, z].every(Number.isFinite)) return [x, y, z];
  throw new TypeError(mustBe(name, "[x, y, z] or { x, y, z }", point));
}

/** @type {(name: string, size: any, asSide?: typeof asPositive) => Size} */
export function asSize(name, size, asSide = asPositive) {
  const { width, height } =
    size?.length === 2 && isList(size)
      ? { width: size[0], height: size[1] }
      : asRecord(name, size, "{ width, height } or [width, height]");
  return { width: asSide(`${name}.width`, width), height: asSide(`${name}.height`, height) };
}

/** @type {(name: string, rect: unknown) => Rect} */
export function asRect(name, rect) {
  const { x, y, left = x, top = y } = asRecord(name, rect, "{ left, top, width, height }");
  return {
    left: asNumber(`${name}.left`, left),
    top: asNumber(`${name}.top`, top),
    ...asSize(name, rect, asExtent),
  };
}

/**
 * A camera whose lens does not matter.
 * @template {Pose} T
 * @param {T} camera
 * @returns {T}
 */
export function asPose(camera) {
  const given = asRecord("camera", camera, `{ ${CAMERA_KEYS.join(", ")} }`);
  warnOfUnknownKeys("camera", given, CAMERA_KEYS);
  const position = asPoint("camera.position", given.position);
  const target = asPoint("camera.target", given.target);
  if (position.every((value, axis) => value === target[axis])) {
    throw new RangeError("camera.position and camera.target are the same point.");
  }
  return { ...camera, position, target, roll: asNumber("camera.roll", given.roll ?? 0) };
}

/** @type {(camera: Camera) => Camera} */
export function asCamera(camera) {
  const pose = asPose(camera);
  const { verticalFov, principalPoint } = camera;
  return {
    ...pose,
    ...asSize("camera", camera),
    verticalFov: asFov("camera.verticalFov", verticalFov),
    principalPoint: asPixel("camera.principalPoint", principalPoint ?? [0.5, 0.5]),
  };
}

/**
 * A sentence for each key that nothing reads. It is no error, since callers may pass their own.
 * @type {(name: string, record: object, keys: string[], harmless?: string[]) => string[]}
 */
export const unknownKeys = (name, record, keys, harmless = []) =>
  Object.entries(record)
    .filter(([key, value]) => value !== undefined && !keys.includes(key) && !harmless.includes(key))
    .map(([key]) => `${shown(key)} in ${name} is ignored; the names are ${keys.join(", ")}.`);

/** @type {Set<string>} */
const told = new Set();

/**
 * On the console, once for each, since a camera may be used thousands of times.
 * @type {(name: string, record: object, keys: string[]) => void}
 */
export function warnOfUnknownKeys(name, record, keys) {
  for (const message of unknownKeys(name, record, keys)) {
    if (!told.has(message)) console.warn(`furiko/camera: ${message}`);
    told.add(message);
  }
}

/** @param {ArrayBufferView | ArrayBuffer} bytes */
export function toBytes(bytes) {
  if (ArrayBuffer.isView(bytes)) {
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  throw new TypeError(mustBe("bytes", "a file's contents, as a Uint8Array or ArrayBuffer", bytes));
}

/** @param {ArrayBufferView | ArrayBuffer | Blob} file */
export const readBytes = async (file) =>
  toBytes(file instanceof Blob ? await file.arrayBuffer() : file);
