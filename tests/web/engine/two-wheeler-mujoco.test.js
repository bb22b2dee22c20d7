// MuJoCo knows nothing of rolling: it has a free body, two hinged wheels, and friction on a floor.
import assert from "node:assert/strict";
import { test } from "node:test";
import loadMujoco from "@mujoco/mujoco";
import { loadEngine } from "furiko/engine";
import { withSimulation } from "../../../scripts/bench/trial.js";

const [engine, mujoco] = await Promise.all([loadEngine(), loadMujoco()]);
await engine.loadRig("two-wheeler");

const SUBSTEPS = 4;

/** A wheel touches the floor at one point, as a ball of its radius does. */
const wheel = (p, side) => `
  <body pos="0 ${(side * p.track) / 2} 0">
    <joint name="wheel${side}" axis="0 1 0" damping="${p.friction}"/>
    <inertial pos="0 0 0" mass="${p.wheelMass}"
      diaginertia="${p.wheelInertia / 2} ${p.wheelInertia} ${p.wheelInertia / 2}"/>
    <geom type="sphere" size="${p.wheelRadius}"/>
  </body>`;

const mjcfOf = (p, timeStep) => `<mujoco>
  <option timestep="${timeStep / SUBSTEPS}" gravity="0 0 ${-p.gravity}" integrator="RK4" cone="elliptic" impratio="100"/>
  <default><geom friction="1.5 0 0" condim="3" solref="0.004 1"/></default>
  <worldbody>
    <geom type="plane" size="0 0 1"/>
    <body pos="0 0 ${p.wheelRadius}">
      <freejoint/>
      <inertial pos="0 0 ${p.centreHeight}" mass="${p.bodyMass}"
        diaginertia="${p.rollInertia} ${p.pitchInertia} ${p.yawInertia}"/>
      ${wheel(p, 1)}${wheel(p, -1)}
    </body>
  </worldbody>
  <actuator><motor joint="wheel1"/><motor joint="wheel-1"/></actuator>
</mujoco>`;

/** Our seven values. A free joint gives its turning in the body's own frame. */
function stateOf({ qpos: [x, y, , w, i, j, k], qvel: [vx, vy, , roll, pitch, yaw] }) {
  const tilt = Math.asin(2 * (w * j - i * k));
  const heading = Math.atan2(2 * (w * k + i * j), 1 - 2 * (j * j + k * k));
  const speed = vx * Math.cos(heading) + vy * Math.sin(heading);
  return [tilt, x, y, heading, pitch, speed, yaw * Math.cos(tilt) - roll * Math.sin(tilt)];
}

/**
 * It would fall under recorded torques, so each model has its own copy of this. It feeds back no
 * place and no heading, so an error in either stays.
 */
function weave([tilt, , , , tiltRate, speed], time) {
  const both = 8 * tilt + 1.2 * tiltRate + 1.5 * (speed - 0.5 - 0.4 * Math.sin(2.5 * time));
  const between = 0.2 * Math.cos(3 * time);
  return [both - between, both + between];
}

for (const parameters of [{}, { centreHeight: 0.25, track: 0.5, wheelRadius: 0.08, friction: 0 }]) {
  test(`4 s of weaving stay within 2 cm of MuJoCo's, with ${JSON.stringify(parameters)}`, (context) => {
    const options = { controller: "manual", parameters: { ...parameters, areaRadius: 10 } };
    withSimulation(engine, { rig: "two-wheeler", ...options }, (run) => {
      const model = mujoco.MjModel.from_xml_string(mjcfOf(run.parameters, run.timeStep));
      const data = new mujoco.MjData(model);
      const most = { gap: 0, tilt: 0, turnRate: 0, wheel: 0 };
      while (run.time < 4) {
        data.ctrl.set(weave(stateOf(data), run.time));
        run.setInputs(weave(run.state, run.time));
        for (let i = 0; i < SUBSTEPS; i += 1) mujoco.mj_step(model, data);
        run.advance(1);
        const [ours, theirs] = [run.state, stateOf(data)];
        const wheels = run.wheelAngles.map((angle, i) => angle - theirs[0] - data.qpos[7 + i]);
        most.gap = Math.max(most.gap, Math.hypot(ours[1] - theirs[1], ours[2] - theirs[2]));
        most.tilt = Math.max(most.tilt, Math.abs(ours[0]));
        most.turnRate = Math.max(most.turnRate, Math.abs(ours[6]));
        most.wheel = Math.max(most.wheel, ...wheels.map(Math.abs));
      }
      data.delete();
      model.delete();
      context.diagnostic(JSON.stringify(most));
      assert.ok(run.state[1] > 0.5 && most.tilt > 0.1 && most.turnRate > 1, "it does weave");
      assert.ok(most.gap < 0.02, `${most.gap} m apart`);
      assert.ok(
        most.wheel * run.parameters.wheelRadius < 0.02,
        `the wheels are ${most.wheel} rad apart`,
      );
    });
  });
}
