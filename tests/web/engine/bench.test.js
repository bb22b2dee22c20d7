// The controller on a plant that it was not told the truth about.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { seededUniform, withSimulation } from "../../../scripts/bench/trial.js";
import { rigOf, rod } from "./rigs.js";

const engine = await loadEngine();
for (const name of ["cart-pole", "furuta", "two-wheeler"]) await engine.loadRig(name);

/** rad, of the link that is furthest from upright. */
const worstTilt = (run) =>
  Math.max(
    ...run.rig.links.map((_, i) => {
      const [from, to] = [run.pointOn(i + 1, 0), run.pointOn(i + 1, 1)];
      return Math.atan2(Math.hypot(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
    }),
  );

/**
 * Drives a plant with a 0.25 ms step through a controller alone. `interval` gives the steps until
 * the next sample, `read` spoils the readings, and `drive` the commands.
 */
function onBench(rig, seconds, { faults, interval = () => 8, read, drive, clock = 1, seed }) {
  const encoderCounts = 8192;
  const controller = engine.createController({ rig, encoderCounts, seed });
  const options = { rig, controller: "manual", timeStep: 0.00025, encoderCounts, faults };
  const seen = { warnedAt: {}, lateCommand: 0 };
  withSimulation(engine, options, (run) => {
    for (let call = 0; run.time < seconds; call += 1) {
      const reading = read?.(run.measurement) ?? run.measurement;
      const commands = controller.act(reading, 1.7e9 + clock * run.time);
      run.setInputs(drive?.(commands, run.time) ?? commands);
      run.advance(interval());
      if (run.time > seconds - 1)
        seen.lateCommand = Math.max(seen.lateCommand, Math.abs(commands[0]));
      if (call % 25 === 0)
        for (const code of controller.warningCodes) seen.warnedAt[code] ??= run.time;
    }
    Object.assign(seen, { tilt: worstTilt(run), state: run.state });
  });
  const { estimates, warningCodes } = controller;
  controller.dispose();
  return { ...seen, estimates, warningCodes };
}

const FAULTS = {
  "cart-pole": {
    "cart.friction": 0.6,
    "cart.damping": 3,
    "cart.deadBand": 0.3,
    "angle1.zero": 0.025,
    tiltX: -0.015,
  },
  "twin-rotary": {
    "angle1.damping": 0.003,
    "armAngle.deadBand": 1,
    "angle2.zero": -0.02,
    tiltY: 0.035,
  },
  pendubot: {
    "angle1.friction": 0.12,
    "angle2.friction": 0.06,
    "angle1.deadBand": 0.2,
  },
};

for (const [rig, faults] of Object.entries(FAULTS)) {
  test(`${rig} stands with several faults at once, and its estimates name them`, () => {
    withSimulation(engine, { rig, faults }, (run) => {
      assert.deepEqual(run.options.faults, faults);
      run.advance(4000);
      assert.ok(worstTilt(run) < 0.1, `${worstTilt(run)}`);
      assert.deepEqual(run.warningCodes, []);
      for (const [name, value] of Object.entries(faults)) {
        assert.ok(
          Math.abs(run.estimates[name] / value - 1) < 0.2,
          `${name}: ${run.estimates[name]}`,
        );
      }
    });
  });

  test(`${rig} learns no fault where it has none`, () => {
    withSimulation(engine, { rig }, (run) => {
      run.advance(1500);
      for (const name of Object.keys(run.rig.faults)) assert.equal(run.estimates[name], 0, name);
    });
  });
}

test("a controller alone copes with those faults and uneven samples, and centres the cart", () => {
  const uniform = seededUniform(1);
  const interval = () => (uniform(0, 1) < 0.002 ? 40 : Math.round(uniform(5.5, 10.5)));
  const { tilt, state, warnedAt } = onBench("cart-pole", 9, {
    faults: FAULTS["cart-pole"],
    interval,
  });
  assert.ok(tilt < 0.05 && Math.abs(state[0]) < 0.08, `${tilt}, ${state[0]}`);
  assert.deepEqual(warnedAt, {});
});

test("a reversed encoder or motor is named within 3 s, and is then driven gently", () => {
  const negated = (values, index) => values.with(index, -values[index]);
  for (const rig of ["cart-pole", "furuta", "pendubot"]) {
    const { limit } = engine.createController({ rig }).rig.motors[0];
    for (const [name, fault] of Object.entries({
      first: { read: (values) => negated(values, 0) },
      second: { read: (values) => negated(values, 1) },
      motor: { drive: (values) => negated(values, 0) },
    })) {
      const { warnedAt, warningCodes, lateCommand } = onBench(rig, 4.5, fault);
      assert.ok(warnedAt["unexplained-motion"] < 3, `${rig}, ${name}`);
      assert.ok(warningCodes.includes("unexplained-motion"), `${rig}, ${name}`);
      assert.ok(lateCommand <= 0.2 * limit + 1e-12, `${rig}, ${name}: ${lateCommand}`);
    }
  }
});

test("a reversed motor stays named, and never whirls its rig ever faster", () => {
  const drive = ([command]) => [-command];
  for (const rig of ["pendubot", "acrobot"]) {
    for (const seed of [1, 2, 3]) {
      const { state, warningCodes } = onBench(rig, 8, { drive, seed });
      assert.ok(warningCodes.includes("unexplained-motion"), `${rig}, seed ${seed}`);
      assert.ok(Math.hypot(...state.slice(2)) < 60, `${rig}, seed ${seed}: ${state}`);
    }
  }
});

test("a hit on a stop is warned of, whatever the controller believes", () => {
  for (const force of [-8, -5, 3, 5]) {
    for (const seed of [1, 2, 3]) {
      const { warnedAt } = onBench("cart-pole", 1, { drive: () => [force], seed });
      assert.ok(warnedAt["hit-stop"] < 0.6, `${force} N, seed ${seed}: ${warnedAt["hit-stop"]}`);
    }
  }
});

test("a motor whose power comes late is warned of, and then swings the rig up", () => {
  const drive = (commands, time) => (time < 2.5 ? [0] : commands);
  const { warnedAt, warningCodes, tilt } = onBench("cart-pole", 14, { drive });
  assert.ok(warnedAt["unexplained-motion"] < 2.5);
  assert.ok(
    tilt < 0.05 && !warningCodes.includes("unexplained-motion"),
    `${tilt}, ${warningCodes}`,
  );
});

test("times in milliseconds and a rig that does not rise are each warned of", () => {
  assert.ok(onBench("cart-pole", 0.5, { clock: 1000 }).warnedAt["wrong-period"] < 0.5);
  const sticky = onBench("furuta", 10.5, { faults: { "arm.friction": 0.06 } });
  assert.ok(sticky.warnedAt["not-rising"] < 10.5);
});

test("a time that runs backwards or is no number is refused by name, and changes nothing", () => {
  const [refused, untouched] = [0, 1].map(() => engine.createController({ rig: "cart-pole" }));
  for (let i = 0; i < 40; i += 1) {
    const reading = [0, 0.001 * i, 0, 0.5];
    const time = i % 3 === 2 ? undefined : 50 + 0.002 * i;
    assert.deepEqual(refused.act(reading, time), untouched.act(reading, time));
    assert.throws(() => refused.act(reading, 49.9), /time runs backwards: 49.9 s is before .* 50/);
    for (const bad of [NaN, Infinity, "51", null])
      assert.throws(() => refused.act(reading, bad), /time must be/);
  }
  assert.ok(Math.abs(refused.plan.startTime - 50) < 0.1);
  for (const controller of [refused, untouched]) controller.dispose();
});

test("whichever links steppers turn, any link can be poked and pulled", () => {
  const bodies = [rod("upper", null, 1, 0.2, 0.5), rod("lower", "upper", -0.2, 0.3, 0.5)];
  for (const joints of [["upper"], ["lower"], ["upper", "lower"]]) {
    const motors = joints.map((joint) => ({ joint, type: "acceleration", limit: 100 }));
    withSimulation(engine, { rig: { ...rigOf(bodies, {}), version: 3, motors } }, (run) => {
      for (const link of [1, 2]) {
        const { limit } = run.impulses(link);
        assert.ok(limit > 0.01 && limit < 100, `${joints}, link ${link}: ${limit}`);
        run.poke({ link, impulse: limit });
        run.pull({ link, target: [0.3, 0, 1] });
        run.advance(20);
        run.release();
      }
      assert.ok(run.state.every(Number.isFinite));
    });
  }
});

test("faults are checked by name", () => {
  const make = (options) => () => engine.createSimulation(options);
  assert.throws(
    make({ faults: { "armAngle.friction": 1 } }),
    /"armAngle.friction".* unknown in faults/,
  );
  assert.throws(make({ faults: { tiltX: 2 } }), /faults.tiltX must be .* rad/);
  assert.throws(
    make({ faults: { tiltX: 0.01 }, integrator: "euler" }),
    /with faults, must be one of rk4/,
  );
  assert.throws(make({ rig: "two-wheeler", faults: { tiltX: 0.01 } }), /unknown in faults/);
  assert.throws(() => engine.createController({ faults: {} }), /"faults"/);
});
