import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { launchBrowser } from "../../support/browser.js";
import { startServer } from "../../support/server.js";
import { pixelDistance } from "../../web/tools/camera/fixtures.js";
import { CORNERS, TRUTH, phonePhoto, pixelOf, quartered } from "./photos.js";
import { PHONE, StudioPage } from "./studio-page.js";

let browser, server;
before(async () => {
  [browser, server] = await Promise.all([
    launchBrowser({ args: ["--disable-3d-apis"] }),
    startServer(),
  ]);
});
after(() => Promise.all([browser?.close(), server?.close()]));

async function open(t, options) {
  const studio = await StudioPage.open(browser, server, options);
  t.after(() => studio.close());
  return studio;
}

const isMagnified = (studio) => studio.page.$eval("#magnifier", (magnifier) => !magnifier.hidden);

test("a finger draws edges, with a magnifier, and they measure a lens that EXIF does not tell", async (t) => {
  const studio = await open(t, { viewport: PHONE });
  await studio.drop([
    "room.png",
    await quartered(studio.page, "image/png", TRUTH.width, TRUTH.height),
  ]);
  await studio.click("#method [value=edges]");
  const edges = [
    [
      [0, 3, 0.2],
      [0, 3, 1.5],
    ],
    [
      [3.2, 2, 0.2],
      [3.2, 2, 1.6],
    ],
    [
      [1.2, 5, 1.9],
      [3.4, 5, 1.9],
    ],
    [
      [0.3, 2.1, 0],
      [1.6, 2.1, 0],
    ],
    [
      [2.2, 1.7, 0],
      [2.2, 3.2, 0],
    ],
    [
      [0.6, 2.7, 0],
      [0.6, 6, 0],
    ],
  ];
  for (const ends of edges) {
    await studio.drag(...ends.map((end) => pixelOf(...end)), async () =>
      assert.ok(await isMagnified(studio)),
    );
  }
  assert.equal(await isMagnified(studio), false);
  assert.match(await studio.text("#fit"), /Floor found/);
  assert.match(await studio.text(".lens-note"), /measured from your marks/);
  assert.ok(Math.abs((await studio.attributes()).fov - TRUTH.verticalFov) < 0.2);
  assert.equal(
    await studio.page.$$eval("#lines .grid, #lines .horizon", ({ length }) => length),
    4,
  );

  await studio.click("#next");
  await studio.dragHandle("foot", { x: 700, y: 1100 });
  assert.ok(pixelDistance(await studio.handleAt("foot"), { x: 700, y: 1100 }) < 2);
});

test("from another edge's end, a short drag corrects it and a long one starts a new edge", async (t) => {
  const studio = await open(t);
  await studio.drop(["lab.jpg", await phonePhoto(studio.page)]);
  await studio.click("#method [value=edges]");
  for (const x of [300, 1700]) await studio.drag({ x, y: 300 }, { x, y: 900 });
  await studio.drag({ x: 1700, y: 300 }, { x: 1730, y: 300 });
  await studio.drag({ x: 1740, y: 320 }, { x: 1000, y: 400 });
  assert.deepEqual([await studio.text("#count-z"), await studio.text("#count-x")], ["2", "1"]);
  const ends = { "edge-1-from": [1730, 300], "edge-2-from": [1740, 320], "edge-2-to": [1000, 400] };
  for (const [id, [x, y]] of Object.entries(ends)) {
    assert.ok(pixelDistance(await studio.handleAt(id), { x, y }) < 1, id);
  }
});

test("keys move, add and remove handles, and undo", async (t) => {
  const studio = await open(t);
  const { keyboard } = studio.page;
  const chord = async (modifier, key) => {
    await keyboard.down(modifier);
    await keyboard.press(key);
    await keyboard.up(modifier);
  };
  await studio.drop(["lab.jpg", await phonePhoto(studio.page)]);
  const start = await studio.handleAt("corners-1");
  await studio.page.focus("#corners-0");
  await keyboard.press("Tab");
  await keyboard.press("ArrowRight");
  await chord("Shift", "ArrowUp");
  assert.ok(
    pixelDistance(await studio.handleAt("corners-1"), { x: start.x + 1, y: start.y - 10 }) < 0.2,
  );
  assert.ok(await isMagnified(studio));
  assert.match(await studio.text("#fit"), /still to place: 3/);
  await chord("Control", "z");
  assert.ok(pixelDistance(await studio.handleAt("corners-1"), start) < 0.2);

  await studio.click("#method [value=edges]");
  await studio.click("#add-edge");
  assert.equal(await studio.text("#count-z"), "1");
  await keyboard.press("Delete");
  assert.equal(await studio.text("#count-z"), "0");

  await studio.click("#next");
  await studio.page.focus("#turn");
  await chord("Shift", "ArrowRight");
  assert.equal((await studio.attributes())["rig-rotation"], "10");
});

test("parallel sides and crossed corners get a warning, and the camera stays sound", async (t) => {
  const studio = await open(t);
  await studio.drop([
    "room.png",
    await quartered(studio.page, "image/png", TRUTH.width, TRUTH.height),
  ]);
  const square = [
    [500, 1400],
    [1548, 1400],
    [1348, 900],
    [700, 900],
  ].map(([x, y]) => ({ x, y }));
  for (const [i, corner] of square.entries()) await studio.dragHandle(`corners-${i}`, corner);
  assert.match(await studio.text("#fit"), /too near parallel/);
  const { fov, "camera-roll": roll } = await studio.attributes();
  assert.ok(Math.abs(fov - 50) < 1 && Math.abs(roll ?? 0) < 0.1);
  await studio.dragHandle("corners-0", { ...CORNERS[1], x: 1900 });
  assert.match(await studio.text("#fit"), /crosses itself.*kept/);
  assert.equal((await studio.attributes()).fov, fov);
});

test("every rig on offer runs, and rods too alike get a warning", async (t) => {
  const studio = await open(t);
  await studio.click("#sample");
  await studio.click("#next");
  for (const rig of ["double-pendulum", "pendubot", "acrobot", "twin-rotary"]) {
    await studio.select("#rig", rig);
    await studio.type("#length2", "25 cm");
    const running = await studio.page.$eval("#scene", async (scene) => {
      await scene.ready;
      return [scene.simulation.options.rig, scene.simulation.parameters.length2];
    });
    assert.deepEqual(running, [rig, 0.25]);
  }
  assert.equal(await studio.text("#rig-warning"), "");
  await studio.type("#length1", "0.25");
  assert.match(await studio.text("#rig-warning"), /length|alike/);
  await studio.click(".language");
  await studio.click("#step-publish");
  assert.match(await studio.text("#warnings .rig-warning"), /長さが近すぎる/);
});

for (const [lang, scheme] of [
  ["en", "light"],
  ["ja", "dark"],
]) {
  test(`each step fits a phone and passes axe-core: ${lang}, ${scheme}`, async (t) => {
    const studio = await open(t, { viewport: PHONE, query: `?lang=${lang}` });
    await studio.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
    await studio.page.evaluate(axe.source);
    for (const selector of [
      "h1",
      "#sample",
      "#method [value=edges]",
      "#add-edge",
      "#next",
      "#next",
      "#step-photo",
    ]) {
      await studio.click(selector);
      const found = await studio.page.evaluate(async () => {
        for (const fold of document.querySelectorAll("details")) fold.open = true;
        scrollTo(0, 0);
        const { violations } = await window.axe.run();
        const faults = violations.map(
          ({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`,
        );
        return { faults, width: document.documentElement.scrollWidth };
      });
      assert.deepEqual(found, { faults: [], width: PHONE.width }, `after ${selector}`);
    }
  });
}
