// Imported models against MuJoCo's own reading and simulation of the same files.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import loadMujoco from "@mujoco/mujoco";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { importRig } from "../../../../web/tools/import/index.js";
import { FILES, mjcf } from "./samples.js";

const [engine, mujoco] = await Promise.all([loadEngine(), loadMujoco()]);
const TIME_STEP = 0.001;
const STEPS = 100;
/** MuJoCo diagonalises each inertia only to about 1e-7 of itself. */
const TOLERANCE = 1e-6;

/** `drive` turns a force at a joint into MuJoCo's control; without it the force is applied as it is. */
function mujocoRun(text, names, state, forces, drive) {
  const vfs = new mujoco.MjVFS();
  vfs.addBuffer("parts/defaults.xml", Buffer.from(FILES["parts/defaults.xml"]));
  const model = mujoco.MjModel.from_xml_string(text, vfs);
  const data = new mujoco.MjData(model);
  model.opt.timestep = TIME_STEP;
  model.opt.integrator = mujoco.mjtIntegrator.mjINT_RK4.value;
  model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_CONSTRAINT.value;
  const ids = names.map((name) => mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_JOINT.value, name));
  ids.forEach((id, i) => {
    data.qpos[id] = state[i];
    data.qvel[id] = state[ids.length + i];
    if (!drive) data.qfrc_applied[id] = forces[names[i]] ?? 0;
  });
  if (drive) data.ctrl.set(drive(forces));
  for (let step = 0; step < STEPS; step += 1) mujoco.mj_step(model, data);
  const result = [data.qpos, data.qvel].flatMap((values) => ids.map((id) => values[id]));
  for (const handle of [data, model, vfs]) handle.delete();
  return result;
}

/** `shares` are of a start that keeps clear of the stops, and of the motors' limits. */
async function assertSameMotion(text, shares, { motors, drive } = {}) {
  const description = await importRig("model", { ...FILES, model: text }, { motors });
  const rig = await engine.loadRig(JSON.parse(JSON.stringify(description)));
  const names = rig.joints.map(({ name }) => name);
  const positions = rig.joints.map(({ range }, i) => shares[i] * (range ? range[1] / 4 : 3));
  const state = [...positions, ...shares.slice(6, 6 + names.length)];
  const inputs = rig.motors.map(({ limit }, i) => 0.2 * limit * shares[12 + i]);
  const simulation = engine.createSimulation({
    rig,
    controller: "manual",
    state,
    timeStep: TIME_STEP,
  });
  simulation.setInputs(inputs);
  simulation.advance(STEPS);
  const forces = Object.fromEntries(rig.motors.map(({ joint }, i) => [joint, inputs[i]]));
  mujocoRun(text, names, state, forces, drive).forEach((value, i) => {
    const gap = Math.abs(simulation.state[i] - value);
    assert.ok(gap < TOLERANCE, `state[${i}] is ${gap} from MuJoCo's`);
  });
  simulation.dispose();
}

const between = (low, high) =>
  fc.integer({ min: 0, max: 1000 }).map((n) => low + ((high - low) * n) / 1000);
const several = (length, one) => fc.array(one, { minLength: length, maxLength: length });
const words = (length, low, high) =>
  several(length, between(low, high)).map((list) => list.join(" "));
const SHARES = several(14, between(-1, 1));
const holds = (numRuns, ...property) =>
  fc.assert(fc.asyncProperty(...property), { seed: 1, numRuns });

test("MJCF with springs, ref, several joints in a body and two geared motors", () =>
  holds(10, SHARES, (shares) =>
    assertSameMotion(FILES["gantry.xml"], shares, { drive: ({ x, y }) => [x / 25, y / -4] }),
  ));

test("URDF with rpy, turned inertias, fixed joints and two motors", () =>
  holds(10, SHARES, (shares) => assertSameMotion(FILES["tilted-arm.urdf"], shares)));

test("random URDF trees", () => {
  const origin = fc
    .tuple(words(3, -0.3, 0.3), words(3, -3, 3))
    .map(([xyz, rpy]) => `<origin xyz="${xyz}" rpy="${rpy}"/>`);
  const part = fc.tuple(
    fc.nat(),
    fc.constantFrom("continuous", "continuous", "prismatic", "fixed"),
    origin,
    origin,
    words(3, 0.1, 1),
    between(0.2, 2),
  );
  return holds(
    20,
    fc.array(part, { minLength: 1, maxLength: 6, size: "max" }),
    SHARES,
    (parts, shares) => {
      const tags = parts.map(
        ([parent, type, frame, centre, axis, mass], i) => `
      <link name="l${i + 1}"><inertial>${centre}<mass value="${mass}"/>
        <inertia ixx="0.02" iyy="0.03" izz="0.025" ixy="0.002" ixz="-0.001" iyz="0.003"/></inertial></link>
      <joint name="j${i}" type="${i ? type : "continuous"}">${frame}<axis xyz="${axis}"/>
        <parent link="l${i ? 1 + (parent % i) : 0}"/><child link="l${i + 1}"/><dynamics damping="0.01"/></joint>`,
      );
      const text = `<robot name="tree">${tags.reverse().join("")}<link name="l0"/></robot>`;
      return assertSameMotion(text, shares, { motors: { j0: 2 } });
    },
  );
});

test("random MJCF chains, with two joints and their refs in each body", () => {
  const joint = fc
    .tuple(words(3, -0.1, 0.1), between(-0.5, 0.5), between(0, 2), between(-1, 1))
    .map(
      ([pos, ref, stiffness, rest]) =>
        `pos="${pos}" ref="${ref}" stiffness="${stiffness}" springref="${rest}" armature="0.01"`,
    );
  const body = fc.tuple(
    words(3, -0.3, 0.3),
    words(3, -3, 3),
    fc.constantFrom("hinge", "slide"),
    joint,
    joint,
  );
  return holds(20, fc.array(body, { minLength: 1, maxLength: 3 }), SHARES, (bodies, shares) => {
    const chain = bodies.reduceRight(
      (inner, [pos, euler, type, first, second], i) => `<body pos="${pos}" euler="${euler}">
        <joint name="a${i}" type="${type}" axis="1 0.3 0" ${first}/><joint name="b${i}" axis="0 1 1" ${second}/>
        <geom type="box" size="0.1 0.2 0.05" pos="0.1 0 -0.1" euler="1 2 3" mass="1"/>${inner}</body>`,
      "",
    );
    const text = `<mujoco><compiler angle="radian"/><worldbody>${chain}</worldbody></mujoco>`;
    return assertSameMotion(text, shares, { motors: { b0: 2 } });
  });
});

test("the manual's hand-written rig swings up", async () => {
  const manual = fs.readFileSync(new URL("../../../../docs/own-rig.md", import.meta.url), "utf8");
  const rig = await engine.loadRig(JSON.parse(/```json\n([^]*?)```/.exec(manual)[1]));
  const simulation = engine.createSimulation({ rig, controller: "optimal" });
  simulation.advance(Math.round(10 / simulation.options.timeStep));
  const [cart, angle] = simulation.state;
  assert.ok(Math.cos(angle) < -0.999 && Math.abs(cart) < 0.05, `${simulation.state}`);
  simulation.dispose();
});

test("a body weighs what it does in MuJoCo, with any kind of geom", async () => {
  const assets = `<asset><hfield name="h" nrow="2" ncol="3" size="0.02 0.03 0.01 0.02" elevation="0 1 0 1 0 0"/>
    <mesh name="m" vertex="0 0 0  0.1 0 0  0 0.2 0  0 0 0.1" scale="1 -1 2"/></asset>`;
  for (const geom of [
    'type="hfield" hfield="h"',
    'type="mesh" mesh="m"',
    'type="box" mesh="m"',
    'type="ellipsoid" size="0.01 0.02 0.03" shellinertia="true"',
  ]) {
    await assertSameMotion(
      mjcf({ geom: `<geom ${geom} pos="0 0 -0.2"/><geom size="0.02"/>`, more: assets }),
      Array(14).fill(0.5),
      { motors: { pivot: 0.1 } },
    );
  }
});
