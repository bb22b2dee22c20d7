import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import {
  UPRIGHT,
  fired,
  isBlue,
  isRed,
  modeOf,
  nextFrames,
  outcome,
  pixelOn,
  screen,
  useHomepage,
} from "./homepage.js";

const site = useHomepage();
const STILL = `<furiko-scene paused ${UPRIGHT}></furiko-scene>`;
const WITH_CHILD = `<furiko-scene><img src="room.png" width="400" height="300" alt="The lab"></furiko-scene>`;
const progress = (page) =>
  page.evaluate(({ scene } = window) => ({
    steps: scene.simulation.steps,
    frames: scene.renderInfo.frames,
  }));
const announcement = (page) => page.evaluate(() => window.part("[role=status]").textContent);

/** Collects the page's WebGL contexts in `contexts`; with `blocked`, it gets none. */
const watchContexts = (blocked) => (page) =>
  page.evaluateOnNewDocument((blocked) => {
    const { getContext } = HTMLCanvasElement.prototype;
    window.contexts = [];
    HTMLCanvasElement.prototype.getContext = function (type, settings) {
      if (type === "webgl2" && blocked) return null;
      const context = getContext.call(this, type, settings);
      if (type === "webgl2") window.contexts.push(context);
      return context;
    };
  }, blocked);

test("on a page of any colour, with or without WebGL, edges have the text's colour and thin rods their own", async () => {
  const tag = `<furiko-scene paused controls="none" state="2.6 2.6 0 0 0 0"></furiko-scene>`;
  const isGreen = ([red, green, blue]) => green > 1.3 * red && green > 1.3 * blue;
  const isWhite = (colour) => Math.min(...colour) > 230;
  for (const blocked of [false, true]) {
    const page = await site.open(tag, {
      css: "body { background: #000; color: #8f8 } furiko-scene { width: 120px; height: 90px }",
      prepare: watchContexts(blocked),
      viewport: { width: 120, height: 90 },
    });
    const dark = await screen(page);
    await page.evaluate(async () => {
      Object.assign(document.body.style, { background: "#fff", color: "#060" });
      await window.nextFrames(4);
    });
    const light = await screen(page);
    for (const shot of [dark, light]) {
      const counts = [isGreen, isRed, isBlue].map(shot.count);
      assert.ok(counts[0] > 100 && counts[1] > 10 && counts[2] > 5, `${counts}`);
    }
    assert.equal(dark.count(isWhite), 0, "light edges are not drawn on white faces");
    assert.equal(
      light.count((colour) => Math.max(...colour) < 40),
      0,
      "it follows the page",
    );
  }
});

test("without WebGL 2 every rig is the same line drawing, and takes pokes", async () => {
  const rigs = ["twin-rotary", "double-pendulum", "pendubot", "acrobot", "orbit"];
  const body = rigs.map(
    (rig) => `<furiko-scene paused controls="none" logo="room.png" rig="${rig}"></furiko-scene>`,
  );
  const options = { css: "furiko-scene { float: left; width: 210px; height: 240px }" };
  const withGl = await screen(await site.open(body.join(""), options));
  const page = await site.open(body.join(""), { ...options, prepare: watchContexts(true) });
  const without = await screen(page);
  assert.equal(await page.evaluate(() => window.scene.renderInfo.renderer), "canvas");

  let [inked, unlike] = [0, 0];
  for (let y = 0; y < 480; y++) {
    for (let x = 0; x < 640; x++) {
      const [a, b] = [withGl, without].map((shot) => shot.at({ x, y })[1]);
      inked += a < 128;
      unlike += Math.abs(a - b) > 160;
    }
  }
  assert.ok(inked > 2000 && unlike < inked / 25, `${unlike} of ${inked} inked pixels differ`);

  const poked = await site.open(STILL, { prepare: watchContexts(true) });
  await poked.mouse.click(390, 100);
  assert.equal((await fired(poked, "poke")).length, 1);
  assert.deepEqual(await outcome(poked, 6), { fell: false, upright: true });
  assert.deepEqual([...page.problems, ...poked.problems], []);
});

test("it recovers from a lost context, and falls back if that keeps happening", async () => {
  const page = await site.open(STILL, { prepare: watchContexts(false) });
  const lose = async () => {
    const { frames } = await progress(page);
    await page.evaluate(() =>
      window.contexts.at(-1).getExtension("WEBGL_lose_context").loseContext(),
    );
    await page.waitForFunction((frames) => window.scene.renderInfo.frames > frames, {}, frames);
    assert.ok(isRed((await screen(page)).at(await pixelOn(page, 1, 0.5))));
    return page.evaluate(() => window.scene.renderInfo.renderer);
  };
  // The losses count as close together however slow this machine is.
  await page.evaluate(() => (performance.now = () => 0));
  assert.deepEqual(
    [await lose(), await lose(), await lose(), await lose()],
    ["webgl", "webgl", "webgl", "canvas"],
  );
  assert.deepEqual(
    page.problems.filter((text) => !/CONTEXT_LOST/.test(text)),
    [],
  );
});

test("without WebAssembly, or without scripts, the child shows", async () => {
  const page = await site.open(WITH_CHILD, { policy: "default-src 'self'", wait: false });
  assert.match(
    await page.evaluate(() => window.scene.ready.catch(({ message }) => message)),
    /WebAssembly/,
  );
  assert.match((await fired(page, "error"))[0].message, /WebAssembly/);
  assert.deepEqual((await screen(page)).at({ x: 380, y: 275 }), [170, 170, 170]);

  const scriptless = await site.open(WITH_CHILD, { policy: "script-src 'none'", wait: false });
  assert.deepEqual((await screen(scriptless)).at({ x: 200, y: 150 }), [170, 170, 170]);
});

test("off screen or in a hidden tab it does no work, and it comes back without a jump", async () => {
  const page = await site.open(`<furiko-scene rig="orbit"></furiko-scene>`, {
    css: "furiko-scene { width: 120px; height: 90px } main { height: 3000px }",
  });
  const ways = [
    (away) => scrollTo(0, away ? 1000 : 0),
    (away) => {
      Object.defineProperty(document, "hidden", { value: away, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    },
  ];
  for (const go of ways) {
    await page.evaluate(go, true);
    await nextFrames(page, 4);
    const before = await progress(page);
    await nextFrames(page, 15);
    const after = await progress(page);
    assert.equal(after.steps, before.steps);
    assert.ok(after.frames <= before.frames + 1, "only a frame that was under way is finished");

    await page.evaluate(({ scene } = window) => {
      const request = window.requestAnimationFrame;
      window.stepsInFirstFrame = new Promise((resolve) => {
        window.requestAnimationFrame = (callback) => {
          window.requestAnimationFrame = request;
          return request((time) => resolve((callback(time), scene.simulation.steps)));
        };
      });
    });
    await page.evaluate(go, false);
    assert.equal(await page.evaluate(() => window.stepsInFirstFrame), before.steps);
    await page.waitForFunction((steps) => window.scene.simulation.steps > steps, {}, before.steps);
  }
});

test("balanced and at rest, it stops redrawing until it is poked", async () => {
  const page = await site.open(`<furiko-scene idle="hold" overlay></furiko-scene>`);
  await page.evaluate(() => window.scene.step(20_000));
  await nextFrames(page, 3);
  const before = await progress(page);
  await page.waitForFunction(
    (steps) => window.scene.simulation.steps > steps + 200,
    {},
    before.steps,
  );
  assert.equal((await progress(page)).frames, before.frames);
  await page.mouse.click(200, 40);
  await page.waitForFunction(
    (frames) => window.scene.renderInfo.frames > frames + 3,
    {},
    before.frames,
  );
});

test("a slow device steps down to the line drawing, but snapshots and pinned scenes do not", async () => {
  const tag = (quality) =>
    `<furiko-scene paused rig="orbit" look="solid" ${quality}></furiko-scene>`;
  const page = await site.open(tag(`quality="auto"`) + tag(`quality="plain"`) + tag(""), {
    css: "furiko-scene { width: 60px; height: 40px }",
    viewport: { width: 120, height: 140, deviceScaleFactor: 3 },
  });
  const snapshot = () =>
    page.evaluate(() =>
      window.scene.snapshot({ width: 60, height: 40, state: [1, 0, 0, 1] }).toDataURL(),
    );
  const before = await snapshot();
  const seen = await page.evaluate(async () => {
    const scenes = [...document.querySelectorAll("furiko-scene")];
    const levels = scenes.map(() => new Set());
    // Every frame seems to take a quarter of a second, and its drawing nearly all of that.
    const request = window.requestAnimationFrame;
    let [frameTime, now] = [0, 0];
    window.requestAnimationFrame = (callback) => request(() => callback(frameTime));
    performance.now = () => (now += 200);
    for (const scene of scenes) scene.paused = false;
    while (!levels[0].has("lines 1 canvas")) {
      scenes.forEach(({ renderInfo: { quality, pixelRatio, renderer } }, index) =>
        levels[index].add(`${quality} ${pixelRatio} ${renderer}`),
      );
      frameTime += 250;
      await window.nextFrames(1);
    }
    return levels.map((set) => [...set]);
  });
  assert.deepEqual(seen, [
    [
      ...["full 2", "full 1.5", "full 1", "plain 1", "plain 0.75"].map((it) => `${it} webgl`),
      "lines 1 canvas",
    ],
    ["plain 2 webgl"],
    ["full 2 webgl"],
  ]);
  assert.equal(await snapshot(), before);
  assert.deepEqual(page.problems, []);
});

test("with reduced motion it stands still and balanced until asked, and never lets go", async () => {
  const prepare = (page) =>
    page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  for (const ask of [
    (page) => page.click("furiko-scene >>> .pause"),
    (page) => page.mouse.click(200, 30),
  ]) {
    const page = await site.open("<furiko-scene></furiko-scene>", { prepare });
    await nextFrames(page, 5);
    const { state, steps, paused } = await page.evaluate(({ scene } = window) => {
      const { state, steps } = scene.simulation;
      return { state, steps, paused: scene.paused };
    });
    assert.deepEqual([state.slice(0, 2), steps, paused], [[Math.PI, Math.PI], 0, true]);
    await ask(page);
    await page.waitForFunction(() => window.scene.simulation.steps > 0);
    assert.deepEqual(await outcome(page, 30), { fell: false, upright: true });

    // A replay needs the start that everyone else has.
    const start = await page.evaluate(
      ({ scene } = window) => (scene.replay([]), scene.simulation.state),
    );
    assert.ok(Math.cos(start[0]) > 0.9);
  }
});

test("it announces the results of the visitor's own pokes, and nothing else", async () => {
  const page = await site.open(`<furiko-scene paused></furiko-scene>`);
  await outcome(page, 35);
  assert.ok((await fired(page, "modechange")).some(({ mode }) => mode === "resting"));
  await page.evaluate(({ scene } = window) => {
    scene.setAttribute("idle", "hold");
    scene.apply({ type: "motor", on: true });
    scene.apply({ type: "poke", link: 1, impulse: 0.01 });
  });
  await outcome(page, 30);
  assert.deepEqual([await modeOf(page), await announcement(page)], ["balancing", ""]);

  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowLeft");
  await outcome(page, 5);
  assert.match(await announcement(page), /^Caught/);
  await page.keyboard.down("Shift");
  await page.keyboard.press("ArrowLeft");
  await outcome(page, 30);
  assert.match(await announcement(page), /swung up.*after [\d.]+ seconds/);
});

test("it has a name and a description in the page's language, and passes axe-core", async () => {
  const page = await site.open(`<h1>Lab</h1>${STILL.replace("paused", "paused overlay")}`, {
    lang: "ja-JP",
  });
  const spoken = async () => {
    const root = await page.evaluateHandle(() => window.part(".stage"));
    return page.accessibility.snapshot({ root, interestingOnly: false });
  };
  assert.match((await spoken()).name, /振り子/);
  assert.match((await spoken()).description, /矢印キー/);
  await page.evaluate(() => (document.documentElement.lang = "de"));
  assert.match((await spoken()).description, /rotating arm.*arrows/);
  await page.evaluate(() => window.scene.setAttribute("label", "<b>Our rig</b>"));
  assert.equal((await spoken()).name, "<b>Our rig</b>");

  await page.evaluate(
    fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"),
  );
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id }) => id),
    [],
  );
});

test("a driver that refuses the shaders gets the line drawing", async () => {
  const page = await site.open(STILL, {
    prepare: (page) =>
      page.evaluateOnNewDocument(() => (WebGL2RenderingContext.prototype.compileShader = () => {})),
  });
  await page.waitForFunction(() => window.scene.renderInfo.renderer === "canvas");
  assert.ok(isRed((await screen(page)).at(await pixelOn(page, 1, 0.5))));
});
