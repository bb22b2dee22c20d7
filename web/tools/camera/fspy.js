// A .fspy project is "fspy", three little-endian uint32 (version, JSON size, image size), the JSON
// and the image. fSpy's exported JSON is the project's `cameraParameters` alone.
import { InputError, readBytes, toBytes } from "./checks.js";
import { readPicture } from "./exif.js";
import { isMirrored, swapsSides, uprightCamera } from "./orientation.js";
import { aimAlong, fovFromFocalLength } from "../../scene/projection.js";
import { decodeText } from "../../engine/text.js";
import { cross, dot, length, scale, subtract } from "../../engine/geometry.js";

/** @import { Camera, Size } from "../../scene/projection.js" */

/**
 * @typedef {object} FspyProject
 * @property {Required<Camera>} camera Of the photo shown upright, in the file's own world axes and
 *   unit.
 * @property {Uint8Array | null} image The photo's file. Exported JSON has none.
 * @property {number | null} metresPerUnit Null unless the project sets a reference distance.
 * @property {{ code: keyof typeof WARNINGS, message: string }[]} warnings
 */

const WARNINGS = {
  mirrored: "The photo is shown mirrored, so one level axis of the project's world is reversed.",
  panorama: "The photo is a panorama, which no one camera fits.",
  fisheye: "The photo was taken through a fisheye lens, which no pinhole camera fits.",
};

const MAGIC = "fspy";
const VERSION = 1;
const HEADER_BYTES = 16;
const METRES_PER_UNIT = new Map([
  ["Millimeters", 0.001],
  ["Centimeters", 0.01],
  ["Meters", 1],
  ["Kilometers", 1000],
  ["Inches", 0.0254],
  ["Feet", 0.3048],
  ["Miles", 1609.344],
]);

/**
 * The camera of a .fspy project or of its exported JSON, in that file's world axes.
 * @param {Uint8Array | ArrayBuffer | Blob} bytes
 */
export async function readFspy(bytes) {
  return (await readFspyProject(bytes)).camera;
}

/**
 * As {@link readFspy}, with the project's photo and unit.
 * @param {Uint8Array | ArrayBuffer | Blob} bytes
 * @returns {Promise<FspyProject>}
 */
export async function readFspyProject(bytes) {
  const file = await readBytes(bytes);
  const { json, image } = isFspyProject(file) ? unpack(file) : { json: file, image: null };
  const state = parseJson(json, json !== file);
  const settings = state.calibrationSettingsBase;
  const isProject = json !== file || settings !== undefined || "cameraParameters" in state;
  if (isProject && !state.cameraParameters) {
    throw new InputError(
      "fspy-uncalibrated",
      "This fSpy project has no calibrated camera. In fSpy, move the lines until a camera shows, then save again.",
    );
  }
  if (!isProject && !("cameraTransform" in state || "principalPoint" in state)) throw notFspy();
  const unit = settings?.referenceDistanceAxis && settings.referenceDistanceUnit;
  const camera = toCamera(isProject ? state.cameraParameters : state);
  return {
    ...(image ? await shownUpright(camera, image) : { camera, warnings: [] }),
    image,
    metresPerUnit: METRES_PER_UNIT.get(unit) ?? null,
  };
}

/**
 * fSpy's release shows a photo's stored pixels. A build on a newer browser turns them first, which
 * shows only where that swaps the sides.
 * @param {Required<Camera>} camera
 * @param {Uint8Array} image
 */
async function shownUpright(camera, image) {
  const { tags, bent, stored = camera } = await readPicture(image);
  const leaning = (/** @type {Size} */ { width, height }) => Math.sign(width - height);
  const stated = tags?.orientation ?? 1;
  const orientation = swapsSides(stated) && leaning(camera) !== leaning(stored) ? 1 : stated;
  /** @type {(keyof typeof WARNINGS)[]} */
  const codes = bent ? [bent] : [];
  if (isMirrored(orientation)) codes.push("mirrored");
  return {
    camera: { ...camera, ...uprightCamera(camera, orientation) },
    warnings: codes.map((code) => ({ code, message: WARNINGS[code] })),
  };
}

/** @param {Uint8Array | ArrayBuffer} bytes The file, or its start. */
export function isFspyProject(bytes) {
  return String.fromCharCode(...toBytes(bytes).subarray(0, MAGIC.length)) === MAGIC;
}

/** @param {Uint8Array} file */
function unpack(file) {
  if (file.length < HEADER_BYTES) throw cutOff();
  const header = new DataView(file.buffer, file.byteOffset, HEADER_BYTES);
  const [version, jsonSize, imageSize] = [4, 8, 12].map((at) => header.getUint32(at, true));
  if (version > VERSION) {
    throw new InputError(
      "fspy-newer",
      `This fSpy project has format version ${version}, newer than version ${VERSION}, which Furiko reads. Export its camera as JSON from fSpy instead.`,
      { version },
    );
  }
  if (version !== VERSION) throw damaged("version");
  const imageStart = HEADER_BYTES + jsonSize;
  if (imageStart + imageSize > file.length) throw cutOff();
  return {
    json: file.subarray(HEADER_BYTES, imageStart),
    image: imageSize > 0 ? file.subarray(imageStart, imageStart + imageSize) : null,
  };
}

/**
 * @param {Uint8Array} bytes
 * @param {boolean} isInProject
 * @returns {Record<string, any>}
 */
function parseJson(bytes, isInProject) {
  const text = decodeText(bytes).trim();
  if (!text.startsWith("{")) throw isInProject ? damaged("JSON") : notFspy();
  try {
    return JSON.parse(text);
  } catch {
    const isUnclosed = text.split("{").length > text.split("}").length;
    throw isUnclosed && !isInProject ? cutOff() : damaged("JSON");
  }
}

/**
 * @param {Record<string, any>} parameters
 * @returns {Required<Camera>}
 */
function toCamera(parameters) {
  const width = numberIn("imageWidth", parameters.imageWidth, 1, 1e6);
  const height = numberIn("imageHeight", parameters.imageHeight, 1, 1e6);
  // In fSpy's image plane the long side spans -1 to 1, and y is up. Its stored fields of view are
  // wrong for portrait photos.
  const unit = Math.max(width, height) / 2;
  const focalLength = numberIn("relativeFocalLength", parameters.relativeFocalLength, 0.01, 1e4);
  const x = numberIn("principalPoint.x", parameters.principalPoint?.x, -100, 100);
  const y = numberIn("principalPoint.y", parameters.principalPoint?.y, -100, 100);

  const [right, up, backward, position] = [0, 1, 2, 3].map((column) =>
    [0, 1, 2].map((row) =>
      numberIn("cameraTransform", parameters.cameraTransform?.rows?.[row]?.[column], -1e9, 1e9),
    ),
  );
  const flaws = [
    length(right) - 1,
    length(up) - 1,
    dot(right, up),
    length(subtract(cross(right, up), backward)),
  ];
  if (flaws.some((flaw) => Math.abs(flaw) > 0.01)) throw damaged("cameraTransform");
  const basis = { right: scale(right, 1), forward: scale(backward, -1) };
  return {
    width,
    height,
    verticalFov: fovFromFocalLength(focalLength * unit, height),
    position,
    ...aimAlong(position, basis, Math.max(1, length(position))),
    principalPoint: { x: 0.5 + (x * unit) / width, y: 0.5 - (y * unit) / height },
  };
}

/**
 * @param {string} field
 * @param {unknown} value
 * @param {number} min
 * @param {number} max
 */
function numberIn(field, value, min, max) {
  if (typeof value === "number" && value >= min && value <= max) return value;
  throw damaged(field);
}

const notFspy = () =>
  new InputError("not-fspy", "This is neither an fSpy project nor a camera exported from fSpy.");

const cutOff = () =>
  new InputError("fspy-cut-off", "This fSpy file is cut off. Copy it or save it again.");

/** @param {string} field */
const damaged = (field) =>
  new InputError(
    "fspy-damaged",
    `This fSpy file is damaged: its ${field} is missing or not valid. Save it again from fSpy.`,
    { field },
  );
