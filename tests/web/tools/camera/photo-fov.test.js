import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { photoFov } from "../../../../web/tools/camera/index.js";
import { blackPng, jpegWithExif, pngWithExif, webpWithExif } from "./fixtures.js";

const fovOf = (sensorHeight, focalLength) =>
  (360 / Math.PI) * Math.atan(sensorHeight / 2 / focalLength);
const exifSize = (width, height) => ({ PixelXDimension: width, PixelYDimension: height });
const resolution = (x, y = x) => ({ FocalPlaneXResolution: x, FocalPlaneYResolution: y });

const PHONE = { FocalLength: [42, 10], FocalLengthIn35mmFilm: 26, ...exifSize(4000, 3000) };
/** 6000 × 4000 pixels on 36 × 24 mm. */
const FULL_FRAME = {
  FocalLength: [35, 1],
  ...exifSize(6000, 4000),
  ...resolution([6000000, 1417], [4000000, 945]),
};
const FULL_FRAME_FOV = fovOf(24, 35);
// A 4:3 frame with film's diagonal is 34.613 × 25.960 mm.
const [PHONE_FOV, PORTRAIT_PHONE_FOV] = [fovOf(25.96, 26), fovOf(34.613, 26)];

const KNOWN = {
  "an equivalent goes by the diagonal": [PHONE, 4000, 3000, PHONE_FOV],
  "a scaled copy keeps its angle": [PHONE, 333, 250, PHONE_FOV],
  "the decoded size says which side is up": [
    { ...PHONE, Orientation: 6 },
    600,
    800,
    PORTRAIT_PHONE_FOV,
  ],
  "an orientation that the decoder ignored": [{ ...PHONE, Orientation: 6 }, 800, 600, PHONE_FOV],
  "pixels turned by an editor": [PHONE, 600, 800, PORTRAIT_PHONE_FOV],
  "an equivalent alone": [{ FocalLengthIn35mmFilm: 26 }, 800, 600, PHONE_FOV],
  "zoom is already in the equivalent": [
    { ...PHONE, DigitalZoomRatio: [2, 1] },
    800,
    600,
    PHONE_FOV,
  ],
  "a resolution per inch, on a scaled copy": [FULL_FRAME, 900, 600, FULL_FRAME_FOV],
  "a resolution per centimetre": [
    { ...FULL_FRAME, ...resolution([5000, 3]), FocalPlaneResolutionUnit: 3 },
    900,
    600,
    FULL_FRAME_FOV,
  ],
  "a resolution per millimetre": [
    { ...FULL_FRAME, ...resolution([500, 3]), FocalPlaneResolutionUnit: 4 },
    900,
    600,
    FULL_FRAME_FOV,
  ],
  "a portrait EXIF size": [{ ...FULL_FRAME, ...exifSize(4000, 6000) }, 600, 900, fovOf(36, 35)],
  "zoom is already in the resolution": [
    { ...FULL_FRAME, ...resolution([12000000, 1417]), DigitalZoomRatio: [2, 1] },
    900,
    600,
    fovOf(12, 35),
  ],
  "a square frame cut in the camera": [
    { ...FULL_FRAME, ...exifSize(4000, 4000), ...resolution([4000000, 1417], [4000000, 945]) },
    600,
    600,
    FULL_FRAME_FOV,
  ],
  "a zero equivalent gives way to the resolution": [
    { ...FULL_FRAME, FocalLengthIn35mmFilm: 0 },
    900,
    600,
    FULL_FRAME_FOV,
  ],
  "an equivalent outranks a nonsense resolution": [
    { ...PHONE, ...resolution([72, 1]) },
    800,
    600,
    PHONE_FOV,
  ],
};

for (const [name, [tags, width, height, expected]] of Object.entries(KNOWN)) {
  test(name, async () => {
    const { verticalFov, reason } = await photoFov(jpegWithExif(tags), { width, height });
    assert.ok(Math.abs(verticalFov - expected) < 0.05, `${verticalFov ?? reason}, not ${expected}`);
  });
}

const UNKNOWN = [
  ["no-focal-length", { Model: "Scanner" }, 800, 600],
  ["no-focal-length", { FocalLength: [0, 0], FocalLengthIn35mmFilm: 0 }, 800, 600],
  ["no-sensor-size", { FocalLength: [35, 1], ...exifSize(4000, 3000) }, 800, 600],
  ["no-sensor-size", { FocalLength: [35, 1], ...resolution([6000000, 1417]) }, 900, 600],
  ["cropped", PHONE, 800, 580],
  ["cropped", FULL_FRAME, 800, 600],
  ["resized", { ...FULL_FRAME, ...exifSize(1500, 1000) }, 1500, 1000],
  ["panorama", { ...PHONE, ...exifSize(12000, 3000) }, 1200, 300],
  ["implausible", { ...FULL_FRAME, ...resolution([72, 1]) }, 900, 600],
  ["implausible", { ...FULL_FRAME, ...resolution([900000, 1]) }, 900, 600],
  ["implausible", { ...PHONE, FocalLengthIn35mmFilm: 4 }, 800, 600],
  ["implausible", { ...PHONE, FocalLengthIn35mmFilm: 65535 }, 800, 600],
];

test("where EXIF cannot tell, the answer says why", async () => {
  for (const [code, tags, width, height] of UNKNOWN) {
    const result = await photoFov(jpegWithExif(tags), { width, height });
    assert.deepEqual([result.verticalFov, result.code], [null, code], JSON.stringify(tags));
    assert.match(result.reason, /\w+ .*\.$/);
  }
  for (const bytes of [blackPng(4, 3), Buffer.from("not a picture"), new Uint8Array()]) {
    assert.equal((await photoFov(bytes, { width: 4, height: 3 })).code, "no-exif");
  }
});

test("PNG, WebP, an ArrayBuffer and a view into a larger one all read alike", async () => {
  const tags = { ...PHONE, Model: "Phone 1  " };
  const jpeg = jpegWithExif(tags);
  const view = Buffer.concat([Buffer.alloc(7), jpeg]).subarray(7);
  for (const bytes of [pngWithExif(tags), webpWithExif(tags), new Uint8Array(jpeg).buffer, view]) {
    const { verticalFov, ...rest } = await photoFov(bytes, { width: 800, height: 600 });
    assert.ok(Math.abs(verticalFov - PHONE_FOV) < 0.05);
    assert.deepEqual(rest, {
      source: "35mm-equivalent",
      equivalentFocalLength: 26,
      model: "Phone 1",
    });
  }
});

test("damaged EXIF gives an angle or a reason, never an exception", async () => {
  const intact = jpegWithExif({ ...FULL_FRAME, Orientation: 1 });
  const damage = fc.array(fc.tuple(fc.nat(560), fc.nat(255)), { maxLength: 30 });
  const property = fc.asyncProperty(damage, async (changes) => {
    const bytes = Buffer.from(intact);
    for (const [at, value] of changes) bytes[at] = value;
    const { verticalFov, reason } = await photoFov(bytes, { width: 900, height: 600 });
    assert.ok(verticalFov === null ? reason : verticalFov > 0 && verticalFov < 130);
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});

test("wrong arguments are named", async () => {
  await assert.rejects(photoFov(jpegWithExif(PHONE)), /width/);
  await assert.rejects(photoFov(jpegWithExif(PHONE), { width: 4, height: NaN }), /height.*NaN/);
  await assert.rejects(photoFov("lab.jpg", { width: 4, height: 3 }), /bytes/);
});

test("a picture that no pinhole took has no field of view, whatever its shape and focal length", async () => {
  const withXmp = (xmp) => Buffer.concat([jpegWithExif(PHONE), Buffer.from(xmp)]);
  const cases = [
    [jpegWithExif({ ...PHONE, CustomRendered: 6 }), "panorama"],
    [withXmp('<rdf:Description GPano:ProjectionType="equirectangular"/>'), "panorama"],
    [withXmp("<GPano:ProjectionType>cylindrical</GPano:ProjectionType>"), "panorama"],
    [jpegWithExif({ ...PHONE, LensModel: "EF8-15mm f/4L FISHEYE USM" }), "fisheye"],
    // Apple's HDR and portrait modes have their own values.
    [jpegWithExif({ ...PHONE, CustomRendered: 8, LensModel: "back camera" }), undefined],
  ];
  for (const [file, code] of cases) assert.equal((await photoFov(file, [800, 600])).code, code);
});
