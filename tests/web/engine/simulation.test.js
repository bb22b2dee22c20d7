import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { settle, tiltOf, withSimulation } from "../../../scripts/bench/trial.js";

const engine = await loadEngine();
const UPRIGHT = [Math.PI, Math.PI, 0, 0, 0, 0];
const using = (options, work) => () => withSimulation(engine, options, work);
const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

test(
  "a poke changes a rod's rate by impulse × lever / inertia, at once",
  using({ controller: "none" }, (run) => {
    run.poke({ link: 2, impulse: 0.01, at: 0.5 });
    near(run.state[4], (0.01 * 0.1) / ((0.062 * 0.2 ** 2) / 3), 1e-12);
    assert.deepEqual(run.state.with(4, 0), [0, 0, 0, 0, 0, 0]);
    assert.equal(run.time, 0);
  }),
);

test(
  "a refused call names its cause and leaves the run as it was",
  using({ state: [1, 2, 3, 4, 5, 6] }, (run) => {
    const { limit } = run.impulses(1);
    const cases = [
      [() => run.poke({ link: 1, impulse: 1.01 * limit }), /impulse .*the limit for link 1/],
      [
        () => run.poke({ link: 3, impulse: 0.01 }),
        /link must be a whole number from 1 to 2, not 3/,
      ],
      [() => run.poke({ link: 1 }), /impulse .*not undefined/],
      [() => run.poke({ link: 1, impulse: 0.01, at: 2 }), /at must be/],
      [() => run.poke(), /a poke must be an object/],
      [() => run.pull({ link: 1, target: [0, NaN, 0] }), /target\[1\]/],
      [() => run.steer({ angle: "left" }), /angle .*"left"/],
      [() => run.setMotor(1), /on must be true or false/],
      [() => run.apply({ type: "dispose" }), /gesture's type/],
      [() => run.advance(1.5), /steps must be a whole number/],
      [() => run.advance(), /steps/],
      [() => run.pointOn(0, 1), /link/],
    ];
    for (const [call, message] of cases) assert.throws(call, message);
    assert.deepEqual([run.state, run.steps, run.mode], [[1, 2, 3, 4, 5, 6], 0, "swinging"]);
    run.poke({ link: 1, impulse: -limit });
  }),
);

test("a disposed simulation throws on any use but disposal", () => {
  const run = engine.createSimulation();
  assert.equal(run.time, 0);
  run.dispose();
  run.dispose();
  const uses = [() => run.advance(1), () => run.state, () => run.time, () => run.reset()];
  for (const use of uses) assert.throws(use, /disposed/);
});

test("gestures stamped with steps give the same bits at any frame rate, read or unread", () => {
  const gestures = new Map([
    [30, { type: "poke", link: 2, impulse: 0.02 }],
    [90, { type: "pull", link: 1, at: 0.8, target: [0.5, 0.3, 0.9] }],
    [150, { type: "steer", angle: 1 }],
    [180, { type: "release" }],
    [240, { type: "motor", on: false }],
  ]);
  const ending = (stepsAFrame) =>
    withSimulation(engine, { encoderCounts: 4096 }, (run) => {
      while (run.steps < 300) {
        if (gestures.has(run.steps)) run.apply(gestures.get(run.steps));
        run.advance(Math.min(stepsAFrame, 30 - (run.steps % 30)));
        if (stepsAFrame < 30) void [run.plan, run.poles()];
      }
      return run.state;
    });
  const expected = ending(30);
  const property = fc.property(fc.integer({ min: 3, max: 29 }), (steps) =>
    assert.deepEqual(ending(steps), expected),
  );
  fc.assert(property, { seed: 1, numRuns: 4 });
});

test(
  "a run that blows up names the integrator and the step, and can be reset",
  using({ rig: "double-pendulum", integrator: "euler", timeStep: 0.1 }, (run) => {
    const start = run.state;
    assert.throws(() => run.advance(100000), /blew up .*euler .*0\.1 s/);
    assert.ok(run.state.every(Number.isFinite));
    assert.throws(() => run.advance(1), /blew up/);
    run.reset();
    assert.deepEqual([run.state, run.time], [start, 0]);
    run.advance(1);
  }),
);

test(
  "a hand steers the arm, and the controller takes over again",
  using({ state: UPRIGHT }, (run) => {
    run.steer({ angle: -2 });
    run.advance(1000);
    assert.equal(run.mode, "held");
    near(run.state[2], -2, 0.01);
    run.release();
    assert.ok(settle(run, 3).seconds < 3);
    withSimulation(engine, { rig: "acrobot" }, (armless) =>
      assert.throws(() => armless.steer({ angle: 0 }), /acrobot has no arm/),
    );
  }),
);

test(
  "with the motor off the rods fall and come to rest, and the next swing-up is reported",
  using({ state: UPRIGHT }, (run) => {
    run.setMotor(false);
    run.advance(3000);
    assert.equal(run.mode, "resting");
    assert.ok(run.energy < 0.01 && run.lastSwingUp === null);
    run.setMotor(true);
    const measured = settle(run, 3);
    near(run.lastSwingUp.seconds, measured.seconds, 1e-9);
    near(run.lastSwingUp.effort, measured.effort, 1e-9);
  }),
);

test("once settled, the arm turns side on and stops", () => {
  for (const armAngle of [1.5, -1.09, 4.2]) {
    withSimulation(engine, { state: UPRIGHT.with(2, armAngle) }, (run) => {
      run.advance(5000);
      assert.ok(Math.abs(Math.sin(run.state[2])) < 0.3 && Math.abs(run.state[5]) < 0.01);
      assert.ok(tiltOf(run.state[0]) < 0.001);
    });
  }
});

test(
  "the plan starts where the rig is, ends upright, and changes with a poke",
  using({ state: [7, -8, 2, 0, 0, 0] }, (run) => {
    assert.equal(run.plan, null);
    run.advance(100);
    const { plan } = run;
    const knot = plan.states[Math.round((run.time - plan.startTime) / plan.interval)];
    for (const i of [0, 1, 2]) near(knot[i], run.state[i], 0.15);
    assert.ok(
      plan.states
        .at(-1)
        .slice(0, 2)
        .every((angle) => tiltOf(angle) < 0.2),
    );
    run.poke({ link: 1, impulse: run.impulses(1).knock });
    run.advance(10);
    assert.ok(run.plan.revision > plan.revision);
  }),
);

test("the poles show a wrong model losing the balance", () => {
  const poles = (options) => withSimulation(engine, options, (run) => run.poles());
  const unstable = (list) => list.filter(({ re }) => re > 1e-6).length;
  const right = poles({});
  assert.deepEqual([unstable(right.open), unstable(right.closed), right.closed.length], [2, 0, 5]);
  const wrong = poles({
    parameters: { length1: 0.3, length2: 0.29 },
    model: { length1: 0.485, length2: 0.2 },
  });
  assert.ok(unstable(wrong.closed) > 0 && wrong.recoverableTilt === 0);
  assert.equal(poles({ controller: "none" }), null);
});

test("memory stays flat as simulations come and go", () => {
  const cycle = () => withSimulation(engine, {}, (run) => (run.advance(1), run.reset()));
  cycle();
  const before = engine.memoryBytes;
  for (let i = 0; i < 300; i += 1) cycle();
  assert.equal(engine.memoryBytes, before);
});
