import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import {
  calibrateFromEdges,
  calibrateFromRectangle,
  cameraHeightFromLength,
  floorPoint,
  pixelRay,
  projectPoint,
} from "../../../../web/tools/camera/index.js";
import { cameraBasis, depthOf } from "../../../../web/scene/projection.js";
import { DEGREE, add, cross, length, scale } from "../../../../web/engine/geometry.js";
import { anyCamera, anyPixelFraction, between, posedCamera } from "./fixtures.js";

const AXES = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };
const SIZE = { width: 1600, height: 1200 };
const sizeOf = ({ width, height }) => ({ width, height });
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

/** The corners of a floor rectangle, low in the photo and about a third of it wide. */
function rectangleIn(camera, aspect = 1) {
  const centre = floorPoint(camera, { x: camera.width / 2, y: camera.height * 0.7 });
  const half = 0.3 * depthOf(camera, centre) * Math.tan((camera.verticalFov * DEGREE) / 2);
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => projectPoint(camera, add(centre, [x * half, y * half * aspect, 0])));
}

function edgeAt(camera, axis, { x, y }) {
  const { origin, direction } = pixelRay(camera, { x: x * camera.width, y: y * camera.height });
  const middle = add(origin, scale(direction, 3));
  const [from, to] = [-0.4, 0.4].map((s) =>
    projectPoint(camera, add(middle, scale(AXES[axis], s))),
  );
  return { axis, from, to };
}

/** Degrees. The room's level axes may come out reversed, which changes nothing. */
function errorsOf(camera, truth) {
  const inCamera = (which, i) => Object.values(cameraBasis(which)).map((axis) => axis[i]);
  const angle = (i) => Math.asin(length(cross(inCamera(camera, i), inCamera(truth, i)))) / DEGREE;
  assert.ok(cameraBasis(camera).up[2] > 0, "the camera is upside down");
  return {
    fov: Math.abs(camera.verticalFov - truth.verticalFov),
    tilt: angle(2),
    heading: angle(0),
  };
}

function assertRecovered({ camera }, truth) {
  const errors = errorsOf(camera, truth);
  assert.ok(Math.max(...Object.values(errors)) < 0.01, JSON.stringify(errors));
}

/** Seen from a corner, both pairs of sides converge, and so they show the lens. */
const cornerOn = { heading: fc.tuple(between(20, 70), fc.nat(3)).map(([a, k]) => a + 90 * k) };

test("exact corners give the pose to 0.01°, in any order round the rectangle", () => {
  const property = fc.property(
    anyCamera(),
    between(0.5, 1.5),
    fc.boolean(),
    (truth, aspect, isReversed) => {
      const [a, b, c, d] = rectangleIn(truth, aspect);
      const options = { ...sizeOf(truth), verticalFov: truth.verticalFov };
      assertRecovered(
        calibrateFromRectangle(isReversed ? [b, a, d, c] : [a, b, c, d], options),
        truth,
      );
    },
  );
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("exact corners give the lens to 0.01° too, or a warning that they cannot", () => {
  let measured = 0;
  const property = fc.property(anyCamera(cornerOn), between(0.7, 1.4), (truth, aspect) => {
    const result = calibrateFromRectangle(rectangleIn(truth, aspect), sizeOf(truth));
    if (result.fovSource !== "measured") return assert.notDeepEqual(result.warnings, []);
    measured += 1;
    assertRecovered(result, truth);
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
  assert.ok(measured > 200, `only ${measured} of 300 were measured`);
});

test("exact edges along any two or three directions give the camera to 0.01°", () => {
  const spots = [
    [0.15, 0.2],
    [0.85, 0.8],
    [0.2, 0.85],
    [0.8, 0.15],
  ].map(([x, y]) => ({ x, y }));
  const directions = fc.constantFrom("xyz", "xy", "xz", "yz");
  const cameras = anyCamera({ ...cornerOn, verticalFov: between(40, 85) });
  const property = fc.property(cameras, directions, (truth, axes) => {
    const edges = [...axes].flatMap((axis) => spots.map((spot) => edgeAt(truth, axis, spot)));
    assertRecovered(calibrateFromEdges(edges, sizeOf(truth)), truth);
  });
  fc.assert(property, { seed: 9, numRuns: 150 });
});

// docs/benchmarks.md quotes the figures that this prints. The limits guard against a worse fit: the
// noise itself allows no better than about 1.5° of tilt at the 95th percentile.
test("one pixel of noise at each corner", (t) => {
  const gaussian = fc
    .tuple(between(1e-6, 1), between(0, 2 * Math.PI))
    .map(([u, angle]) => Math.sqrt(-2 * Math.log(u)) * Math.cos(angle));
  const cameras = anyCamera({
    ...cornerOn,
    size: fc.constant([1600, 1200]),
    verticalFov: between(45, 70),
    pitch: between(15, 45),
  });
  const noises = fc.array(gaussian, { minLength: 8, maxLength: 8 });
  const trials = fc.sample(fc.tuple(cameras, noises), { seed: 10, numRuns: 500 });
  for (const [isLensKnown, limits] of [
    [true, { tilt: 2 }],
    [false, { tilt: 3, fov: 6 }],
  ]) {
    const errors = trials.map(([truth, noise]) => {
      const corners = rectangleIn(truth).map(({ x, y }, i) => ({
        x: x + noise[i],
        y: y + noise[i + 4],
      }));
      const options = { ...SIZE, verticalFov: isLensKnown ? truth.verticalFov : null };
      return errorsOf(calibrateFromRectangle(corners, options).camera, truth);
    });
    for (const [name, limit] of Object.entries(limits)) {
      const sorted = errors.map((error) => error[name]).sort((a, b) => a - b);
      const [median, high] = [sorted[250], sorted[475]];
      const lens = isLensKnown ? "known" : "measured";
      t.diagnostic(`lens ${lens}, ${name}: median ${median.toFixed(2)}°, 95 % ${high.toFixed(2)}°`);
      assert.ok(high < limit, `${name} is off by ${high}°`);
    }
  }
});

test("sides that are parallel in the photo get a warning and an ordinary lens", () => {
  for (const pose of [
    { heading: 90, pitch: 25 },
    { heading: 90.3, pitch: 25 },
    { heading: 30, pitch: 89.9 },
  ]) {
    const result = calibrateFromRectangle(rectangleIn(posedCamera(pose)), SIZE);
    assert.ok(codesOf(result).includes("near-parallel"), JSON.stringify(result));
    assert.ok(Math.abs(result.camera.verticalFov - 50) < 1);
    assert.ok(Math.abs(result.pitch - pose.pitch) < 1);
  }
});

test("marks that cannot give a camera are refused by name", () => {
  const truth = posedCamera({ heading: 50, pitch: 25 });
  const [a, b, c, d] = rectangleIn(truth);
  const speck = [a, b, c, d].map(({ x, y }) => ({ x: 800 + x / 100, y: 800 + y / 100 }));
  const [level, upright] = ["x", "z"].map((axis) => edgeAt(truth, axis, { x: 0.3, y: 0.6 }));
  const skyward = posedCamera({ heading: 50, pitch: -35 });
  const ceiling = [..."xyz"].flatMap((axis) =>
    [0.2, 0.8].map((x) => edgeAt(skyward, axis, { x, y: x })),
  );
  for (const [result, code] of [
    [calibrateFromRectangle([a, c, b, d], SIZE), "not-convex"],
    [calibrateFromRectangle([a, a, c, d], SIZE), "not-convex"],
    [calibrateFromRectangle(speck, SIZE), "uncertain"],
    [calibrateFromEdges([level, upright], SIZE), "too-few-edges"],
    [calibrateFromEdges([level, level, upright, upright], SIZE), "uncertain"],
    [calibrateFromEdges(ceiling, SIZE), "no-floor"],
  ]) {
    assert.deepEqual([result.camera, codesOf(result)], [null, [code]]);
  }
});

test("an edge given the wrong direction gets a warning", () => {
  const truth = posedCamera({ heading: 50, pitch: 25 });
  const edges = [..."xyz"].flatMap((axis) =>
    [0.2, 0.5, 0.8].map((x) => edgeAt(truth, axis, { x, y: 1 - x })),
  );
  edges[0].axis = "y";
  assert.ok(codesOf(calibrateFromEdges(edges, SIZE)).includes("poor-fit"));
});

test("marks dropped anywhere never give a wild camera", () => {
  const points = fc.array(anyPixelFraction, { minLength: 12, maxLength: 12 });
  const property = fc.property(points, fc.option(between(20, 90)), (fractions, verticalFov) => {
    const pixels = fractions.map(({ x, y }) => ({ x: x * 1600, y: y * 1200 }));
    const edges = [..."xxyyzz"].map((axis, i) => ({ axis, from: pixels[i], to: pixels[i + 6] }));
    for (const { camera, warnings } of [
      calibrateFromRectangle(pixels.slice(0, 4), { ...SIZE, verticalFov }),
      calibrateFromEdges(edges, { ...SIZE, verticalFov, fovUncertainty: 2 }),
    ]) {
      if (!camera) assert.equal(warnings.length, 1);
      else
        assert.ok(
          [...camera.target, camera.roll].every(Number.isFinite) &&
            camera.verticalFov > 2 &&
            camera.verticalFov < 115,
        );
    }
  });
  fc.assert(property, { seed: 11, numRuns: 300 });
});

test("good edges pull an uncertain field of view towards the true one", () => {
  const truth = posedCamera({ heading: 50, pitch: 25 });
  const edges = [..."xyz"].flatMap((axis) =>
    [0.1, 0.9].flatMap((x) => [0.1, 0.9].map((y) => edgeAt(truth, axis, { x, y }))),
  );
  const fovWith = (fovUncertainty) =>
    calibrateFromEdges(edges, { ...SIZE, verticalFov: 52, fovUncertainty }).camera.verticalFov;
  assert.ok(Math.abs(fovWith(0) - 52) < 1e-9);
  assert.ok(fovWith(2) > 50 && fovWith(2) < 50.5);
});

test("a length on the floor, or standing on it, gives the camera's height", () => {
  const property = fc.property(anyCamera(), fc.boolean(), (truth, upright) => {
    const foot = floorPoint(truth, { x: truth.width * 0.4, y: truth.height * 0.8 });
    const end = add(foot, upright ? [0, 0, 0.25] : [0.15, 0.2, 0]);
    const [from, to] = [foot, end].map((point) => projectPoint(truth, point));
    for (const ends of [
      { from, to },
      { from: to, to: from },
    ]) {
      const height = cameraHeightFromLength(truth, { ...ends, length: 0.25, upright });
      assert.ok(Math.abs(height - truth.position[2]) < 1e-6);
    }
  });
  fc.assert(property, { seed: 12 });
  const inSky = { from: { x: 1, y: 1 }, to: { x: 9, y: 9 }, length: 1 };
  assert.equal(cameraHeightFromLength(posedCamera({ heading: 0, pitch: 5 }), inSky), null);
});

test("wrong arguments are named", () => {
  const corners = rectangleIn(posedCamera({ heading: 50, pitch: 25 }));
  assert.throws(() => calibrateFromRectangle(corners), /width/);
  assert.throws(() => calibrateFromRectangle(corners.slice(1), SIZE), /four/);
  assert.throws(() => calibrateFromRectangle(corners.with(2, [1]), SIZE), /corners\[2\]/);
  assert.throws(() => calibrateFromRectangle(corners, { ...SIZE, verticalFov: 200 }), /200/);
  assert.throws(() => calibrateFromEdges([{ axis: "up" }], SIZE), /axis.*up/);
});

const DESK_EDGES = new URL("../../../../../shared/data/rooms/desk.lines.json", import.meta.url);
const skip = !existsSync(DESK_EDGES) && "../shared/data/rooms/desk.lines.json is absent";

test("ten model-labelled edges of a real desk give 48° and a pitch of 21.5°", { skip }, (t) => {
  const axes = { "along left partition": "x", "along right partition": "y", vertical: "z" };
  const pixel = ([x, y]) => ({ x, y });
  const edges = JSON.parse(readFileSync(DESK_EDGES, "utf8")).map(({ axis, p, q }) => ({
    axis: axes[axis],
    from: pixel(p),
    to: pixel(q),
  }));
  const { camera, pitch, warnings } = calibrateFromEdges(edges, SIZE);
  t.diagnostic(`${camera.verticalFov.toFixed(2)}°, pitch ${pitch.toFixed(2)}°`);
  assert.equal(edges.length, 10);
  assert.ok(Math.abs(camera.verticalFov - 48) <= 1.5);
  assert.ok(Math.abs(pitch - 21.5) <= 1.5);
  assert.deepEqual(warnings, []);
});
