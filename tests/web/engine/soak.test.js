// A seeded soak. CI sets FURIKO_SOAK_SECONDS to a simulated hour.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { goalsOf, reach } from "../../../scripts/bench/any-rig.js";
import { seededUniform, withSimulation } from "../../../scripts/bench/trial.js";

const SECONDS = Number(process.env.FURIKO_SOAK_SECONDS ?? 120);
const engine = await loadEngine();

const anyOf = (list, uniform) => list[Math.floor(uniform(0, list.length))];

function anyTarget({ rig, geometry }, uniform) {
  if (!rig.file) return [uniform(-1, 1), uniform(-1, 1), uniform(0, 1.4)];
  return [0, 0, geometry.axleHeight].map((centre) => centre + geometry.reach * uniform(-1, 1));
}

/** A range's stops, and places beyond them, are asked for too. */
function anySteer({ rig, state }, uniform) {
  const joint = rig.joints.findIndex(({ name }) => name === rig.steerable);
  const { type, range } = rig.joints[joint];
  const place = range ? 1.5 * uniform(...range) : state[joint] + uniform(-9, 9);
  return { [type === "slide" ? "position" : "angle"]: place };
}

function disturb(run, uniform) {
  const link = Math.ceil(uniform(0, run.rig.links.length));
  const steps = (most) => Math.ceil(uniform(0, most));
  const kind = uniform(0, 1);
  if (kind < 0.75) {
    // Every size, evenly in the logarithm; one in eight is the largest.
    const share = Math.min(1, Math.exp(uniform(-7, 1)));
    run.poke({ link, impulse: Math.sign(uniform(-1, 1)) * share * run.impulses(link).limit });
  } else if (kind < 0.9 || !run.rig.steerable) {
    const at = uniform(0, 1);
    for (let move = 0; move < 3; move += 1) {
      run.pull({ link, at, target: anyTarget(run, uniform) });
      run.advance(steps(100));
    }
  } else {
    run.steer(anySteer(run, uniform));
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
  { rig: "cart-pole", controller: "optimal", share: 0.1, recovery: 15 },
  { rig: "furuta", controller: "optimal", share: 0.1, recovery: 15 },
  { rig: "double-cart-pole", controller: "optimal", share: 0.1, recovery: 30 },
]) {
  const seconds = share * SECONDS;
  test(`${options.rig}, ${options.controller}: ${seconds} s of pokes and drags`, async (context) => {
    const rig = await engine.loadRig(options.rig);
    const goals = goalsOf(rig);
    const uniform = seededUniform(1);
    withSimulation(engine, options, (run) => {
      const memory = engine.memoryBytes;
      const recoveries = [];
      while (run.time < seconds) {
        const goal = rig.file && uniform(0, 1) < 0.5 ? anyOf(goals, uniform) : goals[0];
        if (rig.file) run.setGoal(goal);
        for (let left = uniform(0, 3); left > 0; left -= 1) disturb(run, uniform);
        recoveries.push(reach(run, recovery, goal).seconds);
        assert.ok(recoveries.at(-1) <= recovery, `not ${goal} at ${run.time} s`);
        assert.ok([...run.state, run.input, run.energy].every(Number.isFinite));
      }
      assert.equal(engine.memoryBytes, memory);
      const slowest = Math.max(...recoveries).toFixed(1);
      context.diagnostic(`${recoveries.length} recoveries, the slowest in ${slowest} s`);
    });
  });
}
