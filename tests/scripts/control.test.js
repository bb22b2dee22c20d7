// `furiko control` and `furiko linearise`, with Python as their users have it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { Writable } from "node:stream";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { ROOT } from "../../scripts/build/paths.js";
import { control } from "../../scripts/cli/control.js";
import { linearise } from "../../scripts/cli/linearise.js";

const engine = await loadEngine();
const FURIKO = [process.execPath, "scripts/cli/furiko.js"];
const spawned = ([command, ...args], input) =>
  spawnSync(command, args, { cwd: ROOT, encoding: "utf8", input });

async function call(command, line, chunks = []) {
  const texts = ["", ""];
  const [stdout, stderr] = [0, 1].map(
    (i) => new Writable({ write: (chunk, _, done) => ((texts[i] += chunk), done()) }),
  );
  const stdin = chunks.map((chunk) => Buffer.from(chunk));
  const status = await command(line.split(" ").filter(Boolean), { stdin, stdout, stderr });
  return { status, out: texts[0], error: texts[1] };
}

const linesOf = (text) => text.split("\n").slice(0, -1);
const repliesOf = ({ out }) => linesOf(out).map((line) => JSON.parse(line));
const matrixOf = ({ out }) => linesOf(out).map((line) => line.split(" ").map(Number));

test("control answers with the engine's bits, however the lines are ended and split", async () => {
  const readings = Array.from({ length: 40 }, (_, i) => [3 + i / 500, 3.1]);
  const options = { rig: "acrobot", timeStep: 0.01, encoderCounts: 4096, seed: 4 };
  const controller = engine.createController(options);
  const expected = readings.map((one) => ({ inputs: controller.act(one), mode: controller.mode }));
  const lines = readings.map((reading) => JSON.stringify(reading));
  for (const chunks of [
    [`${lines.join("\n")}\n`],
    [...Buffer.from(`\ufeff${lines.join(" \r\n\r\n")}`)].map((byte) => [byte]),
    lines.map((line) => `${line}\r`),
  ]) {
    const flags = "--rig acrobot --time-step 10ms --encoder-counts 4096 --seed 4";
    const result = await call(control, flags, chunks);
    assert.deepEqual([result.status, repliesOf(result)], [0, JSON.parse(JSON.stringify(expected))]);
  }
});

test("control describes itself, takes a goal, and answers a bad line with its cause", async () => {
  const refused = [
    ["[0,NaN,0,0]", /not JSON, which has no NaN/],
    ["0 0 0 0", /not JSON\. Send/],
    ["[0,0]", /4 numbers \(cart, angle1/],
    ['[0,"1",0,0]', /measurement\[1\]/],
    ["null", /A line must be/],
    ['{"goal":["down"],"seed":2}', /A line must be/],
    ['{"goal":"sideways"}', /goal must be/],
    [`[${"0,".repeat(1e5)}0]`, /over 65536/],
    ["[\0]\0", /UTF-8/],
  ];
  const lines = ["{}", ...refused.map(([line]) => line), '{"goal":["down"]}', "[0,0,0,0]"];
  const result = await call(control, "--rig cart-pole", lines.join("\n").match(/.{1,9000}/gs));
  const [description, ...replies] = repliesOf(result);
  assert.equal(result.status, 1);
  assert.deepEqual(description, {
    version: 1,
    rig: "cart-pole",
    timeStep: 0.002,
    measurement: [
      { name: "cart", unit: "m" },
      { name: "angle1", unit: "rad" },
      { name: "cart.rate", unit: "m/s" },
      { name: "angle1.rate", unit: "rad/s" },
    ],
    motors: [{ name: "cart.input", unit: "N", limit: 10 }],
    links: ["angle1"],
    mode: "swinging",
  });
  refused.forEach(([, cause], i) => assert.match(replies[i].error, cause));
  assert.equal(replies.at(-1).mode, "balancing");
});

test("the Python example swings its own cart-pole up", () => {
  const { stdout, stderr } = spawned(["python3", "docs/examples/cart_pole.py", ...FURIKO]);
  assert.match(stdout, /^balancing: -?0\.\d\d degrees from upright, the cart at -?0\.0/, stderr);
});

test("linearise writes the engine's bits for every driven rig, as JSON and as text", async () => {
  for (const name of engine.rigNames) {
    const rig = await engine.loadRig(name);
    if (rig.motors.length === 0) continue;
    const simulation = engine.createSimulation({ rig });
    const model = JSON.parse(JSON.stringify(simulation.linearise()));
    simulation.dispose();
    const json = JSON.parse((await call(linearise, `--rig ${name}`)).out);
    const { version, coordinates, motors } = json;
    assert.deepEqual(json, { version, rig: name, coordinates, motors, ...model });
    const { a, b, k } = model;
    assert.deepEqual([version, coordinates.length, motors.length], [1, a.length, k.length]);
    const all = matrixOf(await call(linearise, `--rig ${name} --format text`));
    const rows = [...a.map((row, i) => [...row, ...b[i]]), ...k];
    assert.deepEqual(
      all,
      rows.map((row) => rows.map((_, j) => row[j] ?? 0)),
    );
  }
  const state = matrixOf(await call(linearise, "--rig acrobot --goal down,up --matrix state"));
  assert.deepEqual(state.flat().map(Math.abs), [0, Math.PI, 0, 0]);
});

const python = ["python3", "/usr/bin/python3"].find(
  (command) => spawned([command, "-c", "import numpy"]).status === 0,
);

test(
  "NumPy loads the text, and finds that K steadies A",
  { skip: !python && !process.env.CI },
  () => {
    const { stdout: text } = spawned([
      ...FURIKO,
      "linearize",
      "--rig",
      "furuta",
      "--format",
      "text",
    ]);
    const script = `import sys, numpy
M = numpy.loadtxt(sys.stdin)
A, B, K = M[:4, :4], M[:4, 4:], M[4:, :4]
print(*(max(numpy.linalg.eigvals(X).real) for X in (A, A - B @ K)))`;
    const [open, closed] = spawned([python, "-c", script], text).stdout.split(" ").map(Number);
    assert.ok(open > 1 && closed < -0.1, `${open}, ${closed}`);
  },
);

test("both have help, warn of a rig that cannot stand, and name a bad flag", async () => {
  for (const command of [control, linearise]) {
    assert.match(spawned([...FURIKO, command.name, "--help"]).stdout, /--time-step NUMBER/);
    assert.match((await call(command, "--parameters length2=0.48")).error, /warning: .*rods/);
    for (const [line, cause] of [
      ["--rig orbit", /no motor/],
      ["--delay 0.1", /"--delay" is not a flag/],
      ["--goal up", /goal must be/],
    ]) {
      const { status, out, error } = await call(command, line);
      assert.deepEqual([status, out], [2, ""]);
      assert.match(error, cause);
    }
  }
  assert.match((await call(linearise, "--format mat")).error, /json, text/);
  assert.match(
    (await call(linearise, "--rig two-wheeler --goal down")).error,
    /only about upright/,
  );
  assert.match((await call(linearise, "--format json --matrix a")).error, /is for text/);
});
