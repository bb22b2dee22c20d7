// What a picture file's structure says before any decoding: a decoder would spend gigabytes on a
// huge picture, and some show half of a cut-off one without a word.

/**
 * @typedef {object} PictureHeader
 * @property {"JPEG" | "PNG" | "WebP" | "AVIF" | "HEIC" | "TIFF" | "GIF" | "BMP"} format
 * @property {number} width As stored, before any orientation; 0 where unknown.
 * @property {number} height
 * @property {boolean} isWhole
 * @property {[number, number]} [exifChunk] Its byte range, in a PNG or WebP.
 * @property {number[]} [turns] Where an AVIF or HEIC keeps its anticlockwise quarter turns.
 * @property {boolean} [isMirrored] Whether it also has a mirror property.
 */

/** @typedef {Omit<PictureHeader, "format">} Findings */

/**
 * @param {Uint8Array} bytes
 * @returns {PictureHeader | null} Null for a file that is no picture.
 */
export function readPictureHeader(bytes) {
  const format = formatOf(bytes);
  if (!format) return null;
  const findings = { width: 0, height: 0, isWhole: !Object.hasOwn(WALKERS, format) };
  try {
    WALKERS[format]?.(new DataView(bytes.buffer, bytes.byteOffset, bytes.length), bytes, findings);
  } catch (error) {
    // A walk past the file's end leaves it marked as cut off.
    if (!(error instanceof RangeError)) throw error;
  }
  return { format, ...findings };
}

/** @type {(bytes: Uint8Array, start: number, count?: number) => string} */
const textAt = (bytes, start, count = 4) =>
  String.fromCharCode(...bytes.subarray(start, start + count));

/**
 * @param {Uint8Array} bytes
 * @returns {PictureHeader["format"] | null}
 */
function formatOf(bytes) {
  const start = textAt(bytes, 0, 64);
  if (start.startsWith("\xff\xd8\xff")) return "JPEG";
  if (start.startsWith("\x89PNG")) return "PNG";
  if (/^RIFF.{4}WEBP/s.test(start)) return "WebP";
  if (/^.{4}ftyp(.{4})*avi[fs]/s.test(start)) return "AVIF";
  if (/^.{4}ftyp(.{4})*(hei[cxms]|mif1)/s.test(start)) return "HEIC";
  if (start.startsWith("II*\0") || start.startsWith("MM\0*")) return "TIFF";
  if (/^GIF8[79]a/.test(start)) return "GIF";
  return /^BM.{4}\0{4}/s.test(start) ? "BMP" : null;
}

/** @typedef {(view: DataView, bytes: Uint8Array, findings: Findings) => void} Walker */

/** @type {Walker} */
function walkJpeg(view, bytes, findings) {
  const [END, TABLES] = [0xd9, [0xc4, 0xc8, 0xcc]];
  // Segments are skipped whole, so an embedded thumbnail's end is not taken for the picture's.
  for (let at = bytes.indexOf(0xff, 2); at >= 0; at = bytes.indexOf(0xff, at)) {
    const marker = view.getUint8(at + 1);
    if (marker === END) return void (findings.isWhole = true);
    if (marker >> 4 === 0xc && !TABLES.includes(marker)) {
      findings.height = view.getUint16(at + 5);
      findings.width = view.getUint16(at + 7);
    }
    const hasLength = marker >= 0xc0 && marker !== 0xff && (marker < 0xd0 || marker > END);
    at += hasLength ? 2 + view.getUint16(at + 2) : 1;
  }
}

/** @type {Walker} */
function walkPng(view, bytes, findings) {
  findings.width = view.getUint32(16);
  findings.height = view.getUint32(20);
  for (let at = 8; !findings.isWhole;) {
    const end = at + 12 + view.getUint32(at);
    const type = textAt(bytes, at + 4);
    if (type === "eXIf") findings.exifChunk = [at, end];
    findings.isWhole = type === "IEND";
    at = end;
  }
}

/** @type {Walker} */
function walkWebp(view, bytes, findings) {
  const uint32 = (/** @type {number} */ at) => view.getUint32(at, true);
  const kind = textAt(bytes, 12);
  if (kind === "VP8X") {
    [findings.width, findings.height] = [23, 26].map((at) => (uint32(at) >>> 8) + 1);
  } else if (kind === "VP8L") {
    [findings.width, findings.height] = [0, 14].map((bit) => ((uint32(21) >>> bit) & 0x3fff) + 1);
  } else {
    [findings.width, findings.height] = [0, 16].map((bit) => (uint32(26) >>> bit) & 0x3fff);
  }
  const fileEnd = 8 + uint32(4);
  for (let at = 12; at + 8 <= fileEnd;) {
    const end = at + 8 + 2 * Math.ceil(uint32(at + 4) / 2);
    if (textAt(bytes, at) === "EXIF") findings.exifChunk = [at, end];
    at = end;
  }
  findings.isWhole = fileEnd <= bytes.length;
}

/** AVIF and HEIC. @type {Walker} */
function walkBoxes(view, bytes, findings) {
  /** The containers on the way to the sizes, with the bytes before their first child. */
  const CONTAINERS = new Map([
    ["meta", 12],
    ["iprp", 8],
    ["ipco", 8],
  ]);
  let hasData = false;
  let at = 0;
  while (at + 8 <= bytes.length) {
    const type = textAt(bytes, at + 4);
    // Tiles and thumbnails have sizes too; the picture's is the largest.
    if (type === "ispe") {
      const [width, height] = [view.getUint32(at + 12), view.getUint32(at + 16)];
      if (width * height > findings.width * findings.height)
        Object.assign(findings, { width, height });
    }
    if (type === "irot") findings.turns = [...(findings.turns ?? []), at + 8];
    if (type === "imir") findings.isMirrored = true;
    // What follows the data may be a maker's trailer, which is no box.
    if (hasData && findings.width > 0 && type !== "mdat") break;
    hasData ||= type === "mdat";
    const stated = view.getUint32(at);
    const size = stated === 1 ? Number(view.getBigUint64(at + 8)) : stated || bytes.length - at;
    if (at + size > bytes.length) return;
    at += CONTAINERS.get(type) ?? Math.max(8, size);
  }
  findings.isWhole = hasData;
}

/** @type {Partial<Record<PictureHeader["format"], Walker>>} */
const WALKERS = { JPEG: walkJpeg, PNG: walkPng, WebP: walkWebp, AVIF: walkBoxes, HEIC: walkBoxes };
