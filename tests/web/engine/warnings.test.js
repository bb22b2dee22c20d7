// It stands, or says why.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { settle, withSimulation } from "../../../scripts/bench/trial.js";
import { cart, rigOf, rod } from "./rigs.js";

const engine = await loadEngine();
await Promise.all(engine.rigNames.map((name) => engine.loadRig(name)));

const pole = (joint) => rod("pole", "cart", 0, 0.4, 0.15, joint);
const lone = (joint, limit) => rigOf([rod("pole", null, 1, 0.5, 1, joint)], { pole: limit });
const codesOf = (options) => withSimulation(engine, options, (run) => run.warningCodes);

test("each reason that can be foreseen is given from the start, as a code and a sentence", () => {
  const alongRail = { axis: [1, 0, 0] };
  for (const [code, options] of [
    ["rods-alike", { parameters: { length2: 0.47 } }],
    ["rods-too-close-to-switch", { controller: "switching", parameters: { length2: 0.4 } }],
    ["coarse-encoders", { parameters: { length2: 0.42 }, encoderCounts: 4096 }],
    ["coarse-encoders", { encoderCounts: 64 }],
    ["long-delay", { delay: 0.11 }],
    ["long-delay", { rig: "cart-pole", delay: 0.15 }],
    ["long-delay", { controller: "switching", delay: 0.06 }],
    ["long-step", { timeStep: 0.2 }],
    ["no-gravity", { rig: "acrobot", parameters: { gravity: 0 } }],
    ["no-gravity", { rig: rigOf([cart(), pole()], { cart: 9 }, { gravity: [0, 0, 0] }) }],
    ["no-motor", { rig: rigOf([cart(), pole()]) }],
    ["no-links", { rig: rigOf([cart()], { cart: 9 }) }],
    ["goal-out-of-range", { rig: rigOf([cart(), pole({ range: [-2, 2] })], { cart: 9 }) }],
    ["no-equilibrium", { rig: lone({ stiffness: 2 }, 1) }],
    ["uncontrollable", { rig: rigOf([cart(), pole(alongRail)], { cart: 9 }) }],
    [
      "uncontrollable",
      { rig: rigOf([cart(), pole(), rod("twin", "cart", 0, 0.4, 1)], { cart: 30 }) },
    ],
    ["weak-motor", { rig: lone({ damping: 0.3 }, 0.8) }],
    ["weak-motor", { rig: lone({ friction: 0.5 }, 0.4) }],
    ["weak-motor", { rig: "cart-pole", parameters: { "cart.limit": 0.15 } }],
    ["weak-motor", { rig: "reaction-wheel", parameters: { "wheel.limit": 0.005 } }],
    ["unused-delay", { controller: "none", delay: 0.02 }],
    ["unused-encoders", { rig: "double-pendulum", encoderCounts: 100 }],
    ["energy-drift", { rig: "double-pendulum", parameters: { mass1: 0.01, mass2: 1 } }],
    ["energy-drift", { rig: "double-pendulum", integrator: "euler" }],
  ]) {
    withSimulation(engine, options, (run) => {
      assert.deepEqual(run.warningCodes, [code], JSON.stringify(options).slice(0, 300));
      assert.match(run.warnings[0], /^[A-Z].{20,}\.$/);
    });
  }
});

test("a rig that stands gets no warning, nor does a loss count as drift", () => {
  for (const options of [
    ...engine.rigNames.map((rig) => ({ rig })),
    { delay: 0.05, encoderCounts: 2048 },
    { controller: "switching", delay: 0.02 },
    { controller: "manual", delay: 0.2, encoderCounts: 8 },
    { parameters: { maxAcceleration: 5 } },
    { rig: lone({ damping: 0.1 }, 0.8) },
    { rig: "double-pendulum", parameters: { friction1: 0.1 } },
    { controller: "none", state: [1, 2, 0, 0, 0, 3] },
  ]) {
    assert.deepEqual(codesOf(options), [], JSON.stringify(options).slice(0, 300));
  }
});

test("a warning follows the goal", () => {
  withSimulation(engine, { rig: rigOf([cart(), pole({ range: [-2, 2] })], { cart: 9 }) }, (run) => {
    run.setGoal(["down"]);
    assert.deepEqual(run.warnings, []);
  });
});

test("a rig that stays down for no foreseen reason says so in time, and has no stale result", () => {
  // Lying on its stop, the pole is square to every push.
  const rig = rigOf([cart(), pole({ range: [1.4, 4.88] })], { cart: 5 });
  withSimulation(engine, { rig, state: [0, Math.PI + 0.2, 0, 0], timeStep: 0.01 }, (run) => {
    run.advance(300);
    assert.ok(run.lastSwingUp && run.warnings.length === 0);
    run.poke({ link: 1, impulse: run.impulses(1).limit });
    run.advance(3100);
    assert.deepEqual([run.warningCodes, run.lastSwingUp, run.fallen], [["not-rising"], null, true]);
  });
});

test("the switching law gets out of a spin that its delay would keep up", () => {
  for (const delay of [0.02, 0.03]) {
    withSimulation(engine, { controller: "switching", delay }, (run) => {
      run.advance(4000);
      for (const link of [1, 1]) run.poke({ link, impulse: run.impulses(link).limit });
      assert.ok(settle(run, 25).seconds < 25, `at ${delay} s`);
    });
  }
});

test("an acrobot flicked into a spin is up within 20 s, and gains under 5 % of energy", () => {
  for (const sign of [1, -1]) {
    withSimulation(engine, { rig: "acrobot" }, (run) => {
      run.advance(2000);
      for (let flick = 0; flick < 8; flick += 1) {
        run.advance(75);
        run.poke({ link: 2, impulse: sign * run.impulses(2).knock });
      }
      const [energy, start] = [run.energy, run.time];
      assert.ok(energy > 95); // Thirteen times that of upright.
      while (run.fallen && run.time - start < 20) {
        run.advance(1);
        assert.ok(run.energy < 1.05 * energy);
      }
      assert.ok(!run.fallen);
    });
  }
});
