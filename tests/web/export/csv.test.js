import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { comparisonLines, csvLines } from "../../../web/export/csv.js";
import { Replay } from "../../../web/export/replay.js";

const engine = await loadEngine();
const options = { rig: "double-pendulum" };

const gesture = fc.oneof(
  fc.record({ type: fc.constant("poke"), link: fc.constantFrom(1, 2), impulse: fc.constant(0.1) }),
  fc.constant({ type: "pull", link: 2, at: 0.8, target: [0.4, 0, 2] }),
  fc.constant({ type: "release" }),
);
const gestures = fc
  .array(fc.tuple(fc.nat(300), gesture), { maxLength: 8 })
  .map((list) => list.sort(([a], [b]) => a - b).map(([step, rest]) => ({ ...rest, step })));

test("gestures land on their steps, whatever the interval between rows", () => {
  const property = fc.property(gestures, fc.nat(400), (list, stride) => {
    const simulation = engine.createSimulation(options);
    for (const one of list) {
      simulation.advance(one.step - simulation.steps);
      simulation.apply(one);
    }
    simulation.advance(300 - simulation.steps);
    const table = { duration: 0.6, interval: 0.002 * stride, gestures: list };
    const last = [...csvLines(engine, options, table)].at(-1);
    assert.equal(last, `0.6,${simulation.state},${simulation.energy}\n`);
    simulation.dispose();
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});

test("a new gesture during a replay drops those still to come", () => {
  const poke = (step) => ({ type: "poke", link: 1, impulse: 0.1, step });
  const replay = new Replay(engine.createSimulation(options), [poke(0), poke(10), poke(50)]);
  replay.advanceTo(20);
  assert.ok(replay.isReplaying);
  replay.record(poke(20));
  assert.deepEqual(
    replay.gestures.map(({ step }) => step),
    [0, 10, 20],
  );
  assert.ok(!replay.isReplaying);
});

test("a comparison has one header, and goes on after a run that blows up", () => {
  const runs = ["euler", "rk4"].map((integrator) => ({ rig: "orbit", integrator, timeStep: 0.5 }));
  const [header, ...rows] = [...comparisonLines(engine, runs, { duration: 100 })].filter(Boolean);
  assert.match(header, /^run,integrator,timeStep \(s\),time \(s\),x \(m\)/);
  const count = (lead) => rows.filter((row) => row.startsWith(lead)).length;
  assert.ok(count("1,euler,0.5,") > 100 && count("1,euler,0.5,") < 201);
  assert.equal(count("2,rk4,0.5,"), 201);
  assert.equal(count("1,") + count("2,"), rows.length);
});
