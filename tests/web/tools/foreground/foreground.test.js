import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { projectPoint } from "../../../../web/scene/projection.js";
import { readAttributes } from "../../../../web/element/attributes.js";
import { standsBefore } from "../../../../web/tools/foreground/foreground.js";
import {
  checkForeground,
  pickOut,
  readForeground,
} from "../../../../web/tools/foreground/index.js";
import { createView } from "../../../../web/scene/view.js";
import { between } from "../camera/fixtures.js";

const frozen = fs.readFileSync(new URL("fixtures/foreground-v1.json", import.meta.url));
const sample = JSON.parse(frozen);

test("a file of version 1 opens whole, however an editor saved it", () => {
  const pretty = JSON.stringify(sample, null, 2).replaceAll("\n", "\r\n");
  const wide = Buffer.from(`\ufeff${pretty}`, "utf16le");
  for (const bytes of [frozen, Buffer.from(`\ufeff${pretty}`), wide, Buffer.from(wide).swap16()]) {
    assert.deepEqual(readForeground(bytes), sample);
  }
});

test("a bad file is refused with its cause", () => {
  const withThing = (thing) => ({ ...sample, things: [{ ...sample.things[0], ...thing }] });
  for (const [value, cause] of [
    [{ version: 2, layers: [] }, /version 2.*Update/],
    [null, /no foreground file/],
    [{ version: 1, bodies: [] }, /no foreground file/],
    [{ ...sample, photo: { width: 0, height: 1 } }, /photo\.width/],
    [withThing({ outlines: [[1, 2, 3, 4]] }), /things\[0\]\.outlines\[0\] must be x and y of 3/],
    [withThing({ outlines: [[1, 2, 3, 4, 5, "6"]] }), /outlines\[0\]\[5\]/],
    [withThing({ foot: 0 }), /foot must be a list/],
    [withThing({ feet: [1, 2] }), /"feet".*unknown/],
    [{ ...sample, things: Array(33).fill(sample.things[0]) }, /33 things; the limit is 32/],
  ]) {
    assert.throws(() => checkForeground(value), cause);
  }
  assert.throws(() => readForeground(frozen.subarray(0, 50)), /damaged.*\(.*JSON.*\)/);
  assert.throws(() => readForeground(Buffer.from("<!doctype html>")), /a web page/);
  assert.throws(() => readForeground(new Uint8Array(1e6 + 1)), /limit of 1 MB/);
});

test("a thing stands before the rig when its foot is nearer, in any box and on any surface", () => {
  const photo = { width: 1600, height: 1200 };
  const camera = { ...photo, verticalFov: 50, position: [0, -4, 1.6], target: [0, 0, 0.3] };
  const model = { hull: [[0, 0, 1]], bestView: { azimuth: 0, elevation: 0 } };
  const inputs = [
    between(0.05, 1),
    between(0, 0.8),
    between(0, 0.8),
    between(-180, 180),
    between(100, 2000),
  ];
  const holds = (gap, footHeight, rigHeight, rigRotation, width) => {
    const { position, target } = camera;
    const place = {
      photo,
      fov: 50,
      position,
      target,
      rigPosition: [0, 0.5, rigHeight],
      rigRotation,
    };
    const view = createView({ ...readAttributes(() => null).shot, ...place }, model, {
      width,
      height: 400,
    });
    for (const side of [-1, 1]) {
      const { x, y } = projectPoint(camera, [0, 0.5 + side * gap, footHeight]);
      const thing = { foot: [x / 2, y / 2], footHeight };
      assert.equal(standsBefore(thing, { width: 800, height: 600 }, view, [0, 0, 0]), side < 0);
    }
    assert.equal(standsBefore({ foot: null }, photo, view, [0, 0, 0]), true);
  };
  fc.assert(fc.property(...inputs, holds), { seed: 15 });
});

test("a rough loop snaps to a thing's edges, and bad values are named", async () => {
  const [width, height] = [600, 200];
  const data = new Uint8ClampedArray(4 * width * height).fill(200);
  for (let y = 50; y < 150; y++) data.fill(40, 4 * (y * width + 100), 4 * (y * width + 300));
  const image = { data, width, height };
  const loop = { kind: "around", points: [96, 47, 304, 45, 303, 154, 97, 153] };
  const [outline, ...rest] = await pickOut(image, [], loop);
  assert.deepEqual(rest, []);
  const range = (axis) => {
    const places = outline.filter((_, index) => index % 2 === axis);
    return [Math.min(...places), Math.max(...places)];
  };
  const wanted = [100, 300, 50, 150];
  [...range(0), ...range(1)].forEach((place, i) => assert.ok(Math.abs(place - wanted[i]) <= 1));

  await assert.rejects(pickOut({ ...image, width: 601 }, [], loop), /image\.data/);
  await assert.rejects(pickOut({ ...image, width: 5000 }, [], loop), /image\.width.*2048/);
  await assert.rejects(pickOut(image, [], { ...loop, kind: "lasso" }), /stroke\.kind/);
  await assert.rejects(pickOut(image, [], { kind: "add", points: [1, NaN] }), /points\[1\]/);
  assert.deepEqual(await pickOut(image, [], { kind: "add", points: [-50, -50] }), []);
});
