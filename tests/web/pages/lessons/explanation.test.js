import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { runPaced } from "furiko/export";
import { idealPoles } from "../../../../web/pages/lessons/control/balance.js";
import { causesOf } from "../../../../web/pages/lessons/control/causes.js";
import { explain, tiltCaught } from "../../../../web/pages/lessons/control/explanation.js";
import { FAULT_NAMES } from "../../../../web/pages/lessons/control/faults.js";
import { estimatesIn } from "../../../../web/pages/lessons/control/plots.js";
import { ControlRun } from "../../../../web/pages/lessons/control/run.js";
import { FIELDS, optionsOf } from "../../../../web/pages/lessons/control/settings.js";
import { usualSettings } from "../../../../web/pages/lessons/fields.js";

const engine = await loadEngine();

/** What the lesson says after that many seconds. */
async function told(changes, seconds, gestures = () => []) {
  const settings = { ...usualSettings(FIELDS), ...changes };
  const simulation = engine.createSimulation(optionsOf(settings));
  simulation.replay(gestures(simulation));
  const run = new ControlRun({ simulation });
  run.advance(Math.round(seconds / run.timeStep));
  const causes = run.failure ? await runPaced(causesOf(engine, settings, run.failure)) : [];
  const result = {
    causes,
    text: explain(run, causes, settings, idealPoles(engine, settings)),
    tilt: tiltCaught(run, causes, simulation.poles()),
  };
  run.dispose();
  return result;
}

for (const controller of ["optimal", "switching"]) {
  test(`a fall from delay or encoders is explained, and no tilt is claimed: ${controller}`, async () => {
    const causes = [
      [{ delay: 0.2 }, /0\.2\ss late.* 8\.3\ss⁻¹.* 430\s%/],
      [{ delay: 0.15, start: "upright" }, /0\.15\ss late/],
      [{ encoderCounts: 16 }, /one count, 23°/],
      [{ encoderCounts: 64, start: "upright" }, /one count, 5\.6°/],
      [{ encoderCounts: 256 }, /one count, 1\.4°/],
    ];
    for (const [changes, cause] of causes) {
      const { text, tilt } = await told({ controller, ...changes }, 12);
      assert.match(text, cause);
      assert.match(tilt, /^(0°|–)$/);
    }
  });
}

/** The chart of each fault's estimate, after 4 s. */
function chartsOf(changes) {
  const settings = { ...usualSettings(FIELDS), ...changes };
  const run = new ControlRun({ simulation: engine.createSimulation(optionsOf(settings)) });
  run.advance(2000);
  const charts = estimatesIn(settings).map((chartOf) => chartOf({ run, settings }));
  run.dispose();
  return charts;
}

test("each fault's estimate starts at 0, and arrives at the truth within its plot", () => {
  for (const name of FAULT_NAMES) {
    const [{ columns, marks, y }, ...others] = chartsOf({ [name]: 1.5 });
    assert.deepEqual([columns[1][0], marks[0].y, others], [0, 1.5, []]);
    assert.ok(Math.abs(columns[1].at(-1) - 1.5) < 0.15, `${name}: ${columns[1].at(-1)}`);
    assert.ok(columns[1].every((value) => value > y[0] - 0.1 && value < y[1] + 0.1));
  }
  assert.match(chartsOf({ zero: 1, controller: "switching" })[0].title, /not estimated/);
});

test("a fault that topples the rig is named, and a harmless one is not", async () => {
  const { causes, text } = await told({ controller: "switching", zero: -4, damping: 0.5 }, 12);
  assert.deepEqual(causes, ["zero"]);
  assert.match(text, /encoder is 4° off/);
});

test("other failures are put down to their own causes", async () => {
  assert.match((await told({ length2: 0.46 }, 0)).text, /so alike/);
  assert.match(
    (await told({ controller: "switching", length2: 0.4 }, 0)).text,
    /switching law cannot/,
  );
  const { text } = await told({ controller: "switching", modelError: 70 }, 12);
  assert.match(text, /70\s% wrong/);
  assert.doesNotMatch(text, /late|count/);
});

test("a rig that stands gets no blame, and one that is knocked over keeps its tilt", async () => {
  const mild = { delay: 0.01, encoderCounts: 8192, start: "upright" };
  const standing = await told(mild, 12);
  assert.equal(standing.text, "");
  const knock = (simulation) => [
    { type: "poke", link: 1, impulse: simulation.impulses(1).knock, step: 100 },
  ];
  const knocked = await told(mild, 6, knock);
  assert.ok(/That knock/.test(knocked.text));
  for (const { tilt } of [standing, knocked]) assert.ok(parseFloat(tilt) > 3, tilt);
});

const poke = (strength) => (simulation) => [
  { type: "poke", link: 1, impulse: simulation.impulses(1)[strength], step: 1500 },
];

test("a tap that fells rods of near lengths is put down to them, and not to a harmless setting", async () => {
  for (const changes of [
    { length2: 0.35 },
    { length2: 0.39, delay: 0.002 },
    { length2: 0.425, maxAcceleration: 29 },
  ]) {
    const { causes, text } = await told(changes, 5, poke("nudge"));
    assert.deepEqual(causes, ["lengths"]);
    assert.match(text, /It fell\. With these lengths the unstable poles are 5\.5 and [56]\.\d/);
  }
});

test("no setting is blamed for a deliberate knock, or for a pull", async () => {
  for (const changes of [
    {},
    { delay: 0.002 },
    { encoderCounts: 16384, modelError: 1, length2: 0.25 },
  ]) {
    assert.deepEqual((await told(changes, 5, poke("knock"))).causes, ["knock"]);
  }
  const pull = () => [{ type: "pull", link: 1, at: 1, target: [0, 0, 0], step: 1500 }];
  assert.equal((await told({ delay: 0.002 }, 16, pull)).text, "");
});

test("of several changes, only the one that does the harm is blamed", async () => {
  const harmful = { motor: { maxAcceleration: 2 }, encoders: { encoderCounts: 32 } };
  for (const [cause, changes] of Object.entries(harmful)) {
    assert.deepEqual((await told({ ...changes, delay: 0.002, length1: 0.49 }, 12)).causes, [cause]);
  }
});
