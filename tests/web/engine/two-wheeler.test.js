import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine, parseOption } from "furiko/engine";
import { seededUniform, withSimulation } from "../../../scripts/bench/trial.js";
import { anySpot, arrive, trials } from "../../../scripts/bench/two-wheeler.js";

const SOAK_SECONDS = Number(process.env.FURIKO_SOAK_SECONDS ?? 120);
const engine = await loadEngine();
const rig = await engine.loadRig("two-wheeler");
const running = (options, work) => withSimulation(engine, { rig, ...options }, work);
const near = (actual, expected, tolerance) =>
  assert.ok(
    expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance),
    `${actual} is not within ${tolerance} of ${expected}`,
  );
const STRIP = [1, 0.5, 4, 0.5, 4, 1, 1, 1];

test("it arrives, recovers and gets up in time, from anywhere in its area", () => {
  for (const [task, slowest, tilt] of [
    ["To a spot", 7, 0.3],
    ["Back after a nudge", 5, 0.7],
    ["Back after the hardest poke", 10, 1.25],
    ["Up from the floor, and back", 7, 1.25],
  ]) {
    for (const result of trials(engine, task, 16)) {
      const isGood = result.seconds <= slowest && result.tilt <= tilt && result.radius <= 1.231;
      assert.ok(isGood, `${task}: ${JSON.stringify(result)}`);
    }
  }
});

test("it gets up in time at the very edge, whichever way it lies", () => {
  for (let heading = 0; heading < 3.2; heading += 0.25) {
    running({ state: [1.25, 1.19, 0, heading, 0, 0, 0] }, (run) => {
      assert.ok(arrive(run, 7).seconds < 7, `heading ${heading}`);
    });
  }
});

test("its gains follow its parameters, and it bears delay, a wrong model and a long step", () => {
  const small = { bodyMass: 0.6, centreHeight: 0.06, wheelMass: 0.05, wheelRadius: 0.04 };
  const toy = { ...small, pitchInertia: 0.002, rollInertia: 0.003, yawInertia: 0.0015 };
  const large = { bodyMass: 90, centreHeight: 0.8, wheelMass: 5, wheelRadius: 0.24 };
  for (const options of [
    { parameters: { ...toy, wheelInertia: 5e-5, track: 0.16, maxTorque: 0.3, areaRadius: 0.6 } },
    { parameters: { ...large, pitchInertia: 15, track: 0.6, maxTorque: 400, areaRadius: 6 } },
    { parameters: { gravity: 1.62, areaRadius: 1 } },
    { parameters: { areaRadius: 5 } },
    { delay: 0.04 },
    { model: { bodyMass: 4.8, centreHeight: 0.16 } },
    { timeStep: 0.02 },
    { timeWeight: 1000 },
    { model: { maxTilt: 1.4 } },
    { integrator: "euler" },
  ]) {
    for (const task of ["To a spot", "Back after the hardest poke"]) {
      const seconds = trials(engine, task, 3, options).map((result) => result.seconds);
      assert.ok(Math.max(...seconds) < 15, `${JSON.stringify(options)}, ${task}: ${seconds}`);
    }
  }
});

test("a machine of any size and build gets up, wherever it lies", () => {
  const uniform = seededUniform(11);
  for (let machine = 0; machine < 12; machine++) {
    const height = 0.05 * 16 ** uniform(0, 1);
    const mass = 120 * height ** 2 * uniform(0.5, 2);
    const [wheelMass, wheelRadius] = [mass * uniform(0.04, 0.12), height * uniform(0.3, 0.6)];
    const parameters = {
      centreHeight: height,
      bodyMass: mass,
      wheelMass,
      wheelRadius,
      wheelInertia: 0.6 * wheelMass * wheelRadius ** 2,
      track: height * uniform(1, 2.5),
      pitchInertia: mass * height ** 2 * uniform(0.25, 0.8),
      rollInertia: mass * height ** 2 * 0.9,
      yawInertia: mass * height ** 2 * 0.35,
      maxTorque: mass * 9.81 * height * uniform(0.6, 1.3),
      areaRadius: height * uniform(6, 10),
    };
    for (const { seconds } of trials(engine, "Up from the floor, and back", 4, { parameters })) {
      assert.ok(seconds < 15, JSON.stringify(parameters));
    }
  }
});

test("no price of time makes it fall on its way", () => {
  for (const timeWeight of [0.001, 3, 30, 1000, 1e6]) {
    for (const { tilt, seconds } of trials(engine, "To a spot", 3, { timeWeight })) {
      assert.ok(tilt < 0.65 && seconds < 15, `${timeWeight}: ${tilt} rad, ${seconds} s`);
    }
  }
});

test("it leans into a move, turns while it drives, and follows one plan with smooth torques", () => {
  running({}, (run) => {
    run.goTo([0.5, 0.9]);
    const rows = [];
    while (run.time < 4) {
      run.advance(1);
      rows.push({ state: run.state, inputs: run.inputs, plan: run.plan, mode: run.mode });
    }
    const plans = new Set(rows.map(({ plan }) => plan).filter(Boolean));
    assert.equal(plans.size, 1);
    near([...plans][0].states.at(-1).slice(1, 3), [0.5, 0.9], 0.01);
    assert.ok(rows.find(({ state }) => state[5] > 0.2).state[0] > 0.05, "it leans first");
    assert.ok(rows.some(({ state }) => state[5] > 0.3 && state[6] > 0.5));
    assert.deepEqual([...new Set(rows.map(({ mode }) => mode))], ["driving", "balancing"]);
    rows.slice(1).forEach(({ inputs }, i) => near(inputs, rows[i].inputs, 0.1));
  });
});

test("it follows a spot that keeps moving", () => {
  running({}, (run) => {
    while (run.time < 12) {
      run.goTo([0.8 * Math.cos(run.time / 2), 0.8 * Math.sin(run.time / 2)]);
      run.advance(8);
      assert.ok(Math.abs(run.state[0]) < 0.3);
      if (run.time > 4) near(run.state.slice(1, 3), run.spot, 0.7);
    }
    assert.ok(arrive(run, 4).seconds < 4);
  });
});

test("without a controller it falls, and then lies quite still", () => {
  running({ controller: "none", state: [0.1, 0, 0, 1, 0, 0.5, 2] }, (run) => {
    let { energy } = run;
    while (run.time < 4) {
      run.advance(1);
      assert.ok(run.state[0] <= run.parameters.maxTilt && run.energy <= energy + 1e-9);
      ({ energy } = run);
    }
    const lying = run.state;
    run.advance(1000);
    assert.deepEqual(run.state, lying);
    near([lying[0], ...lying.slice(4), run.energy], [run.parameters.maxTilt, 0, 0, 0, 0], 0);
  });
});

test("it lies down for the goal down or with its motors off, and gets up again", () => {
  running({ state: [-1.25, 0, 0, 0, 0, 0, 0], goal: ["down"] }, (run) => {
    run.advance(3000);
    near([run.state[0], run.state[5]], [1.25, 0], 0);
    run.setGoal(["up"]);
    assert.ok(arrive(run, 7).seconds < 7);
    run.setMotor(false);
    run.advance(2000);
    assert.ok(run.fallen && Math.abs(run.state[0]) === 1.25);
    run.setMotor(true);
    assert.ok(arrive(run, 7).seconds < 7);
  });
});

test("a spot outside the area gives the nearest one inside", () => {
  for (const [area, wanted, nearest] of [
    [undefined, [0, -1e9], [0, -1.18]],
    [STRIP, [3.5, 7], [3.5, 0.98]],
    [STRIP, [-5, -5], [1.02, 0.52]],
    [STRIP.toReversed(), [1e9, 1e9], [0.98, 3.98]],
    [STRIP, [1.5, 0.6], [1.5, 0.6]],
  ]) {
    running({ area }, (run) => {
      run.goTo(wanted);
      near(run.spot, nearest, 1e-6);
      assert.ok(arrive(run, 7).seconds < 7, `${wanted}`);
    });
  }
  running({ area: STRIP }, (run) => near(run.state.slice(1, 3), [2.5, 0.75], 1e-12));
  running({ area: STRIP, state: [0, 0, 0, 3, 0, 0, 0] }, (run) => {
    assert.ok(arrive(run, 10).seconds < 10, "from outside, it drives in");
  });
});

test("a bad spot, area or start is refused by name, and changes nothing", () => {
  running({}, (run) => {
    for (const spot of [undefined, null, [1], [1, 2, 3], [NaN, 0], [0, Infinity], ["1", 0], "12"]) {
      assert.throws(() => run.goTo(spot), /^Error: spot/);
    }
    assert.deepEqual([run.gestures, run.spot], [[], [0, 0]]);
  });
  for (const [options, message] of [
    [{ area: [0, 0, 1, 1] }, /area must be the x and y of 3 to 12 corners/],
    [{ area: "0 0 1 0 0 1" }, /area must be the x and y/],
    [{ area: [0, 0, 1, 0, 0, NaN] }, /area\[5\]/],
    [{ area: [0, 0, 1, 1, 1, 0, 0, 1] }, /area must be convex/],
    [{ area: [0, 0, 2, 0, 1, 0.5, 2, 2, 0, 2] }, /area must be convex/],
    [{ area: [0, 0, 1, 0, 2, 0] }, /area must be at least 0.2 m across/],
    [{ area: [0, 0, 1, 0, 0, 1, 0, 0] }, /corner 0, 0 twice/],
    [{ encoderCounts: 4096 }, /encoderCounts/],
    [{ state: [1.3, 0, 0, 0, 0, 0, 0] }, /tilt/],
    [{ state: [0, 0, 0, 0, 0, 0, 0, 0] }, /7 numbers/],
    [{ rig: "acrobot", area: STRIP }, /acrobot cannot drive/],
  ]) {
    assert.throws(() => engine.createSimulation({ rig, ...options }), message);
  }
  withSimulation(engine, {}, (run) => {
    assert.throws(() => run.goTo([0, 0]), /spot must be a list of one number/);
    assert.deepEqual([run.spot, run.area, run.wheelAngles], [null, null, null]);
  });
  for (const text of ["0,0 1.5,0 0,1", "0 0 150cm 0 0 1m", "０ ０ １.５ ０ ０ １"]) {
    assert.deepEqual(parseOption("area", text, { rig }), [0, 0, 1.5, 0, 0, 1]);
  }
});

test("it warns of motors too weak to lift it, and of a step or a delay too long", () => {
  for (const [options, codes] of [
    [{}, []],
    [{ parameters: { maxTorque: 2 } }, ["cannot-get-up"]],
    [{ timeStep: 0.1 }, ["long-step"]],
    [{ delay: 0.094 }, []],
    [{ delay: 0.1 }, ["long-delay"]],
  ]) {
    running(options, (run) => assert.deepEqual(run.warningCodes, codes));
  }
});

test("a state comes back as it was given", () => {
  const uniform = seededUniform(3);
  for (let i = 0; i < 100; i += 1) {
    const state = [1, 0.5, 0.5, 9, 5, 2, 5].map((most) => uniform(-most, most));
    running({ state, controller: "none" }, (run) => {
      assert.deepEqual([run.state, run.measurement], [state, state]);
    });
  }
});

test("left alone it wanders, and its recording repeats the run through JSON", () => {
  running({ area: STRIP, seed: 5 }, (run) => {
    run.advance(5000);
    assert.deepEqual(run.gestures, []);
    run.letsGo = true;
    run.advance(15_000);
    assert.ok(run.gestures.length >= 3 && run.gestures.every(({ type }) => type === "goTo"));
    run.goTo([9, 9]);
    run.advance(400);
    run.poke({ link: 1, impulse: 1 });
    run.advance(700);
    const { options, gestures, steps } = JSON.parse(JSON.stringify(run.recording));
    withSimulation(engine, options, (again) => {
      again.replay(gestures);
      again.advance(steps);
      assert.deepEqual([again.state, again.wheelAngles], [run.state, run.wheelAngles]);
    });
  });
});

test("linearise gives the motion's slopes, and gains that ignore sideways error", () => {
  const start = [0.1, 0.3, -0.2, 2, 0, 0, 0];
  running({ controller: "manual", state: start, delay: 0.01 }, (run) => {
    const { state, a, b, k } = run.linearise();
    near(state, [0, ...start.slice(1)], 0);
    const nudge = [1, 2, -1, 1, 3, -2, 2].map((value) => value * 1e-6);
    const times = (rows, vector) =>
      rows.map((row) => row.reduce((s, v, i) => s + v * vector[i], 0));
    const nudged = state.map((value, i) => value + nudge[i]);
    running({ controller: "manual", state: nudged, timeStep: 1e-5 }, (short) => {
      short.setInputs([1e-6, -2e-6]);
      short.advance(1);
      const slopes = times(a, nudge).map((value, i) => value + times(b, [1e-6, -2e-6])[i]);
      near(
        short.state.map((value, i) => (value - nudged[i]) / 1e-5),
        slopes,
        1e-7,
      );
    });
    near(times(k, [0, -Math.sin(2), Math.cos(2), 0, 0, 0, 0]), [0, 0], 1e-9);
    while (run.time < 6) {
      run.setInputs(
        times(
          k,
          run.measurement.map((value, i) => state[i] - value),
        ),
      );
      run.advance(1);
    }
    near(run.state, state, 1e-3);
  });
  running({}, (run) => {
    const { open, closed, recoverableTilt } = run.poles();
    assert.deepEqual([open.length, closed.length], [6, 6]);
    assert.ok(open.some(({ re }) => re > 5) && closed.every(({ re }) => re < -0.5));
    assert.ok(recoverableTilt > 0.3);
  });
});

test("the controller alone is the one that a simulation runs", () => {
  const controller = engine.createController({ rig, area: STRIP });
  running({ area: STRIP, state: [0.1, 2, 0.7, 1, 0, 0, 0] }, (run) => {
    while (run.time < 8) {
      if (run.steps === 500) [run, controller].forEach((it) => it.goTo([3, 0.9]));
      if (run.steps === 900) run.poke({ link: 1, impulse: 2 });
      const inputs = controller.act(run.measurement);
      run.advance(1);
      assert.deepEqual(inputs, run.inputs);
    }
  });
  controller.dispose();
});

for (const [area, share] of [
  [undefined, 1],
  [[-1, -0.3, 0.9, -0.5, 0.6, 0.4, -0.4, 0.3], 0.25],
]) {
  const seconds = share * SOAK_SECONDS;
  test(`${seconds} s of pokes, pulls and spots in ${area ?? "its disc"}`, (context) => {
    const uniform = seededUniform(1);
    running({ area }, (run) => {
      const [memory, recoveries] = [engine.memoryBytes, []];
      while (run.time < seconds) {
        for (let left = uniform(0, 4); left > 0; left -= 1) {
          const kind = uniform(0, 1);
          // Every size, evenly in the logarithm; one in five is the largest.
          const size = Math.min(1, Math.exp(uniform(-4, 1))) * run.impulses(1).limit;
          if (kind < 0.45) run.goTo(anySpot(uniform, 1.6));
          else if (kind < 0.9) run.poke({ link: 1, impulse: Math.sign(uniform(-1, 1)) * size });
          else run.pull({ link: 1, at: uniform(0, 1), target: [...anySpot(uniform, 2), 0.5] });
          run.advance(Math.ceil(uniform(0, 600)));
          run.release();
        }
        const { seconds, radius } = arrive(run, 10);
        assert.ok(seconds <= 10 && radius <= 1.231, `at ${run.time} s: ${run.state}`);
        assert.ok([...run.state, ...run.inputs, run.energy].every(Number.isFinite));
        recoveries.push(seconds);
      }
      assert.equal(run.estimatorResets, 0);
      assert.equal(engine.memoryBytes, memory);
      const slowest = Math.max(...recoveries).toFixed(1);
      context.diagnostic(`${recoveries.length} recoveries, the slowest in ${slowest} s`);
    });
  });
}
