import assert from "node:assert/strict";
import { test } from "node:test";
import { ballAndBeam } from "../../web/engine/rigs.js";
import { fired, line, nextFrames, screen, stroke, useHomepage } from "./homepage.js";

const site = useHomepage();
const open = (attributes, options) =>
  site.open(`<furiko-scene paused quality="lines" idle="hold" ${attributes}></furiko-scene>`, {
    viewport: { width: 420, height: 320, hasTouch: true },
    ...options,
  });

const pixelOf = (page, point) =>
  page.evaluate((point, { scene } = window) => scene.project(scene.toWorld(point)), point);
const said = (page) => page.evaluate(() => window.part("[role=status]").textContent);
const isAccent = ([red, green, blue]) => red > green + 30 && green > blue + 60;

/** Runs on for some simulated seconds, and gives the state. */
async function runFor(page, seconds) {
  await page.evaluate((steps) => window.scene.step(steps), 500 * seconds);
  await nextFrames(page, 2);
  return page.evaluate(() => window.scene.simulation.state);
}

test("a tap on the rail marks a place, the cart goes there upright, and a screen reader hears", async () => {
  const page = await open(`rig="cart-pole" state="0 ${Math.PI} 0 0"`);
  const [, y, z] = await page.evaluate(() => window.scene.simulation.poses()[1].origin);
  const place = await pixelOf(page, [0.3, y, z]);
  const inked = async () => (await screen(page)).count(isAccent);
  const before = await inked();
  await page.touchscreen.tap(place.x, place.y);
  assert.ok((await inked()) > before + 40);
  assert.match(await said(page), /^Going to 0\.(29|3|31) metres/);
  const [position, angle] = await runFor(page, 7);
  assert.ok(Math.abs(position - 0.3) < 0.02 && Math.abs(angle - Math.PI) < 0.01);
  assert.match(await said(page), /^It has arrived at/);
  assert.ok((await inked()) < before + 20, "the mark has faded");

  await page.mouse.click(place.x, place.y - 70);
  for (const key of ["2", "Shift", "ArrowLeft"]) await page.keyboard.down(key);
  const gestures = await fired(page, "gesture");
  assert.deepEqual(
    gestures.map(({ type }) => type),
    ["goTo", "poke", "goTo"],
  );
  assert.ok(Math.abs(gestures[2].spot[0] - 0.2) < 0.02);
  assert.deepEqual(page.problems, []);
});

test("a crane goes to a tap near the floor and by the arrows, and says so in Japanese", async () => {
  const page = await open(`rig="crane"`, { lang: "ja" });
  const place = await pixelOf(page, [-0.5, 0, 0.1]);
  await page.mouse.click(place.x, place.y);
  const [position, angle] = await runFor(page, 3);
  assert.ok(Math.abs(position + 0.5) < 0.02 && Math.abs(angle) < 0.01);
  assert.match(await said(page), /着きました/);
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.ok(Math.abs((await runFor(page, 5))[0] - position - 0.32) < 0.01);
  assert.equal((await fired(page, "poke")).length, 1);
  assert.deepEqual(page.problems, []);
});

test("a ball on a beam is nudged, flicked, led and sent", async () => {
  site.routes["beam.json"] = JSON.stringify(ballAndBeam());
  const page = await open(`rig="beam.json"`);
  const [ball, along] = [await pixelOf(page, [0, 0, 0.525]), await pixelOf(page, [0.25, 0, 0.5])];
  await page.touchscreen.tap(ball.x - 8, ball.y);
  assert.ok((await runFor(page, 0.2))[1] > 0.03, "away from the finger");
  await runFor(page, 4);
  assert.equal(await said(page), "It is holding its place.");
  await stroke(page, line(ball, -60, 0), { seconds: 0.1 });
  assert.ok((await runFor(page, 0.2))[1] < -0.1);
  assert.ok(Math.abs((await runFor(page, 7))[1]) < 0.01, "a flick leaves its place as it was");
  await stroke(page, line(ball, -60, 0), { seconds: 1 });
  assert.ok((await runFor(page, 5))[1] < -0.05);
  await page.mouse.click(along.x, along.y);
  await page.keyboard.press("Enter");
  assert.ok(Math.abs((await runFor(page, 9))[1] - 0.25) < 0.02);
  assert.deepEqual(
    (await fired(page, "poke")).map(({ joint }) => joint),
    ["ball", "ball", "ball"],
  );
  assert.deepEqual(page.problems, []);
});
