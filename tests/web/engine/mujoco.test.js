// MuJoCo knows only bodies and hinges, so it checks our equations and our geometry independently.
import assert from "node:assert/strict";
import { test } from "node:test";
import loadMujoco from "@mujoco/mujoco";
import { loadEngine } from "furiko/engine";
import { withSimulation } from "../../../scripts/bench/trial.js";

const [engine, mujoco] = await Promise.all([loadEngine(), loadMujoco()]);
const TINY = 1e-14; // MuJoCo allows no inertia of zero.
const FLYWHEEL = 1e11; // So heavy an arm that a torque imposes its acceleration, as the motor does.

/** A link that hangs along −z from a hinge, with `inner` at its tip. */
const link = ({ axis, damping, mass, centre, inertia, length }, inner = "") => `
  <joint axis="${axis}" damping="${damping}"/>
  <inertial pos="0 0 ${-centre}" mass="${mass}" diaginertia="${inertia + TINY} ${inertia + TINY} ${TINY}"/>
  <site pos="0 0 ${-length}"/>
  ${inner && `<body pos="0 0 ${-length}">${inner}</body>`}`;

function twinRotaryBodies(p) {
  const rod = (k) => {
    const [mass, length] = [p[`mass${k}`], p[`length${k}`]];
    const damping = (p[`damping${k}`] * mass * length ** 2) / 3;
    return link({
      axis: "1 0 0",
      damping,
      mass,
      length,
      centre: length / 2,
      inertia: (mass * length ** 2) / 12,
    });
  };
  return `<joint axis="0 0 1" armature="${FLYWHEEL}"/><inertial pos="0 0 0" mass="1" diaginertia="1 1 1"/>
    <body pos="${p.armRadius} 0 0">${rod(1)}</body>
    <body pos="${-p.armRadius} 0 0" quat="0 0 0 1">${rod(2)}</body>`;
}

function doublePendulumBodies(p) {
  const of = (k) => ({
    axis: "0 -1 0",
    damping: p[`friction${k}`],
    ...Object.fromEntries(
      ["mass", "centre", "inertia", "length"].map((name) => [name, p[name + k]]),
    ),
  });
  return link(of(1), link(of(2)));
}

/** The furthest apart, in metres, that the two models' tips get. MuJoCo's hinges are relative. */
function worstGap(options, seconds, { bodies, hinges, torques }) {
  return withSimulation(engine, options, (run) => {
    const model = mujoco.MjModel.from_xml_string(`<mujoco>
      <option timestep="${run.timeStep}" integrator="RK4" gravity="0 0 ${-run.parameters.gravity}"/>
      <worldbody><body pos="0 0 ${run.geometry.axleHeight}">${bodies(run.parameters)}</body></worldbody>
    </mujoco>`);
    const data = new mujoco.MjData(model);
    const half = run.state.length / 2;
    data.qpos.set(hinges(run.state.slice(0, half)));
    data.qvel.set(hinges(run.state.slice(half)));
    let worst = 0;
    while (run.time < seconds) {
      run.advance(1);
      data.qfrc_applied.set(torques(run.input));
      mujoco.mj_step(model, data);
      mujoco.mj_forward(model, data);
      const ours = [...run.pointOn(1, 1), ...run.pointOn(2, 1)];
      worst = Math.max(worst, ...ours.map((value, i) => Math.abs(value - data.site_xpos[i])));
    }
    data.delete();
    model.delete();
    return worst;
  });
}

const TWIN = {
  bodies: twinRotaryBodies,
  hinges: ([angle1, angle2, arm]) => [arm, angle1, angle2],
  torques: (input) => [FLYWHEEL * input, 0, 0],
};
const serial = (torques) => ({
  bodies: doublePendulumBodies,
  hinges: ([angle1, angle2]) => [angle1, angle2 - angle1],
  torques,
});

// Both use RK4 at the same step, so only rounding differs, magnified by chaos or by standing upright.
const CASES = {
  "the twin rotary rig, coasting": [{ controller: "none", state: [2, -1, 0.4, 1, 3, 4] }, 5, TWIN],
  "the twin rotary rig, swinging up": [{}, 1.6, TWIN],
  "the double pendulum": [{ rig: "double-pendulum" }, 5, serial(() => [0, 0])],
  "a double pendulum with inertia and friction": [
    {
      rig: "double-pendulum",
      parameters: {
        centre1: 0.6,
        centre2: 0.2,
        inertia1: 0.04,
        inertia2: 0.01,
        friction1: 0.02,
        friction2: 0.005,
      },
    },
    5,
    serial(() => [0, 0]),
  ],
  "the pendubot, swinging up": [{ rig: "pendubot" }, 1.5, serial((input) => [input, 0])],
  "the acrobot, swinging up": [{ rig: "acrobot" }, 1.5, serial((input) => [0, input])],
};

for (const [name, [options, seconds, model]] of Object.entries(CASES)) {
  test(`${name}: agrees with MuJoCo over ${seconds} s`, (context) => {
    const gap = worstGap(options, seconds, model);
    context.diagnostic(`the tips stay within ${gap.toExponential(1)} m`);
    assert.ok(gap < 1e-8);
  });
}
