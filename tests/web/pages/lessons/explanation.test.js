import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { explain, tiltCaught } from "../../../../web/pages/lessons/control/explanation.js";
import { ControlRun } from "../../../../web/pages/lessons/control/run.js";
import { FIELDS, optionsOf } from "../../../../web/pages/lessons/control/settings.js";
import { usualSettings } from "../../../../web/pages/lessons/fields.js";

const engine = await loadEngine();

/** What the lesson says after that many seconds. */
function told(changes, seconds, gestures = () => []) {
  const settings = { ...usualSettings(FIELDS), ...changes };
  const simulation = engine.createSimulation(optionsOf(settings));
  simulation.replay(gestures(simulation));
  const run = new ControlRun({ simulation });
  run.advance(Math.round(seconds / run.timeStep));
  const shown = [run, settings, simulation.poles()];
  const result = { text: explain(...shown), tilt: tiltCaught(...shown), hasFallen: run.hasFallen };
  run.dispose();
  return result;
}

for (const controller of ["optimal", "switching"]) {
  test(`a fall from delay or encoders is explained, and no tilt is claimed: ${controller}`, () => {
    const causes = [
      [{ delay: 0.2 }, /0\.2\ss late.* 8\.3\ss⁻¹.* 430\s%/],
      [{ delay: 0.15, start: "upright" }, /0\.15\ss late/],
      [{ encoderCounts: 16 }, /one count, 23°/],
      [{ encoderCounts: 64, start: "upright" }, /one count, 5\.6°/],
      [{ encoderCounts: 256 }, /one count, 1\.4°/],
    ];
    for (const [changes, cause] of causes) {
      const { text, tilt } = told({ controller, ...changes }, 12);
      assert.match(text, cause);
      assert.match(tilt, /^(0°|–)$/);
    }
  });
}

test("other failures are put down to their own causes", () => {
  assert.match(told({ length2: 0.46 }, 0).text, /so alike/);
  assert.match(told({ controller: "switching", length2: 0.4 }, 0).text, /switching law cannot/);
  const { text } = told({ controller: "switching", modelError: 70 }, 12);
  assert.match(text, /70\s% wrong/);
  assert.doesNotMatch(text, /late|count/);
});

test("a rig that stands gets no blame, and one that is knocked over keeps its tilt", () => {
  const mild = { delay: 0.01, encoderCounts: 8192, start: "upright" };
  const standing = told(mild, 12);
  assert.equal(standing.text, "");
  const knock = (simulation) => [
    { type: "poke", link: 1, impulse: simulation.impulses(1).knock, step: 100 },
  ];
  const knocked = told(mild, 6, knock);
  assert.ok(knocked.hasFallen);
  for (const { tilt } of [standing, knocked]) assert.ok(parseFloat(tilt) > 3, tilt);
});
