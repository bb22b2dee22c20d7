import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { CAUSES, LIMITS, Sandbox, loadCourse } from "furiko/challenge";

const course = await loadCourse({ version: 1, rig: "cart-pole" });
const STATE = [0.1, 3, 0, 0];

/** The body is on line 4. */
const inControl = (body) =>
  `let list = [];\nfunction control(m, time) {\n  let x = 1;\n  ${body}\n  x += 2;\n  return x;\n}\n`;

async function outcomeOf(code, ofCourse = course) {
  const sandbox = await Sandbox.start(ofCourse, code);
  try {
    return sandbox.act(STATE, 0);
  } catch (failure) {
    assert.throws(() => sandbox.act(STATE, 0.002), failure, "it stays stopped");
    return failure;
  }
}

const FAULTS = {
  work: [
    "while (true) {}",
    "do {} while (true);",
    "outer: for (;;) for (const y of [1]) continue outer;",
    "for (;;) try { while (x) {} } catch {}",
    "Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1);",
    "/(a+)+$/.test('a'.repeat(50) + 'b');",
    "const bytes = new Uint8Array(4e6); for (;;) bytes.fill(1);",
    "for (;;) 7n ** 300000n;",
    "for (;;) console.log(x);",
    "while (Math.random() < 2);",
    "for (;;) lqr([1, 1, 1, 1], 1);",
  ],
  memory: [
    "for (;;) list.push(new Array(1000).fill(0));",
    "try { new Float64Array(1e8); } catch {}",
    "let text = 'x'; for (;;) text += text;",
  ],
  recursion: [
    "control(m, time);",
    "const again = () => [1].map(again); again();",
    "JSON.parse('['.repeat(1e5));",
    "list[0] = list; list.flat(Infinity);",
  ],
  exception: [
    "throw 'oops';",
    "throw new Error('oops');",
    "gain * 2;",
    "m.angle.rate;",
    "lqr([1], 1);",
    "lqr([1, 1, 1, 1], 0);",
  ],
  "not-finite": ["if (x) return m[7] * 2;", "return 1 / 0", "return [NaN];"],
  "not-number": [
    "return;",
    "return '1';",
    "return [1, 2];",
    "return { u: 1 };",
    "return 1n;",
    "return Promise.resolve(null);",
  ],
  syntax: ["x = (1;", "let x;"],
  character: ["x = “1”;", "x ＝ 2;", "x = −1;", "x\u200b = 1;"],
};

for (const [code, bodies] of Object.entries(FAULTS)) {
  test(`a fault of the kind "${code}" stops the run, and names its line`, async () => {
    for (const body of bodies) {
      const failure = await outcomeOf(inControl(body));
      assert.deepEqual([failure.code, failure.line], [code, 4], body);
    }
  });
}

test("habits from MATLAB are named, and not only what they lead to", async () => {
  for (const [body, cause] of [
    ["lqr(rig.A, rig.B, [1, 1, 1, 1], [1]);", /only Q and R/],
    ["dot(lqr([1, 1, 1, 1], [1]), m);", /K\[0\]/],
    ["dot(m, rig.A);", /lists of numbers/],
  ]) {
    const { line, message } = await outcomeOf(inControl(body));
    assert.equal(line, 4, body);
    assert.match(message, cause);
  }
});

test("a call of what is no function names what was called", async () => {
  for (const [body, subject] of [
    ["return Math.abs(x) + Math.sine(m[0] + Math.cos(2));", "Math.sine is "],
    ["x = m(1);", "m is "],
    ["x = (x + 1)(x - 1);", "(x + 1) is "],
    ["/* 角度 😀😀 */ x = 2 (m[0]);", "2 is "],
    ["for (const y of m) rig.error(m).sum();", "rig.error(m).sum is "],
    ["m.map((y) => { while (y > 9); }).sum();", "(…).sum is "],
    ["m.map(Math.sine);", ""],
    ["throw new TypeError('not a function');", ""],
  ]) {
    const { line, detail } = await outcomeOf(inControl(body));
    assert.deepEqual([line, detail], [4, `TypeError: ${subject}not a function`], body);
  }
});

test("no nesting reaches the host's own stack, whose size differs between browsers", async () => {
  const openings = ["[", "(", "{", "!", "if(1)", "2**", "a=", "new ", "a=>", "f(", "`${", "({a:"];
  const dives = [
    ...openings.map((opening) => `eval(${JSON.stringify(opening)}.repeat(2e4))`),
    "JSON.parse('['.repeat(1e5))",
    "RegExp('(?:'.repeat(1e5))",
    "let p = {}; for (let i = 0; i < 2e4; i++) p = new Proxy(p, {}); p.x",
  ];
  for (const dive of dives) {
    const failure = await outcomeOf(inControl(`try { ${dive}; } catch { throw "caught"; }`));
    assert.equal(failure.code, "exception", dive);
  }
});

test("faults outside control, and of the whole file, are named too", async () => {
  for (const [text, code, line] of [
    ["\nwhile (true);\nfunction control() {}", "work", 2],
    ["function control() {\n  1;\n}", "not-number", 3],
    ["function control() {\n  return 1;\n", "syntax", 2],
    ["function Control() { return 1; }", "no-control"],
    ["\nimport './gains.js';", "unavailable", 2],
    ["def control(measurement, time):\n    return 0", "other-language"],
    [" ".repeat(LIMITS.codeCharacters + 1), "too-long"],
    ["const control = async () => { for (;;); };", "work", 1],
  ]) {
    const failure = await outcomeOf(text);
    assert.deepEqual([failure.code, failure.line], [code, line], text.slice(0, 60));
  }
});

test("a controller may be written in any usual way", async () => {
  for (const code of [
    "function control(m) { return m[0] * 20 }",
    "const control = ([cart]) => [cart * 20];",
    "'use strict';\nlet control = function () { for (const x of [2]) if (x) return Float64Array.of(x); else return 0 }",
    "export function control() { return 2; }",
    "export\nconst control = () => 2;",
    "export default (m) => 2;",
    "const control = () => 2; export { control };",
    "module.exports = { control: () => 2 };",
    "#!/usr/bin/env node\rfunction control() { // a comment\r\u3000return 2; }",
    "\ufeff```js\r\nfunction control() { return 2; }\r\n```\r\n",
  ]) {
    assert.deepEqual(await outcomeOf(code), [2], code);
  }
});

test("the code finds no page, host, network or real clock, and leaves nothing for the next", async () => {
  const names =
    "document localStorage fetch XMLHttpRequest WebSocket WebAssembly crypto navigator left";
  const code = `const host = lqr.constructor("return this")();
    const found = "${names}".split(" ").filter((name) => name in host);
    found.push(...Object.keys(process.env), ...process.argv);
    if (window !== host || self !== host || global !== host) found.push("another global");
    globalThis.left = 1;
    if (found.length > 0) throw found;
    const loaded = Date.now() + new Date().getTime() + performance.now();
    const control = () => loaded;`;
  assert.deepEqual([await outcomeOf(code), await outcomeOf(code)], [[0], [0]]);
});

test("randomness follows the challenge's seed", async () => {
  const other = await loadCourse({ version: 1, rig: "cart-pole", seed: 2 });
  const draw = (ofCourse) => outcomeOf("const control = () => Math.random();", ofCourse);
  assert.deepEqual(await draw(course), await draw(course));
  assert.notDeepEqual(await draw(course), await draw(other));
});

test("code that is too slow is stopped at the same call, whatever the visitor's language", async (t) => {
  const slow =
    "function control() { const seen = new Map(); for (let i = 0; i < 900; i++) seen.set({ ['k' + i]: i }, i); return 0; }";
  const own = Object.getOwnPropertyDescriptor(globalThis, "navigator");
  t.after(() =>
    own ? Object.defineProperty(globalThis, "navigator", own) : delete globalThis.navigator,
  );
  const histories = [];
  for (const language of ["ja", "en-US", "zh-Hant-HK-u-nu-hanidec"]) {
    Object.defineProperty(globalThis, "navigator", { value: { language }, configurable: true });
    const sandbox = await Sandbox.start(course, slow);
    const history = [];
    assert.throws(
      () => {
        while (history.length < 5000) history.push(sandbox.act(STATE, 0) && sandbox.savedWork);
      },
      { code: "work" },
    );
    histories.push(history);
  }
  assert.ok(histories[0].length > 10);
  assert.deepEqual(histories.slice(1), [histories[0], histories[0]]);
});

test("garbage is collected, and printing is bounded", async () => {
  const code =
    "function control(m) { const a = { big: new Float64Array(100) }; a.self = a; console.log('at', m); return 0; }";
  const sandbox = await Sandbox.start(course, code);
  for (let call = 0; call < 20_000; call++) sandbox.act(STATE, 0);
  assert.deepEqual([sandbox.log.length, sandbox.log[0]], [100, "at [0.1, 3, 0, 0]"]);
});

test("any mangled code gives finite inputs or a named failure", async () => {
  const whole = inControl("for (let i = 0; i < 3; i++) if (m[i] > 9) throw i; else x *= m[i];");
  const place = fc.nat(whole.length);
  const pieces = fc.constantFrom(
    "",
    "(",
    "}",
    "`",
    "/*",
    "return ",
    "control()",
    "1/0",
    "\n",
    "\0",
    "while(1)",
  );
  const property = fc.asyncProperty(place, fc.nat(6), pieces, async (at, length, piece) => {
    const outcome = await outcomeOf(whole.slice(0, at) + piece + whole.slice(at + length));
    return Array.isArray(outcome) ? Number.isFinite(outcome[0]) : outcome.code in CAUSES;
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
