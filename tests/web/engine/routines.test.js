// A tree's equations are compiled as it loads (cpp/maths/routine.hpp). The interpreter is the reference.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { seededUniform, withSimulation } from "../../../scripts/bench/trial.js";
import { cart, rigOf, rod } from "./rigs.js";

const engine = await loadEngine();

/** Hinges and slides on a random tree, with some skew axes, springs and dry friction. */
function seededRig(seed, joints) {
  const uniform = seededUniform(seed);
  const sometimes = (value) => (uniform(0, 1) < 0.4 ? value : 0);
  const bodies = Array.from({ length: joints }, (_, i) => {
    const parent = i === 0 ? undefined : `b${Math.floor(uniform(i / 2, i))}`;
    return rod(`b${i}`, parent, i === 0 ? 2 : -0.3, uniform(0.2, 0.4), uniform(0.1, 1), {
      ...(i === 0 && seed % 2 === 0 && { type: "slide" }),
      axis: [i === 0 ? 1 : sometimes(uniform(-1, 1)), -1, i === 0 ? 0 : sometimes(uniform(-1, 1))],
      damping: sometimes(0.01),
      friction: sometimes(0.002),
      stiffness: sometimes(0.1),
    });
  });
  const state = Array.from({ length: 2 * joints }, () => uniform(-2, 2));
  return { file: rigOf(bodies, { b0: 20 }), state };
}

/** How many modules `work` compiles, or tries to where the host refuses them. */
async function compilations(t, work, refuses = false) {
  const { Module } = WebAssembly;
  let count = 0;
  const { mock } = t.mock.method(WebAssembly, "Module", function (bytes) {
    if (refuses) throw new RangeError("too large for the main thread");
    const module = new Module(bytes);
    count += 1;
    return module;
  });
  await work();
  const calls = refuses ? mock.callCount() : count;
  mock.restore();
  return calls;
}

test("compiled equations give the interpreter's bits, in runs and in plans", async (t) => {
  let plans = 0;
  for (let seed = 1; seed <= 6; seed += 1) {
    const { file, state } = seededRig(seed, Math.min(seed, 5));
    const results = [];
    const work = async () => {
      const rig = await engine.loadRig(file);
      const options = [{ controller: "none", integrator: "verlet" }, { controller: "optimal" }];
      const ending = (run) => {
        run.advance(250);
        plans += run.plan ? 1 : 0;
        return [run.state, run.inputs, run.plan];
      };
      results.push(options.map((it) => withSimulation(engine, { rig, state, ...it }, ending)));
    };
    // In this order, since what is compiled is kept.
    assert.ok((await compilations(t, work, true)) > 0);
    assert.ok((await compilations(t, work)) >= 5, `seed ${seed}`);
    assert.deepEqual(results[1], results[0], `seed ${seed}`);
  }
  assert.ok(plans > 0);
});

test("rigs that differ only in their numbers share their compiled equations", async (t) => {
  const uniform = seededUniform(1);
  const runOne = async () => {
    const pole = rod("pole", "cart", 0, uniform(0.2, 0.6), uniform(0.1, 0.3));
    const rig = await engine.loadRig(rigOf([cart(), pole], { cart: 20 }));
    withSimulation(engine, { rig }, (run) => run.advance(1));
  };
  let compiled = 0;
  for (let i = 0; i < 40; i += 1) compiled += await compilations(t, runOne);
  // Of 240. Rounding decides whether a weight is exactly 1, so a few forms occur.
  assert.ok(compiled <= 24, `${compiled}`);
});

test("passing rigs take each other's places, and leave a living rig's equations alone", async (t) => {
  const { file, state } = seededRig(7, 3);
  const options = { rig: await engine.loadRig(file), state, controller: "none" };
  const ending = (run) => (run.advance(50), run.state);
  const expected = withSimulation(engine, options, ending);
  const living = engine.createSimulation(options);
  const { mock } = t.mock.method(WebAssembly.Table.prototype, "grow");
  const compiled = await compilations(t, async () => {
    for (let seed = 10; seed < 60; seed += 1) await engine.loadRig(seededRig(seed, 3).file);
  });
  assert.ok(compiled > 80 && mock.callCount() <= 64, `${compiled}, ${mock.callCount()}`);
  assert.deepEqual(ending(living), expected);
  living.dispose();
});
