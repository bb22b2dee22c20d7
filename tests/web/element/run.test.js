import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { Run } from "../../../web/element/run.js";

const engine = await loadEngine();
const UPRIGHT = { state: [Math.PI, Math.PI, 0, 0, 0, 0] };

function startRun(options) {
  const log = { gestures: [], modes: [], problems: [] };
  const simulation = engine.createSimulation(options);
  const run = new Run(simulation, {
    gesture: (gesture) => log.gestures.push(gesture),
    mode: (mode) => log.modes.push([mode, simulation.steps]),
    problem: (message) => log.problems.push(message),
  });
  simulation.letsGo = true;
  return { run, simulation, log };
}

/** Plays frames until a step is near, and then steps exactly to it. */
function playUntil({ run, simulation }, step, frameTimes) {
  for (let frame = 0; simulation.steps < step - 60; frame++) {
    run.elapse(frameTimes[frame % frameTimes.length], 1);
  }
  run.step(step - simulation.steps);
  return simulation.state;
}

test("left alone it lets go and swings up again, the same at any frame rate", () => {
  const reference = startRun(UPRIGHT);
  reference.run.step(8000);
  assert.deepEqual(
    reference.log.gestures.map(({ on }) => on),
    [false, true],
  );

  const frameTimes = fc.array(fc.double({ min: 0.001, max: 0.5, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(frameTimes, (times) => {
      const other = startRun(UPRIGHT);
      assert.deepEqual(playUntil(other, 8000, times), reference.simulation.state);
      assert.deepEqual(other.log, reference.log);
      other.simulation.dispose();
    }),
    { seed: 1, numRuns: 12, examples: [[[1 / 30]], [[1 / 60]], [[1 / 144]]] },
  );
});

test("what is drawn moves evenly, though frames fall between steps", () => {
  for (const rate of [30, 60, 144]) {
    const { run } = startRun({ rig: "orbit", timeStep: 0.02 });
    const angles = Array.from({ length: rate }, () => {
      run.elapse(1 / rate, 1);
      return Math.atan2(run.shownState[1], run.shownState[0]);
    });
    for (let frame = 4; frame < rate; frame++) {
      // A chord of 0.02 rad differs from its arc by far less than this.
      assert.ok(Math.abs(Math.abs(angles[frame] - angles[frame - 1]) * rate - 1) < 1e-3);
    }
  }
});

test("a stall is not caught up, and speed gives slow motion", () => {
  const { run } = startRun({ rig: "orbit" });
  assert.equal(run.elapse(60, 1), 50);
  assert.equal(run.elapse(0.1, 0.2), 10);
});

test("a replay of the gestures repeats the run to the bit, past its last gesture too", () => {
  const { run, simulation, log } = startRun(UPRIGHT);
  run.apply({ type: "poke", link: 2, impulse: 0.001 }, "user");
  run.step(333);
  run.apply({ type: "pull", link: 1, target: [0.5, 0.3, 0.9] }, "user");
  run.step(77);
  run.apply({ type: "release" }, "user");
  run.step(25_000);
  const [state, gestures] = [simulation.state, log.gestures.splice(0)];
  assert.ok(gestures.some(({ type }) => type === "motor"));

  for (const script of [gestures, gestures.slice(0, 3)]) {
    run.reset(script);
    assert.deepEqual(playUntil({ run, simulation }, 25_410, [1 / 60]), state);
    assert.deepEqual(log.gestures.splice(0), gestures);
  }
});

test("a bad gesture in a replay is reported, and the rest play", () => {
  const { run, log } = startRun(UPRIGHT);
  run.reset([
    { step: 9, type: "poke", link: 1, impulse: 0.001 },
    { step: 5, type: "poke", link: 9, impulse: 0.001 },
  ]);
  run.step(10);
  assert.match(log.problems.join(), /skipped.*link/);
  assert.equal(log.gestures.length, 1);
});

test("pokes count as fresh until the next step or reset, unless a replay made them", () => {
  const { run } = startRun(UPRIGHT);
  const poke = { type: "poke", link: 1, impulse: 0.001 };
  run.apply(poke, "user");
  run.apply({ ...poke, link: 2 }, "script");
  assert.deepEqual(
    run.freshPokes.map(({ link }) => link),
    [1, 2],
  );
  run.step(1);
  assert.deepEqual(run.freshPokes, []);
  run.reset([{ ...poke, step: 0 }]);
  assert.deepEqual(run.freshPokes, []);
});
