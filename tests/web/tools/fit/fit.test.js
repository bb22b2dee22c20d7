import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { fitRig } from "furiko/fit";
import { MACHINES, csvOf, simulateLog, truthOf } from "../../../../scripts/bench/logs.js";
import { seededUniform } from "../../../../scripts/bench/trial.js";

const { PI, abs, round } = Math;
const engine = await loadEngine({ builtIn: false });
const codesOf = (report) => report.reasons.map(({ code }) => code);
const headersOf = ({ guess }) => [
  "time",
  ...guess.bodies.flatMap(({ name, joint }) => (joint ? name : [])),
  ...guess.motors.map(({ joint }) => `${joint} input`),
];

/** Fits a machine's log. `change` edits the true rig, and `edit` the rows. */
async function fitted(
  machine,
  { change, run, edit = (rows) => rows, headers, cells, guess, columns } = {},
) {
  const truth = truthOf(machine, run?.seed ?? 1);
  change?.(truth);
  const rows = edit(await simulateLog(truth, machine, { seconds: 8, ...run }));
  const log = csvOf(headers ?? headersOf(machine), rows, cells);
  return { truth, ...(await fitRig(guess ?? machine.guess, [log], columns)) };
}

/** The largest difference of any joint, in rad or m, in half a second of a run that the fit never saw. */
async function largestMiss(rig, truth, machine) {
  const other = {
    start: machine.start.map((position) => 0.1 - 0.7 * position),
    drive: machine.drive && ((_, wave) => machine.drive([0, 0, 0, 0], wave)),
  };
  const [ours, theirs] = await Promise.all(
    [rig, truth].map((file) => simulateLog(file, other, { seed: 99, seconds: 0.5 })),
  );
  return Math.max(
    ...ours.flatMap((row, i) => row.positions.map((x, j) => abs(x - theirs[i].positions[j]))),
  );
}

for (const [index, [name, machine]] of Object.entries(MACHINES).entries()) {
  test(`${name}: the fit finds the machine and how its log was written`, async () => {
    const uniform = seededUniform(index + 1);
    const pick = (choices) => choices[Math.floor(uniform(0, choices.length))];
    const isSlide = machine.guess.bodies.map(({ joint }) => joint.type === "slide");
    const isAbsolute = /rods|pendubot/.test(name) && index !== 2;
    const turn = [2 * PI, 360, 4096, 2000][index % 4];
    const scales = isSlide.map(
      (slide, j) => (j ? pick([1, -1]) : 1) * (slide ? 1e-3 : (2 * PI) / turn),
    );
    const zeros = isSlide.map((slide) =>
      slide ? 0.6 * (index % 2) : pick([0, PI, uniform(-3, 3)]),
    );
    const inputSign = pick([1, -1]);
    const lag = machine.drive ? pick([0.004, 0.012, 0.03]) : 0;
    const cellOf = ({ positions }, j) => {
      const own = isAbsolute ? positions.slice(0, j + 1).reduce((a, b) => a + b) : positions[j];
      const exact = (own + zeros[j]) / scales[j];
      const cell = !isSlide[j] && turn > 360 ? round(exact) : exact;
      return isSlide[j] ? cell : cell - turn * Math.floor(cell / turn);
    };
    const guess = structuredClone(machine.guess);
    const { rig, report, truth } = await fitted(machine, {
      guess,
      run: { seed: index + 1, lag, period: pick([0.004, 0.01]), jitter: 0.002 },
      edit: (rows) => rows.filter(({ time }) => time < 3 || time > 3.4),
      cells: (row) => [
        1000 * row.time + 5e4,
        ...row.positions.map((_, j) => cellOf(row, j)),
        ...row.inputs.map((u) => inputSign * u),
      ],
    });
    assert.deepEqual(guess, machine.guess);
    assert.equal(report.verdict, "good", JSON.stringify(report.reasons));
    assert.ok(abs(report.lag - lag) < 0.001, `lag ${report.lag}`);
    const [time, ...others] = report.readings;
    assert.equal(time.unit, "ms");
    for (const [j, scale] of scales.entries()) {
      assert.ok(abs(others[j].scale / scale - 1) < 1e-6, `scale ${others[j].scale}, not ${scale}`);
      assert.equal(others[j].absolute, isAbsolute && j > 0);
    }
    if (machine.drive) assert.equal(others.at(-1).scale, inputSign);
    assert.ok(report.errors.at(-1).after < report.errors.at(-1).before / 10);
    const miss = await largestMiss(rig, truth, machine);
    assert.ok(
      miss < 0.01 && miss < (await largestMiss(machine.guess, truth, machine)) / 5,
      `${miss}`,
    );
    assert.deepEqual(JSON.parse(JSON.stringify(report)), report);
  });
}

test("what the log shows is within its uncertainty, and the rest stays near the guess", async () => {
  const noise = seededUniform(5);
  const edit = (rows) =>
    rows.map((row) => ({ ...row, positions: row.positions.map((x) => x + noise(-0.002, 0.002)) }));
  const driven = await fitted(MACHINES["cart-pole"], { edit });
  for (const { part, quantity, axis, value, uncertainty } of driven.report.numbers) {
    const body = driven.truth.bodies.find(({ name }) => name === part);
    const index = "xyz".indexOf(axis?.[0]);
    const truth =
      { mass: body?.mass, centre: body?.centre?.[index], inertia: body?.inertia[index] }[
        quantity
      ] ??
      body?.joint[quantity] ??
      0;
    assert.ok(
      abs(value - truth) <= 3 * uncertainty,
      `${part} ${quantity}: ${value} ± ${uncertainty}, not ${truth}`,
    );
  }
  const moving = ({ bodies }) => bodies[0].mass + bodies[1].mass;
  assert.ok(abs(moving(driven.rig) / moving(driven.truth) - 1) < 0.02);

  const free = await fitted(MACHINES.rod, { change: ({ bodies }) => (bodies[0].mass *= 1.2) });
  const mass = free.report.numbers.find(({ quantity }) => quantity === "mass");
  assert.equal(mass.shown, "no");
  assert.ok(abs(mass.value / mass.guess - 1) < 0.1);
});

test("a body that is fixed to a link is fitted with it, and a point mass can gain inertia", async () => {
  const machine = MACHINES["two rods"];
  const guess = structuredClone(machine.guess);
  guess.bodies[0].inertia = [0, 0, 0];
  Object.assign(guess.bodies[1], { mass: 0.1, centre: [0, 0, -0.08] });
  guess.bodies.push({
    name: "weight",
    parent: "rod2",
    position: [0, 0, -0.2],
    quaternion: [1, 1, 0, 0],
    mass: 0.05,
  });
  const { rig, truth, report } = await fitted(machine, { guess });
  assert.equal(report.verdict, "good");
  assert.ok((await largestMiss(rig, truth, machine)) < 0.002);
  assert.ok(abs(rig.bodies[2].mass / rig.bodies[1].mass - 0.5) < 1e-4);
  await engine.loadRig(rig);
});

test("a cable's spring is added where there is one, and only there", async () => {
  const cable = { stiffness: 0.002, springRest: 0.4 };
  const { rig, report } = await fitted(MACHINES.furuta, {
    change: ({ bodies }) => Object.assign(bodies[0].joint, cable),
  });
  assert.deepEqual(codesOf(report), ["new-spring"]);
  assert.ok(abs(rig.bodies[0].joint.springRest - cable.springRest) < 0.02);
  assert.equal((await fitted(MACHINES.furuta)).rig.bodies[0].joint.stiffness, 0);
});

test("columns in no usual unit: a potentiometer, a duty cycle, a wheel's speed", async () => {
  const pot = await fitted(MACHINES.rod, {
    cells: ({ time, positions }) => [time, 2.5 + 0.62 * positions[0]],
  });
  assert.ok(abs(0.62 * pot.report.readings[1].scale - 1) < 0.01);
  assert.ok(abs(pot.report.readings[1].zeros[0] - 2.5) < 0.01);

  const duty = await fitted(MACHINES.furuta, {
    cells: (row) => [row.time, ...row.positions, round(128 + 10 * row.inputs[0])],
  });
  assert.deepEqual(codesOf(duty.report), ["input-scale", "input-offset"]);
  assert.ok(abs(duty.report.readings[3].zeros[0] - 128) < 0.5);

  const wheel = await fitted(MACHINES.wheel, {
    headers: ["time", "rod1", "wheel (rpm)", "torque"],
    cells: (row) => [row.time, row.positions[0], (row.rates[1] * 30) / PI, ...row.inputs],
  });
  assert.ok((await largestMiss(wheel.rig, wheel.truth, MACHINES.wheel)) < 0.01);
});

test("a distance that is a little off does not pass for another unit", async () => {
  const { report } = await fitted(MACHINES["two rods"], {
    change: ({ bodies }) => (bodies[1].position[2] *= 1.02),
  });
  assert.deepEqual(
    report.readings.map(({ unit }) => unit),
    ["s", "rad", "rad"],
  );
});

test("a log that comes in short bursts is fitted over shorter windows", async () => {
  const machine = MACHINES["two rods"];
  const { rig, truth, report } = await fitted(machine, {
    edit: (rows) => rows.filter(({ time }) => time % 0.5 < 0.3),
  });
  assert.ok(report.window < 0.3);
  assert.ok((await largestMiss(rig, truth, machine)) < 0.01);
});

test("a zero near a quarter turn is rounded only if the log allows it", async () => {
  const cells = ({ time, positions: [first, ...rest], inputs }) => [
    time,
    first + 0.02,
    ...rest,
    ...inputs,
  ];
  const zeroOf = async (machine) => (await fitted(machine, { cells })).report.readings[1].zeros[0];
  assert.ok(abs(await zeroOf(MACHINES.rod)) < 0.001);
  assert.ok(abs((await zeroOf(MACHINES.pendubot)) - 0.02) < 0.001);
});

test("each log may have zeros of its own", async () => {
  const machine = MACHINES["two rods"];
  const start = [0.8, 0.9];
  const [first, second] = await Promise.all(
    [machine, { start }].map((run) => simulateLog(truthOf(machine, 1), run, { seconds: 5 })),
  );
  const headers = headersOf(machine);
  const zeroed = csvOf(headers, second, (row) => [
    row.time,
    ...row.positions.map((x, j) => x - start[j]),
  ]);
  const { report } = await fitRig(machine.guess, [csvOf(headers, first), zeroed]);
  assert.equal(report.verdict, "good");
  for (const [j, { zeros }] of report.readings.slice(1).entries()) {
    assert.ok(abs(zeros[0]) < 0.002 && abs(zeros[1] + start[j]) < 0.01, `${zeros}`);
  }
});

test("a command past the motor's limit is cut only if the machine cut it", async () => {
  const machine = MACHINES["cart-pole"];
  const guess = { ...machine.guess, motors: [{ joint: "cart", limit: 2 }] };
  const cut = await fitted(machine, { guess, change: ({ motors }) => (motors[0].limit = 2) });
  assert.deepEqual(codesOf(cut.report), ["input-clipped"]);
  assert.deepEqual(codesOf((await fitted(machine, { guess })).report), ["past-limit"]);
});

test("a hand at the start neither spoils the numbers nor goes unsaid", async () => {
  const machine = MACHINES.rod;
  const lift = Array.from({ length: 200 }, (_, i) => ({
    time: i / 100 - 2,
    positions: [Math.min(2, i / 70)],
    inputs: [],
  }));
  const { rig, truth, report } = await fitted(machine, {
    run: { seconds: 20 },
    edit: (rows) => [...lift, ...rows],
  });
  assert.deepEqual([report.verdict, ...codesOf(report)], ["fair", "unexplained", "stretch"]);
  assert.ok(report.reasons[1].values.from < 2 && report.logs[0].liveliest[0] > 2);
  assert.ok((await largestMiss(rig, truth, machine)) < 0.002);
});

test("a log of balancing is fitted over short windows, with the right signs", async () => {
  const machine = MACHINES["cart-pole"];
  const simulation = engine.createSimulation({ rig: await engine.loadRig(truthOf(machine, 1)) });
  const [gains] = simulation.linearise().k;
  simulation.dispose();
  const upright = [0, PI, 0, 0];
  const drive = (state, wave) => [
    gains.reduce((u, gain, i) => u - gain * (state[i] - upright[i]), 5 * wave),
  ];
  const cells = (row) => [row.time, row.positions[0], PI - row.positions[1], ...row.inputs];
  const { rig, truth, report } = await fitted(
    { ...machine, start: [0, PI], drive },
    { run: { period: 0.004 }, cells },
  );
  assert.equal(report.verdict, "good");
  assert.ok(report.window <= 0.8);
  assert.deepEqual(
    report.readings.map(({ scale }) => scale),
    [1, 1, -1, 1],
  );
  assert.ok((await largestMiss(rig, truth, machine)) < 0.01);
});

test("a rig that does not explain its log is never called good, and a cause is named", async () => {
  const two = MACHINES["two rods"];
  const wander = seededUniform(3);
  let place = 0;
  for (const [machine, options, verdict, cause] of [
    [
      two,
      {
        guess: MACHINES.rod.guess,
        headers: ["t", "theta1", "theta2"],
        columns: { joints: { rod1: "theta1" } },
      },
      "poor",
      "unused-columns",
    ],
    [two, { columns: { joints: { rod1: "rod2", rod2: "rod1" } } }, "poor", "other-mechanism"],
    [MACHINES["cart-pole"], { columns: { inputs: {} } }, "poor", "no-input"],
    [
      MACHINES.furuta,
      { change: ({ bodies }) => (bodies[1].joint.axis = [0, 1, 0]) },
      "poor",
      "other-mechanism",
    ],
    [
      MACHINES.rod,
      { cells: ({ time }) => [time, (place += wander(-0.03, 0.03))] },
      "poor",
      "unexplained",
    ],
    [
      MACHINES.rod,
      { run: { seconds: 15 }, cells: ({ time, positions }) => [3 * time, ...positions] },
      "fair",
      "far-from-guess",
    ],
    [
      { ...MACHINES.rod, start: [0.05] },
      {
        change: ({ bodies }) => (bodies[0].joint.friction = 0),
        cells: ({ time, positions }) => [time, round(1304 * positions[0])],
      },
      "fair",
      "unit-unsure",
    ],
  ]) {
    const { rig, report } = await fitted(machine, options);
    assert.equal(report.verdict, verdict, cause);
    assert.ok(codesOf(report).includes(cause), `${codesOf(report)}`);
    await engine.loadRig(rig);
  }
});

test("progress rises to 1, and a signal stops the fit", async () => {
  const machine = MACHINES["two rods"];
  const logs = [
    csvOf(headersOf(machine), await simulateLog(machine.guess, machine, { seconds: 5 })),
  ];
  const shares = [];
  await fitRig(machine.guess, logs, {}, { onProgress: ({ share }) => shares.push(share) });
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  );
  assert.equal(shares.at(-1), 1);

  const controller = new AbortController();
  const onProgress = () => setTimeout(() => controller.abort());
  await assert.rejects(fitRig(machine.guess, logs, {}, { onProgress, signal: controller.signal }), {
    name: "AbortError",
  });
});
