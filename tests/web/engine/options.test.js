import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { withSimulation } from "../../../scripts/bench/trial.js";

const engine = await loadEngine();
const resolved = (options) => withSimulation(engine, options, (run) => run.options);

test("with no options it is the twin rotary rig, hanging, under the optimal controller", () => {
  assert.deepEqual(resolved(), {
    rig: "twin-rotary",
    controller: "optimal",
    integrator: "rk4",
    timeStep: 0.002,
    state: [0, 0, 0, 0, 0, 0],
    parameters: {},
    model: {},
    timeWeight: 100,
    delay: 0,
    seed: 1,
  });
});

test("an error names the option, the value and what is allowed", () => {
  const cases = [
    [{ rig: "triple" }, /rig must be one of twin-rotary, .*orbit, not "triple"/],
    [{ rig: "constructor" }, /rig must be one of/],
    [
      { rig: "acrobot", controller: "switching" },
      /controller of acrobot .*optimal, none.*"switching"/,
    ],
    [{ integrator: "rk5" }, /integrator .*rk4.*"rk5"/],
    [{ timestep: 0.01 }, /"timestep".*0\.01.*timeStep/],
    [{ timeStep: 0 }, /timeStep must be a number from 0.000001 to 1 s, not 0/],
    [{ timeStep: "0.01" }, /timeStep .*not "0.01"/],
    [{ state: [1, 2] }, /state must be 6 numbers \(angle1, .*armRate\), not \[1, 2\]/],
    [{ state: [0, 0, 0, NaN, 0, 0] }, /state\[3\] \(rate1\).*not NaN/],
    [{ parameters: { length1: -1 } }, /parameters\.length1 .*0\.02 to 10 m, not -1/],
    [{ parameters: { centre1: 1 } }, /"centre1".*parameters of twin-rotary.*length1/],
    [{ parameters: [1] }, /parameters of twin-rotary must be an object/],
    [{ model: { mass2: Infinity } }, /model\.mass2 .*not Infinity/],
    [{ encoderCounts: 100.5 }, /encoderCounts must be a whole number/],
    [{ delay: -0.01 }, /delay .*0 to 0\.5 s/],
    [{ timeWeight: 0 }, /timeWeight/],
    [{ seed: -1 }, /seed/],
    [null, /options must be an object/],
  ];
  for (const [options, message] of cases) {
    assert.throws(() => engine.createSimulation(options), { name: "Error", message });
  }
});

test("any value of any option is taken, or refused by name", () => {
  const names = ["rig", "controller", "integrator", "state", "parameters", "model"];
  const option = fc.constantFrom(...names, ...Object.keys(engine.ranges));
  const property = fc.property(option, fc.anything({ withBigInt: true }), (name, value) => {
    try {
      assert.ok(resolved({ [name]: value }).state.every(Number.isFinite));
    } catch (error) {
      assert.equal(error.name, "Error");
      assert.ok(error.message.includes(name) && error.message.length < 400, error.message);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("each parameter and option at either end of its range runs, or stops by name", () => {
  for (const rig of Object.values(engine.rigs)) {
    const ends = (ranges) =>
      Object.entries(ranges).flatMap(([name, { min, max }]) => [{ [name]: min }, { [name]: max }]);
    const cases = [
      ...ends(engine.ranges),
      ...ends(rig.parameters).map((parameters) => ({ parameters })),
    ];
    for (const controller of rig.controllers) {
      for (const options of cases) {
        withSimulation(engine, { rig: rig.name, controller, ...options }, (run) => {
          try {
            run.advance(30);
          } catch (error) {
            assert.match(error.message, /blew up/);
          }
          const values = [...run.state, run.input, run.energy, ...(run.plan?.states.flat() ?? [])];
          assert.ok(values.every(Number.isFinite), `${rig.name} ${JSON.stringify(options)}`);
        });
      }
    }
  }
});

test("a centre of mass keeps its place along a link whose length is given", () => {
  const parameters = (options) => withSimulation(engine, options, (run) => run.parameters);
  assert.equal(parameters({ rig: "double-pendulum", parameters: { length2: 0.8 } }).centre2, 0.8);
  const given = { length2: 0.8, centre2: 0.3 };
  assert.equal(parameters({ rig: "double-pendulum", parameters: given }).centre2, 0.3);
  const usual = engine.rigs.acrobot.parameters.centre2.default;
  const doubled = parameters({ rig: "acrobot", parameters: { length2: 0.6 } }).centre2;
  assert.ok(Math.abs(doubled - 2 * usual) < 1e-12);
});

test("a run's options survive JSON and repeat the run", () => {
  for (const rig of Object.keys(engine.rigs)) {
    const ending = (options) =>
      withSimulation(engine, options, (run) => (run.advance(100), run.state));
    const options = { rig, seed: 5, delay: 0.004 };
    assert.deepEqual(ending(JSON.parse(JSON.stringify(resolved(options)))), ending(options));
  }
});

test("rods too alike to balance run, with a warning that says why", () => {
  const warnings = (options) =>
    withSimulation(engine, options, (run) => (run.advance(500), run.warnings));
  for (const controller of ["optimal", "switching"]) {
    for (const length2 of [0.485, 0.46, 0.51]) {
      const parameters = { length2, damping1: 0, damping2: 0 };
      assert.match(warnings({ controller, parameters })[0], /too alike.*same rate/);
    }
  }
  assert.match(warnings({ parameters: { damping2: 8 } })[0], /too alike/);
  assert.deepEqual(warnings({}), []);
});
