import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import {
  guessUpAxis,
  projectPoint,
  readFspy,
  readFspyProject,
  withUpAxis,
} from "../../../web/camera/index.js";
import { turnedClockwise } from "../../../web/camera/world.js";
import {
  anyCamera,
  anyPrincipalPoint,
  between,
  fspyParameters,
  fspyProject,
  pixelDistance,
  posedCamera,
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
