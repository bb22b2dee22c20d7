// Code as students really hand it in keeps its mark, or is told which construct cost it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Sandbox, loadCourse, readFile, scoreCode, whyNot } from "furiko/challenge";

const course = await loadCourse({
  version: 1,
  rig: "cart-pole",
  duration: 2,
  offsets: { angle1: 0.05 },
});
const DESIGN = "lqr([100, 15, 1, 0.2], [1])[0]";
const GAINS = `const K = ${DESIGN};`;
const LAW = "-dot(K, rig.error(m))";
const CONTROL = `function control(m) { return ${LAW}; }`;
const BALANCE = `${GAINS} function balance(m) { return ${LAW}; }`;
const SLEEP = "const sleep = (ms) => new Promise((done) => setTimeout(done, ms));";
const plain = await scoreCode(course, `${GAINS} ${CONTROL}`);

const inControl = (body) => `${GAINS} function control(m, time) { ${body}; return ${LAW}; }`;

async function assertSameMark(codes) {
  assert.equal(plain.result, "passed");
  for (const code of codes) {
    const score = await scoreCode(course, code);
    assert.deepEqual(score, plain, `${code}\n${whyNot(score)}`);
  }
}

/** What `control` returns at each of its first calls. */
async function inputsOf(code, count) {
  const sandbox = await Sandbox.start(course, code);
  return Array.from({ length: count }, (_, step) => sandbox.act([0, 0, 0, 0], step / 500)[0]);
}

test("no method of the console costs the mark, whatever it is given and however often", async () => {
  const methods = Object.keys(console).filter((name) => /^(?!context|createTask)[a-z]/.test(name));
  const awkward = `const loop = { big: 1n, symbol: Symbol() }; loop.loop = loop;
    const revoked = Proxy.revocable({}, {}); revoked.revoke();
    const values = [rig, loop, new Float64Array(1e5), new Map([[1, 2]]), Object.create(null),
      { get bad() { throw 1; } }, revoked.proxy, undefined];`;
  await assertSameMark([
    awkward + inControl("console.log(m, rig, values)"),
    awkward + inControl(methods.map((name) => `console.${name}(...values)`).join(";")),
    `${awkward} for (const value of values) { ${methods.map((name) => `console.${name}(value);`).join("")} }
      ${GAINS} ${CONTROL}`,
    inControl("console.log(`t = ${time.toFixed(3)}`, JSON.stringify(m))"),
  ]);
});

test("the console prints what a student expects", async () => {
  const code = `console.table([[1, 2], [3, 4]]);
    console.assert(true, "silent");
    console.assert(false, "loud");
    console.log("%c%s is %i", "color: red", "K", 2.5, { a: [1] });
    console.count(); console.count();`;
  assert.deepEqual((await Sandbox.start(course, code)).log, [
    "0: [1, 2]",
    "1: [3, 4]",
    "Assertion failed: loud",
    "K is 2 { a: [1] }",
    "default: 1",
    "default: 2",
  ]);
});

test("the controller is found however it is exported", async () => {
  const method = `{ K: ${DESIGN}, control(m) { const { K } = this; return ${LAW}; } }`;
  await assertSameMark([
    `${BALANCE} export { balance as control };`,
    `export { balance as "control", K }\n${BALANCE}`,
    `${BALANCE} function control() { return 0; } export { balance as control };`,
    `${BALANCE} export { balance as default };`,
    `${BALANCE} export default (balance)`,
    `${BALANCE} export default { control: balance };`,
    `${GAINS} export default function balance(m) { return ${LAW}; }\n[balance].length`,
    `${GAINS} for (const k of K) {}export default async function (m) { return ${LAW}; }`,
    `${GAINS} export const gains = K, controller = (m) => ${LAW};`,
    `export default ${method}`,
    `module.exports = ${method}`,
    `${BALANCE} exports.default = balance;`,
    `${BALANCE} module.exports = { balance, K };`,
    `(() => { ${BALANCE} window.control = balance; })();`,
    `${BALANCE} let control = (m) => (control = balance)(m);`,
  ]);
});

test("gains may be set after an await, a then or a timer", async () => {
  await assertSameMark([
    `const K = await Promise.resolve(${DESIGN}); ${CONTROL}`,
    `let K; async function init() { await null; K = ${DESIGN}; } init(); ${CONTROL}`,
    `let K; Promise.resolve().then(() => { K = ${DESIGN}; }); ${CONTROL}`,
    `let K; setTimeout(() => { K = ${DESIGN}; }); ${CONTROL}`,
    `let K; queueMicrotask(() => { K = ${DESIGN}; }); ${CONTROL}`,
    `${SLEEP} await sleep(5000); ${GAINS} export ${CONTROL}`,
    `${SLEEP} let K; (async () => { await sleep(0); K = ${DESIGN}; })(); ${CONTROL}`,
    `const gains = (async () => ${DESIGN})(); async function control(m) { const K = await gains; return ${LAW}; }`,
    `${GAINS} Promise.reject(1).catch(() => {}); try { await fetch("k"); } catch {} ${CONTROL}`,
  ]);
});

test("timers and clocks follow the simulated time", async () => {
  const timed = `${SLEEP} let u = 0; const control = () => u; await sleep(70);`;
  assert.deepEqual(await inputsOf(`${timed} sleep(6).then(() => u++);`, 5), [0, 0, 0, 1, 1]);
  const twice = "const id = setInterval(() => ++u === 2 && clearInterval(id), 4);";
  assert.deepEqual(await inputsOf(timed + twice, 8), [0, 0, 1, 1, 2, 2, 2, 2]);
  for (const now of ["Date.now()", "new Date()", "performance.now()"]) {
    const code = `let start; const control = () => ${now} - (start ??= ${now});`;
    assert.deepEqual(await inputsOf(code, 3), [0, 2, 4]);
  }
});

test("what is left from an editor, a chat, a page or Node does no harm", async () => {
  await assertSameMark([
    `import { time } from "console"\nimport * as math from "mathjs";\n${inControl("time")}`,
    `const { log } = require("node:console"); log(1); ${GAINS} ${CONTROL}`,
    `const e = require("express");\nconst { inv, add: plus } = require("mathjs"); ${GAINS} ${CONTROL}`,
    `const { performance } = require("perf_hooks"); ${inControl("performance.now()")}`,
    `let K; try { const gains = require("./k.js"); } catch { K = ${DESIGN}; } ${CONTROL}`,
    `console.log(Date(), new Date().toLocaleDateString()); ${GAINS} ${CONTROL}`,
    `${GAINS} ${CONTROL} if (require.main === module) throw "my tests";`,
    `${GAINS} ${CONTROL} if (import.meta.url === "file://" + process.argv[1]) throw "my tests";`,
    `${GAINS} ${CONTROL} if (typeof window !== "undefined") document.title = "K";`,
    `${GAINS} ${CONTROL} alert(new Date().toISOString()); if (process.env.DEBUG) throw 1;`,
    `const self = 1, print = 2; let window = [], Date, Map, Promise; ${GAINS} ${CONTROL}`,
    `Here's my controller:\n\n\`\`\`js\n${GAINS}\n${CONTROL}\n\`\`\`\nIt uses an LQR.`,
    `/* Call it so:\n\`\`\`js\ncontrol(m)\n\`\`\`\n*/ ${GAINS} ${CONTROL}`,
    `let K; window.onload = () => { K = ${DESIGN}; }; ${CONTROL}`,
    `let K = [0, 0, 0, 0]; onload = async () => { K = await ${DESIGN}; }; ${CONTROL}`,
    `window.addEventListener("load", () => { ${BALANCE} window.control = balance; });`,
    `${GAINS} ${CONTROL} window.onload = () => document.title; addEventListener("keyup", fetch => K.pop());`,
    inControl("m = structuredClone({ m }).m"),
    `function control(m) { ${GAINS} return ${LAW}; }`,
    `const [K] = lqr(Float64Array.of(100, 15, 1, 0.2), 1); ${CONTROL}`,
    `${GAINS} const control = (m) => clamp(${LAW}, -1000, 1000);`,
  ]);
});

test("what cannot run is named, with its line", async () => {
  const idle = "const control = () => 0;";
  for (const [code, cause] of [
    [`import * as math from "mathjs";\nmath.inv(1); ${idle}`, /^Line 2.* the module "mathjs"/],
    [`const { K } = require("./gains.js");\n${CONTROL}`, /^Line 2.* the module ".\/gains.js"/],
    ['\nexport { control } from "./mine.js";', /^Line 2.* the module ".\/mine.js"/],
    [`async function init() {\nawait fetch("k"); }\ninit(); ${idle}`, /^Line 2.* uses fetch/],
    [`Promise.resolve().then(() => {\nnull.gain; }); ${idle}`, /^Line 2.*TypeError/],
    [
      `setTimeout(async () => {\nthrow new Error("late"); }, 10); ${idle}`,
      /^Line 2, at 0.01.*late/,
    ],
    ["(async () => {\ndocument.title; self.control = () => 0; })();", /^Line 2.* uses document/],
    [
      `let K; window.onload = () => {\nK = document.gains; };\n${CONTROL}`,
      /^Line 2.* uses document/,
    ],
    ["onload = () => {\nnull.gain; self.control = () => 0; };", /^Line 2.*TypeError/],
    [`\nnew Date(2020, 1); ${idle}`, /^Line 2.*Date of the calendar/],
    [`${SLEEP} let K; sleep(100).then(() => (K = [])); ${CONTROL}`, /timer was still to fire/],
    ["let u; setTimeout(() => (u = 0), 9);\nconst control = () => u;", /^Line 2.*timer was still/],
    ["\nnew Intl.NumberFormat();", /^Line 2.* uses Intl/],
    [`<script>\n${idle}\n</script>`, /like HTML/],
    [`await new Promise(() => {}); ${idle}`, /waits for a promise/],
    [`${SLEEP}\nasync function control() { await sleep(9); }`, /^Line 2.*wait for a timer/],
    [`setInterval(() => {}); await new Promise(() => {}); ${idle}`, /too much work/],
    [`(async () => { for (;;) await 0; })(); ${idle}`, /too much work/],
    ["class Mine { control() { return 0; } }", /at the top level/],
    ["function control(m: number[], time: number) { return 0; }", /like TypeScript/],
    ["import numpy as np\nK = np.zeros(4)", /like Python/],
    ["function u = balance(x, t)\n  u = 0;\nend", /like MATLAB/],
    ["Gains:\n```js\nlet K;\n```\nThe law:\n```js\nK = 1;\n```\n", /like Markdown/],
  ]) {
    assert.match(whyNot(await scoreCode(course, code)), cause, code);
  }
});

test("a challenge in a fence or with comments is never taken for code, nor code for one", () => {
  const [json, read] = ['{\r\n"version": 1 }', (text) => readFile(Buffer.from(text))];
  assert.deepEqual(read(`Here it is:\r\n\`\`\`json\r\n${json}\r\n\`\`\`\r\n`).json, { version: 1 });
  assert.throws(() => read(`// Week 5\n${json}`), /not JSON.* line 1/);
  assert.throws(() => read('{\n/* Week 5 */ "version": 1 }'), /not JSON.* line 2/);
  for (const code of [`// ${json.replace("\r\n", "")}\n${CONTROL}`, `{ // Mine\n${CONTROL} }`]) {
    assert.deepEqual(read(code), { code });
  }
});
