import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Trial, loadCourse, plannerOf, scoreCode, startersOf } from "furiko/challenge";

const FROZEN = JSON.parse(fs.readFileSync(new URL("fixtures/challenge-v1.json", import.meta.url)));
import { STEPPER, cartPoleWith } from "../../engine/rigs.js";

const BASE = { version: 1, rig: "cart-pole", duration: 4 };
const lqrOf = (course) => startersOf(course).find(({ name }) => name === "lqr").code;

function finished(course, driver) {
  const trial = new Trial(course, driver);
  trial.advance(Infinity);
  return trial;
}

test("a challenge of version 1 opens whole, and can be passed", async () => {
  const course = await loadCourse(FROZEN);
  assert.deepEqual(course.challenge, FROZEN);
  assert.deepEqual(course.options.state, [0.1, Math.PI - 0.05, 0, 0]);
  assert.deepEqual(course.options.parameters, { "rod1.mass": 0.3, "cart.limit": 8 });
  assert.equal((await scoreCode(course, lqrOf(course))).result, "passed");
});

test("a challenge that is wrong is refused by its field's name", async () => {
  for (const [change, cause] of [
    [{ version: 2, novelty: 1 }, /version 2, from a newer Furiko/],
    [{ version: undefined }, /version must be 1/],
    [{ rig: "double-pendulum" }, /needs a motor/],
    [{ rig: undefined, bodies: [] }, /This is a rig file/],
    [{ rig: { ...cartPoleWith(STEPPER), goal: ["down"] } }, /goal of test has one down/],
    [{ dealy: 0.1 }, /"dealy".*unknown/],
    [{ delay: "20 ms" }, /delay must be/],
    ...["name", "duration", "delay", "seed", "start", "pokes", "timeWeight", "mayFall"].map(
      (name) => [{ [name]: null }, new RegExp(`${name} is null`)],
    ),
    [{ duration: 1e6 }, /duration must be/],
    [{ encoderCounts: 2 }, /encoderCounts must be/],
    [{ offsets: { cart: 2 } }, /\(cart\) must be/],
    [{ offsets: { rod: 2 } }, /"rod".*angle1/],
    [{ pokes: [{ time: 3.5, impulse: 0.01 }] }, /pokes\[0\].time/],
    [{ pokes: [{ time: 1, impulse: 99 }] }, /impulse must be/],
    [{ start: "hanging", mayFall: false }, /needs mayFall/],
    [{ rig: "acrobot", centre: 0.1 }, /takes no centre/],
    [{ timeWeight: 1e-14 }, /timeWeight must be/],
  ]) {
    await assert.rejects(loadCourse({ ...BASE, ...change }), cause);
  }
});

test("time, effort and cost are those of a replay in the engine alone", async () => {
  const pokes = [{ time: 2, impulse: 0.05 }];
  const course = await loadCourse({
    ...BASE,
    duration: 6,
    offsets: { angle1: 0.15 },
    pokes,
    delay: 0.01,
  });
  const { score, simulation } = finished(course, plannerOf(course));
  const again = course.engine.createSimulation(course.options);
  again.replay(simulation.gestures.filter(({ type }) => type === "inputs"));
  let effort = 0;
  const lastStray = [0, 2];
  while (again.steps < 3000) {
    if (again.steps === 1000) again.poke({ link: 1, impulse: 0.05 });
    again.advance(1);
    effort += again.input ** 2 * 0.002;
    const [, angle, speed, rate] = again.state;
    const strays = Math.abs(angle - Math.PI) > 0.1 || Math.abs(rate) > 0.5 || Math.abs(speed) > 1;
    if (strays) lastStray[again.steps > 1000 ? 1 : 0] = again.time;
  }
  const time = lastStray[0] + lastStray[1] - 2;
  assert.ok(lastStray[0] > 0 && lastStray[1] > 2);
  const wanted = { time, effort, cost: effort + course.rig.timeWeight * time };
  for (const [name, value] of Object.entries(wanted)) {
    assert.ok(Math.abs(score[name] / value - 1) < 1e-9, name);
  }
});

test("doing nothing falls, or does not settle, and has no cost", async () => {
  const scoreOf = async (more) =>
    scoreCode(await loadCourse({ ...BASE, ...more }), "const control = () => 0;");
  const { at, ...fall } = await scoreOf({ offsets: { angle1: 0.1 } });
  assert.deepEqual(fall, { result: "fell", culprit: "angle1" });
  assert.ok(at > 0.4 && at < 0.8);
  assert.deepEqual(await scoreOf({ start: "hanging" }), {
    result: "unsettled",
    at: 4,
    culprit: "angle1",
  });
});

test("the controller sees encoders and noise, and acts through the delay and the limit", async () => {
  const seen = [];
  const conditions = { encoderCounts: 1024, noise: 0.01, delay: 0.01, motorShare: 0.5 };
  const course = await loadCourse({ ...BASE, start: "hanging", ...conditions });
  const trial = new Trial(course, {
    act: (measurement, time) => (seen.push(measurement), [time < 3 ? 0 : 99]),
  });
  trial.advance(1500);
  assert.ok(seen.every(({ length }) => length === 2));
  const spreadOf = (i) => Math.sqrt(seen.reduce((sum, one) => sum + one[i] ** 2, 0) / seen.length);
  assert.ok(Math.abs(spreadOf(1) / 0.01 - 1) < 0.1 && Math.abs(spreadOf(0) / 0.001 - 1) < 0.1);
  const inputs = Array.from({ length: 7 }, () => (trial.advance(1), trial.simulation.input));
  assert.deepEqual(inputs, [0, 0, 0, 0, 0, 5, 5]);
});

test("the gains and poles for a double integrator are the textbook's", async () => {
  const { regulator } = await (await import("furiko/analysis")).loadAnalysis();
  const model = {
    a: [
      [0, 1],
      [0, 0],
    ],
    b: [[0], [1]],
  };
  const { k, closed } = regulator(model, { q: [4, 0], r: 1, period: 1e-5 });
  const near = (value, wanted) => assert.ok(Math.abs(value - wanted) < 1e-3, `${value}`);
  for (const gain of k[0]) near(gain, 2);
  for (const { re, im } of closed) [-re, Math.abs(im)].forEach((part) => near(part, 1));
  assert.deepEqual(
    regulator(model, {
      q: [
        [4, 0],
        [0, 0],
      ],
      r: [[1]],
      period: 1e-5,
    }).k,
    k,
  );
  assert.throws(
    () =>
      regulator(model, {
        q: [
          [4, 1],
          [0, 1],
        ],
        r: 1,
        period: 0.01,
      }),
    /symmetric/,
  );
  assert.throws(() => regulator(model, { q: [4, -1], r: 1, period: 0.01 }), /Q\[1\] must be/);
});
