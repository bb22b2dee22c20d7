import assert from "node:assert/strict";
import { test } from "node:test";
import { median } from "../../../../scripts/bench/figures.js";
import { randomSource, seededRoom } from "../../../../scripts/bench/rooms/furnish.js";
import {
  asSeenBy,
  degreesBetween,
  errorOfVertical,
  photograph,
  pixelsOf,
} from "../../../../scripts/bench/rooms/photograph.js";
import {
  calibrateFromEdges,
  calibrateFromPhoto,
  focalLengthFromFov,
  fovFromFocalLength,
  pixelRay,
  vector,
} from "../../../../web/tools/camera/index.js";

const SIZE = { width: 800, height: 600 };
const pictured = (room) => ({ ...room, pixels: pixelsOf(photograph(room)) });
const ROOMS = [1, 2, 3, 4, 5, 6, 7].map((seed) =>
  pictured(seededRoom(seed, seed % 3 ? SIZE : { width: 600, height: 800 })),
);
const CORNER = pictured(seededRoom(8, SIZE, { heading: 50, pitch: 18 }));

const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

function painted({ width, height }, greyAt) {
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let at = 0; at < width * height; at += 1) {
    data.fill(greyAt(at % width, Math.floor(at / width)), 4 * at, 4 * at + 3);
  }
  return { data, width, height };
}

const greyOf = ({ data, width }, x, y) => data[4 * (y * width + x) + 1];

test("cluttered, noisy rooms give their vertical to half a degree, with the lens known or not", async () => {
  for (const isKnown of [true, false]) {
    const errors = [];
    for (const { camera, pixels } of ROOMS) {
      const found = await calibrateFromPhoto(
        pixels,
        isKnown ? { verticalFov: camera.verticalFov } : {},
      );
      errors.push(errorOfVertical(found.camera, camera));
      assert.deepEqual(found.camera.principalPoint, { x: 0.5, y: 0.5 });
      if (found.warnings.length > 0) continue;
      assert.equal(found.fovSource, isKnown ? "given" : "measured");
      assert.ok(errors.at(-1) < Math.min(2, 4 * found.uncertainty.vertical), `${errors}`);
      assert.ok(Math.abs(found.camera.verticalFov - camera.verticalFov) < 5);
    }
    assert.ok(median(errors) < 0.5, `${errors}`);
  }
});

test("the edges, as marks, give the same camera, and so does the same photo again", async () => {
  for (const { pixels } of [CORNER, ...ROOMS.slice(0, 3)]) {
    const found = await calibrateFromPhoto(pixels, { cameraHeight: 1.2 });
    const { width, height, verticalFov } = found.camera;
    const marked = calibrateFromEdges(found.edges, {
      width,
      height,
      verticalFov,
      cameraHeight: 1.2,
    });
    assert.ok(vector.length(vector.subtract(marked.camera.target, found.camera.target)) < 1e-4);
    assert.deepEqual(await calibrateFromPhoto(pixels, { cameraHeight: 1.2 }), found);
  }
});

/** Cuts shares off the sides of a room's photo, and gives that photo's own camera. */
function cropped({ camera, pixels }, { left = 0, right = 0, top = 0, bottom = 0 }) {
  const [x, y] = [left * pixels.width, top * pixels.height].map(Math.round);
  const width = Math.round(pixels.width * (1 - left - right));
  const height = Math.round(pixels.height * (1 - top - bottom));
  const focalLength = focalLengthFromFov(camera.verticalFov, pixels.height);
  return {
    pixels: painted({ width, height }, (column, row) => greyOf(pixels, column + x, row + y)),
    camera: {
      ...camera,
      width,
      height,
      verticalFov: fovFromFocalLength(focalLength, height),
      principalPoint: {
        x: (camera.principalPoint.x * pixels.width - x) / width,
        y: (camera.principalPoint.y * pixels.height - y) / height,
      },
    },
  };
}

/** Degrees by which the ray through the photo's centre dips wrongly. */
function errorOfSlope(found, truth) {
  const dip = (camera) =>
    Math.asin(pixelRay(camera, [camera.width / 2, camera.height / 2]).direction[2]);
  return Math.abs(dip(found) - dip(truth)) / vector.DEGREE;
}

const CROPS = [{ top: 0.25 }, { bottom: 0.25 }, { left: 0.3 }, { right: 0.2, top: 0.3 }];

test("a photo that is cropped to one side gets the right slope, or says that it is unsure", async () => {
  let shifted = 0;
  for (const [index, room] of [CORNER, ...ROOMS].entries()) {
    const { pixels, camera } = cropped(room, CROPS[index % CROPS.length]);
    for (const options of [{}, { verticalFov: camera.verticalFov }]) {
      const found = await calibrateFromPhoto(pixels, options);
      if (!found.camera) continue;
      const error = errorOfSlope(found.camera, camera);
      assert.ok(error < 3 * found.uncertainty.vertical, `room ${index}: ${error}`);
      if (found.warnings.length > 0) continue;
      assert.ok(error < 1.5, `room ${index}: ${error}`);
      const { x, y } = found.camera.principalPoint;
      if (x !== 0.5 || y !== 0.5) shifted += 1;
    }
  }
  assert.ok(shifted >= 4, `${shifted}`);
});

test("where the edges cannot show a crop, a photo's odd shape adds to the doubt", async () => {
  const room = pictured(seededRoom(1, SIZE, { heading: 90, pitch: 20, clutter: 0 }));
  const { pixels, camera } = cropped(room, { top: 0.25 });
  const [open, known] = await Promise.all(
    [{}, { principalPoint: camera.principalPoint }].map((options) =>
      calibrateFromPhoto(pixels, options),
    ),
  );
  assert.ok(open.uncertainty.vertical > known.uncertainty.vertical);
  assert.ok(errorOfSlope(open.camera, camera) < 3 * open.uncertainty.vertical);
  assert.deepEqual(known.camera.principalPoint, camera.principalPoint);
});

test("the edges of a cropped photo give its camera with its principal point", async () => {
  const { pixels, camera: truth } = cropped(CORNER, { top: 0.25 });
  const { camera, edges } = await calibrateFromPhoto(pixels, { verticalFov: truth.verticalFov });
  const { width, height, verticalFov, principalPoint } = camera;
  assert.ok(Math.abs(principalPoint.y - truth.principalPoint.y) < 0.03, `${principalPoint.y}`);
  const marked = calibrateFromEdges(edges, { width, height, verticalFov, principalPoint }).camera;
  assert.deepEqual(marked.principalPoint, principalPoint);
  assert.ok(vector.length(vector.subtract(marked.target, camera.target)) < 1e-4);
});

test("a misleading field of view is corrected, unless it is certain; a nearly right one is kept or refined", async () => {
  const truth = CORNER.camera.verticalFov;
  const lens = async (options) => {
    const { fovSource, camera } = await calibrateFromPhoto(CORNER.pixels, options);
    return [fovSource, Math.abs(camera.verticalFov - truth)];
  };
  for (const factor of [0.85, 1.15]) {
    for (const fovUncertainty of [undefined, 2]) {
      const [source, error] = await lens({ verticalFov: factor * truth, fovUncertainty });
      assert.ok(source === "refined" && error < 1.5, `${source}, ${error}`);
    }
    assert.equal((await lens({ verticalFov: factor * truth, fovUncertainty: 0 }))[0], "given");
  }
  const [kept, error] = await lens({ verticalFov: truth + 2 });
  assert.ok(kept === "given" && Math.abs(error - 2) < 1e-6);
  const [refined, less] = await lens({ verticalFov: truth + 2, fovUncertainty: 2 });
  assert.ok(refined === "refined" && less < 1.5);
});

test("a level view straight at a wall cannot measure the lens, and leaves a stated one alone", async () => {
  for (const seed of [1, 2]) {
    const room = pictured(seededRoom(seed, SIZE, { heading: 90, pitch: 0, clutter: 0 }));
    const unknown = await calibrateFromPhoto(room.pixels);
    assert.equal(unknown.fovSource, "assumed");
    assert.ok(codesOf(unknown).includes("near-parallel"));
    assert.equal((await calibrateFromPhoto(room.pixels, { verticalFov: 30 })).fovSource, "given");
  }
});

test("what is no room is never taken for one, and measures no lens", async () => {
  const draw = randomSource(1);
  const sticks = Array.from({ length: 40 }, () => {
    const angle = draw(0, Math.PI);
    return [draw(0, 400), draw(0, 300), Math.cos(angle), Math.sin(angle)];
  });
  const isOnStick = (x, y) =>
    sticks.some(
      ([a, b, c, s]) => Math.abs((x - a) * s - (y - b) * c) < 2 && Math.hypot(x - a, y - b) < 50,
    );
  const pictures = {
    blank: () => 200,
    noise: () => draw(0, 255),
    hills: (x, y) => (y > 150 + 20 * Math.sin(x / 50) ? 70 + draw(0, 40) : 220 - y / 4),
    stripes: (x, y) => 128 + 100 * Math.sin((x + 0.1 * y) / 5),
    rings: (x, y) => 128 + 100 * Math.sin(Math.hypot(x - 150, y - 100) / 4),
    sticks: (x, y) => (isOnStick(x, y) ? 40 : 200),
  };
  for (const [name, greyAt] of Object.entries(pictures)) {
    const pixels = painted({ width: 400, height: 300 }, greyAt);
    for (const options of [{}, { verticalFov: 50 }]) {
      const found = await calibrateFromPhoto(pixels, options);
      assert.match(codesOf(found).join(), /no-room|no-floor|unsure/, name);
      assert.doesNotMatch(`${found.fovSource}`, /measured|refined/, name);
    }
  }
});

test("a dark photo, a framed one and an enlarged one give the same camera", async () => {
  const { pixels, camera } = CORNER;
  const variants = {
    dark: painted(SIZE, (x, y) => greyOf(pixels, x, y) / 3),
    framed: painted({ width: 860, height: 660 }, (x, y) =>
      Math.min(x, y) < 30 || x >= 830 || y >= 630 ? 0 : greyOf(pixels, x - 30, y - 30),
    ),
    enlarged: painted({ width: 2400, height: 1800 }, (x, y) =>
      greyOf(pixels, Math.floor(x / 3), Math.floor(y / 3)),
    ),
  };
  for (const [name, variant] of Object.entries(variants)) {
    const found = await calibrateFromPhoto(variant);
    assert.ok(errorOfVertical(found.camera, camera) < 1, name);
  }
});

test("the suggested light is nearer the truth than one overhead", async () => {
  const gains = [];
  for (const { camera, light, pixels } of [CORNER, ...ROOMS]) {
    const found = await calibrateFromPhoto(pixels, { verticalFov: camera.verticalFov });
    if (!found.light) continue;
    const [azimuth, elevation] = [found.light.azimuth, found.light.elevation].map(
      (angle) => angle * vector.DEGREE,
    );
    const towards = vector.rotate([Math.cos(elevation), 0, Math.sin(elevation)], [0, 0, azimuth]);
    const errorOf = (direction) =>
      degreesBetween(asSeenBy(found.camera, direction), asSeenBy(camera, light.towards));
    gains.push(errorOf([0, 0, 1]) - errorOf(towards));
  }
  assert.ok(gains.length >= 3 && median(gains) > 0, `${gains}`);
});

test("pictures of any shape get an answer, and bad arguments an error that names them", async () => {
  const draw = randomSource(2);
  for (const [width, height] of [
    [1, 1],
    [1, 5000],
    [5000, 2],
    [5, 5],
    [33, 7],
  ]) {
    const found = await calibrateFromPhoto(painted({ width, height }, () => draw(0, 255)));
    assert.deepEqual([found.camera, codesOf(found), found.edges], [null, ["no-room"], []]);
  }
  const small = painted({ width: 4, height: 4 }, () => 0);
  for (const [pixels, options, message] of [
    [undefined, {}, /pixels must be/],
    [new Uint8Array(9), {}, /pixels\.data must be the decoded/],
    [{ ...small, data: new Float32Array(16) }, {}, /RGBA bytes/],
    [{ ...small, data: new Uint8Array(48) }, {}, /64 bytes, four for each of 4 × 4 pixels, not 48/],
    [{ ...small, width: 2.5 }, {}, /pixels\.width must be a whole number/],
    [{ ...small, height: 40_000 }, {}, /pixels\.height .* up to 32768/],
    [{ ...small, width: 20_000, height: 20_000 }, {}, /250 megapixels/],
    [small, { verticalFov: 180 }, /verticalFov/],
    [small, { principalPoint: [800, 600] }, /principalPoint must be in fractions/],
    [small, 50, /options/],
  ]) {
    await assert.rejects(calibrateFromPhoto(pixels, options), message);
  }
  assert.ok(codesOf(await calibrateFromPhoto(small, { fov: 50 })).includes("unknown-key"));
});
