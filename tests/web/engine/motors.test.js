// Motors that take volts or an acceleration, against MuJoCo and closed forms.
import assert from "node:assert/strict";
import { test } from "node:test";
import loadMujoco from "@mujoco/mujoco";
import { loadEngine } from "furiko/engine";
import { csvLines } from "furiko/export";
import { withSimulation } from "../../../scripts/bench/trial.js";
import { BELT, STEPPER, cartPoleWith, mjcfOf } from "./rigs.js";

const engine = await loadEngine();
const mujoco = await loadMujoco();
const [force, belt, stepper] = await Promise.all(
  [{ limit: 10 }, BELT, STEPPER].map((motor) => engine.loadRig(cartPoleWith(motor))),
);

const using = (options, look) => withSimulation(engine, options, look);

function assertNear(values, wanted, tolerance = 1e-6) {
  const flat = wanted.flat();
  values.flat().forEach((value, i) => {
    const isNear = Math.abs(value - flat[i]) <= tolerance * (1 + Math.abs(flat[i]));
    assert.ok(isNear, `${JSON.stringify(values)} for ${JSON.stringify(wanted)}`);
  });
}

/** MuJoCo's own DC motor on the same cart-pole. Gives its state after each call. */
function mujocoPlant({ torqueConstant, resistance, gear }, state) {
  const model = mujoco.MjModel.from_xml_string(
    mjcfOf(cartPoleWith(BELT), 0.002)
      .replace('<joint type="slide"', '$& name="cart"')
      .replace(
        "</mujoco>",
        `<actuator><dcmotor joint="cart" motorconst="${torqueConstant}" resistance="${resistance}"
          gear="${gear}"/></actuator>$&`,
      ),
  );
  const data = new mujoco.MjData(model);
  data.qpos.set(state.slice(0, 2));
  data.qvel.set(state.slice(2));
  return ([volts]) => {
    data.ctrl[0] = volts;
    mujoco.mj_step(model, data);
    return [...data.qpos, ...data.qvel];
  };
}

test("volts move a cart as MuJoCo's DC motor does, with each constant as a parameter", () => {
  for (const change of [{}, { torqueConstant: 0.05 }, { resistance: 9 }, { gear: 20 }]) {
    const state = [0, 1, 0.2, -1];
    const step = mujocoPlant({ ...BELT, ...change }, state);
    const parameters = Object.fromEntries(
      Object.entries(change).map(([name, value]) => [`cart.${name}`, value]),
    );
    using({ rig: belt, controller: "manual", state, parameters }, (simulation) => {
      for (let i = 0; i < 200; i++) {
        simulation.setInputs([20 * Math.cos(i / 20)]);
        simulation.advance(1);
        assert.ok(Math.abs(simulation.input) <= BELT.limit);
        assertNear(simulation.state, step(simulation.inputs));
      }
    });
  }
});

test("the controller alone swings up MuJoCo's cart-pole with commands in volts", () => {
  const controller = engine.createController({ rig: belt });
  let state = [0, 0, 0, 0];
  const step = mujocoPlant(BELT, state);
  for (let i = 0; i < 3000; i++) state = step(controller.act(state));
  assert.deepEqual([controller.mode, controller.warnings], ["balancing", []]);
  assertNear([Math.cos(state[1]), state[0]], [-1, 0], 0.02);
  controller.dispose();
});

test("the linear model in volts is that in newtons, with the motor's gain and back-EMF", () => {
  const perAmpere = BELT.gear * BELT.torqueConstant;
  const gain = perAmpere / BELT.resistance;
  const parameters = { "cart.damping": gain * perAmpere };
  const { a, b } = using({ rig: force, parameters }, (one) => one.linearise());
  const model = using({ rig: belt }, (one) => one.linearise());
  assertNear(model.a, a);
  assertNear(
    model.b,
    b.map(([entry]) => [gain * entry]),
  );
});

test("the linear model of a stepper is the textbook's, whatever the cart weighs or rubs", () => {
  // A uniform rod of 0.5 m, upright: θ″ = (3 / 2ℓ) (g θ + a).
  for (const parameters of [{}, { "cart.mass": 30, "cart.damping": 5, "cart.friction": 2 }]) {
    const { a, b } = using({ rig: stepper, parameters }, (one) => one.linearise());
    assertNear(a.slice(2), [0, 0, 0, 0, 0, 3 * 9.81, 0, 0], 1e-5);
    assertNear(b, [0, 0, 1, 3], 1e-5);
  }
});

test("a stepper gains speed at its input until its top speed, which is a parameter", () => {
  for (const top of [0.3, 0.6]) {
    const parameters = { "cart.maxSpeed": top };
    using({ rig: stepper, controller: "manual", state: [-0.4, 2, 0, 0], parameters }, (run) => {
      run.setInputs([2]);
      run.advance(50);
      assertNear([run.state[0], run.state[2]], [-0.39, 0.2]);
      run.advance(250);
      assertNear([run.state[2] / top], [1], 0.01);
    });
  }
});

test("a hand leads a cart of each type to where it is asked", () => {
  for (const rig of [belt, stepper]) {
    using({ rig, controller: "manual" }, (simulation) => {
      simulation.steer({ position: 0.3 });
      simulation.advance(1500);
      assertNear([simulation.state[0]], [0.3], 0.01);
    });
  }
});

test("a run's CSV and its effort are in the motor's own unit", () => {
  for (const [rig, unit] of [
    [belt, "V"],
    [stepper, "m/s^2"],
  ]) {
    const [header, ...rows] = [...csvLines(engine, { rig }, { duration: 6, interval: 0 })];
    assert.ok(header.endsWith(`,cart.input (${unit}),mode\n`), header);
    const { seconds, effort } = using({ rig }, (one) => (one.advance(3000), one.lastSwingUp));
    const inputs = rows.slice(0, 1 + seconds / 0.002).map((row) => Number(row.split(",")[6]));
    assert.ok(inputs.every((input) => Math.abs(input) <= rig.motors[0].limit));
    assertNear([inputs.reduce((sum, input) => sum + 0.002 * input ** 2, 0) / effort], [1], 0.01);
  }
});
