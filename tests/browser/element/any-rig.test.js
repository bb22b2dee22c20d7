import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { DIST } from "../../../scripts/build/paths.js";
import { startServer } from "../../support/server.js";
import { cart, rigOf, rod } from "../../web/engine/rigs.js";
import { fired, isRed, line, modeOf, pixelOn, screen, stroke, useHomepage } from "./homepage.js";

const site = useHomepage();
const MINE = rigOf([cart(), rod("my pole", "cart", 0, 0.5, 0.1)], { cart: 10 }, { name: "mine" });
MINE.bodies[1].shapes[0].radius = 0.03;

const open = (attributes, options, file = MINE) => {
  site.routes["Rigs/mine.json"] = JSON.stringify(file);
  return site.open(`<furiko-scene paused quality="lines" ${attributes}></furiko-scene>`, options);
};
const stateOf = (page) => page.evaluate(() => window.scene.simulation.state);
const step = (page, steps) => page.evaluate((steps) => window.scene.step(steps), steps);
const posterText = (page) => page.evaluate(() => window.part(".poster")?.textContent);
/** The message with which `ready` rejects, or the rig's name. */
const outcomeOf = (page, rig) =>
  page.evaluate((rig, { scene } = window) => {
    scene.setAttribute("rig", rig);
    return scene.ready.then(
      () => scene.simulation.rig.name,
      ({ message }) => message,
    );
  }, rig);

test("a rig file stands up under the strict policy, with its own values, and without the built-in rigs' code", async () => {
  const from = site.requests.length;
  const page = await open(
    `rig="Rigs/mine.json" parameters="my pole.mass: 0,2 kg" time-weight="5e6"`,
  );
  const hosted = JSON.parse(fs.readFileSync(`${DIST}/files.json`));
  assert.deepEqual(
    site.requests
      .slice(from)
      .filter((name) => name.endsWith(".js"))
      .sort(),
    ["furiko.js", "engine.js", ...hosted.trees.filter((name) => name !== "rig-files.js")]
      .map((name) => `/${name}`)
      .sort(),
  );
  assert.ok((await screen(page)).count(isRed) > 50);
  const { parameters, timeWeight } = await page.evaluate(() => window.scene.simulation.options);
  assert.deepEqual([parameters, timeWeight], [{ "my pole.mass": 0.2 }, 5e6]);

  await page.evaluate(() => window.scene.removeAttribute("time-weight"));
  await step(page, 3000);
  assert.equal(await modeOf(page), "balancing");
  assert.ok((await pixelOn(page, 1, 1)).y < (await pixelOn(page, 1, 0)).y - 30);
  assert.deepEqual(page.problems, []);
});

test("goal sets a catalogue rig's goal, and for reduced motion it starts there", async () => {
  const prepare = (page) =>
    page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  const page = await open(`rig="Double Cart-Pole" goal="down up"`, { prepare });
  const [pivot, elbow, tip] = [
    await pixelOn(page, 1, 0),
    await pixelOn(page, 1, 1),
    await pixelOn(page, 2, 1),
  ];
  assert.ok(elbow.y > pivot.y + 10 && tip.y < elbow.y - 10);
  assert.deepEqual(page.problems, []);
});

test("a cart is led by a drag and by keys, a rod is knocked, and the run replays and exports", async () => {
  const page = await open(`rig="Rigs/mine.json" state="0 ${Math.PI} 0 0" idle="hold"`);
  await stroke(page, line(await pixelOn(page, 1, 0), 30, 0), { seconds: 1, lift: false });
  await step(page, 400);
  assert.ok((await stateOf(page))[0] > 0.1);
  await page.evaluate(() => window.dispatchEvent(new Event("blur")));

  await page.keyboard.press("1");
  await page.keyboard.press("2");
  assert.equal(await page.evaluate(() => window.part("[role=status]").textContent), "Cart");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("1");
  await page.keyboard.down("Shift");
  await page.keyboard.press("ArrowRight");
  await step(page, 300);
  const types = (await fired(page, "gesture")).map(({ type }) => type);
  assert.deepEqual(types.slice(-4), ["release", "steer", "release", "poke"]);

  const { state, replayed, csv, gif } = await page.evaluate(async ({ scene } = window) => {
    const { csvFile, gifFile, sceneSource } = await import("./export.js");
    const engine = await (await import("./engine.js")).loadEngine({ builtIn: false });
    const [source, { state, steps, time }] = [sceneSource(scene, engine), scene.simulation];
    const csv = await (await csvFile(source, { duration: time })).text();
    const gif = await gifFile(source, { width: 80, height: 60, duration: 0.1 });
    scene.replay(window.fired("gesture").map((gesture) => (delete gesture.event, gesture)));
    scene.step(steps);
    return { state, replayed: scene.simulation.state, csv, gif: gif.size };
  });
  assert.deepEqual(replayed, state);
  assert.ok(csv.trim().split("\n").at(-1).includes(state.join(",")));
  assert.ok(gif > 200);
  assert.deepEqual(page.problems, []);
});

test("a missing, damaged, newer or foreign file shows its message, and a good one then runs", async () => {
  const elsewhere = await startServer({ routes: { "rig.json": JSON.stringify(MINE) } });
  try {
    site.routes["newer.json"] = JSON.stringify({ ...MINE, version: 99 });
    site.routes["cut.json"] = JSON.stringify(MINE).slice(0, 90);
    const page = await open(`rig="Rigs/mine.json"`, {
      policy: "script-src 'self' 'wasm-unsafe-eval'",
    });
    for (const [rig, message] of [
      ["missing.json", /^rig "missing.json" did not load: the server answered 404/],
      ["newer.json", /version 99, which needs a newer Furiko/],
      ["cut.json", /damaged/],
      [`${elsewhere.url}rig.json`, /CORS/],
    ]) {
      const told = await outcomeOf(page, rig);
      assert.match(told, message);
      assert.ok((await posterText(page)).endsWith(told));
      assert.equal((await fired(page, "error")).at(-1).message, told);
      assert.equal(await page.evaluate(() => window.scene.simulation), null);
    }
    assert.ok((await screen(page)).count(([red]) => red < 90) > 2000);
    assert.equal((await fired(page, "error")).length, 4);
    assert.equal(await outcomeOf(page, "Rigs/mine.json"), "mine");
    assert.equal(await posterText(page), undefined);
    assert.ok((await screen(page)).count(isRed) > 50);
  } finally {
    await elsewhere.close();
  }
});

test("the last rig asked for wins, and the old one runs until it comes", async () => {
  const page = await open(`rig="furuta"`);
  const asked = new Promise(
    (resolve) => (site.routes["slow.json"] = (_, answer) => resolve(answer)),
  );
  const meanwhile = await page.evaluate(({ scene } = window) => {
    scene.setAttribute("rig", "slow.json");
    scene.setAttribute("parameters", "my pole.mass: 0.2");
    return scene.simulation.rig.name;
  });
  assert.equal(meanwhile, "furuta");
  const answer = await asked;
  assert.equal(await outcomeOf(page, "Rigs/mine.json"), "mine");
  answer.end(JSON.stringify({ ...MINE, name: "slow" }));
  await page.waitForNetworkIdle({ idleTime: 100 });
  assert.equal(await page.evaluate(() => window.scene.simulation.rig.name), "mine");
  assert.deepEqual(page.problems, []);
});

test("rigFile wins over rig, and a file's names stay text", async () => {
  const name = `<img src="x" class="injected">`;
  const page = await open(`rig="furuta"`);
  const found = await page.evaluate(
    async (file, { scene, part } = window) => {
      scene.rigFile = file;
      await scene.ready;
      const description = part("#description").textContent;
      scene.rigFile = { ...file, motors: [{ joint: file.name, limit: 1 }] };
      await scene.ready.catch(() => {});
      const seen = [description, part(".poster").textContent, part(".injected")];
      scene.rigFile = null;
      await scene.ready;
      return [...seen, scene.simulation.rig.name];
    },
    { ...MINE, name },
  );
  assert.ok(found[0].startsWith(`${name}: a mechanism with one rod`));
  assert.match(found[1], /rigFile did not load: .*<img src/);
  assert.deepEqual(found.slice(2), [null, "furuta"]);
});

test("a page's function, set before the element exists, drives it; a fault is shown, and null gives it back", async () => {
  site.routes["early.js"] = `document.querySelector("furiko-scene").control = (x, time) =>
    time < 0.2 ? 3 : window.gain.k;`;
  const page = await site.open(
    `<furiko-scene paused quality="lines" rig="cart-pole"></furiko-scene><script src="early.js"></script>`,
    { lang: "ja" },
  );
  await step(page, 500);
  assert.ok((await stateOf(page))[0] > 0.03);
  const [{ message }, ...others] = await fired(page, "error");
  assert.match(message, /^control stopped at 0.2 s: .*undefined/);
  assert.equal(
    await page.evaluate(() => window.part(".failure:not([hidden]) p").textContent),
    message,
  );
  assert.deepEqual([others, await fired(page, "gesture")], [[], []]);

  await page.evaluate(() => (window.scene.control = null));
  await step(page, 3000);
  assert.equal(await modeOf(page), "balancing");
});

test("with drive, keys and a finger anywhere work the motor, and it stops when they do", async () => {
  const page = await open(`rig="cart-pole" drive`, {
    viewport: { width: 400, height: 300, hasTouch: true },
  });
  const input = async () => (
    await step(page, 10),
    page.evaluate(() => window.scene.simulation.input)
  );
  await page.keyboard.press("Tab");
  await page.keyboard.down("ArrowLeft");
  assert.equal(await input(), -5);
  await page.keyboard.down("ArrowRight");
  await page.keyboard.up("ArrowLeft");
  assert.equal(await input(), 5);
  await page.keyboard.up("ArrowRight");
  assert.equal(await input(), 0);

  const path = line({ x: 60, y: 40 }, 36, 0);
  const finger = await stroke(page, path, { seconds: 1, pointerType: "touch", lift: false });
  await step(page, 500);
  assert.ok((await stateOf(page))[0] > 0.1);
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.waitForFunction(() => window.scene.simulation.mode === "manual");
  assert.equal(await input(), 0);
  assert.deepEqual([await fired(page, "poke"), page.problems], [[], []]);
});

test("an iframe shows a rig file, without the built-in rigs' code", async () => {
  const page = await open(`rig="furuta"`);
  const from = site.requests.length;
  await page.goto(`${site.url}embed.html#rig=Rigs/mine.json&paused&quality=lines`);
  await page.waitForFunction(() => window.scene?.simulation?.rig.name === "mine");
  assert.ok(!site.requests.slice(from).includes("/core.js"));
  assert.ok((await screen(page)).count(isRed) > 50);
});
