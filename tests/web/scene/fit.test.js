import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { fitPhoto, leavesMargins } from "../../../web/scene/fit.js";
import { between } from "../tools/camera/fixtures.js";

const anySize = fc.record({ width: between(60, 2400), height: between(60, 2400) });
const anySpan = fc.tuple(between(0, 1), between(0.02, 1));
const anyCase = fc.tuple(anySize, anySize, anySpan, anySpan).map(([photo, box, [x, w], [y, h]]) => {
  const [width, height] = [w * photo.width, h * photo.height];
  const rig = { left: x * (photo.width - width), top: y * (photo.height - height), width, height };
  return { photo, box, rig };
});
const SEEDED = { seed: 15, numRuns: 2000 };

function isWhole({ photo, box, rig }, place) {
  const scale = place.width / photo.width;
  const [left, top] = [place.left + scale * rig.left, place.top + scale * rig.top];
  const [right, bottom] = [left + scale * rig.width, top + scale * rig.height];
  return Math.min(left, top, box.width - right, box.height - bottom) > -1e-4;
}

test("the rig shows whole in any box, and a crop that kept it whole stays as it is", () => {
  let zoomedOut = 0;
  const holds = (given) => {
    const [place, crop] = [true, false].map((may) =>
      fitPhoto(given.photo, given.box, given.rig, may),
    );
    assert.ok(isWhole(given, place));
    assert.ok(!leavesMargins(crop, given.box));
    assert.ok(Math.abs(place.width / place.height - crop.width / crop.height) < 1e-9);
    if (isWhole(given, crop)) assert.ok(Math.abs(place.width - crop.width) < 1e-3);
    if (!leavesMargins(place, given.box)) assert.deepEqual(place, crop);
    zoomedOut += leavesMargins(place, given.box);
  };
  fc.assert(fc.property(anyCase, holds), SEEDED);
  assert.ok(zoomedOut > 200);
});

test("the photo does not jump as a box shrinks past the rig", () => {
  const [photo, rig] = [
    { width: 1600, height: 900 },
    { left: 600, top: 200, width: 400, height: 500 },
  ];
  const widthAt = (height) => fitPhoto(photo, { width: 1280, height }, rig, true).width;
  for (let height = 600; height > 100; height--) {
    const change = widthAt(height) - widthAt(height - 1);
    assert.ok(change >= 0 && change < 8, `${change} at ${height}`);
  }
});

test("a rig that passes the photo's own edge shows whole too, unless the page asks to cover", () => {
  const past = fc.tuple(anyCase, between(-0.9, 0.9), between(-0.9, 0.9), between(1, 2.5));
  const holds = ([{ photo, box, rig }, x, y, growth]) => {
    const [width, height] = [growth * rig.width, growth * rig.height];
    const moved = { left: rig.left + x * rig.width, top: rig.top + y * rig.height, width, height };
    assert.ok(isWhole({ photo, box, rig: moved }, fitPhoto(photo, box, moved, true)));
    assert.ok(!leavesMargins(fitPhoto(photo, box, moved, false), box));
  };
  fc.assert(fc.property(past, holds), SEEDED);
});

test("the photo does not jump as a rig grows past its edge", () => {
  const photo = { width: 800, height: 600 };
  const placeAt = (top) =>
    fitPhoto(photo, photo, { left: 300, top, width: 200, height: 500 - top }, true);
  for (let top = 50; top > -600; top--) {
    const [before, after] = [placeAt(top), placeAt(top - 1)];
    assert.ok(
      Object.keys(before).every((side) => Math.abs(after[side] - before[side]) < 4),
      `${top}`,
    );
  }
});

test("neither a close-up nor a rig out of sight shrinks the photo", () => {
  const photo = { width: 800, height: 600 };
  for (const rig of [
    { left: 300, top: -1900, width: 200, height: 2400 },
    { left: 900, top: 100, width: 200, height: 300 },
  ]) {
    assert.ok(!leavesMargins(fitPhoto(photo, photo, rig, true), photo));
  }
});
