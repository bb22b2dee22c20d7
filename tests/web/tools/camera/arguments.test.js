import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import * as api from "../../../../web/tools/camera/index.js";
import { fspyParameters, fspyProject, jpegWithExif, posedCamera } from "./fixtures.js";

const CAMERA = posedCamera({ heading: 30, pitch: 25 });
const SIZE = { width: 1600, height: 1200 };
const POINT = [2, 1, 0];
const PIXEL = { x: 800, y: 900 };
const CORNERS = [
  [2, 1],
  [3, 1],
  [3, 2],
  [2, 2],
].map(([x, y]) => api.projectPoint(CAMERA, [x, y, 0]));
const EDGES = CORNERS.map((from, i) => ({ axis: "xy"[i % 2], from, to: CORNERS[(i + 1) % 4] }));
const PHOTO = jpegWithExif({ FocalLengthIn35mmFilm: 28 });
const PROJECT = fspyProject({ cameraParameters: fspyParameters(CAMERA) });

/** A sound call of each public function. */
const CALLS = {
  assumedFov: [SIZE],
  calibrateFromEdges: [EDGES, { ...SIZE, verticalFov: 50, fovUncertainty: 1, cameraHeight: 2 }],
  calibrateFromPhoto: [
    { width: 64, height: 48, data: new Uint8ClampedArray(4 * 64 * 48) },
    { verticalFov: 50, fovUncertainty: 1, cameraHeight: 2 },
  ],
  calibrateFromRectangle: [CORNERS, SIZE],
  cameraBasis: [CAMERA],
  cameraHeightFromLength: [CAMERA, { from: CORNERS[0], to: CORNERS[1], length: 1 }],
  coverCrop: [SIZE, { width: 300, height: 100 }, { left: 5, top: 1000, width: 50, height: 60 }],
  decodeText: [PROJECT],
  depthOf: [CAMERA, POINT],
  floorPoint: [CAMERA, PIXEL, 0.5],
  focalLengthFromFov: [50, 24],
  fovFromEquivalent: [28, SIZE],
  fovFromFocalLength: [28, 24],
  guessUpAxis: [CAMERA],
  isFspyProject: [PROJECT],
  photoFov: [PHOTO, SIZE],
  pixelRay: [CAMERA, PIXEL],
  projectPoint: [CAMERA, POINT],
  readFspy: [PROJECT],
  readFspyProject: [PROJECT],
  readLensTags: [PHOTO],
  scaledToHeight: [CAMERA, 2],
  showsFloor: [CAMERA],
  turnedClockwise: [CAMERA],
  uprightCamera: [CAMERA, 7],
  withUpAxis: [CAMERA, "+y"],
};

/** Points become objects, pixels and sizes lists, and files `ArrayBuffer`s. */
function otherForm(value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value).buffer;
  if (typeof value !== "object") return value;
  const keys = Object.keys(value).join();
  if (keys === "0,1,2") return { x: value[0], y: value[1], z: value[2] };
  if (keys === "x,y") return Object.values(value);
  if (Array.isArray(value)) return value.map(otherForm);
  const renamed = { left: "x", top: "y" };
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [renamed[key] ?? key, otherForm(item)]),
  );
}

/** The way to every value inside the arguments. */
const pathsIn = (value) =>
  typeof value === "object" && !ArrayBuffer.isView(value)
    ? Object.keys(value).flatMap((key) => [
        [key],
        ...pathsIn(value[key]).map((path) => [key, ...path]),
      ])
    : [];

const replaced = (value, [key, ...rest], other) =>
  key === undefined
    ? other
    : Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
        [key]: replaced(value[key], rest, other),
      });

test("every public function is tried here", () => {
  const names = Object.keys(api).filter((name) => !["InputError", "vector"].includes(name));
  assert.deepEqual(names.sort(), Object.keys(CALLS).sort());
});

test("the other natural form of an argument gives the same result", async () => {
  // What a function passes through unread stays as it came.
  const read = (result) => (result?.position ? api.projectPoint(result, POINT) : result);
  for (const [name, args] of Object.entries(CALLS)) {
    const results = await Promise.all([api[name](...args), api[name](...args.map(otherForm))]);
    assert.deepEqual(read(results[1]), read(results[0]), name);
  }
  assert.deepEqual(
    api.coverCrop([1600, 1200], ["300", "100"]),
    api.coverCrop(SIZE, CALLS.coverCrop[1]),
  );
  assert.deepEqual(api.withUpAxis(CAMERA, "Y"), api.withUpAxis(CAMERA, "+y"));
  assert.deepEqual(await api.readFspy(new Blob([PROJECT])), await api.readFspy(PROJECT));
});

test("a wrong value anywhere in any argument is named, and never becomes NaN", async (t) => {
  t.mock.method(console, "warn", () => {});
  const wrong = [undefined, null, NaN, Infinity, -1, 0, "", "wide", true, {}, [], [1], [NaN, 1, 2]];
  for (const [name, args] of Object.entries(CALLS)) {
    for (const path of pathsIn(args)) {
      for (const value of wrong) {
        const call = `${name} with ${path.join(".")} = ${JSON.stringify(value)}`;
        const result = await (async () => api[name](...replaced(args, path, value)))().catch(
          (e) => e,
        );
        if (result instanceof Error) assert.match(result.message, /must be .*, not /, call);
        else {
          const passedThrough = path[0] === "0" && /withUpAxis|scaledToHeight/.test(name);
          const { position, target, roll } = Object(result);
          JSON.stringify(passedThrough ? [position, target, roll] : result, (_, item) => {
            assert.ok(typeof item !== "number" || Number.isFinite(item), call);
            return item;
          });
        }
      }
    }
  }
});

test("any arguments give a result or a named error", async (t) => {
  t.mock.method(console, "warn", () => {});
  const calls = fc.tuple(
    fc.constantFrom(...Object.keys(CALLS)),
    fc.array(fc.anything(), { maxLength: 3 }),
  );
  const property = fc.asyncProperty(calls, async ([name, args]) => {
    const result = await (async () => api[name](...args))().catch((error) => error);
    if (result instanceof Error) assert.match(result.message, /must be .*, not /s);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("the usual slips are named", () => {
  const { verticalFov, ...lensless } = CAMERA;
  assert.throws(() => api.coverCrop({}, SIZE), /photoSize\.width must be a positive number/);
  assert.throws(() => api.projectPoint(lensless, POINT), /camera\.verticalFov/);
  assert.throws(() => api.projectPoint(Promise.resolve(CAMERA), POINT), /await it/);
  assert.throws(() => api.projectPoint(CAMERA, CAMERA.position), /in front of the camera/);
  assert.throws(() => api.pixelRay({ ...CAMERA, target: CAMERA.position }, PIXEL), /same point/);
  assert.throws(() => api.pixelRay(CAMERA, [verticalFov, 1, 2]), /pixel must be/);
});

test("an unknown key warns, and changes nothing else", async (t) => {
  for (const [calibrate, marks] of [
    [api.calibrateFromRectangle, CORNERS],
    [api.calibrateFromEdges, EDGES],
  ]) {
    const { warnings, ...result } = calibrate(marks, { ...SIZE, fov: 50 });
    assert.deepEqual({ ...result, warnings: warnings.slice(0, -1) }, calibrate(marks, SIZE));
    assert.equal(warnings.at(-1).code, "unknown-key");
    assert.match(warnings.at(-1).message, /"fov" in options is ignored.*verticalFov/);
    const exif = await api.photoFov(PHOTO, SIZE);
    assert.ok(
      calibrate(marks, { ...SIZE, ...exif }).warnings.every(({ code }) => code !== "unknown-key"),
    );
  }

  const { mock } = t.mock.method(console, "warn", () => {});
  for (let i = 0; i < 3; i++) {
    assert.deepEqual(
      api.projectPoint({ ...CAMERA, tilt: 5 }, POINT),
      api.projectPoint(CAMERA, POINT),
    );
    api.cameraHeightFromLength(CAMERA, { ...CALLS.cameraHeightFromLength[1], vertical: true });
  }
  assert.deepEqual(
    mock.calls.map((call) => call.arguments[0].match(/"\w+" in \w+/)[0]),
    ['"tilt" in camera', '"vertical" in known'],
  );
});
