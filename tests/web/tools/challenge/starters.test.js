import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  CHALLENGE_RIGS,
  challengesOf,
  gradedChallenge,
  loadCourse,
  scoreCode,
  scorePlanner,
} from "furiko/challenge";
import { startersOf, whyNot } from "furiko/challenge";
import { loadEngine } from "furiko/engine";
import { BELT, STEPPER, cartPoleWith } from "../../engine/rigs.js";

const engine = await loadEngine();
const rigs = await Promise.all(CHALLENGE_RIGS.map((name) => engine.loadRig(name)));
const courseOf = async (rig, name, more) =>
  loadCourse({ ...(await gradedChallenge(rig, name)), ...more });

for (const rig of rigs) {
  test(`${rig.name}: the planner passes every challenge, and each starter those that it claims`, async () => {
    const faults = [];
    for (const challenge of challengesOf(rig)) {
      const course = await courseOf(rig.name, challenge);
      // The two-wheeler's planner does not learn a delay.
      const isBeyondPlanner = rig.roams && course.challenge.delay > 0;
      const scores = isBeyondPlanner ? {} : { planner: scorePlanner(course) };
      for (const { name, code, passes } of startersOf(course)) {
        if (passes?.includes(challenge)) scores[name] = await scoreCode(course, code);
      }
      for (const [name, score] of Object.entries(scores)) {
        if (score.result !== "passed") faults.push(`${name}, ${challenge}: ${whyNot(score)}`);
      }
    }
    const course = await courseOf(rig.name, "hold", {
      encoderCounts: rig.roams ? 0 : 65536,
      delay: 0.002,
      duration: 6,
    });
    for (const { name, code } of startersOf(course, "ja").filter(({ code }) => code)) {
      const score = await scoreCode(course, code);
      if (score.result !== "passed") faults.push(`${name}, through encoders: ${whyNot(score)}`);
    }
    assert.deepEqual(faults, []);
  });
}

for (const name of ["cart-pole", "furuta", "reaction-wheel"]) {
  test(`a changed ${name} file gets starters from its own model, and no promise`, async () => {
    const file = JSON.parse(
      fs.readFileSync(new URL(`../../../../rigs/${name}/${name}.json`, import.meta.url)),
    );
    file.bodies.find((body) => body.name === "rod1").mass *= 0.8;
    for (const starter of startersOf(await courseOf(file, "hold"))) {
      const course = await courseOf(file, starter.name === "pump" ? "swing-up" : "hold");
      assert.equal(starter.passes, undefined);
      assert.equal(whyNot(await scoreCode(course, starter.code)), "", starter.name);
    }
  });
}

for (const motor of [BELT, STEPPER]) {
  test(`the planner and each starter pass with a motor of the type ${motor.type}`, async () => {
    const file = cartPoleWith(motor);
    const [hold, swingUp] = await Promise.all(
      ["hold", "swing-up"].map((name) => courseOf(file, name, { duration: 6, motorShare: 0.9 })),
    );
    assert.deepEqual(hold.facts.limits, [0.9 * motor.limit]);
    assert.equal(whyNot(scorePlanner(swingUp)), "");
    for (const { name, code } of startersOf(hold)) {
      assert.ok(code.includes(`Return: cart.input (${hold.rig.inputs[0].unit})`));
      assert.equal(whyNot(await scoreCode(name === "pump" ? swingUp : hold, code)), "", name);
    }
  });
}
