import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";

const engine = await loadEngine();
const UPRIGHT = { state: [Math.PI, Math.PI, 0, 0, 0, 0] };
const nudge = (step) => ({ type: "poke", link: 1, impulse: 0.001, at: 1, step });

function start(options = UPRIGHT, letsGo = true) {
  const simulation = engine.createSimulation(options);
  const heard = [];
  simulation.letsGo = letsGo;
  simulation.listen({
    gesture: (gesture, source) => heard.push({ ...gesture, source, now: simulation.steps }),
    mode: (mode, previous) => heard.push({ mode, previous, now: simulation.steps }),
  });
  return { simulation, heard };
}

test("left alone it lets go after 8 s and wakes 4 s later, however the steps are split", () => {
  const reference = start();
  reference.simulation.advance(6500);
  const [off, on, ...others] = reference.simulation.gestures;
  assert.deepEqual([off.on, on.on, on.step - off.step, others], [false, true, 2000, []]);
  assert.ok(off.step >= 4000 && off.step < 4100, `${off.step}`);

  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 3000 }), { minLength: 1 }), (counts) => {
      const { simulation, heard } = start();
      for (let call = 0; simulation.steps < 6500; call++) {
        simulation.advance(Math.min(counts[call % counts.length], 6500 - simulation.steps));
      }
      assert.deepEqual(simulation.state, reference.simulation.state);
      assert.deepEqual(heard, reference.heard);
      simulation.dispose();
    }),
    { seed: 1, numRuns: 5, examples: [[[1]]] },
  );
});

test("it lets go only when asked to, later for a visitor, and a touch wakes it", () => {
  const plain = engine.createSimulation(UPRIGHT);
  plain.advance(5000);
  assert.deepEqual(plain.gestures, []);

  const { simulation } = start();
  simulation.apply(nudge());
  simulation.advance(9900);
  assert.equal(simulation.mode, "balancing");
  simulation.advance(1000);
  assert.equal(simulation.mode, "resting");
  simulation.apply(nudge());
  simulation.advance(1);
  assert.deepEqual(simulation.gestures.at(-1), { type: "motor", on: true, step: 10_901 });
});

test("a recording survives JSON and repeats the run to the bit, past its last gesture too", () => {
  const { simulation } = start();
  simulation.poke({ link: 2, impulse: 0.001 });
  simulation.advance(333);
  simulation.pull({ link: 1, target: Float64Array.of(0.5, 0.3, 0.9) });
  simulation.advance(77);
  assert.equal(simulation.held.type, "pull");
  simulation.steer({ angle: 0.2 });
  simulation.release();
  assert.equal(simulation.held, null);
  simulation.advance(16_000);
  const { options, gestures, steps } = JSON.parse(JSON.stringify(simulation.recording));
  assert.ok(gestures.some(({ type }) => type === "motor"));

  for (const [script, letsGo] of [
    [gestures, false],
    [gestures, true],
    [gestures.slice(0, 4), true],
  ]) {
    const again = start(options, letsGo).simulation;
    again.replay(script);
    again.advance(steps);
    assert.deepEqual(again.state, simulation.state);
    assert.deepEqual(again.gestures, gestures);
  }
});

test("listeners hear gestures and modes at their steps, with their source", () => {
  const { simulation, heard } = start({ rig: "double-pendulum" });
  const pull = { type: "pull", link: 2, at: 1, target: [0, 0, 1], step: 7 };
  simulation.replay([{ type: "release", step: 30 }, pull, nudge(0)]);
  assert.ok(simulation.replaying);
  simulation.advance(30);
  assert.ok(!simulation.replaying);
  simulation.apply(nudge());
  assert.deepEqual(heard, [
    { ...nudge(0), source: "replay", now: 0 },
    { ...pull, source: "replay", now: 7 },
    { mode: "held", previous: "free", now: 7 },
    { type: "release", step: 30, source: "replay", now: 30 },
    { mode: "free", previous: "held", now: 30 },
    { ...nudge(30), source: "caller", now: 30 },
  ]);
});

test("a replay goes on through other gestures, until it is stopped or reset", () => {
  const { simulation } = start();
  simulation.replay([nudge(5), nudge(50)]);
  simulation.apply(nudge());
  simulation.advance(10);
  simulation.stopReplay();
  simulation.advance(100);
  assert.deepEqual(simulation.gestures, [nudge(0), nudge(5)]);
  simulation.replay([nudge(5)]);
  simulation.reset();
  simulation.advance(10);
  assert.deepEqual([simulation.gestures, simulation.letsGo], [[], true]);
});

test("a listener may stop listening, reset the run or dispose of it in mid-advance", () => {
  for (const action of ["reset", "dispose"]) {
    const { simulation, heard } = start({ rig: "orbit" });
    simulation.listen({ gesture: () => assert.fail("It was removed.") })();
    simulation.listen({ gesture: () => simulation[action]() });
    simulation.replay([nudge(5), nudge(6)]);
    simulation.advance(100);
    assert.equal(heard.length, 1);
  }
});

test("a bad list is refused by name and changes nothing, unless bad gestures may be left out", () => {
  const { simulation } = start();
  simulation.advance(3);
  for (const [list, message] of [
    [undefined, /gestures must be a list/],
    ["[]", /gestures must be a list/],
    [nudge(1), /gestures must be a list/],
    [[null], /gestures\[0\]: a gesture's type/],
    [[nudge(1), nudge(-1)], /gestures\[1\]: step must be a whole number/],
    [[{ ...nudge(1), link: 9 }], /gestures\[0\]: link/],
  ]) {
    assert.throws(() => simulation.replay(list), message);
  }
  assert.equal(simulation.steps, 3);

  const refused = [];
  simulation.replay([{ ...nudge(1), link: 9 }, nudge(2)], (error) => refused.push(error));
  simulation.advance(5);
  assert.deepEqual([refused.length, simulation.gestures], [1, [nudge(2)]]);
});

test("past 100,000 gestures a recording ends where it is still true, and a replay is refused", () => {
  const { simulation } = start({ rig: "orbit" });
  for (let count = 0; count < 100_000; count++) simulation.release();
  simulation.advance(10);
  assert.ok(simulation.recording.complete);
  simulation.apply(nudge());
  simulation.advance(10);
  const { gestures, steps, complete } = simulation.recording;
  assert.deepEqual([gestures.length, steps, complete], [100_000, 9, false]);
  assert.throws(() => simulation.replay([...gestures, nudge(10)]), /100000 gestures at most/);
});
