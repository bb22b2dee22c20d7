import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import {
  OPTIONS,
  ValueError,
  loadEngine,
  parseNumber,
  parseOption,
  parseValue,
} from "furiko/engine";

const engine = await loadEngine();
const SEEDED = { seed: 1, numRuns: 1000 };
const METRES = { unit: "m", min: 0.05, max: 50 };
const POINT = { kind: "numbers", items: Array(3).fill({ unit: "m" }) };

/** The value, and what it warned of. */
function heard(text, format) {
  const warnings = [];
  return [parseValue(text, format, (warning) => warnings.push(warning)), ...warnings];
}

test("a number is read as people type it", () => {
  const cases = [
    [
      { unit: "mm", min: 1, max: 600 },
      4.25,
      "4.25|4,25|4,25 mm| 4, 25mm |４．２５|４，２５ｍｍ|４。２５|４、２５ミリ|4.25㎜|0,425 cm|+4.25|4,250|\u202a4.25\u00a0MM",
    ],
    [
      METRES,
      1.5,
      "1,5|1.5 m.|150 cm|１５０センチ|1 500 mm|1\u202f500 mm|1,500 mm|1.500 mm|1.500,0 mm|1,500.0 mm|1,500|1 m 50 cm|1メートル50センチ|1,5.|1.5 Metres|1.5メートル",
    ],
    [METRES, 0.5, ".5|,5|0,500|5E-1|“0.5”|„0,5“|« 0,5 »|'0.5'|「0.5」|(0.5)"],
    [METRES, 1.7018, '5\' 7"|5′7″|5 ft 7 in|67 inches|67"'],
    [{ unit: "°" }, -48.5, "-48,5°|−48.5º|–48.5 deg|—48.5|‑48.5|- 48.5|ー４８．５度|－48.5"],
    [{ unit: "s" }, 0.002, "2 ms|2ms|2eー3|2000 µs|2e-3|2×10⁻³ s|2 x 10^-3|0,002 sec|2ミリ秒"],
    [{ unit: "s" }, 90, "1.5 min|1 min 30 s|90秒|90."],
    [{ unit: "kg" }, 0.146, "146 g|0,146 KG"],
    [{ unit: "rad" }, Math.PI, "180°|3.141592653589793 rad"],
    [{ unit: "rad/s²" }, Math.PI, "180 °/s²|180 deg/s^2"],
    [{ unit: "m/s²" }, 9.81, "9,81 m/s2|981 cm/s²"],
    [{ unit: "N·m" }, 6, "6 Nm|6 N m|6 N*m|6N·m"],
    [{ unit: "1/s" }, 0.5, "0.5/s|0.5 1/s"],
    [{ unit: "%" }, -20, "-20|−20 %"],
    [{}, 0.5, "50 %|0.5x|0,5×"],
    [{}, 100, "10²|1e2"],
    [{ whole: true }, 4096, "4096|4,096|4.096|4 096"],
  ];
  for (const [format, expected, texts] of cases) {
    for (const text of texts.split("|")) assert.equal(parseNumber(text, format), expected, text);
  }
});

test("what is no number, or out of range, is refused with its code and its text", () => {
  const cases = {
    "not-a-number": "|tall|1.5 kg|1.5°|1 5|1.2.3|1,2,3|1 m 50|1/2|1½|1-2|0x10|2³|1e|--1|NaN",
    "out-of-range": "150|0|-1.5|−1,5|1 mm|1e999",
  };
  for (const [code, texts] of Object.entries(cases)) {
    for (const text of texts.split("|")) {
      assert.throws(() => parseNumber(text, METRES), { code, details: { text, ...METRES } }, text);
    }
  }
  assert.throws(() => parseNumber("1".repeat(1e6)), { code: "too-long" });
  assert.throws(() => parseNumber("2,5", { name: "seed", whole: true, min: 0, max: 9 }), {
    message: 'seed must be a whole number from 0 to 9, not "2,5".',
  });
});

test("a number with two meanings is refused, or taken with a warning", () => {
  assert.throws(() => parseNumber("1,200"), { code: "ambiguous-number", message: /1\.2 .* 1200/ });
  assert.deepEqual(heard("1,200"), [1.2, 'The value "1,200" is read as 1.2; you may mean 1200.']);
  assert.deepEqual(heard("1.200"), [1.2]);
});

test("a list is read with any marks between its numbers, and with decimal commas", () => {
  for (const text of [
    "0.5 -2.6 1.4",
    "0.5,-2.6,1.4",
    "0.5,-2.6 1.4",
    "0,5 -2,6 1,4",
    "0,5; −2,6; 1,4",
    "0,5;-2,6;1,4",
    "0,5, -2,6, 1,400",
    "[0.5, -2.6, 1.4]",
    "“0.5 – 2.6 1.4”",
    "０．５　ー２．６、１．４",
    "0.5\t-2.6\n1.4",
    "50 cm, -2.6 m, 1400mm",
    "0.5, -2.6, 1.4 m;",
  ]) {
    assert.deepEqual(heard(text, POINT), [[0.5, -2.6, 1.4]], text);
  }
  for (const text of [
    "1 2",
    "1 2 3 4",
    "1,,2",
    "1 2 x",
    "1 2 3 kg",
    "1,5; 2",
    "0 0 1,400 mm",
    "",
  ]) {
    assert.throws(() => heard(text, POINT), ValueError, text);
  }
});

test("one unit after a list serves all of it, with a warning where that matters", () => {
  assert.deepEqual(heard("0 0 60 cm", POINT), [[0, 0, 0.6]]);
  const [values, warning] = heard("50 -260 140 cm", POINT);
  assert.deepEqual(values, [0.5, -2.6, 1.4]);
  assert.match(warning, /read as 0\.5 -2\.6 1\.4; you may mean 50 -260 1\.4/);
});

test("every spelling that version 1 of the tag allows keeps its reading", () => {
  const number = fc.stringMatching(/^[+-]?(\d{1,4}\.?\d{0,4}|\.\d{1,4})([eE][+-]?\d)?$/);
  const space = fc.constantFrom("", " ", "  ", "\t", "\n  ", "\r\n", "\u3000");
  const item = fc.record({ number, a: space, b: space, c: space, isOther: fc.boolean() });
  const property = fc.property(fc.array(item, { minLength: 1, maxLength: 6 }), (items) => {
    const values = items.map(({ number }) => Number(number) + 0);
    const list = items.map(
      ({ number, a, b, isOther }, i) => (i ? (isOther ? `${a},${b}` : a || " ") : a) + number,
    );
    assert.deepEqual(
      heard(list.join(""), { kind: "numbers", items: values.map(() => ({})) })[0],
      values,
    );
    const pairs = items.map(({ number, a, b, c, isOther }, i) =>
      isOther ? `${a}p${i}${b}:${c}${number}${a},` : `${a}p${i}${b}=${c}${number}${b};`,
    );
    assert.deepEqual(
      Object.entries(parseValue(pairs.join(""), { kind: "pairs" })),
      values.map((value, i) => [`p${i}`, value]),
    );
  });
  fc.assert(property, { ...SEEDED, numRuns: 3000 });
});

test("commas that may also be decimal ones still part a list, with a warning", () => {
  const state = (text, rig) => {
    const warnings = [];
    const warn = (warning) => warnings.push(warning);
    return [parseOption("state", text, { rig: engine.rigs[rig], warn }), ...warnings];
  };
  assert.deepEqual(state("3,1 3,2", "acrobot"), [
    [3, 1, 3, 2],
    'state "3,1 3,2" is read as 3 1 3 2; you may mean 3.1 3.2.',
  ]);
  assert.deepEqual(state("3,1 3,2 0 0", "acrobot"), [[3.1, 3.2, 0, 0]]);
  assert.equal(state("3,1 3,2 0 0", "twin-rotary").length, 2);
  for (const text of ["3,1,3,2", "3, 1, 3, 2", "3.0,1 3.0,2"]) {
    assert.deepEqual(state(text, "acrobot"), [[3, 1, 3, 2]], text);
  }
  assert.deepEqual(state("180° 90 deg 0 0", "acrobot"), [[Math.PI, Math.PI / 2, 0, 0]]);
});

test("pairs take any marks, letter case and units", () => {
  const read = (text) => parseOption("parameters", text, { rig: engine.rigs["twin-rotary"] });
  for (const text of [
    "length1: 0.4, maxSpeed: 15",
    "length1=0.4,maxSpeed=15",
    "length1=0,4,maxSpeed=15,",
    "length1=0,4 maxSpeed=15",
    "Length1 = 40 cm; MAXSPEED = 15 rad/s;",
    "length1: 400mm\nmaxspeed: 15",
    '{"length1": 0.4, "maxSpeed": 15}',
    "“ｌｅｎｇｔｈ１：０．４、maxSpeed：１５”",
  ]) {
    assert.deepEqual(read(text), { length1: 0.4, maxSpeed: 15 }, text);
  }
  const refused = {
    "length1 0.4": "not-pairs",
    "length1:": "not-pairs",
    "length1: 40 g": "not-a-number",
    "length1: 40": "out-of-range",
    "length1: 0.4, length2": "not-a-number",
    "maxAcceleration: 1,000": "ambiguous-number",
    "size: 1": "not-a-choice",
    "__proto__: 1": "not-a-choice",
  };
  for (const [text, code] of Object.entries(refused))
    assert.throws(() => read(text), { code }, text);
});

test("pairs take the names of a model's own file", () => {
  const values = {
    "Joint1.damping": 0.1,
    "my link.mass": 2.5,
    "2nd::腕ー.mass": 3,
    "a.b": 1,
    "A.b": 2,
  };
  const fields = Object.fromEntries(Object.keys(values).map((name) => [name, {}]));
  for (const gap of [", ", ";", "\n"]) {
    const text = Object.entries(values)
      .map((pair) => pair.join("="))
      .join(gap);
    assert.deepEqual(parseValue(text, { kind: "pairs" }), values);
    assert.deepEqual(parseValue(text, { kind: "pairs", fields }), values);
  }
  assert.deepEqual(parseValue("joint1.Damping:0,1,My Link.mass:2,5", { kind: "pairs", fields }), {
    "Joint1.damping": 0.1,
    "my link.mass": 2.5,
  });
});

test("names take any letter case and dash, and an address keeps its own", () => {
  for (const text of ["Twin-Rotary", " “twin–rotary” ", "TWIN ROTARY", "twin_rotary"]) {
    assert.equal(parseOption("rig", text), "twin-rotary");
  }
  assert.equal(parseOption("rig", "“rigs/My Rig.json”"), "rigs/My Rig.json");
  const goal = { kind: "names", choices: ["up", "down"] };
  assert.deepEqual(parseValue('["Up", "DOWN"]', goal), ["up", "down"]);
  assert.throws(() => parseValue("up left", goal), { code: "not-a-choice" });
});

test("whatever a program prints reads back to the same bits", () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const gap = fc.constantFrom(",", " ", ", ", " , ");
  const property = fc.property(fc.array(number, { minLength: 1 }), gap, (values, gap) => {
    assert.equal(parseNumber(String(values[0]), { unit: "°" }), values[0]);
    assert.deepEqual(parseValue(values.join(gap), { kind: "numbers" }), values);
    const pairs = values.map((value, i) => [`p${i}`, value]);
    const text = pairs.map((pair) => pair.join(":")).join(gap);
    assert.deepEqual(parseValue(text, { kind: "pairs" }), Object.fromEntries(pairs));
  });
  fc.assert(property, SEEDED);
});

test("any text gives finite numbers or a ValueError", () => {
  const texts = fc.string({ unit: fc.constantFrom(..."0123456789..,,、  ;:=-emc'\"１°²") });
  const property = fc.property(texts, fc.constantFrom(...Object.keys(OPTIONS)), (text, option) => {
    try {
      const value = parseOption(option, text);
      const values = typeof value === "object" ? Object.values(value) : [value];
      return values.every((one) => typeof one === "string" || Number.isFinite(one));
    } catch (error) {
      return error instanceof ValueError;
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 5000 });
});

test("the schema names every option of a simulation, with its default", () => {
  const { options } = engine.createSimulation({ encoderCounts: 64 });
  for (const name of Object.keys(options)) assert.ok(OPTIONS[name].description, name);
  for (const [name, option] of Object.entries(OPTIONS)) {
    if ("default" in option) assert.equal(options[name], option.default, name);
  }
  assert.deepEqual(engine.ranges.timeStep, { min: 1e-6, max: 1, unit: "s" });
});
