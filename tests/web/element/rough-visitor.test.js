// Whatever a visitor does with the page's gestures, the rig is soon up again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CATALOGUE, loadEngine } from "furiko/engine";
import { withSimulation } from "../../../scripts/bench/trial.js";
import { add, length, rotate, scale, subtract } from "../../../web/engine/geometry.js";
import { cross, normalize } from "../../../web/engine/geometry.js";

const engine = await loadEngine();
const SECOND = 500;
const jointOf = ({ rig }, link) => rig.joints.findIndex(({ name }) => name === rig.links[link - 1]);
const rateOf = (run, link) => run.state[run.rig.positions.length + jointOf(run, link)];

/** As the keyboard and a flick do. */
function knock(run, link, sense) {
  const impulse = run.impulseByHand({ link, impulse: sense * run.impulses(link).knock });
  run.poke({ link, impulse });
  return impulse;
}

/** Forty knocks, each along the motion of the link that it strikes. */
const knocking = (linkOf, pause) => (run) => {
  for (let count = 0; count < 40; count++) {
    const link = linkOf(count, run.rig.links.length);
    knock(run, link, Math.sign(rateOf(run, link)) || 1);
    run.advance(pause * SECOND);
  }
};

/** For three seconds the pointer circles a quarter of a turn ahead of a link, however fast. */
const whirling = (linkOf, at) => (run) => {
  const link = linkOf(run.rig.links.length);
  for (let frame = 0; frame < 180; frame++) {
    const later = run.state.with(jointOf(run, link), run.state[jointOf(run, link)] + 0.1);
    const pivot = run.pointOn(link, 0);
    const [arm, next] = [run.state, later].map((state) =>
      subtract(run.pointOn(link, 1, state), pivot),
    );
    const ahead = rotate(arm, scale(normalize(cross(arm, next)), Math.PI / 2));
    run.pull({ link, at, target: add(pivot, scale(ahead, run.geometry.reach / length(arm))) });
    run.advance(8);
  }
  run.release();
};

const VISITS = {
  "knocks on the first link": knocking(() => 1, 0.1),
  "knocks on the last link": knocking((_, links) => links, 0.14),
  "knocks on each link in turn": knocking((count, links) => 1 + (count % links), 0.06),
  "whirling the first link": whirling(() => 1, 1),
  "whirling the last link near its pivot": whirling((links) => links, 0.4),
};

for (const { name } of CATALOGUE.filter(({ hasMotor }) => hasMotor)) {
  const rig = await engine.loadRig(name);
  test(`${name} is up within 20 s of the roughest visitors`, (t) => {
    const waits = Object.entries(VISITS).map(([visit, play]) =>
      withSimulation(engine, { rig }, (run) => {
        play(run);
        const start = run.time;
        do run.advance(SECOND / 10);
        while ((run.fallen || run.mode !== "balancing") && run.time < start + 20);
        assert.ok(run.time < start + 20, `after ${visit}`);
        return (run.time - start).toFixed(1);
      }),
    );
    t.diagnostic(`${waits.join(", ")} s`);
  });
}

test("a finger gives a still link all of a knock, and nothing to one that outruns it", async () => {
  for (const { name } of CATALOGUE.filter(({ inRoom }) => inRoom)) {
    withSimulation(engine, { rig: await engine.loadRig(name), controller: "none" }, (run) => {
      const { knock: whole, limit } = run.impulses(1);
      assert.ok(knock(run, 1, 1) > 0.9 * whole, name);
      // The API's poke stays an exact impulse.
      const rates = [0, 1, 2, 3].map(() => (run.poke({ link: 1, impulse: limit }), rateOf(run, 1)));
      assert.ok(Math.abs((rates[3] - rates[2]) / (rates[1] - rates[0]) - 1) < 1e-9, name);
      assert.equal(knock(run, 1, 1), 0, name);
    });
  }
});
