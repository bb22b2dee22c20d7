// A seeded soak. CI sets FURIKO_SOAK_SECONDS to a simulated hour.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { seededUniform, settle, withSimulation } from "../../../scripts/bench/trial.js";

const SECONDS = Number(process.env.FURIKO_SOAK_SECONDS ?? 120);
const engine = await loadEngine();

function disturb(run, uniform) {
  const link = uniform(0, 1) < 0.5 ? 1 : 2;
  const steps = (most) => Math.ceil(uniform(0, most));
  const kind = uniform(0, 1);
  if (kind < 0.75) {
    // Every size, evenly in the logarithm; one in eight is the largest.
    const share = Math.min(1, Math.exp(uniform(-7, 1)));
    run.poke({ link, impulse: Math.sign(uniform(-1, 1)) * share * run.impulses(link).limit });
  } else if (kind < 0.9 || run.options.rig !== "twin-rotary") {
    const at = uniform(0, 1);
    for (let move = 0; move < 3; move += 1) {
      run.pull({ link, at, target: [uniform(-1, 1), uniform(-1, 1), uniform(0, 1.4)] });
      run.advance(steps(100));
    }
  } else {
    run.steer({ angle: run.state[2] + uniform(-9, 9) });
    run.advance(steps(400));
  }
  run.release();
  run.advance(steps(300)); // The next one lands in mid-plan.
}

for (const { share, recovery, ...options } of [
  { rig: "twin-rotary", controller: "optimal", share: 1, recovery: 10 },
  { rig: "twin-rotary", controller: "switching", share: 1, recovery: 30 },
  { rig: "pendubot", controller: "optimal", share: 0.1, recovery: 10 },
  // Only gravity can slow an acrobot's spin, so that takes long.
  { rig: "acrobot", controller: "optimal", share: 0.1, recovery: 120 },
]) {
  const seconds = share * SECONDS;
  test(`${options.rig}, ${options.controller}: ${seconds} s of pokes and drags`, (context) => {
    const uniform = seededUniform(1);
    withSimulation(engine, options, (run) => {
      const memory = engine.memoryBytes;
      const recoveries = [];
      while (run.time < seconds) {
        for (let left = uniform(0, 3); left > 0; left -= 1) disturb(run, uniform);
        recoveries.push(settle(run, recovery).seconds);
        assert.ok(recoveries.at(-1) <= recovery, `still down at ${run.time} s`);
        assert.ok([...run.state, run.input, run.energy].every(Number.isFinite));
      }
      assert.equal(engine.memoryBytes, memory);
      const slowest = Math.max(...recoveries).toFixed(1);
      context.diagnostic(`${recoveries.length} recoveries, the slowest in ${slowest} s`);
    });
  });
}
