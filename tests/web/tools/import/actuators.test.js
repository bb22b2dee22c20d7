// A rig's motors and drag, against the force that MuJoCo's own actuators give.
import assert from "node:assert/strict";
import { test } from "node:test";
import loadMujoco from "@mujoco/mujoco";
import fc from "fast-check";
import { assertNoted, jointsOf, mjcf, read } from "./samples.js";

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
        for (const [position, rate] of [
          [0, 0],
          [0.3, -2],
        ]) {
          const forces = [-most, most].map((control) => mujocoForce(text, position, rate, control));
          const passive = -damping * rate - stiffness * (position - springRest);
          assertNear(rig.motors[0].limit + passive, Math.max(...forces));
          assertNear(-rig.motors[0].limit + passive, Math.min(...forces));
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
    assertNear(rig.motors[0].limit, limit);
    assertNear(jointsOf(rig)[0].damping, 0.105);
    assertNoted(rig, /back-EMF.*0.005 on "pivot"/);
  }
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
