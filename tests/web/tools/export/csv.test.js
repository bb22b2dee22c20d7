import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { comparisonLines, csvLines } from "../../../../web/tools/export/csv.js";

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

test("a table of a recording holds its let-goes, and goes on letting go past its end", () => {
  const simulation = engine.createSimulation({ controller: "switching", timeStep: 0.005 });
  simulation.letsGo = true;
  simulation.advance(200);
  simulation.poke({ link: 1, impulse: 0.001 });
  simulation.advance(100);
  const { options, gestures, letsGo } = simulation.recording;
  simulation.advance(8700);
  assert.ok(simulation.gestures.some(({ type }) => type === "motor"));
  for (const known of [gestures, simulation.gestures]) {
    const table = { duration: 45, interval: 45, gestures: known, letsGo };
    assert.ok([...csvLines(engine, options, table)].at(-1).startsWith(`45,${simulation.state},`));
  }
});

test("a length that is no number is refused", () => {
  for (const table of [{}, { duration: -1 }, { duration: 1, interval: NaN }]) {
    assert.throws(() => [...csvLines(engine, options, table)], /(duration|interval) must be/);
  }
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
