// Files and cameras made to order, so that each test states what it feeds in.
import { crc32, deflateSync } from "node:zlib";
import fc from "fast-check";
import { cameraBasis, focalLengthFromFov } from "../../../../web/scene/projection.js";

const DEGREE = Math.PI / 180;
const [MAIN, EXIF, GPS] = [0, 1, 2];
const [ASCII, SHORT, LONG, RATIONAL] = [2, 3, 4, 5];
const TAGS = {
  Model: [MAIN, 0x0110, ASCII],
  Orientation: [MAIN, 0x0112, SHORT],
  Artist: [MAIN, 0x013b, ASCII],
  ExifPointer: [MAIN, 0x8769, LONG],
  GpsPointer: [MAIN, 0x8825, LONG],
  FocalLength: [EXIF, 0x920a, RATIONAL],
  PixelXDimension: [EXIF, 0xa002, LONG],
  PixelYDimension: [EXIF, 0xa003, LONG],
  FocalPlaneXResolution: [EXIF, 0xa20e, RATIONAL],
  FocalPlaneYResolution: [EXIF, 0xa20f, RATIONAL],
  FocalPlaneResolutionUnit: [EXIF, 0xa210, SHORT],
  CustomRendered: [EXIF, 0xa401, SHORT],
  DigitalZoomRatio: [EXIF, 0xa404, RATIONAL],
  FocalLengthIn35mmFilm: [EXIF, 0xa405, SHORT],
  LensModel: [EXIF, 0xa434, ASCII],
  GPSAltitude: [GPS, 0x0006, RATIONAL],
};
const DIRECTORY_BYTES = 400;

/** EXIF as a little-endian TIFF block. Rationals are [numerator, denominator]. */
export function exifBlock(tags) {
  const block = Buffer.alloc(8 + 3 * DIRECTORY_BYTES);
  block.write("II*\0\x08", "latin1");
  const startOf = (directory) => 8 + directory * DIRECTORY_BYTES;
  const all = { ...tags, ExifPointer: startOf(EXIF), GpsPointer: startOf(GPS) };
  for (const directory of [MAIN, EXIF, GPS]) {
    const names = Object.keys(TAGS).filter((name) => TAGS[name][0] === directory && name in all);
    let at = block.writeUInt16LE(names.length, startOf(directory));
    let spill = at + 12 * names.length + 4;
    for (const name of names) {
      const [, id, type] = TAGS[name];
      const value = type === ASCII ? all[name].padEnd(4) : all[name];
      at = block.writeUInt16LE(type, block.writeUInt16LE(id, at));
      at = block.writeUInt32LE(type === ASCII ? value.length + 1 : 1, at);
      at = block.writeUInt32LE(type === SHORT || type === LONG ? value : spill, at);
      if (type === ASCII) spill += block.write(`${value}\0`, spill);
      if (type === RATIONAL) {
        spill = block.writeUInt32LE(value[1], block.writeUInt32LE(value[0], spill));
      }
    }
  }
  return block;
}

const latin1 = (text) => Buffer.from(text, "latin1");
const uint32 = (value, order = "BE") => {
  const bytes = Buffer.alloc(4);
  bytes[`writeUInt32${order}`](value);
  return bytes;
};

/** Adds EXIF to a JPEG. The default one has no picture in it. */
export function jpegWithExif(tags, jpeg = latin1("\xff\xd8\xff\xd9")) {
  const body = Buffer.concat([latin1("Exif\0\0"), exifBlock(tags)]);
  const marker = Buffer.concat([latin1("\xff\xe1"), uint32(body.length + 2).subarray(2)]);
  return Buffer.concat([jpeg.subarray(0, 2), marker, body, jpeg.subarray(2)]);
}

/** A JPEG that states its size, and has no pixels. */
export function jpegHeader(width, height) {
  const size = uint32(height * 2 ** 16 + width);
  return Buffer.concat([
    latin1("\xff\xd8\xff\xc0\0\x0b\x08"),
    size,
    latin1("\x01\x01\x11\0\xff\xd9"),
  ]);
}

export function pngChunk(type, data) {
  const body = Buffer.concat([latin1(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

/** A black PNG of one bit a pixel, which stays a small file at any size. */
export function blackPng(width, height) {
  return Buffer.concat([
    latin1("\x89PNG\r\n\x1a\n"),
    pngChunk("IHDR", Buffer.concat([uint32(width), uint32(height), latin1("\x01\0\0\0\0")])),
    pngChunk("IDAT", deflateSync(Buffer.alloc((1 + Math.ceil(width / 8)) * height))),
    pngChunk("IEND", Buffer.alloc(0)),
  ]);
}

export function pngWithExif(tags, png = blackPng(4, 3)) {
  return Buffer.concat([png.subarray(0, 33), pngChunk("eXIf", exifBlock(tags)), png.subarray(33)]);
}

/** Adds EXIF to an extended WebP, as browsers write them. The default one has no picture in it. */
export function webpWithExif(tags, webp = latin1("RIFF\0\0\0\0WEBPVP8X\x0a".padEnd(30, "\0"))) {
  const block = exifBlock(tags);
  const file = Buffer.concat([webp, latin1("EXIF"), uint32(block.length, "LE"), block]);
  file.writeUInt32LE(file.length - 8, 4);
  file[20] |= 0x08;
  return file;
}

/** A camera in fSpy's terms, as it exports one. `toFile` maps a world vector to the file's axes. */
export function fspyParameters(camera, toFile = (vector) => vector) {
  const { width, height, principalPoint } = camera;
  const { right, up, forward } = cameraBasis(camera);
  const columns = [right, up, forward.map((value) => -value), camera.position].map(toFile);
  const unit = Math.max(width, height) / 2;
  return {
    principalPoint: {
      x: ((principalPoint.x - 0.5) * width) / unit,
      y: ((0.5 - principalPoint.y) * height) / unit,
    },
    cameraTransform: {
      rows: [...[0, 1, 2].map((row) => columns.map((column) => column[row])), [0, 0, 0, 1]],
    },
    // Wrong on purpose, as fSpy's own is for portrait photos.
    verticalFieldOfView: 1,
    relativeFocalLength: focalLengthFromFov(camera.verticalFov, height) / unit,
    imageWidth: width,
    imageHeight: height,
  };
}

export function fspyProject(state, image = Buffer.from("picture"), version = 1) {
  const json = Buffer.from(JSON.stringify(state));
  const header = [version, json.length, image.length].map((value) => uint32(value, "LE"));
  return Buffer.concat([latin1("fspy"), ...header, json, image]);
}

/** A camera above the origin. Angles are degrees, and `pitch` is below the horizon. */
export function posedCamera({ heading, pitch, cameraHeight = 1.5, ...rest }) {
  const [yaw, down] = [heading * DEGREE, pitch * DEGREE];
  const level = Math.cos(down);
  return {
    width: 1600,
    height: 1200,
    verticalFov: 50,
    roll: 0,
    principalPoint: { x: 0.5, y: 0.5 },
    position: [0, 0, cameraHeight],
    target: [level * Math.cos(yaw), level * Math.sin(yaw), cameraHeight - Math.sin(down)],
    ...rest,
  };
}

/** Evenly spread, where fast-check's doubles crowd round zero. */
export const between = (low, high) =>
  fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((i) => low + ((high - low) * i) / 1e6);

export const anyCamera = (overrides = {}) =>
  fc
    .record({
      size: fc.constantFrom([1600, 1200], [1200, 1600], [1920, 1080]),
      verticalFov: between(25, 85),
      heading: between(-180, 180),
      pitch: between(8, 65),
      roll: between(-12, 12),
      cameraHeight: between(0.4, 3),
      ...overrides,
    })
    .map(({ size: [width, height], ...pose }) => posedCamera({ width, height, ...pose }));

export const anyPrincipalPoint = fc.record({ x: between(0.1, 0.9), y: between(0.1, 0.9) });
export const anyPixelFraction = fc.record({ x: between(0, 1), y: between(0, 1) });
export const pixelDistance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
