import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { PNG } from "pngjs";
import { ROOT } from "../../../scripts/build/paths.js";
import { packGestures } from "../../../web/pages/lessons/link-gestures.js";
import { find, press, tells } from "../../support/controls.js";
import { decodeGif } from "../../support/gif.js";
import { exported, frames, openLesson, runOf, startExport, stepBy } from "./lessons-page.js";

const engine = await loadEngine();

/** The places of the pixels that pass a test of their colour. */
function pixelsWhere({ width }, rgba, accepts) {
  const places = [];
  for (let i = 0; i < rgba.length; i += 4) {
    if (!accepts(rgba[i], rgba[i + 1], rgba[i + 2])) continue;
    places.push({ x: (i / 4) % width, y: Math.floor(i / 4 / width) });
  }
  return places;
}

const isRod1 = (red, green, blue) => red > 150 && red > 2 * green && red > 2.5 * blue;
const isColourful = (...parts) => Math.max(...parts) - Math.min(...parts) > 60;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** The direction of the line that fits the places best, from straight down, from 0 to π. */
function directionOf(places) {
  const [x0, y0] = [mean(places.map(({ x }) => x)), mean(places.map(({ y }) => y))];
  const mixed = mean(places.map(({ x, y }) => (x - x0) * (y - y0)));
  const spread = mean(places.map(({ x, y }) => (y - y0) ** 2 - (x - x0) ** 2));
  return Math.atan2(2 * mixed, spread) / 2;
}

test("the chaos GIF holds the whole run, and each frame shows the pendulum where it was", async () => {
  const gestures = [{ type: "poke", link: 1, impulse: -1.5, step: 100 }];
  const page = await openLesson(
    `#lesson=chaos&duration=1.5&gestures=${packGestures(gestures)}&v=1`,
  );
  await stepBy(page, 10);
  const { name, bytes } = await exported(page, "gif");
  const gif = decodeGif(bytes);
  assert.equal(name, "furiko-chaos.gif");
  assert.deepEqual([gif.width, gif.height, gif.frames.length, gif.loops], [1000, 500, 31, true]);

  const simulation = engine.createSimulation({ rig: "double-pendulum" });
  simulation.replay(gestures);
  const pathSizes = gif.frames.map(({ pixels, delay }, index) => {
    simulation.advance(25 * index - simulation.steps);
    const rod = pixelsWhere(gif, pixels, isRod1).filter(({ x }) => x < 500);
    const error = Math.sin(directionOf(rod) - simulation.state[0]);
    // One frame earlier or later, the rod is up to 0.3 rad away.
    assert.ok(Math.abs(error) < 0.03, `frame ${index} is ${error} rad off`);
    assert.equal(delay, 50);
    return pixelsWhere(gif, pixels, isColourful).filter(({ x }) => x >= 500).length;
  });
  assert.ok(pathSizes[30] > pathSizes[15] + 100 && pathSizes[15] > pathSizes[0] + 100);
  assert.equal((await runOf(page)).steps, 10);
  assert.deepEqual(page.problems, []);
});

test("a long export shows progress, leaves the page alive, and can be cancelled", async () => {
  const page = await openLesson("#lesson=chaos&duration=600&v=1");
  await startExport(page, "gif");
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  await frames(page, 10);
  await press(page, "Cancel");
  await tells(page, /Cancelled/);
  await startExport(page, "csv", { interval: 0.0001 });
  await tells(page, /6000000 rows, and the limit is 1000000/);
  assert.equal(await page.evaluate(() => window.saved.length), 0);

  await startExport(page, "gif");
  await page.evaluate(() => (location.hash = "steps"));
  await page.waitForSelector("dialog", { hidden: true });
  await frames(page);
  assert.deepEqual(page.problems, []);
});

test("the dialog takes numbers as people type them, and names one that it refuses", async () => {
  const page = await openLesson("#steps");
  const table = `${(await exported(page, "csv", { duration: "1,6 s", interval: "８００ms" })).bytes}`;
  assert.deepEqual(table.match(/(?<=^1,euler,0.08,)[\d.]+/gm), ["0", "0.8", "1.6"]);
  await startExport(page, "gif", { duration: 26 });
  await tells(page, /“26” is out of range. Give a number from 0 to 25/);
  await startExport(page, "gif", { start: 3, duration: 2 });
  await tells(page, /end before it starts/);
  assert.equal(await page.evaluate(() => window.saved.length), 0);
});

test("the page's CSV is the command's, byte for byte", async () => {
  const page = await openLesson("#lesson=chaos&duration=20&mass2=0.3&v=1");
  const flags = "run --rig double-pendulum --parameters mass2=0.3 --duration 20".split(" ");
  const printed = execFileSync(process.execPath, [
    path.join(ROOT, "scripts/cli/furiko.js"),
    ...flags,
  ]);
  assert.equal(`${(await exported(page, "csv")).bytes}`, `${printed}`);
});

for (const lesson of ["chaos", "steps", "methods", "control"]) {
  test(`${lesson} exports a film, a table and each of its pictures`, async () => {
    const page = await openLesson(`#${lesson}`);
    await stepBy(page, 300);
    await page.waitForFunction(() => !/…/.test(document.querySelector("tbody")?.textContent));
    const size = { width: 400, height: 240 };
    const gif = decodeGif(
      (await exported(page, "gif", { ...size, duration: 1, frameRate: 2 })).bytes,
    );
    assert.equal(new Set(gif.frames.map(({ pixels }) => pixels.join())).size, 3);

    const table = `${(await exported(page, "csv", { duration: 1 })).bytes}`;
    assert.match(table, /^[^\n]*time \(s\),[^\n]*energy \(J\)/);
    assert.ok(table.split("\n").length > 100);

    await press(page, "PNG", "radio");
    const menu = await find(page, "combobox", "Picture");
    for (const picture of await menu.$$eval("option", (all) => all.map(({ text }) => text))) {
      const png = PNG.sync.read((await exported(page, "png", { picture, ...size })).bytes);
      assert.deepEqual([png.width, png.height], [400, 240]);
      assert.ok(pixelsWhere(png, png.data, isColourful).length > 20, picture);
    }
    await tells(page, new RegExp(`Saved furiko-${lesson}.png`));
    assert.deepEqual(page.problems, []);
  });
}
