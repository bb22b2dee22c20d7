// The only code that touches the EXIF library, which loads on first use.
import { readBytes } from "./checks.js";

/** @import { Size } from "../../scene/projection.js" */

/**
 * What a camera wrote about its lens. A tag that is absent, zero or malformed is undefined.
 * @typedef {object} LensTags
 * @property {string} model
 * @property {number} orientation EXIF's 1 to 8.
 * @property {number} [focalLength] Millimetres.
 * @property {number} [equivalentFocalLength] Millimetres, for 35 mm film.
 * @property {number} [digitalZoom]
 * @property {number} [width] Pixels, as EXIF records them. Editors may leave or rewrite these.
 * @property {number} [height]
 * @property {number} [resolutionX] Pixels per millimetre of the sensor.
 * @property {number} [resolutionY]
 * @property {number} [resolutionWidth] The pixel width that the resolution was worked out for.
 */

/** By FocalPlaneResolutionUnit. Its default is the inch. */
const UNIT_MILLIMETRES = new Map([
  [3, 10],
  [4, 1],
  [5, 0.001],
]);

/** Apple's CustomRendered for a swept picture. */
const SWEPT = 6;
/** XMP lies at a file's start, or in a WebP at its end. */
const XMP_REACH = 2 ** 19;

/**
 * Reads JPEG, PNG, WebP, AVIF, HEIC and TIFF. Gives null where there is no EXIF to read.
 * @param {Uint8Array | ArrayBuffer | Blob} bytes
 * @returns {Promise<LensTags | null>}
 */
export const readLensTags = async (bytes) => (await readPicture(await readBytes(bytes))).tags;

/**
 * `bent` says why no pinhole took the picture, where the file tells. `stored` is the size of its
 * pixels before any turn, where its header tells.
 * @param {Uint8Array} bytes
 * @returns {Promise<{ tags: LensTags | null, bent?: "panorama" | "fisheye", stored?: Size }>}
 */
export async function readPicture(bytes) {
  const { exif = {}, file, pngFile, riff } = await readGroups(bytes);
  const header = { ...file, ...pngFile, ...riff };
  const [width, height] = ["Width", "Height"].map((side) =>
    positiveNumber((header[`Image ${side}`] ?? header[`Image${side}`])?.value),
  );
  const isPanorama = exif.CustomRendered?.value === SWEPT || statesPanorama(bytes);
  const isFisheye = /fish.?eye/i.test(exif.LensModel?.description ?? "");
  return {
    tags: Object.keys(exif).length > 0 ? lensTagsOf(exif) : null,
    bent: isPanorama ? "panorama" : isFisheye ? "fisheye" : undefined,
    stored: width && height ? { width, height } : undefined,
  };
}

/**
 * By Google's Photo Sphere XMP, which 360° cameras and stitchers write too. It is searched as text,
 * since the library needs a DOM for XMP.
 * @param {Uint8Array} bytes
 */
const statesPanorama = (bytes) =>
  [bytes.subarray(0, XMP_REACH), bytes.subarray(-XMP_REACH)].some((part) =>
    /GPano:ProjectionType\s*(=\s*["']|>)\s*(equirectangular|cylindrical)/.test(
      new TextDecoder().decode(part),
    ),
  );

/** @type {(exif: Record<string, any>) => LensTags} */
function lensTagsOf(exif) {
  const number = (/** @type {string} */ name) => positiveNumber(exif[name]?.value);
  const unit = UNIT_MILLIMETRES.get(number("FocalPlaneResolutionUnit") ?? 2) ?? 25.4;
  const perMillimetre = (/** @type {string} */ name) => {
    const resolution = number(name);
    return resolution && resolution / unit;
  };
  const orientation = number("Orientation") ?? 1;
  return {
    model: String(exif.Model?.description ?? "").trim(),
    orientation: Number.isInteger(orientation) && orientation <= 8 ? orientation : 1,
    focalLength: number("FocalLength"),
    equivalentFocalLength: number("FocalLengthIn35mmFilm"),
    digitalZoom: number("DigitalZoomRatio"),
    width: number("PixelXDimension"),
    height: number("PixelYDimension"),
    resolutionX: perMillimetre("FocalPlaneXResolution"),
    resolutionY: perMillimetre("FocalPlaneYResolution"),
    resolutionWidth: widthInFraction(exif.FocalPlaneXResolution?.value),
  };
}

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<Record<string, any>>}
 */
async function readGroups(bytes) {
  const { default: reader } = await import("exifreader");
  // A copy: the view may be part of a larger buffer, as Node's pooled buffers are.
  const { buffer } = new Uint8Array(bytes);
  try {
    // Asynchronous, since some tools keep a PNG's EXIF in a compressed text chunk.
    const options = { expanded: true, async: true, excludeTags: { xmp: true, icc: true } };
    return await reader.load(buffer, /** @type {any} */ (options));
  } catch {
    return {}; // The library throws both for no metadata and for a format that it does not know.
  }
}

/** @param {unknown} value A number, or a rational as [numerator, denominator]. */
function positiveNumber(value) {
  const number = Array.isArray(value) ? value[0] / (value[1] ?? 1) : Number(value);
  return Number.isFinite(number) && number > 0 ? number : undefined;
}

/**
 * Many cameras write the resolution unreduced, as 1000 × pixels over thousandths of an inch.
 * @param {unknown} value
 */
function widthInFraction(value) {
  if (!Array.isArray(value)) return undefined;
  const [numerator, denominator] = value;
  const isSensorWidth = denominator > 100 && denominator < 1500 && denominator !== 1000;
  return isSensorWidth && numerator % 1000 === 0 ? numerator / 1000 : undefined;
}
