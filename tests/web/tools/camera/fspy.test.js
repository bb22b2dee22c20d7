import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import {
  guessUpAxis,
  projectPoint,
  readFspy,
  readFspyProject,
  turnedClockwise,
  withUpAxis,
} from "../../../../web/tools/camera/index.js";
import {
  anyCamera,
  anyPrincipalPoint,
  between,
  blackPng,
  jpegHeader,
  jpegWithExif,
  pngWithExif,
  fspyParameters,
  fspyProject,
  pixelDistance,
  posedCamera,
  webpWithExif,
} from "./fixtures.js";

const CAMERA = posedCamera({ heading: 30, pitch: 20, roll: 3, principalPoint: { x: 0.7, y: 0.4 } });
const PARAMETERS = fspyParameters(CAMERA);
const JSON_TEXT = JSON.stringify(PARAMETERS, null, 2);
const PROJECT = fspyProject({ cameraParameters: PARAMETERS });
const cameras = anyCamera({ principalPoint: anyPrincipalPoint, pitch: between(-10, 50) });
const nearTarget = ({ target: [x, y, z] }) => [x + 0.1, y - 0.2, z + 0.15];

/** From our z-up world to that of a file with another axis up. */
const TO_FILE = {
  "+z": ([x, y, z]) => [x, y, z],
  "-z": ([x, y, z]) => [x, -y, -z],
  "+y": ([x, y, z]) => [x, z, -y],
  "-y": ([x, y, z]) => [x, -z, y],
  "+x": ([x, y, z]) => [z, x, y],
  "-x": ([x, y, z]) => [-z, x, -y],
};

test("any camera comes back in the file's axes, and stands up whichever axis is up", async () => {
  const axes = fc.constantFrom(...Object.keys(TO_FILE));
  const property = fc.asyncProperty(cameras, axes, async (truth, axis) => {
    const camera = await readFspy(
      fspyProject({ cameraParameters: fspyParameters(truth, TO_FILE[axis]) }),
    );
    const point = nearTarget(truth);
    const expected = projectPoint(truth, point);
    assert.ok(Math.abs(camera.verticalFov - truth.verticalFov) < 1e-9);
    assert.ok(pixelDistance(projectPoint(camera, TO_FILE[axis](point)), expected) < 1e-4);
    assert.equal(guessUpAxis(camera), axis);
    assert.ok(pixelDistance(projectPoint(withUpAxis(camera, axis), point), expected) < 1e-4);
  });
  await fc.assert(property, { seed: 4, numRuns: 300 });
});

test("a camera turns with its photo", () => {
  const property = fc.property(cameras, (camera) => {
    const { x, y } = projectPoint(camera, nearTarget(camera));
    const turned = projectPoint(turnedClockwise(camera), nearTarget(camera));
    assert.ok(pixelDistance(turned, { x: camera.height - y, y: x }) < 1e-6);
  });
  fc.assert(property, { seed: 5 });
});

/** EXIF's table: where a pixel of the upright photo, of size w × h, is stored. */
const STORED_AT = {
  1: (x, y) => [x, y],
  2: (x, y, w) => [w - x, y],
  3: (x, y, w, h) => [w - x, h - y],
  4: (x, y, w, h) => [x, h - y],
  5: (x, y) => [y, x],
  6: (x, y, w) => [y, w - x],
  7: (x, y, w, h) => [h - y, w - x],
  8: (x, y, w, h) => [h - y, x],
};

/** What fSpy finds on the stored pixels. For a mirrored photo, that is a world with x reversed. */
function storedParameters(truth, orientation, toFile) {
  const upright = fspyParameters(truth);
  // The orientation as a map of fSpy's image plane, whose y is up.
  const stored = (x, y) =>
    STORED_AT[orientation](x, -y, 0, 0).map((value, i) => (i ? -value : value));
  const sign = [2, 4, 5, 7].includes(orientation) ? -1 : 1;
  const rows = upright.cameraTransform.rows.map(([right, up, ...rest], row) =>
    [...stored(right, up), ...rest].map((value) => (row === 0 ? sign * value : value)),
  );
  const columns = [0, 1, 2, 3].map((column) => toFile(rows.map((row) => row[column])));
  const [x, y] = stored(upright.principalPoint.x, upright.principalPoint.y);
  return {
    ...upright,
    ...(orientation > 4 && { imageWidth: truth.height, imageHeight: truth.width }),
    principalPoint: { x, y },
    cameraTransform: { rows: [0, 1, 2].map((row) => columns.map((column) => column[row])) },
  };
}

test("a project's camera is that of its photo shown upright, in all eight orientations", async () => {
  const axes = fc.constantFrom(...Object.keys(TO_FILE));
  for (let orientation = 1; orientation <= 8; orientation++) {
    const property = fc.asyncProperty(cameras, axes, async (truth, axis) => {
      const cameraParameters = storedParameters(truth, orientation, TO_FILE[axis]);
      const header = jpegHeader(cameraParameters.imageWidth, cameraParameters.imageHeight);
      const image = jpegWithExif({ Orientation: orientation }, header);
      const { camera, warnings } = await readFspyProject(fspyProject({ cameraParameters }, image));
      const isMirrored = [2, 4, 5, 7].includes(orientation);
      assert.deepEqual(
        warnings.map(({ code }) => code),
        isMirrored ? ["mirrored"] : [],
      );
      assert.deepEqual([camera.width, camera.height], [truth.width, truth.height]);
      assert.equal(guessUpAxis(camera), axis);
      // Mirrored twice, the world may have made half a turn about its vertical.
      const [x, y, z] = nearTarget(truth);
      const misses = (isMirrored ? [1, -1] : [1]).map((sign) =>
        pixelDistance(
          projectPoint(withUpAxis(camera, axis), [sign * x, sign * y, z]),
          projectPoint(truth, [x, y, z]),
        ),
      );
      assert.ok(Math.min(...misses) < 1e-4, `${orientation}: ${misses}`);
    });
    await fc.assert(property, { seed: 7, numRuns: 40 });
  }
});

test("a camera that was fitted to the upright photo is not turned again", async () => {
  const webp = Buffer.from("RIFF\0\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\x02\0\0\x03\0\0", "latin1");
  for (const image of [
    jpegWithExif({ Orientation: 6 }, jpegHeader(1200, 1600)),
    pngWithExif({ Orientation: 8 }, blackPng(3, 4)),
    webpWithExif({ Orientation: 5 }, webp),
  ]) {
    const project = fspyProject({ cameraParameters: PARAMETERS }, image);
    assert.deepEqual(await readFspy(project), await readFspy(PROJECT));
  }
});

test("a project warns of a photo that no pinhole took", async () => {
  const photos = { panorama: { CustomRendered: 6 }, fisheye: { LensModel: "8mm F3.5 Fish-Eye" } };
  for (const [code, tags] of Object.entries(photos)) {
    const project = fspyProject({ cameraParameters: PARAMETERS }, jpegWithExif(tags));
    assert.equal((await readFspyProject(project)).warnings[0].code, code);
  }
});

test("a project gives its photo, and its unit once a reference distance is set", async () => {
  const read = (referenceDistanceAxis) => {
    const calibrationSettingsBase = { referenceDistanceAxis, referenceDistanceUnit: "Inches" };
    return readFspyProject(fspyProject({ cameraParameters: PARAMETERS, calibrationSettingsBase }));
  };
  const { image, metresPerUnit } = await read("xAxis");
  assert.equal(Buffer.from(image).toString(), "picture");
  assert.equal(metresPerUnit, 0.0254);
  assert.equal((await read(null)).metresPerUnit, null);
});

test("JSON reads the same however an editor saved it", async () => {
  const expected = await readFspy(PROJECT);
  const files = [
    Buffer.from(JSON_TEXT),
    Buffer.from(`\ufeff${JSON_TEXT.replaceAll("\n", "\r\n")}\r\n`),
    Buffer.from(`\ufeff${JSON_TEXT}`, "utf16le"),
    Buffer.from(JSON_TEXT, "utf16le"),
    Buffer.from(`\ufeff${JSON_TEXT}`, "utf16le").swap16(),
    Buffer.from(JSON.stringify({ cameraParameters: PARAMETERS })),
  ];
  for (const file of files) assert.deepEqual(await readFspy(file), expected);
});

test("each kind of bad file is refused by name", async () => {
  const changed = (fields) => Buffer.from(JSON.stringify({ ...PARAMETERS, ...fields }));
  const rows = PARAMETERS.cameraTransform.rows.map(([x, ...rest]) => [-x, ...rest]);
  const cases = [
    [fspyProject({ cameraParameters: null }), "fspy-uncalibrated", /calibrated/],
    [fspyProject({}), "fspy-uncalibrated", /calibrated/],
    [fspyProject({}, undefined, 2), "fspy-newer", /version 2/],
    [PROJECT.subarray(0, 9), "fspy-cut-off", /cut off/],
    [PROJECT.subarray(0, -1), "fspy-cut-off", /cut off/],
    [Buffer.from(JSON_TEXT.slice(0, 200)), "fspy-cut-off", /cut off/],
    [changed({ relativeFocalLength: null }), "fspy-damaged", /relativeFocalLength/],
    [changed({ imageWidth: -1 }), "fspy-damaged", /imageWidth/],
    [changed({ cameraTransform: { rows } }), "fspy-damaged", /cameraTransform/],
    [Buffer.from('{"name": "other"}'), "not-fspy", /neither/],
    [Buffer.alloc(0), "not-fspy", /neither/],
  ];
  for (const [file, code, message] of cases)
    await assert.rejects(readFspy(file), { code, message });
});

test("fuzz: any file gives a sound camera or a named error", async () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 6 });
  const damaged = fc
    .tuple(
      fc.constantFrom(PROJECT, Buffer.from(JSON_TEXT)),
      edits,
      fc.option(fc.nat(900), { freq: 2 }),
    )
    .map(([intact, changes, end]) => {
      const bytes = Buffer.from(intact);
      for (const [at, value] of changes) bytes[at % bytes.length] = value;
      return bytes.subarray(0, end ?? undefined);
    });
  const wrongField = fc
    .tuple(fc.constantFrom(...Object.keys(PARAMETERS)), fc.jsonValue())
    .map(([field, value]) => fspyProject({ cameraParameters: { ...PARAMETERS, [field]: value } }));
  const wrongState = fc
    .jsonValue()
    .chain((value) =>
      fc.constantFrom(fspyProject(value), fspyProject({ cameraParameters: value })),
    );
  const outcomes = new Set();
  const files = fc.oneof(damaged, wrongField, wrongState, fc.uint8Array());
  const property = fc.asyncProperty(files, async (file) => {
    const result = await readFspy(file).catch((error) => error);
    outcomes.add(result.code ?? "camera");
    if (result instanceof Error) return assert.match(result.code, /fspy/);
    const { x, y } = projectPoint(result, result.target);
    assert.ok([x, y, result.roll].every(Number.isFinite));
    assert.ok(result.verticalFov > 0 && result.verticalFov < 180);
  });
  await fc.assert(property, { seed: 6, numRuns: 4000 });
  assert.equal(outcomes.size, 6, [...outcomes].join());
});
