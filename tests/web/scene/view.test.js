import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { depthOf, focalLengthFromFov, projectPoint } from "../../../web/scene/projection.js";
import { readAttributes } from "../../../web/element/attributes.js";
import { intoFrame } from "../../../web/engine/geometry.js";
import { clipMatrix } from "../../../web/scene/gl/uniforms.js";
import { MODELS } from "./built-in.js";
import { createView, screenBounds } from "../../../web/scene/view.js";
import { anyCamera, anyPrincipalPoint, between, pixelDistance } from "../tools/camera/fixtures.js";

const engine = await loadEngine();
const modelOf = (rig) => MODELS[rig](engine.createSimulation({ rig, controller: "none" }));
const twin = modelOf("twin-rotary");
const DEFAULTS = { ...readAttributes(() => null).shot, photo: null, fov: 35 };
const anyBox = fc.record({ width: between(80, 2400), height: between(80, 1400) });
const anyPoint = fc.tuple(between(-2, 2), between(-2, 2), between(0, 1));

function assertInside({ left, top, width, height }, box) {
  assert.ok(left >= 0 && top >= 0 && left + width <= box.width && top + height <= box.height);
}

test("a world point stays on its spot of the photo, whatever the box and the rig's place", () => {
  const inputs = [anyCamera(), anyPrincipalPoint, anyBox, anyPoint, between(-180, 180), anyPoint];
  fc.assert(
    fc.property(...inputs, (camera, principalPoint, box, rigPosition, rigRotation, point) => {
      fc.pre(depthOf(camera, point) > 0.2);
      const { position, target, roll, verticalFov: fov } = camera;
      const shot = {
        photo: camera,
        fov,
        position,
        target,
        roll,
        principalPoint,
        rigPosition,
        rigRotation,
      };
      const view = createView({ ...DEFAULTS, ...shot }, twin, box);

      const inPhoto = projectPoint({ ...camera, principalPoint }, point);
      const { left, top, width, height } = view.photoRect;
      const expected = {
        x: left + (inPhoto.x / camera.width) * width,
        y: top + (inPhoto.y / camera.height) * height,
      };
      const onRig = intoFrame(view.placement, point);
      assert.ok(pixelDistance(projectPoint(view.camera, onRig), expected) < 1e-6);
      const crop = createView({ ...DEFAULTS, ...shot, fit: "cover" }, twin, box).photoRect;
      assert.ok(
        crop.left < 1e-6 &&
          crop.top < 1e-6 &&
          crop.left + crop.width > box.width - 1e-6 &&
          crop.top + crop.height > box.height - 1e-6,
      );

      const window = { left: 13, top: 7, width: box.width / 2, height: box.height / 3 };
      const matrix = clipMatrix(view.camera, window, 1);
      const [x, y, , w] = [0, 1, 2, 3].map((row) =>
        [...onRig, 1].reduce((sum, value, column) => sum + matrix[4 * column + row] * value, 0),
      );
      const drawn = {
        x: window.left + ((1 + x / w) / 2) * window.width,
        y: window.top + ((1 - y / w) / 2) * window.height,
      };
      assert.ok(pixelDistance(drawn, expected) < 1e-6);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("turning the rig does not turn a camera that looks straight down", () => {
  const shot = { ...DEFAULTS, position: [0, 0, 4], target: [0, 0, 0] };
  const [before, after] = [0, 70].map((rigRotation) => {
    const view = createView({ ...shot, rigRotation }, twin, { width: 400, height: 300 });
    return projectPoint(view.camera, intoFrame(view.placement, [0.5, 0.2, 0]));
  });
  assert.ok(pixelDistance(before, after) < 1e-6);
});

test("without a camera, every rig shows whole and fills the box", () => {
  for (const model of Object.keys(MODELS).map(modelOf)) {
    fc.assert(
      fc.property(anyBox, between(20, 60), (box, fov) => {
        const bounds = screenBounds(
          createView({ ...DEFAULTS, fov }, model, box).camera,
          model.hull,
        );
        assertInside(bounds, box);
        assert.ok(Math.max(bounds.width / box.width, bounds.height / box.height) > 0.6);
      }),
      { seed: 1, numRuns: 40 },
    );
  }
});

test("a crop moves to keep a rig near the photo's edge in view", () => {
  const photo = { width: 1600, height: 1200 };
  const shot = { ...DEFAULTS, photo, fov: 50, position: [0, -5, 1.5], target: [0, 0, 1.5] };
  for (const box of [
    { width: 1200, height: 360 },
    { width: 360, height: 700 },
  ]) {
    const view = createView({ ...shot, rigPosition: [2, 0, 0] }, twin, box);
    assertInside(screenBounds(view.camera, twin.hull), box);
  }
});

test("min-horizontal-fov widens the view of a tall box, and only of that", () => {
  const shot = { ...DEFAULTS, minHorizontalFov: 35 };
  const wide = createView(shot, twin, { width: 600, height: 300 }).camera;
  const tall = createView(shot, twin, { width: 300, height: 600 }).camera;
  assert.ok(Math.abs(wide.verticalFov - 35) < 1e-9);
  assert.ok(
    Math.abs(focalLengthFromFov(tall.verticalFov, 600) - focalLengthFromFov(35, 300)) < 1e-9,
  );
});
