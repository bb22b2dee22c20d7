import assert from "node:assert/strict";
import test, { after } from "node:test";
import { pathToFileURL } from "node:url";
import { DIST } from "../../../scripts/build/paths.js";
import { messages } from "../../../web/pages/home/messages.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { find, press, tells } from "../../support/controls.js";
import { framesDrawn, sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";

const server = await startServer();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

async function openHome(t, url = server.url, device = {}) {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  const page = await openPage(context, undefined, { width: 400, height: 640, ...device });
  // Scenes start still, which spares software WebGL.
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  await page.goto(url);
  await page.evaluate(sceneReady);
  return page;
}

const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);
const waitForText = (page, selector, pattern) =>
  page.waitForFunction(
    (css, source) => new RegExp(source).test(document.querySelector(css).textContent),
    {},
    selector,
    pattern.source,
  );

/** Drops a file on the page: these bytes, or else a portrait picture. */
async function drop(name, text) {
  const canvas = new OffscreenCanvas(300, 400);
  canvas.getContext("2d").fillRect(0, 200, 300, 200);
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text ?? (await canvas.convertToBlob())], name));
  document.body.dispatchEvent(
    new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
  );
}

for (const width of [400, 1200]) {
  test(`no control moves as the rig loads, ${width} px wide`, async (t) => {
    const page = await openPage(browser, undefined, { width, height: 640 });
    t.after(() => page.close());
    await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
    await page.setRequestInterception(true);
    const held = new Promise((resolve) =>
      page.on("request", (request) =>
        request.url().endsWith("/furiko.js") ? resolve(request) : request.continue(),
      ),
    );
    const places = () =>
      page.$$eval(".hero :is(button, input)", (controls) =>
        controls.map((control) => control.getBoundingClientRect().toJSON()),
      );
    const loaded = page.goto(server.url);
    await find(page, "button", "Export…");
    const before = await places();
    await (await held).continue();
    await loaded;
    await page.evaluate(sceneReady);
    await page.evaluate(framesDrawn);
    assert.deepEqual(await places(), before);
  });
}

test("the page changes language, and keeps the choice", async (t) => {
  const page = await openHome(t);
  assert.match(await textOf(page, "figcaption"), /Rendered/);
  await page.click("header button");
  assert.match(await textOf(page, "h1"), /制御実験/);
  await page.goto(server.url);
  assert.equal(await page.evaluate(() => document.documentElement.lang), "ja");
  assert.match(await page.title(), /制御実験/);
});

test("the cards carry the language that the address asks for", async (t) => {
  const page = await openHome(t, `${server.url}?lang=ja`);
  await page.evaluate(drop, "lab.png");
  await find(page, "link", messages.ja.fitPhoto);
  const searches = () =>
    page.$$eval(".more a:not([download]), .hero a", (links) => links.map((link) => link.search));
  assert.deepEqual(await searches(), Array(3).fill("?lang=ja"));
  await page.click("header button");
  assert.deepEqual(await searches(), Array(3).fill("?lang=en"));
});

test("a dropped photo takes the room's place, and a bad file loses nothing", async (t) => {
  const page = await openHome(t);
  const photoOf = () => page.$eval("#stage", (stage) => stage.getAttribute("photo"));
  const name = '<b>"our" lab.png';
  await page.evaluate(drop, name);
  await tells(page, /does not tell its field of view/);
  assert.ok((await tells(page, /field of view/)).startsWith(name));
  assert.match(await textOf(page, "#snippet"), /photo="furiko-site\/b-our-lab-[\da-f]{8}\.jpg" /);
  const altOf = () => page.$eval("#stage img", (image) => image.alt);
  assert.equal(await altOf(), "Your photo");
  await page.evaluate(sceneReady);
  const { width, height } = await (await page.$("#stage")).boundingBox();
  assert.ok(Math.abs(width / height - 3 / 4) < 0.01, "the whole photo shows");
  assert.ok(await page.$eval("figcaption", (caption) => caption.hidden));

  const own = await photoOf();
  await page.evaluate(drop, "notes.jpg", "These are only words.");
  await tells(page, /^notes\.jpg: .*picture/);
  assert.equal(await photoOf(), own);

  await page.click("header button");
  assert.equal(await altOf(), "あなたの写真");
  await press(page, messages.ja.restorePhoto);
  assert.match(await altOf(), /実験室/);
  assert.equal(await photoOf(), `${server.url}assets/lab.webp`);
  assert.deepEqual(page.problems, []);
});

test("a portrait photo shows its rig on a laptop's first screen", async (t) => {
  const page = await openHome(t, server.url, { width: 1280, height: 600 });
  await page.evaluate(drop, "lab.png");
  await find(page, "button", "Back to the rendered room");
  await page.evaluate(sceneReady);
  const heights = await page.$eval("#stage", (stage) => {
    const top = stage.getBoundingClientRect().top + scrollY;
    return stage.bounds.map((point) => top + stage.project(stage.toWorld(point)).y);
  });
  assert.ok(Math.min(...heights) > 0 && Math.max(...heights) < 600, `${heights}`);
});

test("a dropped photo goes along to the studio", async (t) => {
  const page = await openHome(t);
  await page.evaluate(drop, "lab.png");
  await Promise.all([page.waitForNavigation(), press(page, "Fit it in the studio", "link")]);
  await page.waitForFunction(() =>
    [...document.images].some((image) => image.naturalHeight === 400),
  );
});

test("the scene's export opens, and closes again", async (t) => {
  const page = await openHome(t);
  await press(page, "Export…");
  await page.waitForSelector("dialog[open]");
  assert.match(await textOf(page, "dialog"), /GIF/);
  await page.keyboard.press("Escape");
  await page.waitForSelector("dialog[open]", { hidden: true });
  assert.deepEqual(page.problems, []);
});

test("in the race both start alike, a poke hits both, and the planner wins", async (t) => {
  const page = await openHome(t);
  await page.$eval("#race .lanes", (lanes) => lanes.scrollIntoView());
  await page.evaluate(async () => {
    window.lanes = [...document.querySelectorAll("#race furiko-scene")];
    await Promise.all(window.lanes.map((scene) => scene.ready));
  });
  const texts = (css) => page.$$eval(`#race ${css}`, (all) => all.map((one) => one.textContent));
  assert.deepEqual(await texts(".mode, #race dd"), ["–", "–", "Paused", "–", "–", "Paused"]);
  // Pauses before the next frame, so that the test alone moves time.
  const pauseButton = await find(
    await find(page, "region", "Race the two controllers"),
    "button",
    "Play",
  );
  const startWith = async (name) =>
    (await find(page, "button", name)).evaluate(async (button, pause) => {
      await Promise.all(window.lanes.map((scene) => scene.ready));
      button.click();
      while (window.lanes[0].paused) await Promise.resolve();
      pause.click();
      return window.lanes.map(({ simulation, paused }) => ({ state: simulation.state, paused }));
    }, pauseButton);

  const [first, second] = await startWith("Start at random");
  assert.deepEqual(first, second);
  assert.ok(first.paused && (first.state[0] !== 0 || first.state[1] !== 0));

  await startWith("Start from hanging");
  await page.evaluate(() => window.lanes.forEach((scene) => scene.step(7000)));
  await waitForText(page, "[aria-label=Switching] dd", /\d/);
  const seconds = await page.$$eval(".lane dl > :first-child dd", (cells) =>
    cells.map((cell) => [Number(cell.textContent), cell.className]),
  );
  assert.ok(seconds[0][0] > 0.5 && seconds[0][0] < seconds[1][0], String(seconds));
  assert.deepEqual(
    seconds.map(([, mark]) => mark),
    ["best", ""],
  );

  const results = await texts("dd");
  for (const side of ["Optimal", "Switching"]) {
    await page.evaluate(() => {
      window.pokes = [];
      for (const scene of window.lanes) {
        scene.addEventListener(
          "poke",
          ({ detail }) => window.pokes.push([detail.link, detail.impulse]),
          { once: true },
        );
      }
    });
    await page.click(`[aria-label=${side}] furiko-scene`);
    const pokes = await page.evaluate(() => window.pokes);
    assert.equal(pokes.length, 2);
    assert.deepEqual(pokes[0], pokes[1]);
    assert.deepEqual(await texts("dd"), results, "a tap leaves the results");
    await page.evaluate(() => window.lanes.forEach((scene) => scene.step(2000)));
  }
  assert.deepEqual(page.problems, []);
});

test("a swipe that starts on a rod of the race scrolls a phone's page", async (t) => {
  const page = await openHome(t, server.url, { isMobile: true, hasTouch: true });
  await page.evaluate(sceneReady, "#race furiko-scene");
  const { x, y, before } = await page.$eval("#race furiko-scene", (scene) => {
    scene.scrollIntoView({ block: "center" });
    const { left, top } = scene.getBoundingClientRect();
    const { x, y } = scene.project(scene.toWorld(scene.simulation.pointOn(1, 0.7)));
    return { x: left + x, y: top + y, before: scrollY };
  });
  await page.evaluate(framesDrawn);
  await page.touchscreen.touchStart(x, y);
  for (let up = 20; up <= 120; up += 20) await page.touchscreen.touchMove(x, y - up);
  await page.evaluate(framesDrawn);
  assert.ok((await page.evaluate(() => scrollY)) > before + 50);
  await page.touchscreen.touchEnd();
  for (const lane of await page.$$("#race furiko-scene")) {
    assert.deepEqual(await lane.evaluate(({ simulation }) => simulation.gestures), []);
  }
});

test("the example recording loads when it is scrolled to, and says that it is simulated", async (t) => {
  for (const url of [server.url, pathToFileURL(`${DIST}/offline.html`).href]) {
    const page = await openHome(t, url);
    assert.equal(await page.$("#recording furiko-scene"), null);
    await page.$eval("#recording .picture", (picture) => picture.scrollIntoView());
    await page.evaluate(sceneReady, "#recording furiko-scene");
    const { playback, caption } = await page.$eval("#recording furiko-scene", (scene) => ({
      playback: scene.playback,
      caption: scene.shadowRoot.querySelector(".caption").textContent,
    }));
    assert.ok(playback.playing && playback.error.hinges < 0.01, JSON.stringify(playback));
    assert.match(caption, /^Simulated recording/);
    assert.deepEqual(page.problems, []);
  }
});

test("the offline copy holds the demo and the lessons, and asks for no other file", async (t) => {
  const url = pathToFileURL(`${DIST}/offline.html`).href;
  const page = await openHome(t, url);
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.reload();
  await page.evaluate(sceneReady);
  await page.click("header button");
  await waitForText(page, "h1", /制御実験/);
  await page.evaluate(drop, "lab.png");
  await find(page, "button", messages.ja.restorePhoto);
  assert.ok(await page.$$eval("#rigs img", (all) => all.every((image) => image.naturalWidth)));

  await Promise.all([page.waitForNavigation(), page.click('.more a[href*="lessons"]')]);
  for (const lesson of ["control", "methods", "steps", "chaos"]) {
    await page.locator(`main nav [href="#${lesson}"]`).click();
    await page.waitForSelector(`main[aria-busy="false"] [aria-current][href="#${lesson}"]`);
  }
  await press(page, "コマ送り");
  await waitForText(page, "[role=timer]", /[1-9]/);
  assert.deepEqual(
    asked.filter((address) => !/^(data|blob):/.test(address) && !address.startsWith(url)),
    [],
  );
  assert.deepEqual(page.problems, []);
});
