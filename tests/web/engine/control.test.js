import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { taskScore } from "../../../scripts/bench/leaderboard.js";
import { seededStarts, settle, START_KINDS, withSimulation } from "../../../scripts/bench/trial.js";

const engine = await loadEngine();
const startsOf = (rig, count) => START_KINDS.flatMap((kind) => seededStarts(rig, kind, count));
const swingUp = (options, timeout) =>
  withSimulation(engine, options, (run) => settle(run, timeout));

function assertAllSettle(options, count, timeout) {
  for (const state of startsOf(options.rig ?? "twin-rotary", count)) {
    const { seconds } = swingUp({ ...options, state }, timeout);
    assert.ok(seconds <= timeout, `${JSON.stringify(options)} from ${state}`);
  }
}

test("the switching law settles from seeded starts, whichever rod is longer", () => {
  assertAllSettle({ controller: "switching" }, 20, 15);
  for (const parameters of [
    { length1: 0.2, length2: 0.485 },
    { length1: 0.8, length2: 0.3, armRadius: 0.6 },
    { length2: 0.3 },
  ]) {
    assertAllSettle({ controller: "switching", parameters }, 3, 30);
  }
});

test("the optimal law is up within 2 s, and cheaper than the switching law", () => {
  for (const state of startsOf("twin-rotary", 3)) {
    const [optimal, switching] = ["optimal", "switching"].map((controller) =>
      swingUp({ controller, state }, 30),
    );
    const cost = ({ effort, seconds }) => effort + 100 * seconds;
    assert.ok(optimal.seconds < 2 && cost(optimal) < cost(switching), `from ${state}`);
  }
});

test("a higher timeWeight buys time with effort", () => {
  const [patient, hasty] = [20, 1000].map((timeWeight) => swingUp({ timeWeight }, 5));
  assert.ok(hasty.seconds < patient.seconds && hasty.effort > patient.effort);
});

test("it copes with wrong lengths, delay and encoders all at once", () => {
  const model = { length1: 0.485, length2: 0.2 };
  const parameters = { length1: 0.53, length2: 0.18 };
  assertAllSettle({ model, parameters, delay: 0.02, encoderCounts: 2048 }, 2, 5);
});

test("it works at other steps, integrators and sizes, and with a weak motor", () => {
  for (const options of [
    { timeStep: 0.0005 },
    { timeStep: 0.01 },
    { timeStep: 0.03 },
    { integrator: "verlet" },
    { parameters: { length1: 0.12, length2: 0.05, armRadius: 0.15 } },
    { parameters: { length1: 5, length2: 2, armRadius: 3 } },
    { parameters: { maxAcceleration: 8 } },
  ]) {
    assertAllSettle(options, 1, 10);
  }
});

test("it plans on while a rod is held", () => {
  withSimulation(engine, {}, (run) => {
    run.pull({ link: 1, target: [0.52, 0.4, 0.7] });
    const revisions = new Set();
    for (let i = 0; i < 50; i += 1) {
      run.advance(10);
      revisions.add(run.plan?.revision);
    }
    assert.ok(revisions.size > 10);
    run.release();
    assert.ok(settle(run, 3).seconds < 3);
  });
});

test("the pendubot and the acrobot beat the published scores and times, and rise from anywhere", () => {
  const published = {
    pendubot: { score: 0.682, seconds: 0.71 },
    acrobot: { score: 0.655, seconds: 0.96 },
  };
  for (const [rig, { score, seconds }] of Object.entries(published)) {
    assert.ok(withSimulation(engine, { rig, seed: 2 }, taskScore).score > score);
    assert.ok(withSimulation(engine, { rig, timeWeight: 1000 }, taskScore).seconds < seconds);
    assertAllSettle({ rig }, 2, 5);
  }
});

// While it keeps `share` of its energy, a spin is far too fast. A slower one may be planned for.
for (const { rig, state, share, timeout = 40 } of [
  { rig: "acrobot", state: [0, 0, -19, -19], share: 0.75 },
  { rig: "acrobot", state: [0, 0, 30, 30], share: 0.5, timeout: 120 },
  { rig: "pendubot", state: [0, 0, 50, -60], share: 0.75 },
  { rig: "pendubot", state: [0, 0, -80, 90], share: 0.5 },
  { rig: "twin-rotary", state: [0, 0, 0, 80, -80, 30], share: 0.5 },
]) {
  test(`${rig} from ${state}: a spin too fast to plan for is braked`, async (context) => {
    const plannedAt = withSimulation(engine, { rig, state }, (run) => {
      const start = run.energy;
      const isFarTooFast = () => run.energy > share * start;
      const times = [];
      while (run.time < timeout && (isFarTooFast() || run.mode !== "balancing")) {
        const revision = run.plan?.revision;
        run.advance(1);
        assert.ok(run.energy <= 1.001 * start, `${run.energy} J of ${start} at ${run.time} s`);
        if (isFarTooFast() && run.plan && run.plan.revision !== revision) times.push(run.time);
      }
      const left = timeout - run.time;
      assert.ok(settle(run, left).seconds < left);
      return times;
    });
    await context.test("and never trusted to a plan", () => {
      assert.equal(plannedAt.length, 0, `a plan at ${plannedAt[0]} s`);
    });
  });
}
