import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { zlibSync } from "fflate";
import * as chaos from "../../../../web/pages/lessons/chaos/settings.js";
import * as control from "../../../../web/pages/lessons/control/settings.js";
import { usualSettings } from "../../../../web/pages/lessons/fields.js";
import { MOST_GESTURES } from "../../../../web/pages/lessons/link-gestures.js";
import * as format from "../../../../web/pages/lessons/link.js";
import * as methods from "../../../../web/pages/lessons/methods/settings.js";
import * as steps from "../../../../web/pages/lessons/steps/settings.js";

const engine = await loadEngine();
const LESSONS = { chaos, steps, methods, control };
const SIMULATIONS = {
  chaos: (settings) => [chaos.optionsOf(settings)],
  steps: (settings) => steps.SIDES.flatMap((side) => steps.optionsOfSide(settings, side)),
  methods: methods.runsOf,
  control: (settings) => [control.optionsOf(settings)],
};

const { readLink, writeLink } = format;
const lessonNameOf = (hash) => format.lessonNameOf(hash, [...Object.keys(LESSONS), "planner"]);
const isBare = (hash) => format.isBare(hash, lessonNameOf(hash));
const read = (hash) => readLink(hash, lessonNameOf(hash), LESSONS[lessonNameOf(hash)].FIELDS);

function anyValue(field) {
  const { kind, min, max, whole, stops, choices, step } = field;
  if (kind === "switch") return fc.boolean();
  if (kind === "choice" || kind === "slider") return fc.constantFrom(...(choices ?? stops));
  if (kind === "methods") {
    const method = fc.record({ integrator: fc.constant("verlet"), timeStep: anyValue(step) });
    return fc.array(
      method.map((one) => ({ ...one })),
      { minLength: 1, maxLength: 6 },
    );
  }
  const within = whole ? fc.integer({ min, max }) : fc.double({ min, max, noNaN: true });
  return fc.oneof(
    within.map((value) => value + 0),
    fc.constantFrom(min, max),
  );
}

const anySettings = (fields) =>
  fc.record(Object.fromEntries(fields.map((field) => [field.name, anyValue(field)])));

const GESTURES = [
  { type: "poke", link: 2, impulse: -0.1 / 3, at: 0.7, step: 0 },
  { type: "pull", link: 1, at: 1, target: [Math.PI, 0, 1e-7], step: 40 },
  { type: "release", step: 40 },
];
const SHARED = writeLink("chaos", chaos.FIELDS, {
  settings: usualSettings(chaos.FIELDS),
  gestures: GESTURES,
  pauseAt: 120,
});

test("any allowed settings survive a link and a browser's address bar, and the engine takes them", () => {
  for (const [name, { FIELDS }] of Object.entries(LESSONS)) {
    const property = fc.property(anySettings(FIELDS), (settings) => {
      const { hash } = new URL(writeLink(name, FIELDS, { settings }), "http://localhost/");
      assert.equal(lessonNameOf(hash), name);
      assert.deepEqual(read(hash).settings, { ...settings });
      for (const options of SIMULATIONS[name](settings)) engine.createSimulation(options).dispose();
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  }
});

test("gestures survive to the bit, up to their limit", () => {
  assert.deepEqual(read(SHARED).gestures, GESTURES);
  assert.equal(read(SHARED).pauseAt, 120);
  const gestures = Array.from({ length: MOST_GESTURES }, (_, step) => ({
    ...{ type: "pull", link: 2, at: 1 / 3, step: 1e9 + step },
    target: [1, 2, 3].map((axis) => -Math.abs(Math.sin(step * axis + 1)) / 1e5),
  }));
  assert.deepEqual(read(writeLink("chaos", [], { settings: {}, gestures })).gestures, gestures);
});

test("links of version 1 read the same for good", () => {
  const frozen = JSON.parse(fs.readFileSync(new URL("links-v1.json", import.meta.url), "utf8"));
  assert.deepEqual(
    frozen.map(({ link }) => lessonNameOf(link)),
    Object.keys(LESSONS),
  );
  for (const { link, simulations, gestures } of frozen) {
    const experiment = read(link);
    const made = SIMULATIONS[lessonNameOf(link)](experiment.settings);
    assert.deepEqual(JSON.parse(JSON.stringify(made)), simulations);
    assert.deepEqual(experiment.gestures, gestures);
  }
});

test("a link cut short anywhere but at its lesson's name is known to be damaged", () => {
  for (let length = 2; length < SHARED.length; length += 1) {
    const cut = SHARED.slice(0, length);
    if (isBare(cut)) assert.match(cut, /^#lesson=chaos&?$/);
    else assert.throws(() => read(cut), { key: "linkCut" });
  }
});

test("a changed character in the gestures is refused, or changes nothing", () => {
  const [start, end] = [SHARED.indexOf("gestures=") + 9, SHARED.indexOf("&pause")];
  let refused = 0;
  for (let at = start; at < end; at += 1) {
    const changed = SHARED.slice(0, at) + (SHARED[at] === "A" ? "z" : "A") + SHARED.slice(at + 1);
    try {
      assert.deepEqual(read(changed).gestures, GESTURES);
    } catch (error) {
      assert.equal(error.key, "linkGestures");
      refused += 1;
    }
  }
  assert.ok(refused > 0.9 * (end - start));
});

test("each kind of fault is named", () => {
  const packed = (text) => Buffer.from(zlibSync(Buffer.from(text))).toString("base64url");
  const faults = [
    ["#lesson=chaos&shape=round&v=2", "linkNewer"],
    ["#lesson=optics&v=1", "linkLesson"],
    ["#lesson=chaos&length1=9&v=1", "linkSetting"],
    ["#lesson=chaos&length1=&v=1", "linkSetting"],
    ["#lesson=chaos&count=2.5&v=1", "linkSetting"],
    ["#lesson=chaos&__proto__=1&v=1", "linkSetting"],
    ["#lesson=chaos&pause=-1&v=1", "linkSetting"],
    ["#lesson=control&encoderCounts=3&v=1", "linkSetting"],
    ["#lesson=steps&methodsA=euler&v=1", "linkSetting"],
    [`#lesson=steps&methodsA=${Array(7).fill("rk4:0.1")}&v=1`, "linkSetting"],
    ...["{}", "[null]", '[{"step":2},{"step":1}]', '[{"step":0.5}]', `[${" ".repeat(9e6)}]`].map(
      (json) => [`#lesson=chaos&gestures=${packed(json)}&v=1`, "linkGestures"],
    ),
  ];
  for (const [hash, key] of faults) assert.throws(() => read(hash), { key }, hash.slice(0, 60));
});

test("a bare name only chooses the lesson, and a link may leave settings out", () => {
  assert.ok(["", "#", "#control", "#lesson=planner", "#Lesson=Steps."].every(isBare));
  assert.ok(!["#lesson=optics", "#chaos=1", "#lesson=chaos&count=2"].some(isBare));
  assert.equal(lessonNameOf("#control"), "control");
  const { settings } = read("#lesson=chaos&mass2=0.3&v=1");
  assert.deepEqual(settings, { ...usualSettings(chaos.FIELDS), mass2: 0.3 });
});

test("a link reads the same after a sentence, a mail or a chat has had it", () => {
  const endings = [...".,;:!?)]>\"'*_/。、」）”", ").", "...", " now", "\n", "をご覧ください。"];
  const changes = [
    ...endings.map((ending) => (hash) => hash + ending),
    (hash) => hash.replaceAll("&", "&amp;"),
    (hash) => `#${encodeURIComponent(hash.slice(1))}`,
    (hash) => hash.replace(/gestures=[\w-]+|[a-z]/g, (it) => (it[1] ? it : it.toUpperCase())),
    (hash) => hash.replace(/gestures=[\w-]+|[A-Z]/g, (it) => (it[1] ? it : it.toLowerCase())),
  ];
  const links = Object.entries(LESSONS).map(([name, { FIELDS }]) =>
    writeLink(name, FIELDS, { settings: usualSettings(FIELDS) }),
  );
  for (const change of changes) {
    const inAddressBar = (hash) => new URL(change(hash), "http://localhost/").hash;
    for (const hash of [SHARED, ...links, "#v=1&lesson=steps"]) {
      assert.deepEqual(read(inAddressBar(hash)), read(hash), inAddressBar(hash));
    }
    for (const name of Object.keys(LESSONS)) {
      assert.ok(isBare(inAddressBar(`#${name}`)), inAddressBar(`#${name}`));
      assert.equal(lessonNameOf(inAddressBar(`#${name}`)), name);
    }
  }
  assert.equal(read("#v=1&lesson=chaos&angle1=90).").settings.angle1, 90);
  assert.throws(() => read("#lesson=chaos&v=1.5"), { key: "linkCut" });
  assert.throws(() => read(SHARED.toLowerCase()), { key: "linkGestures" });
});

test("numbers are read as people type them", () => {
  const angle = chaos.FIELDS.find(({ name }) => name === "angle1");
  for (const text of ["-1.5", " -1,5 ", "−１．５", "ー1。5", "-15e-1"])
    assert.equal(angle.read(text), -1.5);
  assert.equal(read("#lesson=control&timeWeight=1,200&v=1").settings.timeWeight, 1.2);
  for (const text of ["", "1,5,0", "0x10", "1 5", "NaN", "361"])
    assert.equal(angle.read(text), undefined);
});
