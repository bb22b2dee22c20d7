// `furiko control` and `furiko linearise`, with Python as their users have it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Writable } from "node:stream";
import { after, test } from "node:test";
import { loadEngine } from "furiko/engine";
import { ROOT } from "../../scripts/build/paths.js";
import { control } from "../../scripts/cli/control.js";
import { linearise } from "../../scripts/cli/linearise.js";
import { run } from "../../scripts/cli/run.js";
import { BELT, STEPPER, cartPoleWith } from "../web/engine/rigs.js";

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
    ['{"time":1}', /A line must be/],
    ['{"time":"1","measurement":[0,0,0,0]}', /time must be/],
    ['{"time":null,"measurement":[0,0,0,0]}', /time must be/],
    ['{"spot":[9]}', /spot\[0\] \(cart\) must be/],
    ['{"goal":["down"],"seed":2}', /A line must be/],
    ['{"goal":"sideways"}', /goal must be/],
    [`[${"0,".repeat(1e5)}0]`, /over 65536/],
    ["[\0]\0", /UTF-8/],
  ];
  const lines = ["{}", ...refused.map(([line]) => line), '{"goal":["down"]}', "[0,0,0,0]"];
  const result = await call(control, "--rig cart-pole", lines.join("\n").match(/.{1,9000}/gs));
  const [{ estimates, ...description }, ...replies] = repliesOf(result);
  assert.deepEqual([result.status, estimates["cart.friction"]], [1, 0]);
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

/** A pipe to the command from a simulated plant. `lineOf` makes each line from that plant. */
async function driven(flags, options, steps, lineOf) {
  const plant = engine.createSimulation({ ...options, controller: "manual" });
  const [replies, errors] = [[], []];
  const into = (list) =>
    new Writable({ write: (chunk, _, done) => (list.push(`${chunk}`), done()) });
  async function* stdin() {
    while (plant.steps < steps) {
      yield Buffer.from(`${JSON.stringify(lineOf(plant, replies.length))}\n`);
      const { inputs, error } = JSON.parse(replies.at(-1));
      assert.equal(error, undefined);
      if (!inputs) continue;
      plant.setInputs(inputs);
      plant.advance(plant.timeStep < 0.002 ? 3 + ((replies.length ** 2 % 7) % 3) : 1);
    }
  }
  await control(flags.split(" "), { stdin: stdin(), stdout: into(replies), stderr: into(errors) });
  const { state } = plant;
  plant.dispose();
  return { state, errors, replies: replies.map((line) => JSON.parse(line)) };
}

test("timed lines stand a plant whose samples are uneven, on a clock with any zero", async () => {
  const rig = await engine.loadRig("cart-pole");
  const flags = "--rig cart-pole --encoder-counts 4096";
  const options = { rig, timeStep: 0.0005, encoderCounts: 4096 };
  const { state, replies } = await driven(flags, options, 10_000, ({ time, measurement }) => ({
    measurement,
    time: 1.8e9 + time,
  }));
  assert.deepEqual(Object.keys(replies.at(-1)), ["inputs", "mode"]);
  assert.ok(Math.cos(state[1]) < -0.999, `${state}`);
});

test("a time that runs backwards is refused by name, and changes nothing", async () => {
  const [first, early, last] = [5, 4.5, 5.002].map((time) =>
    JSON.stringify({ time, measurement: [0, 3.1, 0, 0] }),
  );
  const repliesTo = async (...lines) =>
    repliesOf(await call(control, "--rig cart-pole", [lines.join("\n")]));
  const [before, { error }, afterwards] = await repliesTo(first, early, last);
  assert.match(error, /time.*4\.5/);
  assert.deepEqual([before, afterwards], await repliesTo(first, last));
});

test("a reversed encoder is in the answers within 3 s, and once on standard error", async () => {
  const options = { rig: await engine.loadRig("cart-pole") };
  const { replies, errors } = await driven("--rig cart-pole", options, 1500, ({ state }) =>
    state.map((value, i) => (i % 2 ? -value : value)),
  );
  const { warnings } = replies.at(-1);
  assert.equal(replies[0].warnings, undefined);
  assert.match(warnings.join(), /direction .* of each encoder/);
  assert.deepEqual(
    errors,
    warnings.map((warning) => `furiko control: warning: ${warning}\n`),
  );
});

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-motors-"));
after(() => fs.rmSync(folder, { recursive: true }));

for (const [motor, unit] of [
  [BELT, "V"],
  [STEPPER, "m/s²"],
]) {
  test(`each command works in ${unit}, and sends the cart to a place`, async () => {
    const [file, name] = [cartPoleWith(motor), path.join(folder, `${motor.type}.json`)];
    fs.writeFileSync(name, JSON.stringify(file));
    const motors = [{ name: "cart.input", unit, limit: motor.limit }];
    assert.deepEqual(JSON.parse((await call(linearise, `--rig ${name}`)).out).motors, motors);

    const isThere = ([cart, angle]) => Math.abs(cart - 0.2) < 0.01 && Math.cos(angle) < -0.999;
    const options = { rig: await engine.loadRig(file) };
    const { state, replies } = await driven(`--rig ${name}`, options, 4500, (plant, line) =>
      line ? plant.state : { spot: [0.2] },
    );
    assert.deepEqual(replies[0].motors, motors);
    assert.ok(isThere(state), `${state}`);

    const rows = linesOf((await call(run, `--rig ${name} --duration 9 --go-to 20cm@3`)).out);
    assert.ok(rows[0].includes(`cart.input (${unit.replace("²", "^2")})`));
    assert.ok(isThere(rows.at(-1).split(",").slice(1).map(Number)), rows.at(-1));
  });
}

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
