import assert from "node:assert/strict";
import test, { after } from "node:test";
import axe from "axe-core";
import { CATALOGUE } from "furiko/engine";
import { launchBrowser, openPage } from "../../support/browser.js";
import { press } from "../../support/controls.js";
import { sceneReady, STRICT_POLICY } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";

const server = await startServer({ headers: STRICT_POLICY });
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

/** The stage is paused, so that the test alone moves time. */
async function openHome(t, { motion = "reduce", ...device } = {}) {
  const page = await openPage(browser, undefined, { width: 400, height: 700, ...device });
  t.after(() => page.close());
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: motion }]);
  await page.goto(`${server.url}?lang=en`);
  await page.waitForSelector("#stage");
  await page.$eval("#stage", (stage) => {
    stage.setAttribute("quality", "lines");
    stage.setAttribute("paused", "");
  });
  await page.evaluate(sceneReady);
  return page;
}

async function pick(page, rig) {
  await press(page, CATALOGUE.find(({ name }) => name === rig).title.en, "radio");
  await page.waitForFunction((name) => window.stage.simulation.rig.name === name, {}, rig);
}

const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);
const pressed = (page) =>
  page.$$eval('#goals [aria-pressed="true"]', (all) =>
    all.map(({ ariaLabel }) => ariaLabel.match(/up|down/g).join(" ")),
  );

/** Runs for this many simulated seconds, and gives the goals that it had in turn. */
const run = (page, seconds) =>
  page.$eval(
    "#stage",
    (stage, seconds) => {
      const { simulation } = stage;
      const goals = new Set();
      for (const end = simulation.time + seconds; simulation.time < end;) {
        goals.add(simulation.goal.join(" "));
        stage.step(Math.round(0.1 / simulation.timeStep));
      }
      return [...goals];
    },
    seconds,
  );

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run(".hero"));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].target}`),
    [],
  );
}

test("each picture brings its rig, whole in the room, with its plan, its goals and its two lines", async (t) => {
  const page = await openHome(t, { width: 700 });
  const rigs = await page.$$eval("#rigs input", (all) => all.map(({ value }) => value));
  for (const rig of rigs.reverse()) {
    await pick(page, rig);
    const seen = await page.$eval("#stage", (stage) => {
      const { goal } = stage.simulation;
      const height = Math.max(...stage.simulation.reach().map(([, , z]) => z));
      const [top, foot] = [height, 0].map((z) => stage.project([0, 0, z]).y / stage.clientHeight);
      return { top, foot, links: goal?.length ?? 0, overlay: stage.hasAttribute("overlay") };
    });
    assert.ok(
      seen.top > 0 && seen.foot < 1 && seen.foot - seen.top > 0.25,
      `${rig}: ${JSON.stringify(seen)}`,
    );
    assert.equal(seen.overlay, seen.links > 0, rig);
    assert.equal((await page.$$("#goals button")).length, [0, 0, 4, 8, 4][seen.links]);
    assert.equal((await textOf(page, "#snippet")).includes(`rig="${rig}"`), rig !== "twin-rotary");
  }
  assert.ok(await page.$$eval("#rigs img", (all) => all.every((image) => image.naturalWidth)));
  await press(page, "Show its plan", "checkbox");
  assert.doesNotMatch(await textOf(page, "#snippet"), /overlay/);
  assert.deepEqual(page.problems, []);
});

test("a chosen goal is reached without a restart, and the pasted lines show the same", async (t) => {
  const page = await openHome(t);
  await pick(page, "double-cart-pole");
  assert.match(await textOf(page, "figcaption"), /at 0\.7 × its size/);
  await run(page, 0.5);
  await press(page, "link 1 down, link 2 up");
  assert.deepEqual(await pressed(page), ["down up"]);
  assert.ok(await page.evaluate(() => window.stage.simulation.time > 0.4));
  await run(page, 7);
  const [mode, joint, tip] = await page.$eval("#stage", ({ simulation }) => [
    simulation.mode,
    ...[1, 2].map((link) => simulation.pointOn(link, 1)[2] - simulation.pointOn(link, 0)[2]),
  ]);
  assert.ok(mode === "balancing" && joint < -0.2 && tip > 0.2, `${[mode, joint, tip]}`);

  const routes = { "lab.html": `<!doctype html><base href="/">${await textOf(page, "#snippet")}` };
  const site = await startServer({ base: "/furiko-site/furiko/", routes });
  t.after(site.close);
  const pasted = await openPage(browser, undefined, { width: 320, height: 240 });
  t.after(() => pasted.close());
  await pasted.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  await pasted.goto(`${site.url}lab.html`);
  await pasted.evaluate(sceneReady);
  assert.deepEqual(
    await pasted.$eval("furiko-scene", ({ simulation }) => [simulation.rig.name, simulation.goal]),
    ["double-cart-pole", ["down", "up"]],
  );
  assert.deepEqual(pasted.problems, []);

  await page.bringToFront();
  await pick(page, "pendubot");
  assert.deepEqual(await pressed(page), ["up up"]);
  assert.doesNotMatch(await textOf(page, "#snippet"), /goal/);
});

test("the triple cart-pole tours until the visitor acts, and never under reduced motion", async (t) => {
  const page = await openHome(t, { motion: "no-preference" });
  await pick(page, "triple-cart-pole");
  let goals = [];
  for (let tries = 0; goals.length < 2 && tries < 30; tries += 1)
    goals = await run(page, 1).then((seen) => [...new Set([...goals, ...seen])]);
  assert.deepEqual([goals, await pressed(page)], [["up up up", "down up down"], ["down up down"]]);
  assert.doesNotMatch(await textOf(page, "#snippet"), /goal/);
  await assertAccessible(page);

  await press(page, "link 1 down, link 2 down, link 3 down");
  assert.deepEqual(await run(page, 12), ["down down down"]);

  const still = await openHome(t);
  await pick(still, "triple-cart-pole");
  assert.deepEqual(await run(still, 5), ["up up up"]);
});

test("on a phone, each link of the quadruple has one large switch, which turns it over", async (t) => {
  const page = await openHome(t, { width: 360 });
  await pick(page, "quadruple-cart-pole");
  await press(page, "link 2 up");
  await press(page, "link 4 up");
  const [goal, buttons] = await page.$$eval("#goals button", (all) => [
    window.stage.simulation.goal.join(" "),
    all.map((button) =>
      [button.ariaPressed, Math.min(button.offsetWidth, button.offsetHeight) >= 44].join(),
    ),
  ]);
  assert.equal(goal, "up down up down");
  assert.deepEqual(buttons, ["true,true", "false,true", "true,true", "false,true"]);
  assert.match(await textOf(page, "#snippet"), /goal="up down up down"/);
  await assertAccessible(page);
});

test("a visitor takes the motor by keys or finger, and the planner starts with them", async (t) => {
  const page = await openHome(t, { hasTouch: true, isMobile: true });
  const figures = () => page.$$eval("#duel td", (cells) => cells.map((cell) => cell.textContent));
  const stateOf = (selector) => page.$eval(selector, ({ simulation }) => simulation.state);
  const isPlaying = () => document.activeElement === window.stage && !window.stage.paused;
  await press(page, "Take the motor");
  await page.waitForFunction(isPlaying);
  await page.evaluate(sceneReady, "#rival furiko-scene");
  await page.$eval("#stage", (stage) => stage.step(500));
  assert.deepEqual(await stateOf("#rival furiko-scene"), [0, 0, 0, 0]);
  assert.doesNotMatch(await textOf(page, "#snippet"), /drive|speed/);

  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => window.stage.simulation.state[0] > 0.02);
  await page.keyboard.up("ArrowRight");
  await run(page, 6);
  const [yours, , planners, longest] = await figures();
  assert.ok(yours === "–" && planners > 0.5 && planners < 4 && longest > 2, `${await figures()}`);
  await assertAccessible(page);

  await press(page, "Start again");
  await page.waitForFunction(isPlaying);
  assert.deepEqual(await figures(), ["–", "–", "–", "–"]);
  const { x, y, width, height } = await (await page.$("#stage")).boundingBox();
  await page.touchscreen.touchStart(x + width / 2, y + height / 4);
  for (const left of [20, 40, 60])
    await page.touchscreen.touchMove(x + width / 2 - left, y + height / 4);
  await page.waitForFunction(() => window.stage.simulation.state[0] < -0.05);
  await page.touchscreen.touchEnd();
  assert.notDeepEqual(await stateOf("#rival furiko-scene"), [0, 0, 0, 0]);

  await pick(page, "furuta");
  assert.deepEqual(
    await page.$eval("#stage", (stage) => [
      stage.simulation.options.controller,
      stage.getAttribute("speed"),
      !window.duel,
    ]),
    ["optimal", null, true],
  );
  assert.deepEqual(page.problems, []);
});

test("in a duel the arrow keys drive, whichever control was used last", async (t) => {
  const page = await openHome(t);
  await press(page, "Take the motor");
  await page.waitForFunction(() => document.activeElement === window.stage);
  const felt = () => page.$eval("#stage", ({ simulation }) => simulation.gestures.length);
  for (const [name, role] of [
    ["Slow motion", "checkbox"],
    ["Copy", "button"],
    ["日本語", "button"],
  ]) {
    await press(page, name, role);
    const before = await felt();
    await page.keyboard.press("ArrowLeft");
    assert.equal(await felt(), before + 2, `a push and its end, after ${name}`);
  }
  assert.equal(await page.$eval("#stage", (stage) => stage.getAttribute("speed")), null);
});

test("on any phone a picture is cut by the screen's edge, to show that there are more", async (t) => {
  const page = await openHome(t);
  for (const width of [320, 360, 375, 390, 412, 430, 540]) {
    await page.setViewport({ width, height: 700 });
    const shares = await page.$$eval("#rigs img", (pictures) =>
      pictures
        .map((picture) => picture.getBoundingClientRect())
        .map(({ left, width }) => (innerWidth - left) / width),
    );
    assert.ok(
      shares.some((share) => share > 0.25 && share < 0.75),
      `${width} px`,
    );
  }
});
