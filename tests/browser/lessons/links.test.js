import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { packGestures, unpackGestures } from "../../../web/pages/lessons/link-gestures.js";
import {
  enter,
  frames,
  isOpen,
  openLesson,
  pixelOf,
  runOf,
  showsText,
  stepBy,
  textOf,
} from "./lessons-page.js";

const engine = await loadEngine();

async function copiedHash(page) {
  await page.click("#share");
  await showsText(page, "#message", /Link copied/);
  const link = await page.evaluate(() => window.copied);
  assert.equal(link, await page.evaluate(() => location.href));
  return new URL(link).hash;
}

const gesturesIn = (hash) => unpackGestures(new URLSearchParams(hash.slice(1)).get("gestures"));

async function pokeAndDrag(page) {
  await stepBy(page, 57);
  const tip = await pixelOf(page, 2, 0.9);
  await page.mouse.click(tip.x + 3, tip.y + 3);
  await stepBy(page, 101);
  const rod = await pixelOf(page, 1, 0.7);
  await page.mouse.move(rod.x, rod.y);
  await page.mouse.down();
  for (const offset of [15, 30, 45]) {
    await page.mouse.move(rod.x + offset, rod.y - offset);
    await stepBy(page, 33);
  }
  await page.mouse.up();
  await stepBy(page, 143);
}

for (const start of [
  "#lesson=chaos&length1=0.8&count=5&integrator=verlet&v=1",
  "#lesson=control&length2=0.22&delay=0.01&encoderCounts=4096&modelError=5&v=1",
]) {
  test(`a shared link replays to the same bits: ${start}`, async () => {
    const page = await openLesson(start);
    await pokeAndDrag(page);
    const original = await runOf(page);
    const hash = await copiedHash(page);
    assert.equal(original.steps, 400);
    const types = new Set(gesturesIn(hash).map(({ type }) => type));
    assert.ok(types.has("poke") && types.has("release") && types.size === 3, [...types].join());
    const untouched = engine.createSimulation(original.options);
    untouched.advance(400);
    assert.notDeepEqual(untouched.state, original.state);

    await page.click("#replay");
    await page.click("#play");
    await frames(page);
    assert.ok(await page.$("#replay:enabled"));

    const guest = await openLesson(hash, { playing: true });
    await guest.waitForSelector("#play:not(.playing)");
    assert.deepEqual(await runOf(guest), original);
    assert.deepEqual([...page.problems, ...guest.problems], []);
  });
}

test("a poke during a replay lets go of the replayed hand, and drops what was to come", async () => {
  const held = [
    { type: "pull", link: 2, at: 1, target: [0.5, 0, 2], step: 5 },
    { type: "release", step: 900 },
  ];
  const page = await openLesson(`#lesson=chaos&count=2&gestures=${packGestures(held)}&v=1`);
  await stepBy(page, 20);
  const tip = await pixelOf(page, 2, 0.9);
  await page.mouse.click(tip.x, tip.y);
  const gestures = gesturesIn(await copiedHash(page));
  assert.deepEqual(
    gestures.map(({ type, step }) => `${type} ${step}`),
    ["pull 5", "poke 20", "release 20"],
  );
  await page.click("#reset");
  await page.waitForSelector("#replay:disabled");
  assert.doesNotMatch(await copiedHash(page), /gestures|pause/);
});

test("leaving a lesson, resetting or changing it in mid-drag leaves nothing behind", async () => {
  const interruptions = [
    () => document.querySelector("#reset").click(),
    () => document.querySelector("#defaults").click(),
    () => void (location.hash = "chaos"),
  ];
  const page = await openLesson("#lesson=chaos&length1=0.9&v=1");
  for (const interrupt of interruptions) {
    const rod = await pixelOf(page, 1, 0.7);
    await page.mouse.move(rod.x, rod.y);
    await page.mouse.down();
    await page.mouse.move(rod.x - 30, rod.y - 30, { steps: 3 });
    await page.waitForSelector("#replay:enabled");
    await page.evaluate(interrupt);
    await page.waitForSelector('[aria-busy="false"] #replay:disabled');
    await page.mouse.up();
    await frames(page);
    assert.doesNotMatch(await copiedHash(page), /gestures/);
  }
  assert.deepEqual(page.problems, []);
});

test("a damaged or newer link gets a message and the defaults", async () => {
  const page = await openLesson("#chaos");
  const tooHard = packGestures([{ type: "poke", link: 1, impulse: 1e6, step: 3 }]);
  const faults = {
    "#lesson=chaos&length1=2&v=7": /format 7, from a newer Furiko/,
    "#lesson=chaos&length1=2": /its end is missing/,
    "#lesson=chaos&length1=2&mass1=%3Cb%3Eheavy&v=1": /“mass1=<b>heavy” is not allowed/,
    [`#lesson=chaos&length1=2&gestures=${tooHard}&v=1`]: /gestures cannot be read/,
  };
  for (const [hash, message] of Object.entries(faults)) {
    await page.evaluate((text) => (location.hash = text), hash);
    await showsText(page, "#message", message);
    await isOpen(page);
    assert.equal((await runOf(page)).options.parameters.length1, 1);
  }
  assert.deepEqual(page.problems, []);
});

test("settings outlast a reload and a visit to another lesson", async () => {
  const page = await openLesson("#steps");
  await page.click("[name=methodsB] [name=add]");
  await enter(page, "[name=methodsB] .method:last-child input", "0,5");
  await page.reload();
  await showsText(page, "#stage", /Symplectic Euler, 0\.5/);
  await page.click('a[href="#chaos"]');
  await isOpen(page, "chaos");
  await page.click('a[href="#steps"]');
  await showsText(page, "#stage", /Symplectic Euler, 0\.5/);
  await page.click("#defaults");
  await frames(page);
  assert.doesNotMatch(await textOf(page, "#stage"), /Symplectic/);
  assert.deepEqual(page.problems, []);
});
