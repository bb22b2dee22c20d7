import assert from "node:assert/strict";
import { test } from "node:test";
import { cartRig, record } from "../../support/recordings.js";
import { fired, isRed, nextFrames, screen, useHomepage } from "./homepage.js";

const site = useHomepage();
const { file, states } = await record(cartRig());
const CSS = { css: "furiko-scene { width: 630px; height: 300px }" };

function open(attributes, options) {
  Object.assign(site.routes, {
    "rig.json": JSON.stringify(cartRig(2)),
    "run.json": JSON.stringify(file),
  });
  const tag = `<furiko-scene rig="rig.json" photo="room.png" fov="40" ${attributes}></furiko-scene>`;
  return site.open(tag, { ...CSS, ...options });
}
const playback = (page) => page.evaluate(() => window.scene.playback);
const textOf = (page, selector) => page.evaluate((it) => window.part(it).textContent, selector);
const pixelIn = (page, state, at) =>
  page.evaluate(
    (state, at, { scene } = window) =>
      scene.project(scene.toWorld(scene.simulation.pointOn(1, at, state))),
    state,
    at,
  );
const withoutWebGl = (page) =>
  page.evaluateOnNewDocument(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (type, settings) {
      return type === "webgl2" ? null : getContext.call(this, type, settings);
    };
  });

for (const [renderer, prepare] of [["webgl"], ["canvas", withoutWebGl]]) {
  test(`with ${renderer} it shows the recording, its ghost and its error, and takes a poke`, async () => {
    const page = await open(`recording="run.json" paused`, { prepare });
    await page.evaluate(({ scene } = window) =>
      scene.step(Math.round(0.9 / scene.simulation.timeStep)),
    );
    const { predicted } = await page.evaluate(() => window.scene.playback.at(0.9));
    const [rod, ghost] = [await pixelIn(page, states[90], 0.6), await pixelIn(page, predicted, 1)];
    const shot = await screen(page);
    const around = ({ x, y }, reach) =>
      [-1, 0, 1].flatMap((i) =>
        [-1, 0, 1].map((j) => shot.at({ x: x + i * reach, y: y + j * reach })),
      );
    assert.ok(around(rod, 1).some(isRed));
    assert.ok(
      [3, 4, 5]
        .flatMap((reach) => around(ghost, reach))
        .some((colour) => Math.min(...colour) > 215),
      "the ghost's ring",
    );
    assert.equal(await page.evaluate(() => window.scene.renderInfo.renderer), renderer);
    assert.match(
      await textOf(page, ".caption"),
      /^Recording of the real rig · .* [\d.]+°, \d+.mm over 1 s$/,
    );

    await page.mouse.click(rod.x, rod.y);
    const state = await page.evaluate(() => window.scene.simulation.state);
    assert.ok([0, 1].every((i) => Math.abs(state[i] - states[90][i]) < 1e-4));
    assert.equal((await fired(page, "poke"))[0].from.toFixed(6), "0.900000");
    await page.evaluate(() => window.scene.step(1));
    assert.equal(await textOf(page, ".caption"), "Live simulation");
    assert.deepEqual(page.problems, []);
  });
}

test("with reduced motion it stands still, a key hands over, and it returns to stand still", async () => {
  const page = await open(`recording="run.json" quality="lines"`, {
    lang: "ja",
    prepare: (page) =>
      page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]),
  });
  await nextFrames(page, 5);
  assert.deepEqual((({ playing, time }) => [playing, time])(await playback(page)), [true, 0]);
  await page.waitForFunction(() =>
    /記録を再生.*RMS誤差/.test(window.part("#description").textContent),
  );

  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.match(await textOf(page, "[role=status]"), /ライブ/);
  await page.waitForFunction(() => window.scene.simulation.steps > 0);
  await page.evaluate(({ scene } = window) => {
    while (!scene.playback.playing) scene.step(100);
  });
  assert.match(await textOf(page, "[role=status]"), /記録の再生に戻り/);
  assert.equal(await page.evaluate(() => window.scene.paused), true);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => window.scene.playback.time > 0);
  assert.deepEqual([(await fired(page, "reset")).length, page.problems], [2, []]);
});

test("a missing, damaged, newer or mismatched recording gives one message and the live rig", async () => {
  Object.assign(site.routes, {
    "cut.json": JSON.stringify(file).slice(0, 900),
    "newer.json": JSON.stringify({ ...file, version: 2 }),
    "other.json": JSON.stringify(file).replaceAll('"rod"', '"pole"'),
  });
  const page = await open(`recording="run.json" quality="lines"`);
  for (const [name, message] of [
    ["missing.json", /did not load: the server answered 404/],
    ["cut.json", /damaged at line 1/],
    ["rig.json", /not a recording file/],
    ["log.csv", /it is a log/],
    ["newer.json", /version 2.*Update/],
    ["other.json", /another rig.*pole \(hinge\)/],
  ]) {
    const before = (await fired(page, "error")).length;
    await page.evaluate(
      (name) => (window.scene.setAttribute("recording", name), window.scene.ready),
      name,
    );
    const errors = (await fired(page, "error")).slice(before);
    assert.equal(errors.length, 1, name);
    assert.match(errors[0].message, message);
    assert.ok(errors[0].message.includes(name));
    await page.waitForFunction(() => window.scene.simulation.steps > 0);
    assert.deepEqual([await playback(page), await textOf(page, ".caption")], [null, ""]);
  }
});

test("a tag loads the player only for a recording, which a property or embed.html may give", async () => {
  const earlier = site.requests.length;
  const page = await open(`paused quality="lines"`);
  assert.ok(!site.requests.slice(earlier).includes("/player.js"));
  await page.evaluate((file) => ((window.scene.recordingFile = file), window.scene.ready), file);
  assert.equal((await playback(page)).duration, 4);
  await page.evaluate(() => (window.scene.recordingFile = null));
  assert.equal(await playback(page), null);

  await page.goto(`${site.url}embed.html#rig=rig.json&recording=run.json&quality=lines`);
  await page.waitForFunction(() => window.scene?.playback?.time > 0);
  assert.deepEqual(page.problems, []);
});

test("exports hold the recording, marked as one, and after a poke the live run", async () => {
  const page = await open(`recording="run.json" paused quality="lines" look="lines"`);
  const made = await page.evaluate(async ({ scene } = window) => {
    const [{ csvFile, gifFile, sceneSource }, { loadEngine }] = await Promise.all(
      ["./export.js", "./engine.js"].map((name) => import(name)),
    );
    const engine = await loadEngine({ builtIn: false });
    const isMarked = (options) =>
      scene.snapshot(options).getContext("2d").getImageData(7, 7, 1, 1).data[0] < 80;
    const source = sceneSource(scene, engine);
    const [table, film] = [
      await csvFile(source),
      await gifFile(source, { width: 64, height: 32, frameRate: 1 }),
    ];
    const marks = [{}, { time: 2 }, { state: [0, 0, 0, 0] }].map(isMarked);
    scene.apply({ type: "poke", link: 1, impulse: 0 });
    const live = await csvFile(sceneSource(scene, engine), { duration: 0.01 });
    const texts = await Promise.all([table.text(), live.text()]);
    return { texts, film: film.size, marks: [...marks, isMarked({})], duration: source.duration };
  });
  const [table, live] = made.texts.map((text) =>
    text
      .trim()
      .split("\n")
      .map((line) => line.split(",")),
  );
  assert.match(
    `${table[0]}`,
    /^time \(s\),measured cart.*measured rod.*predicted cart.*predicted rod/,
  );
  assert.deepEqual([table.length, made.duration, made.marks], [402, 4, [true, true, false, false]]);
  assert.ok(Math.abs(table[251][2] - states[250][1]) < 1e-4 && made.film > 500);
  assert.ok(Math.abs(live[1][2] - states[0][1]) < 1e-4);
  assert.deepEqual(page.problems, []);
});
