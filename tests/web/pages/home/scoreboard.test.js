import assert from "node:assert/strict";
import test from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { Scoreboard } from "../../../../web/pages/home/scoreboard.js";

const engine = await loadEngine();
const FRAME = 10;

/** The page's race without the page. Each frame checks that no clock runs back within a round. */
function race(t, angles) {
  const runners = ["optimal", "switching"].map((controller) =>
    engine.createSimulation({ controller, state: [...angles, 0, 0, 0, 0] }),
  );
  t.after(() => runners.forEach((runner) => runner.dispose()));
  const board = new Scoreboard();
  const seconds = () => board.scores.map(({ figures }) => figures?.seconds ?? null);
  return {
    runners,
    seconds,
    winners: () => [0, 1].map((lane) => board.wins(lane, "seconds")),
    run(duration, done = () => false) {
      for (let step = 0; step < duration / 0.002 && !done(board.scores); step += FRAME) {
        const before = seconds();
        const standing = board.scores.filter(({ isFresh }) => isFresh);
        for (const runner of runners) runner.advance(FRAME);
        board.update(runners);
        const began = standing.some(({ isRunning }) => isRunning);
        if (!began)
          seconds().forEach((now, i) => assert.ok(now >= before[i] - 1e-9, `${before}, ${now}`));
      }
    },
    poke(size, link = 1) {
      for (const runner of runners) runner.poke({ link, impulse: runner.impulses(link)[size] });
      board.touched(runners);
    },
  };
}

test("a tap that topples nothing leaves the results, and a knock starts a new round", (t) => {
  const { run, poke, seconds, winners, runners } = race(t, [0, 0]);
  run(20);
  const first = seconds();
  assert.deepEqual(
    first,
    runners.map(({ lastSwingUp }) => lastSwingUp.seconds),
  );
  poke("nudge");
  run(4);
  assert.deepEqual([seconds(), winners()], [first, [true, false]]);

  poke("knock");
  run(0.6);
  assert.ok(
    seconds().every((value) => value < 0.7),
    `${seconds()}`,
  );
  assert.deepEqual(winners(), [false, false]);
  run(25);
  assert.deepEqual(
    seconds(),
    runners.map(({ lastSwingUp }) => lastSwingUp.seconds),
  );
});

test("a tap while one lane still swings stops no clock, and leaves the other's result", (t) => {
  const { run, poke, seconds, winners, runners } = race(t, [0, 0]);
  run(10, ([optimal]) => optimal.figures && !optimal.isRunning);
  const [arrived, running] = seconds();
  assert.ok(running >= arrived && runners[1].swingUp, "the switching law is slower");
  poke("nudge");
  run(30);
  assert.equal(seconds()[0], arrived);
  assert.ok(seconds()[1] > running);
  assert.deepEqual(winners(), [true, false]);
});

test("from any start both get a time, and the one that settles first wins", (t) => {
  const angle = fc.integer({ min: -300, max: 300 }).map((hundredths) => hundredths / 100);
  const property = fc.property(fc.tuple(angle, angle), (angles) => {
    const { run, seconds, winners } = race(t, angles);
    run(20);
    const [optimal, switching] = seconds();
    assert.ok(optimal > 0 && switching > 0);
    assert.deepEqual(winners(), [optimal < switching, switching < optimal]);
  });
  fc.assert(property, { seed: 1, numRuns: 10, examples: [[[2.61, 2.43]], [[3, -3]]] });
});

test("a rig that stays up while the other falls has no time, and is not beaten", (t) => {
  const { run, poke, seconds, winners, runners } = race(t, [Math.PI, Math.PI]);
  run(1);
  assert.deepEqual(seconds(), [null, null]);
  runners[1].poke({ link: 1, impulse: runners[1].impulses(1).knock });
  poke("nudge");
  run(25);
  assert.deepEqual([seconds()[0], seconds()[1] > 0, winners()], [null, true, [false, false]]);
});
