// Rigs from files, through the public engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import loadMujoco from "@mujoco/mujoco";
import { loadEngine } from "furiko/engine";
import { csvLines } from "furiko/export";
import { seededUniform, withSimulation } from "../../../scripts/bench/trial.js";
import { cart, mjcfOf, rigOf, rod } from "./rigs.js";

const engine = await loadEngine();
const cartPole = rigOf([cart(), rod("pole", "cart", 0, 0.4, 0.15)], { cart: 20 });
const gap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

/** "up" or "down" for each link, from where its ends are in the world; null while it leans. */
const sidesOf = (run) =>
  run.rig.links.map((_, i) => {
    const [root, tip] = [0, 1].map((at) => run.pointOn(i + 1, at));
    const rise = (tip[2] - root[2]) / Math.hypot(...tip.map((value, k) => value - root[k]));
    return Math.abs(rise) < Math.cos(0.1) ? null : rise > 0 ? "up" : "down";
  });

test("a rig from a file needs loadRig once, and says so until then", async () => {
  for (const rig of ["furuta", cartPole]) {
    assert.throws(() => engine.createSimulation({ rig }), /await engine\.loadRig/);
  }
  const builtIn = await engine.loadRig("acrobot");
  assert.deepEqual(builtIn.motors, [
    { joint: "angle2", type: "force", limit: 6, limitParameter: "maxTorque" },
  ]);
  assert.throws(() => engine.createSimulation({ rig: "furuta" }), /loadRig/);

  const { joints, motors, links } = await engine.loadRig(cartPole);
  assert.deepEqual(
    { joints, motors, links },
    {
      joints: [
        { name: "cart", type: "slide", range: [-0.5, 0.5] },
        { name: "pole", type: "hinge", range: null },
      ],
      motors: [{ joint: "cart", type: "force", limit: 20, limitParameter: "cart.limit" }],
      links: ["pole"],
    },
  );
  for (const bad of ["cartpole", 7, null, [], {}, { ...cartPole, version: 4 }]) {
    await assert.rejects(engine.loadRig(bad), /rig/i);
  }
});

test("every driven rig of the catalogue gets up, and then goes to its middle", async () => {
  for (const name of engine.rigNames) {
    const rig = await engine.loadRig(name);
    assert.equal(rig.name, name);
    // A crane is to hang, and places.test.js sends it about.
    if (!rig.file || rig.file.goal?.includes("down")) continue;
    withSimulation(engine, { rig }, (run) => {
      assert.deepEqual([run.options.rig, run.warnings, run.energy], [name, [], 0]);
      assert.ok(sidesOf(run).every((side) => side === "down") && run.fallen);
      run.advance(7000);
      assert.deepEqual(sidesOf(run), run.goal, name);
      assert.ok(run.lastSwingUp.seconds < 6 && !run.fallen && !run.swingUp, name);
      const { range } = rig.joints[0];
      assert.ok(!range || Math.abs(run.state[0]) < 0.05 * range[1], name);
      assert.ok(Math.abs(run.state.at(-1)) < 1, name);
    });
  }
});

test("a chain that must pump rises from hanging, at any price of time", () => {
  const bodies = [rod("upper", null, 2, 0.8, 1), rod("lower", "upper", -0.8, 0.9, 1)];
  const rig = rigOf(bodies, { lower: 2 });
  for (const timeWeight of [1, 100]) {
    withSimulation(engine, { rig, timeWeight, timeStep: 0.01 }, (run) => {
      while (run.time < 15 && !run.lastSwingUp) run.advance(50);
      assert.ok(run.lastSwingUp, `timeWeight ${timeWeight}`);
    });
  }
});

test("a run's recording survives JSON, with its goals, inputs and steering", async () => {
  for (const [rig, controller, acts] of [
    ["double-cart-pole", "optimal", [(run) => run.setGoal(["down", "up"])]],
    [cartPole, "manual", [(run) => run.setInputs([3]), (run) => run.steer({ position: 0.2 })]],
    [await engine.loadRig(cartPole), "optimal", [(run) => run.poke({ link: 1, impulse: 0.05 })]],
  ]) {
    withSimulation(engine, { rig, controller }, (run) => {
      for (const act of acts) {
        run.advance(100);
        act(run);
      }
      run.advance(300);
      const { options, gestures, steps } = JSON.parse(JSON.stringify(run.recording));
      withSimulation(engine, options, (again) => {
        again.replay(gestures);
        again.advance(steps);
        assert.deepEqual([again.state, again.goal], [run.state, run.goal]);
      });
    });
  }
});

test("any link goes up or down on request, on built-in rigs too", () => {
  for (const rig of ["twin-rotary", "pendubot", "acrobot", "double-cart-pole"]) {
    withSimulation(engine, { rig, goal: ["up", "down"] }, (run) => {
      for (const goal of [run.goal, ["down", "up"], ["down", "down"]]) {
        run.setGoal(goal);
        run.advance(2500);
        assert.deepEqual(sidesOf(run), goal, rig);
      }
    });
  }
});

test("bad goals, inputs, starts and parameters are refused by name, and change nothing", () => {
  for (const [options, message] of [
    [{ goal: ["up"] }, /goal must be "up" or "down" for each link \(angle1, angle2\)/],
    [{ goal: ["up", "left"] }, /goal\[1\] \(angle2\) must be one of up, down/],
    [{ rig: "orbit", goal: ["up"] }, /no motor/],
    [{ controller: "switching", goal: ["up", "down"] }, /switching controller only lifts both/],
    [{ rig: cartPole, state: [0.6, 0, 0, 0] }, /state\[0\] \(cart\) .* from -0.5 to 0.5 m/],
    [{ rig: cartPole, parameters: { mass: 1 } }, /cart\.mass, cart\.damping/],
  ]) {
    assert.throws(() => engine.createSimulation(options), message);
  }
  withSimulation(engine, { rig: cartPole }, (run) => {
    assert.throws(() => run.setInputs([1]), /only with the controller manual/);
    assert.throws(() => run.steer({ angle: 1 }), /position/);
    assert.deepEqual(run.gestures, []);
  });
  withSimulation(engine, { rig: cartPole, controller: "manual" }, (run) => {
    assert.throws(() => run.setInputs([1, 2]), /a list of one number \(cart\)/);
    assert.throws(() => run.setInputs([NaN]), /inputs\[0\] \(cart\)/);
  });
});

test("manual inputs pass through the delay and the limits, for each motor", () => {
  const rig = rigOf([rod("a", null, 1, 0.3, 1), rod("b", "a", -0.3, 0.3, 1)], { a: 3, b: 1 });
  withSimulation(engine, { rig, controller: "manual", delay: 0.01 }, (run) => {
    run.setInputs([2, -5]);
    run.advance(5);
    assert.deepEqual([run.inputs, run.mode], [[0, 0], "manual"]);
    run.advance(1);
    assert.deepEqual([run.inputs, run.input], [[2, -1], 2]);
  });
});

test("the linear model's gain balances the rig, and encoders round its measurement", () => {
  const state = [0.1, 3 * Math.PI + 0.05, 0, 0];
  withSimulation(engine, { rig: cartPole, controller: "manual", state }, (run) => {
    const { state: goal, a, b, k } = run.linearise();
    assert.deepEqual([goal, a.length, b[0].length], [[0, 3 * Math.PI, 0, 0], 4, 1]);
    for (let step = 0; step < 3000; step += 1) {
      const { measurement } = run;
      run.setInputs([-k[0].reduce((sum, gain, i) => sum + gain * (measurement[i] - goal[i]), 0)]);
      run.advance(1);
    }
    assert.ok(gap(run.state, goal) < 1e-3);
  });
  withSimulation(engine, { rig: cartPole, state: [0.013, 1, 2, 3], encoderCounts: 10 }, (run) => {
    assert.ok(gap(run.measurement, [0.01, 0.4 * Math.PI]) < 1e-12 && run.measurement.length === 2);
  });
});

test("an override gives the rig that the file would, and a wrong model still stands", () => {
  const parameters = {
    "pole.mass": 0.3,
    "pole.damping": 0.01,
    "cart.friction": 1,
    "cart.limit": 9,
  };
  const edited = rigOf(
    [cart({ friction: 1 }), rod("pole", "cart", 0, 0.4, 0.3, { damping: 0.01 })],
    {
      cart: 9,
    },
  );
  const [overridden, written] = [{ rig: cartPole, parameters }, { rig: edited }].map((options) =>
    withSimulation(engine, { ...options, controller: "manual" }, (run) => {
      run.setInputs([15]);
      run.advance(150);
      return [...run.state, run.input, run.options.timeWeight];
    }),
  );
  assert.ok(gap(overridden, written) < 1e-9);

  const model = { "cart.mass": 0.8, "pole.mass": 0.19, "cart.damping": 0.5 };
  withSimulation(engine, { rig: cartPole, model, delay: 0.01, encoderCounts: 4096 }, (run) => {
    run.advance(4000);
    assert.deepEqual([sidesOf(run), run.estimatorResets], [["up"], 0]);
  });
});

test("end stops, springs and dry friction act as MuJoCo's do when those are stiff", async () => {
  const mujoco = await loadMujoco();
  const timeStep = 1e-4;
  const pole = (joint) => rod("pole", "cart", 0, 0.4, 0.3, joint);
  // MuJoCo's stops give a little, and its friction creeps.
  for (const [bodies, state, tolerance] of [
    [[cart({ stiffness: 30, springRest: 0.1 }), pole({ stiffness: 0.2 })], [0, 1, 0, 0], 1e-9],
    [[cart(), pole()], [0, 0.5, 1.5, 0], 0.01],
    [[cart(), pole({ range: [-0.4, 2] })], [0, 1.5, 0, 0], 0.01],
    [[cart({ friction: 0.6 }), pole({ friction: 0.03 })], [0, 1.5, 0, 0], 0.01],
  ]) {
    const rig = rigOf(bodies);
    const model = mujoco.MjModel.from_xml_string(mjcfOf(rig, timeStep));
    const data = new mujoco.MjData(model);
    data.qpos.set(state.slice(0, 2));
    data.qvel.set(state.slice(2));
    for (let step = 0; step < 1 / timeStep; step += 1) mujoco.mj_step(model, data);
    withSimulation(engine, { rig, state, timeStep }, (run) => {
      run.advance(1 / timeStep);
      const found = gap([...data.qpos], run.state);
      assert.ok(found < tolerance, `${found} with ${JSON.stringify(bodies.map((it) => it.joint))}`);
    });
  }
});

test("three motors share the work of swinging up a chain that MuJoCo simulates", async () => {
  const rods = ["a", "b", "c"].map((name, i) =>
    rod(name, ["cart", "a", "b"][i], i ? -0.3 : 0, 0.3, 0.2, { damping: 0.001 }),
  );
  const file = rigOf([cart({ range: [-1, 1] }), ...rods], { cart: 5, a: 0.4, b: 0.15 });
  const limits = file.motors.map(({ limit }) => limit);
  const rig = await engine.loadRig(file);
  const mujoco = await loadMujoco();
  const model = mujoco.MjModel.from_xml_string(mjcfOf(file, 0.002));
  const data = new mujoco.MjData(model);
  const controller = engine.createController({ rig });
  withSimulation(engine, { rig, controller: "manual" }, (ours) => {
    const most = [0, 0, 0];
    for (let step = 0; step < 4000; step += 1) {
      const inputs = controller.act([...data.qpos, ...data.qvel]);
      inputs.forEach((input, m) => (most[m] = Math.max(most[m], Math.abs(input) / limits[m])));
      data.qfrc_applied.set(inputs);
      mujoco.mj_step(model, data);
      if (step >= 500) continue;
      ours.setInputs(inputs);
      ours.advance(1);
      assert.ok(gap(ours.state, [...data.qpos, ...data.qvel]) < 1e-6, `step ${step}`);
    }
    assert.ok(
      most.every((share) => share > 0.3 && share <= 1),
      `${most}`,
    );
    assert.ok(Math.max(...most) > 0.85, "none came to the limit that a plan keeps to");
  });
  assert.equal(controller.mode, "balancing");
  assert.ok(gap([...data.qpos].slice(1).map(Math.cos), [-1, 1, 1]) < 1e-3);
  for (const handle of [data, model]) handle.delete();
  controller.dispose();
  const fourth = { ...file, motors: [...file.motors, { joint: "c", limit: 1 }] };
  await assert.rejects(engine.loadRig(fourth), /rig\.motors .* 3/);
});

test("any tree loads, and runs finite and within its limits under every gesture", async () => {
  const uniform = seededUniform(1);
  const numbers = (count, size) => Array.from({ length: count }, () => uniform(-size, size));
  for (let sample = 0; sample < 16; sample += 1) {
    const bodies = Array.from({ length: 1 + (sample % 8) }, (_, i) => ({
      ...rod(`b${i}`, i ? `b${Math.floor(uniform(i / 2, i))}` : null, 0, 0.3, uniform(0.1, 2), {
        type: uniform(0, 1) < 0.25 ? "slide" : "hinge",
        axis: numbers(3, 1),
        range: uniform(0, 1) < 0.4 ? [-0.7, 0.6] : null,
        friction: Math.max(0, uniform(-0.1, 0.05)),
        armature: 0.01,
      }),
      position: numbers(3, 0.3),
      quaternion: numbers(4, 1),
    }));
    const rig = await engine.loadRig(rigOf(bodies, sample % 8 > 3 ? { b0: 5, b2: 2 } : { b0: 5 }));
    const integrator = engine.integrators[sample % engine.integrators.length];
    withSimulation(engine, { rig, integrator, seed: sample }, (run) => {
      const link = rig.links.length;
      for (const gesture of [
        link && { type: "poke", link, impulse: run.impulses(link).knock },
        link && { type: "pull", link, target: [0, 0, 1] },
        { type: "release" },
        { type: "goal", goal: rig.links.map(() => "down") },
        { type: "motor", on: false },
      ]) {
        if (gesture) run.apply(gesture);
        run.advance(60);
        assert.ok([...run.state, run.energy].every(Number.isFinite), `sample ${sample}`);
        assert.ok(run.inputs.every((input, m) => Math.abs(input) <= rig.motors[m].limit));
        rig.joints.forEach(({ range }, j) => {
          assert.ok(!range || (run.state[j] >= range[0] && run.state[j] <= range[1]));
        });
      }
      assert.ok(run.warnings.every((sentence) => sentence.endsWith(".")));
    });
  }
});

test("a CSV has a column for each motor, and a file's names stay text in it", () => {
  const [first, second] = ['=SUM(1,"2")', "elbow"];
  const rig = rigOf([rod(first, null, 1, 0.3, 1), rod(second, first, -0.3, 0.3, 1)], {
    [first]: 3,
    [second]: 1,
  });
  const [header, row] = csvLines(engine, { rig }, { duration: 0 });
  const cell = (rest) => `"'=SUM(1,""2"")${rest}"`;
  assert.equal(
    header,
    `time (s),${cell(" (rad)")},elbow (rad),${cell(".rate (rad/s)")},elbow.rate (rad/s),` +
      `energy (J),${cell(".input (N*m)")},elbow.input (N*m),mode\n`,
  );
  assert.equal(row, "0,0,0,0,0,0,0,0,swinging\n");
});
