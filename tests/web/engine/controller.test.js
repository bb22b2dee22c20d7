import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { ROBOT } from "../../../scripts/bench/gym/robot.js";
import { endsUpright } from "../../../scripts/bench/gym/robustness.js";
import { uptime } from "../../../scripts/bench/gym/uptime.js";
import { seededUniform, withSimulation } from "../../../scripts/bench/trial.js";

const engine = await loadEngine();
const rigs = await Promise.all(engine.rigNames.map((name) => engine.loadRig(name)));
const driven = rigs.filter(({ motors }) => motors.length > 0);
const wrapped = (angle) => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));

/** Shows a controller what a simulation's own sees, through a hand, a poke and a change of goal. */
function assertSameAsInside(options) {
  const controller = engine.createController(options);
  withSimulation(engine, options, (run) => {
    const events = new Map([
      [150, () => run.poke({ link: 1, impulse: run.impulses(1).knock })],
      [250, () => run.pull({ link: 1, target: [0.1, 0.1, 0.4] })],
      [300, () => run.release()],
    ]);
    if (run.rig.roams) events.set(350, () => [run, controller].map((one) => one.goTo([0.3, 0.2])));
    else if (options.controller !== "switching") {
      events.set(350, () => [run, controller].map((one) => one.setGoal(run.goal.with(0, "down"))));
    }
    let effort = 0;
    for (let step = 0; step < 500; step += 1) {
      events.get(step)?.();
      const inputs = controller.act(run.measurement);
      run.advance(1);
      assert.deepEqual(inputs, run.inputs, `${run.rig.name} at step ${step}`);
      effort += inputs[0] ** 2;
    }
    assert.ok(effort > 0);
    assert.equal(controller.mode, run.mode);
    assert.deepEqual(controller.plan?.gains, run.plan?.gains);
  });
  controller.dispose();
}

test("for every driven rig, the controller alone is a simulation's own, to the bit", () => {
  for (const rig of driven) assertSameAsInside({ rig, timeStep: 0.004, seed: 3 });
  assertSameAsInside({ controller: "switching" });
  assertSameAsInside({ timeStep: 0.0005, timeWeight: 30, parameters: { length2: 0.25 } });
  assertSameAsInside({ rig: "cart-pole", encoderCounts: 2048 });
});

test("a plan's inputs and gains, applied by hand, follow it from beside it", () => {
  for (const rig of ["twin-rotary", "acrobot", "cart-pole"]) {
    const { interval, states, inputs, gains } = withSimulation(engine, { rig }, (run) => {
      run.advance(200);
      return run.plan;
    });
    const follow = (feedback) => {
      const state = states[0].map((value) => value + 0.02);
      const options = { rig, controller: "manual", state, timeStep: interval / 4 };
      return withSimulation(engine, options, (run) => {
        for (let knot = 0; knot < states.length - 1; knot += 1) {
          const error = run.state.map((value, i) => value - states[knot][i]);
          const correction = gains[knot][0].reduce((sum, gain, i) => sum + gain * error[i], 0);
          run.setInputs([(inputs[knot][0] + inputs[knot + 1][0]) / 2 - feedback * correction]);
          run.advance(4);
        }
        return Math.hypot(...run.state.map((value, i) => value - states.at(-1)[i]).with(2, 0));
      });
    };
    assert.ok(follow(1) < 0.5 && follow(1) < follow(0) / 2, `${rig}: ${follow(1)}, ${follow(0)}`);
  }
});

test("it takes angles that are kept within a turn, and noise on every reading", () => {
  const uniform = seededUniform(5);
  const noisy = (size) => (value) => value + size * uniform(-1, 1);
  for (const [rig, sense] of [
    ["twin-rotary", (state) => state.map((value, i) => (i < 3 ? wrapped(value) : value))],
    ["pendubot", (state) => state.map((value, i) => (i < 2 ? wrapped(value) : noisy(0.3)(value)))],
    ["cart-pole", (state) => state.map((value, i) => noisy(i < 2 ? 0.002 : 0.05)(value))],
  ]) {
    const controller = engine.createController({ rig });
    withSimulation(engine, { rig, controller: "manual" }, (run) => {
      while (run.time < 6) {
        run.setInputs(controller.act(sense(run.state)));
        run.advance(1);
        if (run.time > 4) assert.ok(Math.cos(run.state[1]) < -0.99, `${rig} at ${run.time} s`);
      }
    });
    controller.dispose();
  }
});

test("no hand that has held a link leaves the controller unable to stand the rig up again", () => {
  const uniform = seededUniform(2);
  for (const options of [
    {},
    { encoderCounts: 2048, delay: 0.02 },
    { rig: "pendubot" },
    { rig: "acrobot" },
    { rig: "cart-pole", encoderCounts: 2048 },
  ]) {
    withSimulation(engine, options, (run) => {
      for (let round = 0; round < 2; round += 1) {
        const link = run.rig.links.length - (round % run.rig.links.length);
        const pose = run.state.map((value) => value + uniform(-1, 1));
        run.pull({ link, target: run.pointOn(link, 1, pose) });
        run.advance(750);
        run.release();
        run.advance(2500);
        assert.ok(run.mode === "balancing" && !run.fallen, JSON.stringify(options));
      }
    });
  }
});

test("lying on an end stop does not spoil what it learns of a delay", () => {
  for (const delay of [0.012, 0.028, 0.05]) {
    const options = { rig: "two-wheeler", delay, state: [1.25, 0, 0, 0, 0, 0, 0] };
    withSimulation(engine, options, (run) => {
      run.advance(4000);
      assert.ok(Math.abs(run.state[0]) < 0.1, `${run.state[0]} rad with ${delay} s`);
    });
  }
});

test("on RealAIGym's own equations it stands under each kind of fault, and gets up when thrown", () => {
  for (const rig of ["pendubot", "acrobot"]) {
    for (const faults of [
      { robot: { inertia2: 0.8 * ROBOT.inertia2, mass2: 1.1 * ROBOT.mass2, viscous2: 0.05 } },
      { rateNoise: 0.3 },
      { torqueNoise: 0.4 },
      { response: 0.2, delay: 0.02 },
      { pulses: true },
    ]) {
      assert.ok(endsUpright(engine, { rig }, faults, 500), `${rig}, ${JSON.stringify(faults)}`);
    }
  }
  assert.ok(uptime(engine, { rig: "pendubot" }, 500) > 0.7);
});

test("a bad option or measurement is refused by name, and changes nothing", () => {
  for (const [options, cause] of [
    [{ rig: "double-pendulum" }, /no motor/],
    [{ controller: "manual" }, /optimal, switching, not "manual"/],
    [{ delay: 0.1 }, /"delay".* unknown/],
    [{ timeStep: 0 }, /timeStep/],
  ]) {
    assert.throws(() => engine.createController(options), cause);
  }
  const [tried, spared] = [0, 1].map(() => engine.createController({ encoderCounts: 1024 }));
  for (let step = 0; step < 30; step += 1) {
    assert.throws(() => tried.act([0, 0, 0, 0, 0, 0]), /measurement must be 3 numbers \(angle1/);
    assert.throws(() => tried.act([0, NaN, 0]), /measurement\[1\] \(angle2\)/);
    assert.throws(() => tried.setGoal(["up"]), /goal/);
    assert.deepEqual(tried.act(Float32Array.of(1, 0, 0)), spared.act([1, 0, 0]));
  }
  for (const controller of [tried, tried, spared]) controller.dispose();
  assert.throws(() => tried.act([0, 0, 0]), /disposed/);
});

test("readings that no rig could give still get commands within the limits", () => {
  const uniform = seededUniform(9);
  for (const rig of driven) {
    const controller = engine.createController({ rig });
    for (let step = 0; step < 120; step += 1) {
      const size = 10 ** (Math.floor(step / 20) + 1);
      const reading = [...rig.positions, ...rig.rates].map(() => uniform(-size, size));
      controller.act(reading).forEach((input, i) => {
        assert.ok(Math.abs(input) <= rig.motors[i].limit, `${rig.name}: ${input} at ${step}`);
      });
    }
    controller.dispose();
  }
});
