// In a file of its own, since a process has one engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "../../../web/engine/index.js";

test("the code of each rig loads only when asked for, into the one engine", async () => {
  const engine = await loadEngine({ builtIn: false });
  assert.deepEqual([engine.rigs, engine.memoryBytes], [{}, 0]);
  assert.throws(() => engine.createSimulation(), /"twin-rotary" needs its code first/);
  await assert.rejects(engine.loadRig("unicycle"), /one of twin-rotary.*cart-pole/);

  const [first, second] = await Promise.all([engine.loadRig("furuta"), engine.loadRig("furuta")]);
  assert.equal(first, second);
  const simulation = engine.createSimulation({ rig: first });
  simulation.advance(10);
  assert.equal(typeof simulation.mode, "string");
  simulation.dispose();
  assert.deepEqual(engine.rigs, {});
  assert.ok(engine.integrators.includes("rk4"));

  assert.equal(await loadEngine(), engine);
  const builtIn = Object.keys(engine.rigs);
  assert.equal(builtIn.length, 5);
  for (const name of builtIn) assert.equal(engine.rigs[name], await engine.loadRig(name));
  for (const name of engine.rigNames) assert.equal((await engine.loadRig(name)).name, name);
});

test("every rig takes each size of poke that it suggests, whatever its parameters", async () => {
  const engine = await loadEngine();
  for (const name of engine.rigNames) {
    const rig = await engine.loadRig(name);
    const masses = Object.entries(rig.parameters).filter(([key]) => /mass/i.test(key));
    for (const share of [0.31, 0.77, 1, 1.93]) {
      const scaled = masses.map(([key, { min, max, default: usual }]) => [
        key,
        Math.min(max, Math.max(min, share * usual)),
      ]);
      const run = engine.createSimulation({
        rig,
        controller: "none",
        parameters: Object.fromEntries(scaled),
      });
      for (let link = 1; link <= rig.links.length; link++) {
        const { nudge, knock, limit } = run.impulses(link);
        assert.ok(
          nudge <= knock && knock <= limit,
          `${name}, link ${link}: ${nudge}, ${knock}, ${limit}`,
        );
      }
      run.dispose();
    }
  }
});
