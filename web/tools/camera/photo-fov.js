import { asSize, readBytes } from "./checks.js";
import { readPicture } from "./exif.js";
import { FILM_DIAGONAL, fovFromEquivalent } from "../../scene/projection.js";

/** @import { AnySize } from "./checks.js" */
/** @import { LensTags } from "./exif.js" */
/** @import { Size } from "../../scene/projection.js" */

/**
 * @typedef {object} KnownFov
 * @property {number} verticalFov Degrees.
 * @property {"35mm-equivalent" | "focal-plane"} source Which tags gave it.
 * @property {number} equivalentFocalLength Millimetres, for 35 mm film.
 * @property {string} model The camera's name, or "".
 * @property {undefined} [reason]
 */
/** @typedef {{ verticalFov: null, code: keyof typeof REASONS, reason: string }} UnknownFov */

const REASONS = {
  "no-exif": "The file has no EXIF data. Messengers and editors often remove it.",
  "no-focal-length": "The EXIF data gives no focal length.",
  "no-sensor-size": "The EXIF data gives a focal length, but not the size of the sensor.",
  cropped: "The picture's shape differs from the one in its EXIF data, so it has been cropped.",
  resized: "An editor rewrote the pixel size in the EXIF data, so the sensor's size is lost.",
  panorama: "The picture is a panorama or a narrow strip, which no one focal length describes.",
  fisheye: "The picture was taken through a fisheye lens, which bends straight lines.",
  implausible: "The EXIF data describes a lens or a sensor that no camera has.",
};

/** Millimetres: from the smallest phone modules to medium format. */
const SENSOR_DIAGONALS = { min: 2.5, max: 90 };
/** Millimetres: from the widest rectilinear lenses to the longest zooms. */
const EQUIVALENT_FOCAL_LENGTHS = { min: 9, max: 6000 };
/** Phones shoot up to 21:9. */
const WIDEST_FRAME = 2.5;
/** Raw converters trim a few rows, which is no crop. */
const ASPECT_TOLERANCE = 0.012;

/**
 * The vertical field of view of a photo, from its EXIF data.
 * @param {Uint8Array | ArrayBuffer | Blob} bytes The file.
 * @param {AnySize} displayed The size of the decoded picture as it is displayed. Decoders differ in which formats
 *   they turn upright, so only this tells which side is the vertical one.
 * @returns {Promise<KnownFov | UnknownFov>}
 */
export async function photoFov(bytes, displayed) {
  const size = asSize("size", displayed);
  const { tags, bent } = await readPicture(await readBytes(bytes));
  if (bent) return unknown(bent);
  if (!tags) return unknown("no-exif");
  if (!tags.focalLength && !tags.equivalentFocalLength) return unknown("no-focal-length");
  if (isCropped(tags, size)) return unknown("cropped");
  if (aspect(size.width, size.height) > WIDEST_FRAME) return unknown("panorama");

  // Digital zoom is already part of both sources.
  const isStated = isWithin(tags.equivalentFocalLength, EQUIVALENT_FOCAL_LENGTHS);
  const equivalent = isStated ? Number(tags.equivalentFocalLength) : equivalentFromFocalPlane(tags);
  if (typeof equivalent === "string") return unknown(equivalent);
  return {
    verticalFov: fovFromEquivalent(equivalent, size),
    source: isStated ? "35mm-equivalent" : "focal-plane",
    equivalentFocalLength: equivalent,
    model: tags.model,
  };
}

/**
 * @param {LensTags} tags
 * @returns {number | keyof typeof REASONS}
 */
function equivalentFromFocalPlane(tags) {
  const { focalLength, width, height, resolutionWidth } = tags;
  const resolution = pixelsPerMillimetre(tags);
  if (!focalLength) return "implausible";
  if (!resolution || !width || !height) {
    return tags.equivalentFocalLength ? "implausible" : "no-sensor-size";
  }
  const zoom = Math.max(1, tags.digitalZoom ?? 1);
  if (resolutionWidth && resolutionWidth > 1.05 * zoom * Math.max(width, height)) return "resized";
  // The resolution counts EXIF's own pixels, not those of a copy scaled since.
  const diagonal = Math.hypot(width, height) / resolution;
  const equivalent = (focalLength * FILM_DIAGONAL) / diagonal;
  const isPlausible =
    (isWithin(diagonal, SENSOR_DIAGONALS) || isWithin(diagonal * zoom, SENSOR_DIAGONALS)) &&
    isWithin(equivalent, EQUIVALENT_FOCAL_LENGTHS);
  return isPlausible ? equivalent : "implausible";
}

/**
 * Pixels are square, so the two resolutions should agree. They part when a camera cuts the frame
 * to 16:9 or 1:1 yet divides by the whole sensor, and then the uncut side has the larger one.
 * @param {LensTags} tags
 */
function pixelsPerMillimetre({ resolutionX: x, resolutionY: y }) {
  if (!x || !y) return x ?? y;
  return aspect(x, y) < 1.05 ? (x + y) / 2 : Math.max(x, y);
}

/**
 * Compares long side over short side, since either size may have been turned.
 * @param {LensTags} tags
 * @param {Size} size
 */
function isCropped(tags, { width, height }) {
  if (!tags.width || !tags.height) return false;
  const rounding = 1 / Math.min(width, height);
  const change = aspect(aspect(width, height), aspect(tags.width, tags.height));
  return change > 1 + ASPECT_TOLERANCE + rounding;
}

/** @type {(a: number, b: number) => number} */
const aspect = (a, b) => Math.max(a / b, b / a);

/** @type {(value: number | undefined, range: { min: number, max: number }) => boolean} */
const isWithin = (value, { min, max }) => value !== undefined && value >= min && value <= max;

/** @type {(code: keyof typeof REASONS) => UnknownFov} */
const unknown = (code) => ({ verticalFov: null, code, reason: REASONS[code] });
