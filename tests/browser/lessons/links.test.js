import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { loadEngine } from "furiko/engine";
import { DIST } from "../../../scripts/build/paths.js";
import { packGestures, unpackGestures } from "../../../web/pages/lessons/link-gestures.js";
import {
  becomesEnabled,
  find,
  press,
  read,
  stopsTelling,
  tells,
  trigger,
} from "../../support/controls.js";
import {
  enter,
  exported,
  frames,
  isOpen,
  openLesson,
  openTab,
  pixelOf,
  runOf,
  showsText,
  stepBy,
  textOf,
} from "./lessons-page.js";

const engine = await loadEngine();

async function copiedHash(page) {
  await press(page, "Copy link");
  await tells(page, /Link copied/);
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

    await press(page, "Replay");
    await press(page, "Pause");
    await frames(page);
    assert.equal(await read(page, "button", "Replay", "disabled"), false);

    const guest = await openLesson(hash, { playing: true });
    await find(guest, "button", "Play");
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
  await press(page, "Reset");
  await becomesEnabled(page, "Replay", false);
  assert.doesNotMatch(await copiedHash(page), /gestures|pause/);
});

test("leaving a lesson, resetting or changing it in mid-drag leaves nothing behind", async () => {
  const page = await openLesson("#lesson=chaos&length1=0.9&v=1");
  const interruptions = [
    () => trigger(page, "Reset"),
    () => trigger(page, "Restore the defaults"),
    () => page.evaluate(() => void (location.hash = "lesson=chaos&length1=0.7&v=1")),
  ];
  for (const interrupt of interruptions) {
    const rod = await pixelOf(page, 1, 0.7);
    await page.mouse.move(rod.x, rod.y);
    await page.mouse.down();
    await page.mouse.move(rod.x - 30, rod.y - 30, { steps: 3 });
    await becomesEnabled(page, "Replay");
    await interrupt();
    await page.waitForSelector('[aria-busy="false"] button:disabled ::-p-text(Replay)');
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
    await tells(page, message);
    await isOpen(page);
    assert.equal((await runOf(page)).options.parameters.length1, 1);
  }
  assert.deepEqual(page.problems, []);
});

test("settings outlast a reload and a visit to another lesson", async () => {
  const page = await openLesson("#steps");
  await press(await find(page, "group", "Orbit B: methods and steps (s)"), "Add a method");
  await page.keyboard.press("Tab");
  await page.keyboard.type("0,5");
  await page.keyboard.press("Tab");
  await page.reload();
  await showsText(page, ".stage", /Symplectic Euler, 0\.5/);
  await openTab(page, "chaos");
  await isOpen(page, "chaos");
  await openTab(page, "steps");
  await showsText(page, ".stage", /Symplectic Euler, 0\.5/);
  await press(page, "Restore the defaults");
  await frames(page);
  assert.doesNotMatch(await textOf(page, ".stage"), /Symplectic/);
  assert.deepEqual(page.problems, []);
});

const POKES = [
  { type: "poke", link: 1, impulse: 0.2, at: 1, step: 5 },
  { type: "poke", link: 2, impulse: 0.1, at: 1, step: 900 },
];
const SHARED = `#lesson=chaos&count=2&gestures=${packGestures(POKES)}&v=1`;
const hashOf = (page) => page.evaluate(() => location.hash);
const feltBy = (page) => page.$eval("furiko-scene", ({ simulation }) => simulation.gestures);

async function tap(page) {
  const tip = await pixelOf(page, 2, 0.9);
  await page.mouse.click(tip.x + 2, tip.y + 2);
}

test("a tap, Reset or an edit that leaves a shared run says so, with a way back", async () => {
  const page = await openLesson(SHARED);
  const departures = [
    [tap, () => press(page, "Go back to it")],
    [tap, () => page.evaluate(() => history.back())],
    [() => press(page, "Reset"), () => press(page, "Go back to it")],
    [() => enter(page, "Mass 1 (kg)", "2"), () => press(page, "Go back to it")],
  ];
  const top = () => page.$eval(".stage", (stage) => stage.getBoundingClientRect().top + scrollY);
  for (const [leave, goBack] of departures) {
    await page.evaluate(() => scrollTo(0, 0));
    await stepBy(page, 20);
    const before = await top();
    await leave(page);
    await tells(page, /no longer the run that the link holds/);
    assert.equal(await top(), before, "the rig stays under the finger");
    await goBack();
    await stopsTelling(page, /no longer the run/);
    await isOpen(page);
    await stepBy(page, 901);
    assert.deepEqual(await feltBy(page), POKES);
    assert.deepEqual(gesturesIn(await hashOf(page)), POKES);
    assert.equal(await read(page, "textbox", "Mass 1 (kg)"), "0.5");
    const buttons = [await find(page, "button", "Replay"), await find(page, "button", "Play")];
    await page.evaluate((replay, play) => (replay.click(), play.click()), ...buttons);
  }
  assert.deepEqual(page.problems, []);
});

test("pokes and the address outlast a tab, Back and a reload", async () => {
  const page = await openLesson("#chaos");
  await stepBy(page, 20);
  await tap(page);
  const pokes = await feltBy(page);
  assert.equal(pokes.length, 1);
  const viaSteps = (comeBack) => async () => {
    await openTab(page, "steps");
    await isOpen(page, "steps");
    await comeBack();
  };
  for (const travel of [
    viaSteps(() => page.evaluate(() => history.back())),
    viaSteps(() => openTab(page, "chaos")),
    () => page.reload(),
  ]) {
    await travel();
    await isOpen(page, "chaos");
    assert.deepEqual(gesturesIn(await hashOf(page)), pokes);
    await stepBy(page, 21);
    assert.deepEqual(await feltBy(page), pokes);
  }
  await openTab(page, "chaos");
  await frames(page);
  assert.equal((await runOf(page)).steps, 21, "the open lesson's tab does nothing");
});

test("“Link copied” and the address's gestures go when the run changes", async () => {
  const page = await openLesson("#chaos");
  for (const change of [tap, () => press(page, "Step"), () => press(page, "Reset")]) {
    await copiedHash(page);
    await change(page);
    await stopsTelling(page, /Link copied/);
  }
  assert.doesNotMatch(await hashOf(page), /gestures|pause/);
});

test("no touch changes a run that has ended, on the page or in a link", async () => {
  const late = packGestures([{ type: "poke", link: 1, impulse: 1, step: 50 }]);
  const page = await openLesson(
    `#lesson=chaos&count=2&duration=1&timeStep=0.02&gestures=${late}&v=1`,
  );
  await stepBy(page, 49);
  const rod = await pixelOf(page, 1, 0.7);
  await page.mouse.move(rod.x, rod.y);
  await page.mouse.down();
  await stepBy(page, 1);
  const results = async () => [
    await runOf(page),
    await textOf(page, ".readouts"),
    await feltBy(page),
  ];
  const before = await results();
  assert.deepEqual(before[2], []);
  await page.mouse.up();
  await tap(page);
  await tells(page, /has ended/);
  await page.keyboard.press("ArrowLeft");
  await frames(page);
  assert.deepEqual(await results(), before);
  const lastRow = `${(await exported(page, "csv")).bytes}`.trimEnd().split("\n").at(-1);
  assert.ok(lastRow.startsWith(`1,${before[0].state},`));
});

test("the offline copy gives no file's address, and any lessons page opens what it gives", async () => {
  const offline = await openLesson("#steps");
  await offline.goto(`${pathToFileURL(`${DIST}/offline.html`)}${SHARED}`);
  await isOpen(offline, "chaos");
  await press(offline, "Copy link");
  await tells(offline, /no web address/);
  const copied = await offline.evaluate(() => window.copied);
  assert.match(copied, /^#lesson=chaos&/);

  const page = await openLesson("#steps");
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", `Try this (${text}).`);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, copied);
  await isOpen(page, "chaos");
  await stepBy(page, 901);
  assert.deepEqual(await feltBy(page), POKES);
});
