import assert from "node:assert/strict";
import { test } from "node:test";
import { UPRIGHT, fired, pixelOn, screen, useHomepage } from "./homepage.js";

const site = useHomepage();
const reduceMotion = (page) =>
  page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);

test("a recording replays to the bit, whether its maker or its viewer prefers reduced motion", async () => {
  const tag = `<furiko-scene paused idle="hold"></furiko-scene>`;
  const pages = [];
  const runs = [];
  for (const prepare of [reduceMotion, undefined]) {
    const page = await site.open(tag, { prepare });
    await page.evaluate(() => {
      window.gestures = [];
      window.scene.addEventListener("gesture", ({ detail }) => window.gestures.push(detail));
      window.scene.step(20);
    });
    await page.mouse.click(200, 30);
    pages.push(page);
    runs.push(
      await page.evaluate(({ scene, gestures } = window) => {
        scene.step(180);
        return { gestures, state: scene.simulation.state };
      }),
    );
  }
  assert.notDeepEqual(runs[0].state, runs[1].state);
  const own = await pages[0].evaluate(({ scene } = window) => {
    scene.replay(scene.simulation.gestures);
    scene.step(200);
    return scene.simulation.state;
  });
  assert.deepEqual(own, runs[0].state);
  for (const page of pages) {
    for (const { gestures, state } of [...runs, runs[0]]) {
      const replayed = await page.evaluate((gestures, { scene } = window) => {
        scene.replay(gestures);
        scene.step(200);
        const { state } = scene.simulation;
        scene.simulation.apply(gestures[0]);
        return state;
      }, gestures);
      assert.deepEqual(replayed, state);
    }
    assert.deepEqual(page.problems, []);
  }
});

test("the scene's recording holds its let-goes, and a snapshot draws a copy of it alike", async () => {
  const page = await site.open(
    `<furiko-scene paused overlay state="3.14 3.14 0 0 0 0"></furiko-scene>`,
  );
  const seen = await page.evaluate(async ({ scene } = window) => {
    while (scene.simulation.gestures.length < 2 || !scene.simulation.plan) scene.step(50);
    const { options, gestures, steps } = scene.simulation.recording;
    const simulation = (await (await import("./engine.js")).loadEngine()).createSimulation(options);
    simulation.replay(gestures);
    simulation.advance(steps);
    const shoot = (options) => scene.snapshot({ width: 160, height: 120, ...options }).toDataURL();
    const [own, copy, bare] = [{}, { simulation }, { state: simulation.state }].map(shoot);
    simulation.pull({ link: 1, target: [0, 0, 1] });
    const held = shoot({ simulation });
    return [gestures.map(({ on }) => on), copy === own, copy === bare, copy === held];
  });
  assert.deepEqual(seen, [[false, true], true, false, false]);
});

test("pokes on a paused scene reach it, and are counted on it until it plays", async () => {
  const page = await site.open(`<furiko-scene paused controls="none" ${UPRIGHT}></furiko-scene>`);
  const tip = await pixelOn(page, 1, 1);
  const isDark = async () => Math.max(...(await screen(page)).at({ x: tip.x - 7, y: tip.y })) < 90;
  const caption = () => page.evaluate(() => window.part(".caption").textContent);
  assert.ok(!(await isDark()));
  for (let tap = 0; tap < 3; tap++) await page.mouse.click(tip.x + 3, tip.y + 30);
  await page.waitForFunction(() => !window.part(".ripple"));
  assert.equal((await fired(page, "poke")).length, 3);
  assert.match(await caption(), /Paused: 3 pokes/);
  assert.ok(await isDark());
  await page.evaluate(() => window.scene.step(1));
  assert.deepEqual([await caption(), await isDark()], ["", false]);

  // A page may play a paused scene by its own clock, so a poke between two steps waits for nothing.
  const between = await page.evaluate(({ scene } = window) => {
    scene.step(1);
    scene.apply({ type: "poke", link: 1, impulse: 0.001 });
    return window.part(".caption").textContent;
  });
  assert.equal(between, "");
  await page.waitForFunction(() => /1 poke acts/.test(window.part(".caption").textContent));
});

test("replay names what is wrong with its argument, and leaves the run alone", async () => {
  const page = await site.open(`<furiko-scene paused rig="orbit"></furiko-scene>`);
  const { messages, steps } = await page.evaluate(({ scene } = window) => {
    scene.step(5);
    const messages = [undefined, null, 3, "[]", {}, [null], [{ step: "1" }]].map((list) => {
      try {
        return scene.replay(list);
      } catch ({ message }) {
        return message;
      }
    });
    return { messages, steps: scene.simulation.steps };
  });
  for (const message of messages) assert.match(message, /^gestures(\[0\]\.step)? must be/);
  assert.equal(steps, 5);
});
