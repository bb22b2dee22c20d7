import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { Run } from "../../../web/element/run.js";

const engine = await loadEngine();
const rig = await engine.loadRig("cart-pole");

function startRun(control, options) {
  const heard = { gestures: [], problems: [] };
  const simulation = engine.createSimulation({
    rig,
    controller: "manual",
    state: [0, 3, 0, 0],
    ...options,
  });
  const run = new Run(simulation, {
    gesture: (gesture) => heard.gestures.push(gesture),
    mode() {},
    problem: (message) => heard.problems.push(message),
  });
  run.control = control;
  return { run, simulation, heard };
}

const { state: goal, k } = startRun(null).simulation.linearise();
const balance = (x) => -k[0].reduce((sum, gain, i) => sum + gain * (x[i] - goal[i]), 0);

test("a plain function balances the rig, the same however the steps are split, and its run repeats", () => {
  const whole = startRun(balance);
  whole.run.step(2000);
  assert.ok(Math.abs(whole.simulation.state[1] - Math.PI) < 1e-3);
  assert.deepEqual(whole.heard, { gestures: [], problems: [] });

  const { options, gestures, steps } = whole.simulation.recording;
  const repeat = engine.createSimulation(options);
  repeat.replay(gestures);
  repeat.advance(steps);
  assert.deepEqual(repeat.state, whole.simulation.state);

  const property = fc.property(fc.array(fc.nat(30)), (strides) => {
    const [split, single] = [0, 1].map(() => startRun(balance, { timeStep: 0.0005 }));
    for (const stride of strides) split.run.step(stride);
    single.run.step(split.simulation.steps);
    assert.deepEqual(split.simulation.recording, single.simulation.recording);
    assert.deepEqual(split.simulation.state, single.simulation.state);
  });
  fc.assert(property, { seed: 1, numRuns: 10 });
});

test("it is asked once a control period, with what the encoders show, and the limit holds", () => {
  const calls = [];
  const record = (measurement, time) => (calls.push([measurement.length, time]), [1e6]);
  const { run, simulation } = startRun(record, { timeStep: 0.001, encoderCounts: 1024 });
  run.step(5);
  assert.deepEqual(calls, [
    [2, 0],
    [2, 0.002],
    [2, 0.004],
  ]);
  assert.equal(simulation.input, 10);
});

test("an exception or a bad answer stops the run once, with its time and cause, until a reset", () => {
  for (const [answer, message] of [
    [() => assert.fail("gain is lost"), /gain is lost/],
    [() => NaN, /a finite number, not "NaN"/],
    [() => [Infinity], /Infinity/],
    [() => [1, 2], /not "1,2"/],
    [() => {}, /undefined/],
    [() => "3", /finite number/],
    [async () => 1, /a promise/],
  ]) {
    const { run, simulation, heard } = startRun((_, time) => (time < 0.1 ? 0 : answer()));
    run.step(100);
    run.step(100);
    assert.equal(heard.problems.length, 1);
    assert.match(heard.problems[0], /^control stopped at 0.1 s: /);
    assert.match(heard.problems[0], message);
    assert.deepEqual([simulation.steps, run.blewUp], [50, false]);
    run.reset();
    run.step(10);
    assert.equal(simulation.steps, 10);
  }
});

test("a mended function takes up the run where the faulty one stopped it, and the same one does not", () => {
  const faulty = (x, time) => (time < 0.1 ? balance(x) : NaN);
  const { run, simulation } = startRun(faulty);
  run.step(100);
  run.control = faulty;
  assert.match(run.failure, /NaN/);
  run.control = balance;
  run.step(1950);
  assert.deepEqual([run.failure, simulation.steps], ["", 2000]);
  assert.ok(Math.abs(simulation.state[1] - Math.PI) < 1e-3);
});

test("the function may reset its own run, or end it", () => {
  for (const act of ["reset", "dispose"]) {
    const { run, heard } = startRun((_, time) => (time > 0.01 && run[act](), 0));
    run.step(100);
    assert.deepEqual(heard.problems, []);
  }
});
