import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { loadAnalysis } from "furiko/analysis";
import { comparisonLines, runPaced } from "furiko/export";
import { ChaosRun } from "../../../../web/pages/lessons/chaos/run.js";
import * as chaos from "../../../../web/pages/lessons/chaos/settings.js";
import { sweepLength } from "../../../../web/pages/lessons/control/balance.js";
import { ControlRun } from "../../../../web/pages/lessons/control/run.js";
import * as control from "../../../../web/pages/lessons/control/settings.js";
import { FIVE_METHODS, usualSettings } from "../../../../web/pages/lessons/fields.js";
import { cellsOf, measure } from "../../../../web/pages/lessons/methods/measurements.js";
import { MethodsRun } from "../../../../web/pages/lessons/methods/run.js";
import * as methods from "../../../../web/pages/lessons/methods/settings.js";
import { PeakHistory } from "../../../../web/pages/lessons/runs/history.js";
import { Race, Runner } from "../../../../web/pages/lessons/runs/race.js";

const [engine, analysis] = [await loadEngine(), await loadAnalysis()];

function chaosRun(changes, gestures = []) {
  const settings = { ...usualSettings(chaos.FIELDS), count: 3, ...changes };
  const simulation = engine.createSimulation(chaos.optionsOf(settings));
  simulation.replay(gestures);
  return new ChaosRun(analysis, settings, { simulation });
}

test("the chaos lesson starts as the engine's double pendulum does", () => {
  const { state, parameters } = engine.createSimulation({ rig: "double-pendulum" });
  const { simulation, lastStep } = chaosRun();
  assert.deepEqual([simulation.state, simulation.parameters], [state, parameters]);
  assert.equal(lastStep, 30_000);
});

test("the fan's first pendulum is the scene's to the bit, under any method and gestures", () => {
  const gestures = [
    { type: "poke", link: 2, impulse: 0.1, step: 0 },
    { type: "poke", link: 1, impulse: 0.3, step: 7 },
    { type: "pull", link: 2, at: 0.6, target: [1, 0, 2], step: 101 },
    { type: "release", step: 400 },
  ];
  for (const integrator of FIVE_METHODS) {
    const run = chaosRun({ integrator, length1: 0.7, mass2: 0.4, gravity: 5 }, gestures);
    run.advance(1000);
    run.simulation.poke({ link: 2, impulse: 0.1 });
    run.advance(1001);
    assert.deepEqual(run.fan.state, run.simulation.state);
    assert.deepEqual([...run.fan.joints.subarray(2, 4)], run.tip);
    run.dispose();
  }
});

test("the path and the plot are the same however steps fall into frames", () => {
  const whole = chaosRun({ duration: 1 });
  whole.advance(500);
  assert.equal(whole.path.length, 251);
  const property = fc.property(fc.infiniteStream(fc.integer({ min: 1, max: 60 })), (counts) => {
    const run = chaosRun({ duration: 1 });
    while (run.steps < 500) run.advance(Math.min(counts.next().value, 500 - run.steps));
    assert.deepEqual(
      [run.path.slice(), run.gaps.columns],
      [whole.path.slice(), whole.gaps.columns],
    );
    run.dispose();
  });
  fc.assert(property, { seed: 2, numRuns: 20 });
});

test("the chaos lesson's advice holds", () => {
  const [usual, halved, small] = [{}, { timeStep: 0.001 }, { angle1: 20, angle2: 20 }].map(
    (changes) => chaosRun(changes),
  );
  for (const run of [usual, halved, small]) run.advance(run.lastStep);
  assert.ok(usual.fan.lyapunovExponent > 0.8 && usual.fan.separation > 3);
  // Sixteen times less error buys ln 16 / λ, some two seconds.
  const bought = halved.fan.trustedUntil - usual.fan.trustedUntil;
  assert.ok(bought > 0.5 && bought < 5, `${bought}`);
  assert.ok(small.fan.lyapunovExponent < 0.1 && small.fan.separation < 1e-3);
  assert.equal(small.fan.trustedUntil, null);
});

test("in a race each runner takes exactly the whole steps that fit", () => {
  const runners = [0.08, 0.016, 0.05].map(
    (timeStep) => new Runner(engine, { rig: "orbit", integrator: "euler", timeStep }, 1),
  );
  const race = new Race(runners);
  for (let tick = 1; tick <= 5000; tick += 1) {
    race.advance(1);
    const due = [80, 16, 50].map((milliseconds) => Math.floor((16 * tick) / milliseconds));
    assert.deepEqual(
      runners.map(({ steps }) => steps),
      due,
    );
  }
  assert.ok(Math.abs((1 + runners[0].energyError) / (1 + 0.08 ** 2) ** 1000 - 1) < 1e-10);
});

test("a race and its CSV end on the same steps, and neither passes the duration", () => {
  const milliseconds = fc.array(fc.integer({ min: 4, max: 1000 }), { minLength: 1, maxLength: 4 });
  const property = fc.property(milliseconds, fc.integer({ min: 10, max: 250 }), (list, tenths) => {
    const duration = tenths / 10;
    const runs = list.map((one) => ({ rig: "orbit", integrator: "rk4", timeStep: one / 1000 }));
    const race = new Race(
      runs.map((options) => new Runner(engine, options, 1)),
      duration,
    );
    race.advance(race.lastStep);
    assert.equal(race.time, duration);
    const rows = [...comparisonLines(engine, runs, { duration, interval: 5 })];
    race.runners.forEach(({ steps, simulation }, i) => {
      assert.equal(steps, Math.floor((100 * tenths) / list[i]));
      const last = rows.findLast((row) => row.startsWith(`${i + 1},`));
      assert.ok(last.endsWith(`,${simulation.state},${simulation.energy}\n`), last);
    });
    race.dispose();
  });
  fc.assert(property, { seed: 4, numRuns: 30, examples: [[[80, 16, 50], 250]] });
});

test("a method that blows up leaves the others running, and endless runs stay bounded", () => {
  const run = new MethodsRun(engine, { rig: "orbit", orbitStep: 0.1 });
  run.advance(20_000);
  assert.deepEqual(
    run.runners.map(({ hasFailed }) => hasFailed),
    [true, false, false, false, false],
  );
  assert.ok(run.errors.columns.every(({ length }) => length <= 300));
  assert.ok(run.runners.every(({ path }) => path.length <= 250));
  assert.equal(run.errors.columns[1].at(-1), null);

  const options = control.optionsOf({ ...usualSettings(control.FIELDS), start: "upright" });
  const rig = new ControlRun({ simulation: engine.createSimulation(options) });
  rig.advance(15_000);
  for (const { columns } of [rig.angles, rig.inputs, rig.energies]) {
    assert.ok(columns.every(({ length }) => length === 800));
  }
  assert.equal(Math.round(rig.angles.columns[1].at(-1)), 180);
});

test("a thinned history keeps every peak, in order", () => {
  const property = fc.property(fc.array(fc.nat(), { minLength: 1, size: "large" }), (values) => {
    const history = new PeakHistory(1, 8);
    values.forEach((value, time) => history.add(time, [value]));
    const [times, peaks] = history.columns;
    assert.ok(times.length <= 8 && times.at(-1) === values.length - 1);
    times.forEach((time, i) => {
      assert.equal(peaks[i], Math.max(...values.slice((times[i - 1] ?? -1) + 1, time + 1)));
    });
  });
  fc.assert(property, { seed: 3 });
});

async function tableOf(changes) {
  const runs = methods.runsOf({ ...usualSettings(methods.FIELDS), ...changes });
  let results;
  await runPaced(measure(engine, analysis, runs, (known) => (results = known)));
  return results.map(cellsOf);
}

const summaryOf = (table) => table.map(([order, energy]) => `${order} ${energy.split(/,| at/)[0]}`);

test("the table measures what the text claims, and the switch spoils only the pendulum", async () => {
  const symplectic = ["1.0 grows", "1.0 bounded", "2.0 grows", "2.0 bounded", "4.0 decays"];
  assert.deepEqual(summaryOf(await tableOf({})), symplectic);
  assert.deepEqual(
    summaryOf(await tableOf({ rateFirst: true })),
    symplectic.with(1, "1.0 decays").with(3, "1.0 decays"),
  );
  for (const rateFirst of [false, true]) {
    const table = await tableOf({ rig: "orbit", rateFirst });
    assert.deepEqual(summaryOf(table), symplectic.with(0, "1.0 blows up"));
  }
});

test("the table has words for every outcome at the longest steps", async () => {
  for (const changes of [{ pendulumStep: 0.1 }, { rig: "orbit", orbitStep: 1 }]) {
    assert.doesNotMatch((await tableOf(changes)).join(), /NaN|Infinity|undefined|…|\{/);
  }
});

test("balance is lost where the two unstable poles meet", async () => {
  const settings = usualSettings(control.FIELDS);
  const [lengths, tilts] = await runPaced(sweepLength(engine, settings));
  const { damping1, damping2, gravity } = engine.createSimulation().parameters;
  const pole = Math.sqrt(damping1 ** 2 / 4 + (1.5 * gravity) / settings.length1) - damping1 / 2;
  const meeting = (1.5 * gravity) / (pole * (pole + damping2));
  const least = Math.min(...tilts);
  assert.ok(Math.abs(lengths[tilts.indexOf(least)] - meeting) <= 0.005);
  assert.ok(least < 0.05 && tilts[lengths.indexOf(settings.length2)] > 3);
});

test("the sliders reach far enough to break either controller", () => {
  const staysUp = (changes) => {
    const options = control.optionsOf({ ...usualSettings(control.FIELDS), ...changes });
    const simulation = engine.createSimulation(options);
    simulation.advance(2500);
    simulation.poke({ link: 1, impulse: simulation.impulses(1).nudge / 4 });
    const looks = Array.from({ length: 60 }, () => {
      simulation.advance(50);
      return simulation.state.slice(0, 2).every((angle) => Math.cos(angle) < -0.9);
    });
    simulation.dispose();
    return looks.every(Boolean);
  };
  const fields = Object.fromEntries(control.FIELDS.map((field) => [field.name, field]));
  const breakers = {
    length2: fields.length1.usual,
    maxAcceleration: fields.maxAcceleration.min,
    delay: fields.delay.max,
    encoderCounts: fields.encoderCounts.stops[0],
    modelError: fields.modelError.max,
  };
  for (const controller of fields.controller.choices) {
    assert.ok(staysUp({ controller }), controller);
    for (const [name, value] of Object.entries(breakers)) {
      assert.ok(!staysUp({ controller, [name]: value }), `${controller} with ${name} ${value}`);
    }
  }
});
