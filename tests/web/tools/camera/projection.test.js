import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { PerspectiveCamera, Vector3 } from "three";
import {
  coverCrop,
  floorPoint,
  pixelRay,
  projectPoint,
} from "../../../../web/tools/camera/index.js";
import { add, scale } from "../../../../web/engine/geometry.js";
import {
  anyCamera,
  anyPixelFraction,
  anyPrincipalPoint,
  between,
  pixelDistance,
  posedCamera,
} from "./fixtures.js";

const cameras = anyCamera({ principalPoint: anyPrincipalPoint, roll: between(-180, 180) });

test("a pixel's ray projects back to it, here and through a three.js camera", () => {
  const property = fc.property(cameras, anyPixelFraction, (camera, fraction) => {
    const { width, height, principalPoint } = camera;
    const pixel = { x: fraction.x * width, y: fraction.y * height };
    const { origin, direction } = pixelRay(camera, pixel);
    const point = add(origin, scale(direction, 3));
    assert.ok(pixelDistance(projectPoint(camera, point), pixel) < 1e-6);

    const other = new PerspectiveCamera(camera.verticalFov);
    const shift = [(0.5 - principalPoint.x) * width, (0.5 - principalPoint.y) * height];
    other.setViewOffset(width, height, ...shift, width, height);
    other.up.set(0, 0, 1);
    other.position.set(...camera.position);
    other.lookAt(...camera.target);
    other.rotateZ((camera.roll * Math.PI) / 180).updateMatrixWorld();
    const { x, y } = new Vector3(...point).project(other);
    assert.ok(pixelDistance({ x: ((1 + x) * width) / 2, y: ((1 - y) * height) / 2 }, pixel) < 1e-6);
  });
  fc.assert(property, { seed: 1 });
});

test("a camera that looks straight down has +x to its right", () => {
  const camera = {
    width: 200,
    height: 100,
    verticalFov: 90,
    position: [0, 0, 1],
    target: [0, 0, 0],
  };
  assert.ok(pixelDistance(projectPoint(camera, [1, 0.5, 0]), { x: 150, y: 25 }) < 1e-9);
});

test("no floor shows above the horizon", () => {
  const camera = posedCamera({ heading: 0, pitch: 0 });
  assert.equal(floorPoint(camera, { x: 800, y: 599 }), null);
  assert.equal(floorPoint(camera, { x: 800, y: 600 }), null);
  assert.equal(floorPoint(camera, { x: 800, y: 900 })[2], 0);
});

test("a crop covers its box, and keeps in view whatever fits", () => {
  const size = fc.record({ width: between(50, 3000), height: between(50, 3000) });
  const property = fc.property(size, size, anyPixelFraction, (photo, box, { x, y }) => {
    const [width, height] = [0.2 * photo.width, 0.2 * photo.height];
    const keep = { left: 4 * x * width, top: 4 * y * height, width, height };
    const crop = coverCrop(photo, box, keep);
    for (const [start, extent] of [
      ["left", "width"],
      ["top", "height"],
    ]) {
      const inBox = (pixel) => crop[start] + crop.scale * pixel;
      assert.ok(inBox(0) <= 1e-9 && inBox(photo[extent]) >= box[extent] - 1e-9);
      if (keep[extent] * crop.scale > box[extent]) continue;
      assert.ok(inBox(keep[start]) >= -1e-9);
      assert.ok(inBox(keep[start] + keep[extent]) <= box[extent] + 1e-9);
    }
  });
  fc.assert(property, { seed: 2 });
});

test("a crop is centred unless that hides what it should keep", () => {
  const [photo, box] = [
    { width: 400, height: 400 },
    { width: 200, height: 100 },
  ];
  const centred = { scale: 0.5, left: 0, top: -50 };
  assert.deepEqual(coverCrop(photo, box), centred);
  assert.deepEqual(coverCrop(photo, box, { left: 0, top: 120, width: 9, height: 50 }), centred);
  assert.equal(coverCrop(photo, box, { left: 0, top: 300, width: 9, height: 50 }).top, -75);
});
