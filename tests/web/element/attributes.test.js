import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { ATTRIBUTES, attributesOf, readAttributes } from "../../../web/element/attributes.js";
import { createLeniently } from "../../../web/element/launcher.js";

const { rigs } = await loadEngine();
const read = (attributes) => readAttributes((name) => attributes[name] ?? null, rigs);

// Frozen: tags like this are pasted into pages that nobody will update. Never edit it.
const VERSION_1_TAG = {
  version: "1",
  rig: "twin-rotary",
  controller: "switching",
  integrator: "rk4",
  seed: "7",
  state: "0.1, 0.2 0.3 0 0 0",
  parameters: "length1: 0.4, length2: 0.15",
  model: "length1: 0.42",
  "time-step": "0.001",
  "time-weight": "50",
  delay: "0.01",
  "encoder-counts": "4096",
  photo: "lab.jpg",
  logo: "logo.svg",
  label: "Our rig",
  fov: "48",
  "min-horizontal-fov": "35",
  "camera-position": "0.5 -2.6 1.4",
  "camera-target": "0 0 0.6",
  "camera-roll": "-1.5",
  "principal-point": "0.48 0.55",
  "rig-position": "0.3 0.2 0",
  "rig-rotation": "30",
  light: "45 70",
  look: "lines",
  idle: "hold",
  controls: "none",
  speed: "0.5",
  overlay: "",
};

test("a version 1 tag reads as it always has", () => {
  const { engine, ...rest } = read(VERSION_1_TAG);
  assert.deepEqual(Object.fromEntries(engine), {
    rig: "twin-rotary",
    controller: "switching",
    integrator: "rk4",
    seed: 7,
    state: [0.1, 0.2, 0.3, 0, 0, 0],
    parameters: { length1: 0.4, length2: 0.15 },
    model: { length1: 0.42 },
    timeStep: 0.001,
    timeWeight: 50,
    delay: 0.01,
    encoderCounts: 4096,
  });
  assert.deepEqual(rest, {
    rig: "twin-rotary",
    drive: false,
    quality: undefined,
    fov: 48,
    shot: {
      fit: "whole",
      minHorizontalFov: 35,
      position: [0.5, -2.6, 1.4],
      target: [0, 0, 0.6],
      roll: -1.5,
      principalPoint: { x: 0.48, y: 0.55 },
      rigPosition: [0.3, 0.2, 0],
      rigRotation: 30,
      light: [45, 70],
    },
    photo: "lab.jpg",
    foreground: "",
    recording: "",
    logo: "logo.svg",
    label: "Our rig",
    look: "lines",
    repeats: false,
    hasControls: false,
    speed: 0.5,
    overlay: true,
    problems: [],
    warnings: [],
  });
});

test("a newer tag is refused by name, and none of it is guessed at", () => {
  const { problems, ...settings } = read({ ...VERSION_1_TAG, version: "2" });
  assert.match(problems.join(), /^version is 2.*up to version 1/);
  assert.deepEqual({ ...settings, problems: [] }, read({}));
});

test("focal length and sensor height give the field of view, and fov wins", () => {
  const lens = { "focal-length": "12", "sensor-height": "24" };
  assert.equal(read(lens).fov, 90);
  assert.equal(read({ ...lens, fov: "40" }).fov, 40);
});

test("a tag reads the same as people type it, in any letter case and with units", () => {
  const typed = {
    ...VERSION_1_TAG,
    rig: "Twin–Rotary",
    controller: "SWITCHING",
    integrator: "RK4",
    state: "0,1; 0,2; 0,3; 0; 0; 0",
    parameters: "Length1 = 40 cm; LENGTH2 = 0,15",
    "time-step": "1 ms",
    "encoder-counts": "4,096",
    photo: "“lab.jpg”",
    fov: "４８°",
    "camera-position": "0,5 −2,6 1,4",
    "camera-target": "(0, 0, 60 cm)",
    "camera-roll": "–1,5 deg",
    "principal-point": "48 % 55 %",
    light: "45°, 70°",
    look: "“Lines”",
    idle: " Hold ",
    speed: "0,5×",
  };
  assert.deepEqual(read(typed), read(VERSION_1_TAG));
  assert.equal(read({ overlay: "False" }).overlay, false);
});

test("commas that may be decimal ones keep their reading, with a warning", () => {
  const { shot, problems, warnings } = read({ "camera-position": "1,5 2" });
  assert.deepEqual([shot.position, problems], [[1, 5, 2], []]);
  assert.match(warnings.join(), /^camera-position "1,5 2" is read as 1 5 2/);
});

test("values that HTML split between curly quotes are joined, or refused where it lost a word", () => {
  /** As HTML parses them: names in lower case, and only the first of each name. */
  function readTag(html) {
    const words = html.split(" ").map((word) => word.split(/=(.*)/));
    const attributes = words
      .map(([name, value = ""]) => ({ name: name.toLowerCase(), value }))
      .filter(({ name }, i, all) => all.findIndex((other) => other.name === name) === i);
    return readAttributes(attributesOf({ attributes }), rigs);
  }
  assert.deepEqual(
    readTag(
      "fov=“48” camera-position=“0.5 -2.6 1.4” camera-target=”0 0 0.6″ parameters=“length1=0.4, maxSpeed=9” overlay",
    ),
    read({
      fov: "48",
      "camera-position": "0.5 -2.6 1.4",
      "camera-target": "0 0 0.6",
      parameters: "length1=0.4, maxSpeed=9",
      overlay: "",
    }),
  );
  const { problems } = readTag("camera-position=“1 0 2” camera-target=“0 0 0.6”");
  assert.match(problems.join(), /^camera-target must be 3 numbers.*straight/);
});

test("each bad value gives one message that names it, and the default", () => {
  const bad = [
    ...["wide", "0", "180", "0x10", "1e999", "48 m"].map((fov) => ({ fov })),
    ...["1 2", "1 2 x", "1,,2", "0 0 1e9"].map((point) => ({ "camera-position": point })),
    { "focal-length": "4" },
    { "focal-length": "2000", "sensor-height": "1" },
    { parameters: "length1 0.4" },
    { parameters: "length1:" },
    { parameters: "length1: 40 g" },
    { state: "1 2" },
    { "time-weight": "1,000" },
    { light: "0 0" },
    { look: "glass" },
    { speed: "-1" },
    { version: "1.5" },
  ];
  for (const attributes of bad) {
    const { problems, ...settings } = read(attributes);
    assert.equal(problems.length, 1, JSON.stringify(attributes));
    assert.ok(problems[0].startsWith(Object.keys(attributes)[0]));
    assert.deepEqual({ ...settings, problems: [] }, read({}));
  }
  const blind = read({ "camera-position": "1 1 1", "camera-target": "1 1 1" });
  assert.match(blind.problems[0], /same point/);
});

test("no text in any attribute throws or gives a number that is not finite", () => {
  const text = fc.oneof(fc.string(), fc.array(fc.double(), { maxLength: 4 }).map(String));
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom(...ATTRIBUTES), text), (attributes) => {
      JSON.stringify(read(attributes), (key, value) => {
        assert.ok(typeof value !== "number" || Number.isFinite(value), key);
        return value;
      });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("options that the engine refuses are dropped one by one, and the rest are kept", async () => {
  const { engine } = read({
    rig: "orbit",
    integrator: "rk5",
    controller: "pid",
    "time-step": "0.01",
  });
  const { simulation, problems } = createLeniently(await loadEngine(), engine);
  assert.equal(problems.length, 2);
  assert.match(problems[0], /controller.*pid/);
  assert.match(problems[1], /integrator.*rk5/);
  assert.deepEqual([simulation.options.rig, simulation.timeStep], ["orbit", 0.01]);
  simulation.dispose();
});
