import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { MESSAGES } from "../../../web/pages/studio/messages/index.js";
import { launchBrowser } from "../../support/browser.js";
import { startServer } from "../../support/server.js";
import { pixelDistance } from "../../web/tools/camera/fixtures.js";
import { CORNERS, TRUTH, phonePhoto, pixelOf, quartered } from "./photos.js";
import { PHONE, SCENE, StudioPage } from "./studio-page.js";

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

const isMagnified = async (studio) => Boolean(await studio.page.$(".magnifier"));

test("a finger draws edges, with a magnifier, and they measure a lens that EXIF does not tell", async (t) => {
  const studio = await open(t, { viewport: PHONE });
  await studio.drop([
    "room.png",
    await quartered(studio.page, "image/png", TRUTH.width, TRUTH.height),
  ]);
  await studio.pick("Edges");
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
  assert.match(await studio.words(), /Floor found/);
  assert.match(await studio.words(), /measured from your marks/);
  assert.ok(Math.abs((await studio.attributes()).fov - TRUTH.verticalFov) < 0.2);
  assert.equal(
    await studio.page.$$eval(".lines .grid, .lines .horizon", ({ length }) => length),
    4,
  );

  await studio.next();
  await studio.dragHandle("Move the rig", { x: 700, y: 1100 });
  assert.ok(pixelDistance(await studio.handleAt("Move the rig"), { x: 700, y: 1100 }) < 2);
});

test("from another edge's end, a short drag corrects it and a long one starts a new edge", async (t) => {
  const studio = await open(t);
  await studio.drop(["lab.jpg", await phonePhoto(studio.page)]);
  await studio.pick("Edges");
  for (const x of [300, 1700]) await studio.drag({ x, y: 300 }, { x, y: 900 });
  await studio.drag({ x: 1700, y: 300 }, { x: 1730, y: 300 });
  await studio.drag({ x: 1740, y: 320 }, { x: 1000, y: 400 });
  assert.match(await studio.words(), /Upright \(2\)\s+Wall A \(1\)/);
  const ends = {
    "Edge 2 (Upright), end 1": [1730, 300],
    "Edge 3 (Wall A), end 1": [1740, 320],
    "Edge 3 (Wall A), end 2": [1000, 400],
  };
  for (const [name, [x, y]] of Object.entries(ends)) {
    assert.ok(pixelDistance(await studio.handleAt(name), { x, y }) < 1, name);
  }
});

test("keys move, add and remove handles, and undo", async (t) => {
  const studio = await open(t);
  const { keyboard } = studio.page;
  await studio.drop(["lab.jpg", await phonePhoto(studio.page)]);
  const start = await studio.handleAt("Corner 2");
  await studio.focus("Corner 1");
  await keyboard.press("Tab");
  await keyboard.press("ArrowRight");
  await studio.chord("Shift", "ArrowUp");
  assert.ok(
    pixelDistance(await studio.handleAt("Corner 2"), { x: start.x + 1, y: start.y - 10 }) < 0.2,
  );
  assert.ok(await isMagnified(studio));
  assert.match(await studio.words(), /still to place: 3/);
  await studio.chord("Control", "z");
  assert.ok(pixelDistance(await studio.handleAt("Corner 2"), start) < 0.2);

  await studio.pick("Edges");
  await studio.press("Add an edge");
  assert.ok(await studio.shows("Upright (1)", "radio"));
  await keyboard.press("Delete");
  assert.ok(await studio.shows("Upright (0)", "radio"));

  await studio.next();
  await studio.focus("Turn the rig");
  await studio.chord("Shift", "ArrowRight");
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
  await studio.markCorners(square);
  assert.match(await studio.words(), /too near parallel/);
  const { fov, "camera-roll": roll } = await studio.attributes();
  assert.ok(Math.abs(fov - 50) < 1 && Math.abs(roll ?? 0) < 0.1);
  await studio.dragHandle("Corner 1", { ...CORNERS[1], x: 1900 });
  assert.match(await studio.words(), /crosses itself.*kept/);
  assert.equal((await studio.attributes()).fov, fov);
});

test("every rig on offer runs, and rods too alike get a warning", async (t) => {
  const studio = await open(t);
  await studio.press("Try a rendered room");
  await studio.next();
  for (const rig of ["double-pendulum", "pendubot", "acrobot", "twin-rotary"]) {
    await studio.chooseRig(rig);
    await studio.unfold("Lengths");
    await studio.type("Rod 2, length (m)", "25 cm");
    const running = await studio.page.$eval(SCENE, async (scene) => {
      await scene.ready;
      return [scene.simulation.options.rig, scene.simulation.parameters.length2];
    });
    assert.deepEqual(running, [rig, 0.25]);
  }
  assert.doesNotMatch(await studio.words(), /alike/);
  await studio.type("Rod 1, length (m)", "0.25");
  assert.match(await studio.words(), /alike/);
  await studio.press("Publish");
  await studio.press("日本語");
  assert.match(await studio.words(), /長さが近すぎる/);
});

for (const [lang, scheme] of [
  ["en", "light"],
  ["ja", "dark"],
]) {
  test(`each step fits a phone and passes axe-core: ${lang}, ${scheme}`, async (t) => {
    const studio = await open(t, { viewport: PHONE, query: `?lang=${lang}` });
    await studio.page.emulateMediaFeatures([
      { name: "prefers-color-scheme", value: scheme },
      { name: "prefers-reduced-motion", value: "reduce" },
    ]);
    await studio.page.evaluate(axe.source);
    for (const [key, role] of [
      ["heading", "heading"],
      ["start.sample"],
      ["method.rectangle", "radio"],
      ["method.edges", "radio"],
      ["edges.add"],
      ["next.rig"],
      ["next.publish"],
      ["step.photo"],
    ]) {
      await studio.press(MESSAGES[lang][key], role);
      const found = await studio.page.evaluate(async () => {
        for (const fold of document.querySelectorAll("details")) fold.open = true;
        scrollTo(0, 0);
        const { violations } = await window.axe.run();
        const faults = violations.map(
          ({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`,
        );
        return { faults, width: document.documentElement.scrollWidth };
      });
      assert.deepEqual(found, { faults: [], width: PHONE.width }, `after ${key}`);
    }
  });
}

test("on a phone a swipe over the photo scrolls and changes nothing, and Next is on the screen", async (t) => {
  const studio = await open(t, { viewport: PHONE });
  await studio.drop(["lab.jpg", await phonePhoto(studio.page)]);
  for (const arrive of [
    () => studio.pick("Edges"),
    () => studio.next(),
    () => studio.chooseRig("two-wheeler"),
  ]) {
    await arrive();
    const work = await studio.draft();
    await studio.swipe({ x: 60, y: 1200 }, { x: 160, y: 500 });
    assert.deepEqual(await studio.draft(), work, `${arrive}`);
    const [scrolled, bottom] = await studio.page.$eval(".next", (next) => {
      const scrolled = scrollY;
      scrollTo(0, 0);
      return [scrolled, next.getBoundingClientRect().bottom];
    });
    assert.ok(scrolled > 0 && bottom <= PHONE.height, `${arrive}: ${scrolled}, ${bottom}`);
  }
  await studio.press("Floor");
  await studio.swipe({ x: 300, y: 700 }, { x: 1500, y: 800 });
  assert.equal((await studio.draft()).edges.length, 1, "a level stroke draws at once");
});
