// Turns a user's picture into a copy for the web. Drawing it on a canvas leaves behind all of its
// metadata, location and owner included.
import { InputError, photoFov, readLensTags } from "furiko/camera";
import { THUMBNAIL_SIDE, fingerprintOf } from "../model/likeness.js";
import { readPictureHeader } from "./picture-header.js";

/** @import { PictureHeader } from "./picture-header.js" */

const MAX_MEGABYTES = 100;
const MAX_MEGAPIXELS = 100;
/** Pixels along the long side. */
const PHOTO_SIDE = 2048;
const LOGO_SIDE = 512;
const SMALLEST_PHOTO_SIDE = 64;
/** Safari makes no larger canvas. */
const MAX_CANVAS_PIXELS = 4096 ** 2;
const JPEG_QUALITY = 0.85;
/** The EXIF orientations that turn a picture by 0 to 3 quarters. */
const ANTICLOCKWISE = [1, 8, 3, 6];

/** For each EXIF orientation, the canvas matrix (a, b, c, d) that makes the picture upright. */
const UPRIGHT = [
  [1, 0, 0, 1],
  [-1, 0, 0, 1],
  [-1, 0, 0, -1],
  [1, 0, 0, -1],
  [0, 1, 1, 0],
  [0, 1, -1, 0],
  [0, -1, -1, 0],
  [0, -1, 1, 0],
];

/** @param {{ size: number }} file */
export function checkFileSize({ size }) {
  if (size <= MAX_MEGABYTES * 2 ** 20) return;
  const details = { size: Math.ceil(size / 2 ** 20), limit: MAX_MEGABYTES };
  throw new InputError("too-many-bytes", undefined, details);
}

/**
 * An upright JPEG of at most 2048 pixels a side, and what the original's EXIF said.
 * @param {Blob} file
 */
export async function openPhoto(file) {
  const { bytes, canvas, orientation } = await draw(file, PHOTO_SIDE);
  const { width, height } = canvas;
  if (Math.min(width, height) < SMALLEST_PHOTO_SIDE) {
    throw new InputError("too-small", undefined, { width, height, limit: SMALLEST_PHOTO_SIDE });
  }
  const exif = await photoFov(bytes, { width, height });
  return { ...(await toPhoto(canvas)), orientation, exif };
}

/**
 * A PNG, which keeps transparency.
 * @param {Blob} file
 */
export async function openLogo(file) {
  checkFileSize(file);
  const canvas =
    file.type === "image/svg+xml" ? await drawSvg(file) : (await draw(file, LOGO_SIDE)).canvas;
  return encode(canvas, "image/png");
}

/**
 * A copy for the web, turned a quarter clockwise.
 * @param {Blob} photo
 */
export async function turnPhoto(photo) {
  const bitmap = await createImageBitmap(photo);
  const canvas = paint(bitmap, 1, ANTICLOCKWISE[3]);
  bitmap.close();
  return toPhoto(canvas);
}

/**
 * @param {Blob} photo A copy for the web.
 * @param {number} [longestSide]
 */
export async function pixelsOf(photo, longestSide = PHOTO_SIDE) {
  const bitmap = await createImageBitmap(photo);
  const canvas = paint(bitmap, Math.min(1, longestSide / Math.max(bitmap.width, bitmap.height)), 1);
  bitmap.close();
  return contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height);
}

/**
 * @param {Blob} file
 * @param {number} longestSide
 */
async function draw(file, longestSide) {
  checkFileSize(file);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const header = readPictureHeader(bytes);
  if (!header) throw new InputError("not-a-picture");
  checkPixelCount(header);
  if (!header.isWhole) throw new InputError("cut-off");
  const { format } = header;
  const orientation = (await readLensTags(bytes))?.orientation ?? 1;
  const unturned = withoutOrientation(bytes, header, orientation);
  const bitmap = await createImageBitmap(new Blob(unturned.parts)).catch(() => {
    const code = { HEIC: "heic", AVIF: "unsupported", TIFF: "unsupported" }[String(format)];
    throw new InputError(code ?? "damaged", undefined, { format });
  });
  try {
    checkPixelCount(bitmap);
    const scale = Math.min(1, longestSide / Math.max(bitmap.width, bitmap.height));
    return { bytes, orientation, canvas: paint(bitmap, scale, unturned.orientation) };
  } finally {
    bitmap.close();
  }
}

/** @param {{ width: number, height: number }} size */
function checkPixelCount({ width, height }) {
  if (width * height <= MAX_MEGAPIXELS * 1e6) return;
  throw new InputError("too-many-pixels", undefined, { width, height, limit: MAX_MEGAPIXELS });
}

/**
 * Every browser turns a JPEG upright, but only some a PNG, a WebP or an AVIF. With the orientation
 * hidden from the decoder none does, and the turn is ours to make.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {PictureHeader} header
 * @param {number} exifOrientation
 * @returns {{ parts: BlobPart[], orientation: number }} The file to decode, and the turn left to make.
 */
function withoutOrientation(bytes, { format, exifChunk, turns, isMirrored }, exifOrientation) {
  // A mirror cannot be switched off, and has to follow the turn, so both are left to the decoder.
  if (format === "AVIF" && turns && !isMirrored) {
    const copy = bytes.slice();
    for (const at of turns) copy[at] = 0;
    return { parts: [copy], orientation: ANTICLOCKWISE[bytes[turns[0]] & 3] };
  }
  if (!exifChunk) return { parts: [bytes], orientation: 1 };
  const [start, end] = exifChunk;
  // A WebP states its total size, so there the chunk is renamed instead of cut out.
  const rest = format === "WebP" ? ["JUNK", bytes.subarray(start + 4)] : [bytes.subarray(end)];
  return { parts: [bytes.subarray(0, start), ...rest], orientation: exifOrientation };
}

/** @param {Blob} file */
async function drawSvg(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    return paint(image, LOGO_SIDE / Math.max(image.width, image.height), 1);
  } catch {
    throw new InputError("damaged", undefined, { format: "SVG" });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * @param {ImageBitmap | HTMLImageElement} picture
 * @param {number} scale
 * @param {number} orientation
 */
function paint(picture, scale, orientation) {
  const [width, height] = [picture.width, picture.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  const [a, b, c, d] = UPRIGHT[orientation - 1];
  const context = a === 0 ? blank(height, width) : blank(width, height);
  const { canvas } = context;
  context.setTransform(a, b, c, d, canvas.width / 2, canvas.height / 2);
  context.drawImage(shrunkTowards(picture, width, height), -width / 2, -height / 2, width, height);
  context.resetTransform();
  return canvas;
}

/**
 * The picture at twice this size, ready for a last halving. Firefox has no `imageSmoothingQuality`:
 * any step down but an exact halving skips pixels, and fine patterns turn to moiré.
 * @param {ImageBitmap | HTMLImageElement | HTMLCanvasElement} picture
 * @param {number} width
 * @param {number} height
 * @returns {CanvasImageSource}
 */
function shrunkTowards(picture, width, height) {
  if (picture.width <= width && picture.height <= height) return picture;
  const isNear = picture.width <= 2 * width && picture.height <= 2 * height;
  const divisor = picture.width * picture.height > 4 * MAX_CANVAS_PIXELS ? 4 : 2;
  const next = (/** @type {number} */ side, /** @type {number} */ wanted) =>
    isNear ? 2 * wanted : Math.max(wanted, Math.round(side / divisor));
  const context = blank(next(picture.width, width), next(picture.height, height));
  context.drawImage(picture, 0, 0, context.canvas.width, context.canvas.height);
  return isNear ? context.canvas : shrunkTowards(context.canvas, width, height);
}

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
function blank(width, height) {
  const context = contextOf(Object.assign(document.createElement("canvas"), { width, height }));
  // WebKitGTK's "high" sharpens, which brings the moiré back.
  return Object.assign(context, { imageSmoothingQuality: "medium" });
}

/** @param {HTMLCanvasElement} canvas */
async function toPhoto(canvas) {
  const { width, height } = canvas;
  // JPEG has no transparency, which would otherwise turn black.
  const context = contextOf(canvas);
  context.globalCompositeOperation = "destination-over";
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  const side = THUMBNAIL_SIDE;
  const thumbnail = blank(side, side);
  thumbnail.drawImage(shrunkTowards(canvas, side, side), 0, 0, side, side);
  const fingerprint = fingerprintOf(thumbnail.getImageData(0, 0, side, side).data);
  return { blob: await encode(canvas, "image/jpeg"), width, height, fingerprint };
}

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} type
 * @returns {Promise<Blob>}
 */
function encode(canvas, type) {
  return new Promise((resolve, reject) => {
    canvas.toBlob(
      (blob) => (blob ? resolve(blob) : reject(new InputError("no-memory"))),
      type,
      JPEG_QUALITY,
    );
  });
}
