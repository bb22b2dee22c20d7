import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { Writable } from "node:stream";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { loadEngine } from "furiko/engine";
import { run } from "../../scripts/cli/run.js";

const COMMAND = fileURLToPath(new URL("../../scripts/cli/furiko.js", import.meta.url));
const engine = await loadEngine();

function sink(onWrite = (done) => done()) {
  const stream = new Writable({
    write(chunk, _, done) {
      stream.text += chunk;
      onWrite(done);
    },
  });
  stream.text = "";
  return stream;
}

async function runLine(line, stdout = sink()) {
  const stderr = sink();
  const status = await run(line.split(" ").filter(Boolean), { stdout, stderr });
  return { status, out: stdout.text, error: stderr.text };
}

const rowsOf = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));

test("--go-to sends the two-wheeler to each spot at its time", async () => {
  const flags = "--rig two-wheeler --duration 10 --interval 5 --go-to -50cm 0m@5s --go-to 0.5,0.3";
  const [header, ...rows] = rowsOf((await runLine(flags)).out);
  assert.deepEqual(header.slice(-3), ["leftTorque (N*m)", "rightTorque (N*m)", "mode"]);
  const places = rows.map((row) => row.slice(2, 4).map((cell) => Math.round(100 * cell) + 0));
  assert.deepEqual(places, [
    [0, 0],
    [50, 30],
    [-50, 0],
  ]);
  for (const [line, message] of [
    ["--rig acrobot --go-to 1", /--go-to needs a cart or an arm/],
    ["--rig cart-pole --go-to 0.1,0.2", /--go-to must be a number.*"0.1,0.2"/],
    ["--rig two-wheeler --go-to 1", /--go-to must be 2 numbers/],
    ["--rig two-wheeler --go-to 1,1@-2", /--go-to's time must be/],
  ]) {
    const { status, out, error } = await runLine(line);
    assert.deepEqual([status, out], [2, ""]);
    assert.match(error, message);
  }
});

test("a spot that comes after the run's end gets a warning", async () => {
  const { status, error } = await runLine("--rig two-wheeler --duration 1 --go-to 0.5,0@20");
  assert.equal(status, 0);
  assert.match(error, /warning: --go-to at 20 s does nothing/);
});

test("every flag reaches the engine, and the last row holds its bits", async () => {
  const { status, out, error } = await runLine(
    "--rig twin-rotary --controller optimal --integrator midpoint --time-step=1e-3 " +
      "--state -3,3.1,0,0,0,0 --parameters length1=0.5,mass1=0.2 --parameters length2=0.18 " +
      "--model length1:0.48 --time-weight 50 --delay 0.004 --encoder-counts 4096 --seed 7 " +
      "--duration 0.5",
  );
  const simulation = engine.createSimulation({
    ...{ integrator: "midpoint", timeStep: 0.001, state: [-3, 3.1, 0, 0, 0, 0] },
    ...{ parameters: { length1: 0.5, mass1: 0.2, length2: 0.18 }, model: { length1: 0.48 } },
    ...{ timeWeight: 50, delay: 0.004, encoderCounts: 4096, seed: 7 },
  });
  simulation.advance(500);
  const { state, energy, input, mode } = simulation;
  assert.equal(status, 0, error);
  assert.deepEqual(rowsOf(out).at(-1), [0.5, ...state, energy, input, mode].map(String));
});

test("the header of every rig names its units in ASCII, one for each column", async () => {
  for (const rig of Object.keys(engine.rigs)) {
    const [header, ...rows] = rowsOf((await runLine(`--rig ${rig} --duration 0.02`)).out);
    for (const heading of header) assert.match(heading, /^(\w+ \([\w/^*]+\)|mode)$/);
    assert.deepEqual(
      rows.map((row) => row.length),
      Array(3).fill(header.length),
    );
  }
  assert.equal(
    (await runLine("--duration 0")).out.split("\n")[0],
    "time (s),angle1 (rad),angle2 (rad),armAngle (rad),rate1 (rad/s),rate2 (rad/s)," +
      "armRate (rad/s),energy (J),input (rad/s^2),mode",
  );
});

test("rows fall on round times, and the end has one", async () => {
  const timesOf = async (flags) =>
    rowsOf((await runLine(`--rig orbit ${flags}`)).out)
      .slice(1)
      .map(([time]) => time)
      .join(" ");
  assert.equal(await timesOf("--time-step 0.1 --duration 0.4"), "0 0.1 0.2 0.3 0.4");
  assert.equal(await timesOf("--interval 3 --duration 7"), "0 3 6 7");
  assert.equal(await timesOf("--interval 0 --duration 0.006"), "0 0.002 0.004 0.006");
});

test("a bad flag or value is named, with status 2 and no output", async () => {
  const cases = {
    "--rigg orbit": /"--rigg" is not a flag.*--rig/,
    "--constructor 1": /"--constructor" is not a flag/,
    orbit: /"orbit" is not a flag/,
    "--rig": /--rig needs a value/,
    "--rig --seed 1": /--rig needs a value/,
    "--rig moon": /rig must be one of twin-rotary.*"moon"/,
    "--duration 1,500": /--duration must be written as 1.5 or as 1500, not "1,500"/,
    "--duration -1": /--duration must be a number from 0 to 1000000 s, not "-1"/,
    "--duration 1e999": /--duration must be a number from/,
    "--duration 5 out.csv": /--duration must be a number.*"5 out.csv"/,
    "--time-step 0": /--time-step must be a number from/,
    "--seed 0x10": /--seed must be a whole number/,
    "--state 1,2": /--state must be 6 numbers/,
    "--rig orbit --state 1,,2,3": /--state\[1\] must be a number/,
    "--parameters length1": /--parameters must be names and numbers/,
    "--parameters length1=long": /--parameters must be names and numbers/,
    "--parameters length1=4kg": /--parameters.length1 must be a number from 0.02 to 10 m/,
    "--parameters __proto__=1": /--parameters must be named length1.*"__proto__"/,
    "--model size=1": /--model must be named length1.*"size"/,
  };
  for (const [line, message] of Object.entries(cases)) {
    const { status, out, error } = await runLine(line);
    assert.deepEqual([status, out], [2, ""], line);
    assert.match(error, message);
  }
});

test("flags as people type or paste them give the same bytes as clean ones", async () => {
  const clean = await runLine(
    "--rig double-pendulum --time-step 0.001 --state -3.1,0.5,0,0 --parameters length1=0.4,mass2=0.25 --duration 0.05",
  );
  for (const line of [
    "--Rig Double-Pendulum --timeStep 1ms --state −3,1;0,5;0;0 --parameters Length1=40cm;mass2=0,25 --duration 0,05",
    "—rig “double–pendulum” –time-step=１ｍｓ —state “-3.1 0.5 0 0” —parameters length1 = 0.4, mass2 = 250 g —duration 50 ms",
  ]) {
    assert.deepEqual(await runLine(line), { ...clean, status: 0, error: "" }, line);
  }
});

test("commas that may be decimal ones keep their reading, with a warning", async () => {
  const [clean, doubtful] = await Promise.all(
    ["3,1,3,2", "3,1 3,2"].map((state) =>
      runLine(`--state ${state} --rig acrobot --controller none --duration 0`),
    ),
  );
  assert.deepEqual([clean.error, doubtful.status, doubtful.out], ["", 0, clean.out]);
  assert.match(doubtful.error, /warning: --state "3,1 3,2" is read as 3 1 3 2; .* 3\.1 3\.2/);
});

test("--help names every option of the engine, and every rig with its parameters", async () => {
  const { status, out } = await runLine("--rig moon --help");
  assert.equal(status, 0);
  const { options } = engine.createSimulation({ encoderCounts: 64 });
  const flags = Object.keys(options).map((name) => `--${name.replace(/[A-Z]/, "-$&")}`);
  const rigs = Object.values(engine.rigs).flatMap((rig) => [
    rig.name,
    ...Object.keys(rig.parameters),
  ]);
  for (const word of flags) assert.ok(out.includes(word.toLowerCase()), word);
  for (const word of [...rigs, ...engine.integrators]) assert.ok(out.includes(word), word);
});

test("a blow-up keeps the rows before it, names the method and the step, and gives 1", async () => {
  const { status, out, error } = await runLine(
    "--rig orbit --integrator euler --time-step 0.5 --duration 500",
  );
  assert.equal(status, 1);
  assert.match(error, /blew up.*euler.*0\.5 s/);
  assert.ok(rowsOf(out).length > 100);
  assert.doesNotMatch(out, /NaN|Infinity/);
});

test("a warning goes to standard error, and the run goes on", async () => {
  const { status, out, error } = await runLine("--parameters length2=0.48 --duration 0.01");
  assert.deepEqual([status, rowsOf(out).length], [0, 3]);
  assert.match(error, /warning: .*alike/);
});

test("a run that ends before the rig stands says so, and whether it was only too short", async () => {
  const short = await runLine("--rig cart-pole --duration 0.5");
  assert.equal(short.status, 0);
  assert.match(short.error, /not standing when the run ended, at 0.5 s.*stands from about [12]/);
  const stuck = await runLine("--rig cart-pole --parameters cart.limit=0.15 --duration 0.5");
  assert.match(stuck.error, /too weak.*\n.*not standing when the run ended, at 0.5 s\.\n$/);
  for (const line of ["--rig cart-pole --duration 4", "--controller none --duration 1"])
    assert.equal((await runLine(line)).error, "", line);
});

test("it computes nothing more while the reader is not reading", async () => {
  const waiting = [];
  const stdout = sink((done) => waiting.push(done));
  const finished = runLine("--rig orbit --duration 1000000", stdout);
  for (let turn = 0; turn < 200 || waiting.length === 0; turn += 1) await new Promise(setImmediate);
  assert.equal(waiting.length, 1);
  assert.ok(stdout.writableLength < 20_000);

  waiting[0](Object.assign(new Error("no space left on device"), { code: "ENOSPC" }));
  const { status, error } = await finished;
  assert.equal(status, 1);
  assert.match(error, /cannot write the output: no space left/);
});

test("the command exits with run's status, and quietly when its reader leaves", async () => {
  assert.equal(spawnSync(process.execPath, [COMMAND, "run", "--rig", "moon"]).status, 2);

  const child = spawn(process.execPath, [COMMAND, "run", "--rig=orbit", "--duration=1e6"]);
  let error = "";
  child.stderr.on("data", (chunk) => (error += chunk));
  await once(child.stdout, "data");
  child.stdout.destroy();
  const [status] = await once(child, "close");
  assert.deepEqual([status, error], [0, ""]);
});
