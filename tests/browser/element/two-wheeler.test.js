import assert from "node:assert/strict";
import { test } from "node:test";
import {
  fired,
  line,
  modeOf,
  nextFrames,
  pixelOn,
  screen,
  stroke,
  useHomepage,
} from "./homepage.js";

const site = useHomepage();
const TOUCH = { width: 420, height: 320, hasTouch: true };
/** The rig is moved and turned, so that its frame is not the world's. */
const SHOT = `photo="room.png" fov="50" camera-position="0.5 -3 1.7" camera-target="0.3 0 0.2"
  rig-position="0.3 0.2 0" rig-rotation="25" quality="lines"`;
const open = (attributes = "paused", options) =>
  site.open(`<furiko-scene rig="two-wheeler" ${SHOT} ${attributes}></furiko-scene>`, options);

const isAccent = ([red, green, blue]) => red > green + 30 && green > blue + 60;
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const footOf = (page) =>
  page.evaluate(({ scene } = window) =>
    scene.project(scene.toWorld([...scene.simulation.state.slice(1, 3), 0])),
  );

/** Runs on for some simulated seconds, and gives the largest tilt. */
const runFor = (page, seconds) =>
  page.evaluate((seconds, { scene } = window) => {
    let most = 0;
    for (let time = 0; time < seconds; time += 0.05) {
      scene.step(25);
      most = Math.max(most, Math.abs(scene.simulation.state[0]));
    }
    return most;
  }, seconds);

test("a tap on the floor marks the spot, draws the way, and sends it to that pixel", async () => {
  const page = await open("paused", { viewport: TOUCH });
  const isMarked = async (pixel) =>
    (await screen(page)).at(pixel).some((value) => Math.abs(value - 170) > 30);
  for (const [pixel, tap] of [
    [{ x: 290, y: 185 }, ({ x, y }) => page.mouse.click(x, y)],
    [{ x: 125, y: 195 }, ({ x, y }) => page.touchscreen.tap(x, y)],
  ]) {
    assert.ok(!(await isMarked(pixel)));
    await tap(pixel);
    assert.ok(await isMarked(pixel));
    const inked = async () => (await screen(page)).count(isAccent);
    const before = await inked();
    await page.evaluate(() => window.scene.step(100));
    assert.ok((await inked()) > before + 10, "the path is drawn");
    assert.ok((await runFor(page, 7)) < 0.3);
    assert.ok(gap(await footOf(page), pixel) < 1.5);
  }
  const gestures = await fired(page, "gesture");
  assert.deepEqual(
    gestures.map(({ type }) => type),
    ["goTo", "goTo"],
  );

  await page.mouse.click(390, 5);
  await runFor(page, 7);
  const [, x, y] = await page.evaluate(() => window.scene.simulation.state);
  assert.ok(Math.abs(Math.hypot(x, y) - 1.18) < 0.03, "over the horizon is the area's far edge");
  assert.deepEqual(page.problems, []);
  assert.ok(!site.requests.some((name) => /core|trees/.test(name)), `${site.requests}`);
});

test("a tap shoves it, a flick fells it, and a drag leads it", async () => {
  const page = await open();
  const home = await footOf(page);
  const chest = await pixelOn(page, 1, 0.6);
  await page.mouse.click(chest.x + 3, chest.y);
  const shoved = await runFor(page, 4);
  assert.ok(shoved > 0.05 && shoved < 0.5, `${shoved}`);

  await stroke(page, line(chest, 60, 0), { seconds: 0.1 });
  assert.equal(await runFor(page, 8), 1.25);
  assert.ok(gap(await footOf(page), home) < 2, "a flick leaves its spot alone");
  const said = await page.evaluate(() => window.part("[aria-live], [role=status]").textContent);
  assert.match(said, /got up/);

  await stroke(page, line(await pixelOn(page, 1, 0.6), -70, 20), { seconds: 1 });
  assert.ok((await runFor(page, 6)) < 0.3);
  assert.ok(gap(await footOf(page), { x: home.x - 70, y: home.y + 20 }) < 3);
});

test("the arrow keys drive it as they point on the screen, and Enter shoves it", async () => {
  const page = await open();
  await page.keyboard.press("Tab");
  for (const [key, axis, sign] of [
    ["ArrowRight", "x", 1],
    ["ArrowDown", "y", 1],
    ["ArrowLeft", "x", -1],
    ["ArrowUp", "y", -1],
  ]) {
    const before = await footOf(page);
    await page.keyboard.press(key);
    await runFor(page, 4);
    const after = await footOf(page);
    assert.ok(sign * (after[axis] - before[axis]) > 0.8 * gap(before, after) + 1, key);
  }
  await page.keyboard.press("Enter");
  assert.equal((await fired(page, "poke")).length, 1);
});

test("a swipe over the floor scrolls the page, and sends it nowhere", async () => {
  const css = "furiko-scene { width: 400px; height: 300px } main { height: 2000px }";
  const page = await open("paused", { viewport: TOUCH, css });
  await stroke(page, line({ x: 330, y: 250 }, 0, -150, 10), { seconds: 0.3, pointerType: "touch" });
  await page.waitForFunction(() => scrollY > 30);
  assert.deepEqual(await fired(page, "gesture"), []);
});

test("left alone it wanders, but under reduced motion it waits", async () => {
  const page = await open();
  await runFor(page, 20);
  assert.ok((await fired(page, "gesture")).length >= 2);

  const still = [{ name: "prefers-reduced-motion", value: "reduce" }];
  const calm = await open("", { prepare: (page) => page.emulateMediaFeatures(still) });
  await nextFrames(calm, 5);
  assert.equal(await calm.evaluate(() => window.scene.simulation.steps), 0);
  await calm.mouse.click(290, 185);
  await calm.waitForFunction(() => window.scene.simulation.steps > 0);
  await runFor(calm, 40);
  assert.equal((await fired(calm, "gesture")).length, 1);
});

test("a second run of its recording draws the same picture, wheels and path included", async () => {
  const page = await open();
  const [live, repeated, start] = await page.evaluate(async ({ scene } = window) => {
    const { loadEngine } = await import("./engine.js");
    scene.apply({ type: "goTo", spot: [0.9, -0.5] });
    scene.step(600);
    const { options, gestures, steps } = scene.simulation.recording;
    const simulation = (await loadEngine({ builtIn: false })).createSimulation(options);
    simulation.replay(gestures);
    const first = scene.snapshot({ simulation });
    simulation.advance(steps);
    return [scene.snapshot(), scene.snapshot({ simulation }), first].map((it) => it.toDataURL());
  });
  assert.ok(live === repeated && live !== start);
});

test("a page's own function balances it by the gains that it gives", async () => {
  const page = await open(`paused state="0.2 0.1 0.2 1 0 0 0"`);
  await page.evaluate(async ({ scene } = window) => {
    const { state, k } = scene.simulation.linearise();
    scene.control = (seen) =>
      k.map((row) => row.reduce((u, gain, i) => u + gain * (state[i] - seen[i]), 0));
    await scene.ready;
  });
  await runFor(page, 4);
  assert.ok((await runFor(page, 1)) < 0.01);
  assert.equal(await modeOf(page), "manual");
});

test("it keeps to the tag's area, and a bad one is reported", async () => {
  const page = await open(`paused area="-0.5 -0.3 0.5 -0.3 0.5 0.3 -0.5 0.3"`);
  await page.evaluate(() => window.scene.apply({ type: "goTo", spot: [5, 5] }));
  assert.deepEqual(
    await page.evaluate(() => window.scene.simulation.spot.map((at) => at.toFixed(3))),
    ["0.480", "0.280"],
  );
  const bad = await open(`paused area="0 0 1 1"`);
  assert.match((await fired(bad, "error"))[0].message, /area must be/);
  assert.equal(await bad.evaluate(() => window.scene.simulation.area.length), 48);
});
