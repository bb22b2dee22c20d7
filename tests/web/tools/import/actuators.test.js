// A rig's motors and drag, against the force that MuJoCo's own actuators give.
import assert from "node:assert/strict";
import { test } from "node:test";
import loadMujoco from "@mujoco/mujoco";
import fc from "fast-check";
import { assertNoted, jointsOf, mjcf, read, urdf } from "./samples.js";

const mujoco = await loadMujoco();

const driven = (actuators, joint) =>
  mjcf({ joint, more: `<actuator>${actuators.replace(/<\w+/g, '$& joint="pivot"')}</actuator>` });
const assertNear = (value, wanted) =>
  assert.ok(Math.abs(value - wanted) <= 1e-6 * Math.abs(wanted) + 1e-9, `${value} for ${wanted}`);

/** With the joint held in one state for long enough that any lag has passed. */
function mujocoForce(text, position, rate, control) {
  const model = mujoco.MjModel.from_xml_string(text);
  const data = new mujoco.MjData(model);
  for (let step = 0; step < 200; step += 1) {
    [data.qpos[0], data.qvel[0]] = [position, rate];
    data.ctrl.fill(control);
    mujoco.mj_step(model, data);
  }
  const force = data.qfrc_actuator[0];
  for (const handle of [data, model]) handle.delete();
  return force;
}

/** What a rig's motor gives at its limit, and its own drag. */
function lawOf({ type, limit, torqueConstant, resistance, gear }) {
  const perVolt = (gear * torqueConstant) / resistance;
  return type === "voltage" ? [perVolt * limit, perVolt * gear * torqueConstant] : [limit, 0];
}

const amount = fc.integer({ min: 1, max: 40 }).map((n) => n / 10);
const KINDS = [
  (a) => `motor gear="${a}"`,
  (a, b, c) => `general gear="${a}" gainprm="${b}" biastype="affine" biasprm="0 0 ${-c / 50}"`,
  (a, b, c) => `general gear="${-a}" gainprm="${b}" biastype="affine" biasprm="0 ${-c} ${-c / 50}"`,
  (a, b) => `general gear="${a}" gainprm="${b}" dyntype="filterexact" dynprm="0.01"`,
  (a, b, c) => `dcmotor gear="${a}" resistance="${b}" motorconst="${c / 20}"`,
  (a, b, c) =>
    `dcmotor gear="${a}" resistance="${b}" motorconst="${c / 20}" inductance="${b / 200}"`,
  (a, b, c) => `position gear="${a}" kp="${b}" kv="${c / 50}"`,
  (a, b) => `velocity gear="${a}" kv="${b}"`,
];

test("at full control, a linear actuator of any kind gives the force that it does in MuJoCo", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...KINDS),
      amount,
      amount,
      amount,
      amount,
      async (kind, a, b, c, most) => {
        const text = driven(`<${kind(a, b, c)} ctrlrange="${-most} ${most}"/>`);
        const rig = await read(text);
        const [{ damping, stiffness, springRest }] = jointsOf(rig);
        const [stall, backEmf] = lawOf(rig.motors[0]);
        assert.equal(rig.motors[0].type === "voltage", text.includes("dcmotor"));
        for (const [position, rate] of [
          [0, 0],
          [0.3, -2],
        ]) {
          const forces = [-most, most].map((control) => mujocoForce(text, position, rate, control));
          const passive = -(damping + backEmf) * rate - stiffness * (position - springRest);
          assertNear(stall + passive, Math.max(...forces));
          assertNear(-stall + passive, Math.min(...forces));
        }
      },
    ),
    { seed: 1, numRuns: 40, endOnFailure: true },
  ));

test("a DC motor is as strong as the least of its limits, and keeps its back-EMF", async () => {
  const motor = 'dcmotor resistance="2" motorconst="0.1" ctrlrange="-10 10"';
  for (const [actuator, limit] of [
    [motor, 0.5],
    [`${motor} saturation="3"`, 0.5],
    [`${motor} saturation="0.2"`, 0.2],
    [`${motor} saturation="0 3"`, 0.3],
    [
      'general gainprm="0.05" biastype="affine" biasprm="0 0 -0.005" ctrlrange="-10 10" forcerange="-9 9"',
      0.5,
    ],
  ]) {
    const rig = await read(driven(`<${actuator}/>`, 'damping="0.1"'));
    const [stall, backEmf] = lawOf(rig.motors[0]);
    assertNear(stall, limit);
    assertNear(jointsOf(rig)[0].damping + backEmf, 0.105);
    assert.equal(/current or torque/.test(rig.notes), limit < 0.5);
    if (!backEmf) assertNoted(rig, /in volts.*limit 10, torqueConstant 0.1, resistance 2, gear 1/);
  }
});

test("a DC motor that takes volts keeps its own numbers, and any other is a force motor", async () => {
  const motor = 'dcmotor resistance="2" motorconst="0.1" gear="3" ctrlrange="-10 10"';
  const rig = await read(driven(`<${motor}/>`));
  assert.deepEqual(rig.motors, [
    { joint: "pivot", type: "voltage", limit: 10, torqueConstant: 0.1, resistance: 2, gear: 3 },
  ]);
  assert.deepEqual([rig.version, jointsOf(rig)[0].damping], [3, 0]);
  for (const others of [`<${motor}/><${motor}/>`, `<${motor} input="ff"/>`]) {
    const { version, motors } = await read(driven(others));
    assert.deepEqual([version, Object.keys(motors[0])], [1, ["joint", "limit"]]);
  }
});

test("a DC motor in a model of millimetres gives the same force as in metres", async () => {
  for (const type of ["hinge", "slide"]) {
    const modelIn = (unit) => {
      const [torque, gear] = [unit ** 2, type === "slide" ? 50 / unit : 5];
      return mjcf({
        joint: `type="${type}"`,
        geom: `<geom size="${0.05 * unit}" pos="0 0 ${-0.3 * unit}" mass="1"/>`,
        more: `<option gravity="0 0 ${-9.81 * unit}"/><actuator><dcmotor joint="pivot" gear="${gear}"
          resistance="${2 / torque}" motorconst="0.1" ctrlrange="-10 10"/></actuator>`,
      });
    };
    assert.deepEqual((await read(modelIn(1000))).motors, (await read(modelIn(1))).motors);
  }
});

test("Gazebo's DC motor is a voltage motor, whatever else drives its joint", async () => {
  const plugin = (numbers) => `<gazebo><plugin name="m" filename="libgazebo_ros_dc_motor.so">
    <motor_shaft_joint>pivot</motor_shaft_joint>${numbers}</plugin></gazebo>`;
  const numbers = `<motor_nominal_voltage>12</motor_nominal_voltage><gear_ratio>20</gear_ratio>
    <electromotive_force_constant>0.02</electromotive_force_constant>`;
  for (const other of ["", '<transmission><joint name="pivot"/></transmission>']) {
    const rig = await read(urdf({ more: plugin(numbers) + other }));
    assert.deepEqual(rig.motors, [
      { joint: "pivot", type: "voltage", limit: 12, torqueConstant: 0.02, resistance: 1, gear: 20 },
    ]);
    assertNoted(rig, /defaults: electric_resistance of "pivot" \(1\)/);
    assert.doesNotMatch(`${rig.notes}`, /not run/);
  }
  await assert.rejects(read(urdf({ more: plugin("<gear_ratio>0</gear_ratio>") })), /gear_ratio 0/);
  const sdf = `<sdf version="1.9"><model name="m"><link name="rod"/>
    <joint name="pivot" type="revolute"><parent>world</parent><child>rod</child></joint>
    ${plugin(numbers).replace(/<.?gazebo>/g, "")}</model></sdf>`;
  assert.equal((await read(sdf)).motors[0].limit, 12);
});

test("a motor's limit of speed is offered as a top speed, unless it is a placeholder", async () => {
  const more = '<transmission><joint name="pivot"/></transmission>';
  const limited = (speed, more) => urdf({ joint: `<limit effort="2" velocity="${speed}"/>`, more });
  const offer = /top speed.*"acceleration".*maxSpeed: "pivot" \(4\)\. \[motors\]/;
  assertNoted(await read(limited(4, more)), offer);
  assertNoted(await read(limited(4), { motors: { pivot: 1 } }), offer);
  assertNoted(await read(driven('<velocity kv="1" gear="2" ctrlrange="-8 8"/>')), offer);
  for (const text of [limited(1000, more), limited(4)])
    assertNoted(await read(text), /^Limits of speed are left out: "pivot" .*\[left-out\]$/m);
});

test("an actuator that cannot move its joint is drag or a spring, and no motor", async () => {
  for (const [actuator, damping, stiffness] of [
    ['damper kv="0.4" ctrlrange="0.5 1" forcerange="-3 3"', 0.2, 0],
    ['damper kv="0.4" ctrlrange="0 1" forcerange="-3 3"', 0, 0],
    ['dcmotor input="none" resistance="2" motorconst="0.1" saturation="3"', 0.005, 0],
    ['general gainprm="0" biastype="affine" biasprm="0 -2 -0.3" forcerange="-50 50"', 0.3, 2],
  ]) {
    const text = driven(`<${actuator}/>`);
    for (const rig of [await read(text), await read(text, { motors: {} })]) {
      assert.deepEqual(rig.motors, []);
      assertNear(jointsOf(rig)[0].damping, damping);
      assertNear(jointsOf(rig)[0].stiffness, stiffness);
      assertNoted(rig, /are no motors: actuator 1/);
    }
  }
});

test("a motor that the caller replaces takes its spring and its drag with it", async () => {
  const rig = await read(driven('<position kp="100" kv="3" ctrlrange="-1 1"/>'), {
    motors: { pivot: 2 },
  });
  assert.deepEqual([jointsOf(rig)[0].stiffness, jointsOf(rig)[0].damping], [0, 0]);
  assertNoted(rig, /replaced are left out/);
});

test("what a rig's motor cannot do is noted", async () => {
  const motor = 'dcmotor resistance="2" motorconst="0.1" ctrlrange="-10 10"';
  for (const [actuator, note] of [
    [`${motor} cogging="0.01 6 0"`, /cogging/],
    [`${motor} thermal="10 5 0 0.004 25 25"`, /heating/],
    [`${motor} lugre="100 1 0.02 0.03 0.1"`, /LuGre/],
    ['general gaintype="affine" gainprm="1 0.2 0" ctrlrange="-1 1"', /not linear/],
    ['intvelocity kp="5" actrange="-1 1" ctrlrange="-1 1" forcerange="-2 2"', /Servos/],
    ['motor ctrlrange="-1 1" delay="0.01" nsample="8"', /delays of 0.01 s/],
  ]) {
    const rig = await read(driven(`<${actuator}/>`));
    assert.equal(rig.motors.length, 1);
    assertNoted(rig, note);
  }
});
