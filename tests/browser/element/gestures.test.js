import assert from "node:assert/strict";
import { test } from "node:test";
import {
  UPRIGHT,
  fired,
  line,
  modeOf,
  nextFrames,
  outcome,
  pixelOn,
  stroke,
  useHomepage,
} from "./homepage.js";

const site = useHomepage();
const TOUCH = { width: 420, height: 320, hasTouch: true };
const CAUGHT = { fell: false, upright: true };
const RECOVERED = { fell: true, upright: true };
const openUpright = (options) =>
  site.open(`<furiko-scene paused ${UPRIGHT}></furiko-scene>`, options);
const step = (page, steps) => page.evaluate((n) => window.scene.step(n), steps);

test("on its own clock it swings up, balances, takes a click and recovers", async () => {
  const page = await site.open(
    `<furiko-scene photo="room.png" fov="48" speed="4" idle="hold"></furiko-scene>`,
    {
      css: "furiko-scene { width: 240px; height: 180px }",
    },
  );
  const settled = ({ simulation } = window.scene) =>
    simulation.mode === "balancing" &&
    simulation.state.slice(3).every((rate) => Math.abs(rate) < 0.02);
  await page.waitForFunction(settled);
  await page.mouse.click(20, 20);
  const [poke] = await fired(page, "poke");
  await page.waitForFunction((step) => window.scene.simulation.steps > step + 500, {}, poke.step);
  await page.waitForFunction(settled);
  assert.equal((await fired(page, "modechange")).at(-1).mode, "balancing");
  assert.equal((await fired(page, "load")).length, 1);
  assert.deepEqual(page.problems, []);
});

test("the run is the same at 30, 60 and 144 Hz, and keeps time", async () => {
  const runs = [];
  const page = await site.open("", {
    prepare: (page) =>
      page.evaluateOnNewDocument(() => {
        window.waiting = [];
        window.requestAnimationFrame = (callback) => window.waiting.push(callback);
      }),
  });
  for (const rate of [30, 60, 144]) {
    const run = await page.evaluate(async (rate) => {
      document.body.innerHTML = `<furiko-scene rig="twin-rotary"></furiko-scene>`;
      const { scene, waiting } = window;
      Object.assign(scene.style, { width: "40px", height: "30px" });
      waiting.length = 0;
      await scene.ready;
      scene.replay([{ step: 123, type: "poke", link: 1, impulse: 0.05 }]);
      while (!waiting.length) await window.nextFrames(1);
      for (let frame = 0; frame <= rate / 2; frame++) {
        const [{ frames }, start] = [scene.renderInfo, performance.now()];
        waiting.pop()((1000 * frame) / rate);
        // A slow picture is drawn in the background, and a rig that has not moved is not drawn.
        while (scene.renderInfo.frames === frames && performance.now() - start < 500) {
          await new Promise((resolve) => setTimeout(resolve));
        }
      }
      const { steps } = scene.simulation;
      scene.step(260 - steps);
      return { steps, state: scene.simulation.state };
    }, rate);
    assert.ok(run.steps === 249 || run.steps === 250, `${run.steps} steps in half a second`);
    runs.push(run.state);
  }
  assert.deepEqual(runs[1], runs[0]);
  assert.deepEqual(runs[2], runs[0]);
});

for (const pointerType of ["mouse", "touch", "pen"]) {
  test(`${pointerType}: a tap nudges a rod away and is caught; a flick knocks it over`, async () => {
    const page = await openUpright({ viewport: TOUCH });
    for (const [link, side] of [
      [1, 1],
      [2, -1],
    ]) {
      await page.evaluate(() => window.scene.reset());
      const { x, y } = await pixelOn(page, link, 0.8);
      await stroke(page, [{ x: x - 20 * side, y }], { seconds: 0.05, pointerType });
      assert.equal((await fired(page, "poke")).at(-1).link, link);
      await step(page, 5);
      assert.equal(Math.sign((await pixelOn(page, link, 0.8)).x - x), side);
      assert.deepEqual(await outcome(page, 6), CAUGHT);
    }
    await stroke(page, line(await pixelOn(page, 1, 0.8), 60, 0), { seconds: 0.1, pointerType });
    assert.deepEqual(await outcome(page, 30), RECOVERED);
    assert.deepEqual(page.problems, []);
  });
}

test("a click on empty scene nudges the nearest rod, shows where, and fades the hint", async () => {
  const page = await openUpright();
  await page.evaluate(() => {
    window.ripples = [];
    new MutationObserver((changes) =>
      window.ripples.push(...changes.flatMap(({ addedNodes }) => [...addedNodes])),
    ).observe(window.part(".stage"), { childList: true });
  });
  assert.ok(
    await page.evaluate(() => window.part(".hint").checkVisibility({ opacityProperty: true })),
  );
  await page.mouse.click(10, 120);
  assert.deepEqual(
    (await fired(page, "poke")).map(({ link }) => link),
    [2],
  );
  assert.equal(await page.evaluate(() => window.ripples[0].style.left), "10px");
  assert.equal(await page.evaluate(() => window.ripples.length), 2);
  await page.waitForFunction(() => getComputedStyle(window.part(".hint")).opacity === "0");
  await page.waitForFunction(() => !window.part(".ripple"));
});

test("a dragged rod follows the pointer while the physics goes on", async () => {
  const page = await openUpright();
  const path = line(await pixelOn(page, 1, 0.9), 50, 25);
  await stroke(page, path, { seconds: 1, lift: false });
  await step(page, 60);
  assert.equal(await modeOf(page), "held");
  assert.ok((await pixelOn(page, 1, 0.9)).x > path[0].x + 10);
  await stroke(page, [path.at(-1)], { seconds: 1, lift: false });
  assert.notEqual(await modeOf(page), "held");
  assert.equal((await outcome(page, 30)).upright, true);
});

test("dragging the arm steers it to the pointer", async () => {
  const page = await openUpright();
  const [from, to] = await page.evaluate(({ scene } = window) =>
    [-0.3, -1.3].map((angle) =>
      scene.project([
        0.3 * Math.cos(angle),
        0.3 * Math.sin(angle),
        scene.simulation.geometry.axleHeight - 0.05,
      ]),
    ),
  );
  await stroke(page, line(from, to.x - from.x, to.y - from.y), { seconds: 1, lift: false });
  await step(page, 1000);
  const angle = await page.evaluate(() => window.scene.simulation.state[2]);
  // The grip is found along the arm's picture, which perspective stretches by a few percent.
  assert.ok(Math.abs(angle + 1.3) < 0.1, `the arm is at ${angle}`);
});

test("the keyboard nudges, knocks, pulls, steers and pauses, with visible focus", async () => {
  const page = await openUpright();
  const { keyboard } = page;
  await keyboard.press("Tab");
  assert.match(
    await page.evaluate(() => getComputedStyle(window.part(".ring")).boxShadow),
    /inset/,
  );

  const { x } = await pixelOn(page, 1, 1);
  await keyboard.press("ArrowLeft");
  await step(page, 5);
  assert.ok((await pixelOn(page, 1, 1)).x < x);
  assert.deepEqual(await outcome(page, 6), CAUGHT);

  await keyboard.press("2");
  await keyboard.down("Shift");
  await keyboard.press("ArrowRight");
  await keyboard.up("Shift");
  assert.equal((await fired(page, "poke")).at(-1).link, 2);
  assert.deepEqual(await outcome(page, 30), RECOVERED);

  for (const [part, type] of [
    ["1", "pull"],
    ["3", "steer"],
  ]) {
    await keyboard.press(part);
    for (let repeat = 0; repeat < 3; repeat++) await keyboard.down("ArrowRight");
    await keyboard.up("ArrowRight");
    const types = (await fired(page, "gesture")).map((gesture) => gesture.type);
    assert.deepEqual(types.slice(-2), [type, "release"]);
  }
  await keyboard.press("Space");
  assert.equal(await page.evaluate(() => window.scene.paused), false);
});

test("the pause button stops and starts time, and pokes nothing", async () => {
  const page = await site.open(`<furiko-scene ${UPRIGHT}></furiko-scene>`);
  await page.click("furiko-scene >>> .pause");
  const steps = await page.evaluate(() => window.scene.simulation.steps);
  await nextFrames(page, 5);
  assert.equal(await page.evaluate(() => window.scene.simulation.steps), steps);
  assert.equal(await page.evaluate(() => window.part(".pause").ariaLabel), "Play");
  await page.click("furiko-scene >>> .pause");
  await page.waitForFunction((steps) => window.scene.simulation.steps > steps, {}, steps);
  assert.deepEqual(await fired(page, "poke"), []);
});

test("every other rig can be poked, grabbed and thrown, and a replay repeats it", async () => {
  const page = await site.open(
    `<furiko-scene paused controller="none" photo="room.png" fov="48"></furiko-scene>`,
  );
  for (const [rig, link, state] of [
    ["double-pendulum", 2, "0 0 0 0"],
    ["pendubot", 2, "0 0 0 0"],
    ["acrobot", 2, "0 0 0 0"],
    ["orbit", 1, "0 -1 0 0"],
  ]) {
    const before = (await fired(page, "gesture")).length;
    await page.evaluate(
      (attributes) => {
        for (const entry of Object.entries(attributes)) window.scene.setAttribute(...entry);
      },
      { rig, state },
    );
    const tip = await pixelOn(page, link, 0.95);
    await stroke(page, [{ x: tip.x - 10, y: tip.y }], { seconds: 0.05 });
    assert.ok((await fired(page, "poke")).at(-1).impulse > 0, rig);

    const path = line(tip, 36, -24, 2);
    const input = await stroke(page, path, { seconds: 2, lift: false });
    await step(page, 60);
    await input.send("Input.dispatchMouseEvent", {
      type: "mouseReleased",
      button: "left",
      ...path[2],
    });
    const released = await pixelOn(page, link, 0.95);
    await step(page, 10);
    assert.ok(released.x > tip.x + 5 && (await pixelOn(page, link, 0.95)).x > released.x, rig);

    const [played, replayed] = await page.evaluate((before, { scene } = window) => {
      const { state, steps } = scene.simulation;
      scene.replay(
        window
          .fired("gesture")
          .slice(before)
          .map((gesture) => (delete gesture.event, gesture)),
      );
      scene.step(steps);
      return [state, scene.simulation.state];
    }, before);
    assert.deepEqual(replayed, played);
  }
  assert.deepEqual(page.problems, []);
});
