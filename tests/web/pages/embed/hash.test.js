import assert from "node:assert/strict";
import test from "node:test";
import fc from "fast-check";
import { pendsimAttributes, readHash } from "../../../../web/pages/embed/hash.js";

const NAMES = ["fov", "look", "photo", "camera-position", "paused"];
const DEFAULTS = { fov: 35, hfov: 35, x: 0.5, y: -2.6, z: 0.3, ax: 0, ay: 0, az: 0 };

test("an empty hash, or one with only pendsim's options, follows pendsim's rules", () => {
  for (const hash of ["", "#", "#lang=ja"]) {
    assert.deepEqual(readHash(hash, NAMES).pendsim, DEFAULTS);
  }
  assert.deepEqual(readHash("#fov=50", NAMES).pendsim, { ...DEFAULTS, fov: 50 });
  assert.deepEqual(readHash("#x=0&az=-.2", NAMES).pendsim, { ...DEFAULTS, x: 0, az: -0.2 });
});

test("pendsim's heights count from the arm", () => {
  assert.deepEqual(pendsimAttributes({ ...DEFAULTS, z: 0.25, hfov: 40 }, 0.5), {
    fov: "35",
    "min-horizontal-fov": "40",
    "camera-position": "0.5 -2.6 0.75",
    "camera-target": "0 0 0.5",
  });
});

test("an attribute of the element ends those rules, unless pendsim's camera is named too", () => {
  const own = readHash("#photo=a%26b.jpg&fov=48&camera-position=1+2+3&paused", NAMES);
  assert.equal(own.pendsim, null);
  assert.deepEqual(own.attributes, {
    photo: "a&b.jpg",
    fov: "48",
    "camera-position": "1 2 3",
    paused: "",
  });

  const mixed = readHash("#look=solid&y=-3&fov=20", NAMES);
  assert.deepEqual(mixed.pendsim, { ...DEFAULTS, y: -3, fov: 20 });
  assert.deepEqual(mixed.attributes, { look: "solid" });
});

test("a bad number and an unknown option are named, and the rest holds", () => {
  const { pendsim, problems } = readHash("#x=left&y=-2&onclick=go()", NAMES);
  assert.deepEqual(pendsim, { ...DEFAULTS, y: -2 });
  assert.match(problems.join("\n"), /"onclick" is not an option[^]*x is "left"/);
});

test("no hash throws, or sets anything but the element's own attributes and properties", () => {
  const names = fc.constantFrom(...NAMES, "style", "onload", "__proto__", "--furiko-rod1", "x");
  const pairs = fc.array(fc.tuple(fc.oneof(names, fc.string()), fc.string()));
  const holds = (options) => {
    const request = readHash(options.map((pair) => pair.join("=")).join("&"), NAMES);
    assert.ok(Object.keys(request.attributes).every((name) => NAMES.includes(name)));
    assert.ok(Object.keys(request.styles).every((name) => name.startsWith("--furiko-")));
    assert.ok(Object.values(request.pendsim ?? {}).every(Number.isFinite));
  };
  fc.assert(fc.property(pairs, holds), { seed: 1 });
});
