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

test("dry friction is blamed from the start where the rig falls with it, and stands without", () => {
  for (const friction of [0.008, 0]) {
    const rods = [0, 1, 2, 3].map((i) =>
      rod(`rod${i}`, i ? `rod${i - 1}` : "cart", i ? -0.3 : 0, 0.3, 0.15, {
        friction: i ? friction / 10 : friction,
      }),
    );
    const state = [0, Math.PI + 0.003, ...Array(8).fill(0)];
    withSimulation(engine, { rig: rigOf([cart(), ...rods], { cart: 40 }), state }, (run) => {
      assert.deepEqual(run.warningCodes, friction ? ["dry-friction"] : []);
      while (run.time < 4 && !run.fallen) run.advance(50);
      assert.equal(run.fallen, friction > 0);
    });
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
    run.advance(2100);
    assert.deepEqual(
      [run.warningCodes, run.lastSwingUp, run.fallen],
      [["not-rising", "end-stop"], null, true],
    );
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

test("a spin that only gravity can slow is warned of, gains no energy, and ends", () => {
  for (const [rate, parameters] of [
    [22, {}],
    [-20, { mass2: 0.9, length2: 0.35 }],
  ]) {
    withSimulation(engine, { rig: "acrobot", parameters, state: [0, 0, rate, rate] }, (run) => {
      const [energy, heard] = [run.energy, new Set()];
      while (run.fallen && run.time < 40) {
        run.advance(10);
        run.warningCodes.forEach((code) => heard.add(code));
        assert.ok(run.energy < 1.001 * energy);
      }
      run.advance(1000);
      assert.deepEqual([run.fallen, heard.has("spinning"), run.warningCodes], [false, true, []]);
    });
  }
});

test("a weak spring winds up, and the rig stands where it is not wound", () => {
  const elbow = { stiffness: 0.03, damping: 0.001 };
  const rig = rigOf([rod("a", null, 1, 0.3, 0.4), rod("b", "a", -0.3, 0.35, 0.4, elbow)], { b: 2 });
  for (const turns of [0, 1, -2]) {
    withSimulation(engine, { rig, state: [0, 2 * Math.PI * turns, 0, 0] }, (run) => {
      run.advance(7500);
      assert.deepEqual([run.fallen, run.warningCodes], [false, []]);
      assert.ok(Math.abs(run.state[1]) < 0.1, `${turns} turns`);
    });
  }
});
