// Beat the planner, under the strict content policy.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { ROOT } from "../../../scripts/build/paths.js";
import {
  choose,
  find,
  press,
  read,
  shows,
  slide,
  tells,
  trigger,
  upload,
} from "../../support/controls.js";
import { enter, exported, isOpen, openLesson, showsText, stepBy, textOf } from "./lessons-page.js";

const FROZEN = path.join(ROOT, "tests/web/pages/lessons/planner-link-v1.json");
const SHARED = JSON.parse(fs.readFileSync(FROZEN, "utf8"));
/** As version 1 stores it. */
const DRAFT = ["furiko.controller.v1.cart-pole", "// Mine\nconst control = () => 0;\n"];

const RIG_FILE = JSON.parse(fs.readFileSync(path.join(ROOT, "rigs/furuta/furuta.json"), "utf8"));

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-lesson-"));
after(() => fs.rmSync(folder, { recursive: true }));

function fileOf(name, content) {
  fs.writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

/** With no drafts, and drawn in lines, which leaves the processor to the runs. */
async function open(hash, options) {
  const page = await openLesson("#steps", options);
  await page.evaluateOnNewDocument(() =>
    addEventListener(
      "DOMContentLoaded",
      () => (document.documentElement.dataset.furikoQuality = "lines"),
    ),
  );
  await page.evaluate((to) => (localStorage.clear(), history.replaceState(null, "", to)), hash);
  await reload(page);
  return page;
}

const reload = async (page) => (await page.reload(), isOpen(page, "planner"));
const isLent = (page) => shows(page, "button", "Go to my draft");
const becomesLent = (page) => find(page, "button", "Go to my draft");
const OWN_SCORE = "[aria-label=Scores] tbody tr";
const [GAIN, POLES] = [".tuner td:last-child", "p::-p-text(Closed:)"];
const delayOf = (page) => read(page, "slider", "Delay", "ariaValueText");
const briefOf = (page) => textOf(page, ".brief");

/** Waits until the scene shows it. */
async function chooseRig(page, title) {
  const old = await page.$("furiko-scene");
  await choose(page, "Rig", title);
  await page.waitForFunction((scene) => !scene.isConnected, {}, old);
}

async function copiedHash(page, button) {
  await trigger(page, button);
  return new URL(await (await page.waitForFunction(() => window.copied)).jsonValue()).hash;
}

async function saved(page, button = "Save code") {
  await trigger(page, button);
  return page.evaluate(() => window.saved.pop().blob.text());
}

const showsEditor = (page, line) =>
  page.waitForSelector(`.editor >>> ::-p-text(${JSON.stringify(line)})`);

async function typeAtEnd(page, text, { replace } = {}) {
  await page.focus(".editor >>> .cm-content");
  await page.keyboard.down("Control");
  await page.keyboard.press(replace ? "a" : "End");
  await page.keyboard.up("Control");
  await page.keyboard.sendCharacter(text);
  await showsText(page, ".desk", /Edited\./);
}

/** Time, effort and cost in every digit, the student's and then the planner's. */
async function scoresOf(page) {
  await page.waitForFunction(() => {
    const isStale = document.querySelector(".stale").textContent;
    const results = [...document.querySelectorAll(".score th + td")];
    return !isStale && results.every(({ textContent }) => /[^…]$/.test(textContent));
  });
  return page.$$eval(".score td[title]", (cells) => cells.map(({ title }) => title));
}

function marked(...args) {
  const command = [path.join(ROOT, "scripts/cli/furiko.js"), "mark", ...args];
  const csv = execFileSync(process.execPath, command, { encoding: "utf8", stdio: "pipe" });
  const [, result, time, effort, cost, , ...planner] = csv.split("\n")[1].split(",");
  assert.equal(result, "passed");
  return [time, effort, cost, ...planner.slice(0, 3)];
}

test("an edited starter, shared by link, gets the score that furiko mark gives", async () => {
  const page = await open("#lesson=planner&challenge=pokes&v=1");
  const unedited = await scoresOf(page);
  const [gain, poles] = [await textOf(page, GAIN), await textOf(page, POLES)];
  await enter(page, "Q cart", "40,5");
  assert.notEqual(await textOf(page, GAIN), gain);
  assert.notEqual(await textOf(page, POLES), poles);
  await typeAtEnd(page, "K[0][1] *= 1.1;");
  const link = await copiedHash(page, "Copy link");
  const scores = await scoresOf(page);
  const code = await saved(page);
  assert.match(code, /const Q = \[40\.5, [^]*\*= 1\.1;$/);
  assert.notDeepEqual(scores.slice(0, 3), unedited.slice(0, 3));
  assert.deepEqual(page.problems, []);

  const reader = await open(link);
  assert.ok(await isLent(reader));
  assert.deepEqual(await scoresOf(reader), scores);
  assert.deepEqual(marked("pokes", fileOf("shared.js", await saved(reader))), scores);

  // What is watched and what is exported are the run that was scored.
  await stepBy(reader, 400);
  const { state } = await reader.$eval("furiko-scene", ({ simulation: { state } }) => ({ state }));
  const { bytes } = await exported(reader, "csv");
  assert.ok(bytes.toString().includes(`\n0.8,${state.join()},`));
  assert.deepEqual(reader.problems, []);
});

test("a draft survives a reload, a link's code, and edits to that", async () => {
  const page = await open("#planner");
  await typeAtEnd(page, "// A first thought");
  await reload(page);
  assert.match(await saved(page), /lqr\(Q, R\)[^]*A first thought$/);

  await page.evaluate(
    (draft, link) => (localStorage.setItem(...draft), (location.hash = link)),
    DRAFT,
    SHARED.link,
  );
  await becomesLent(page);
  await typeAtEnd(page, "// Theirs, edited");
  await page.waitForFunction((link) => location.hash !== link, {}, SHARED.link);
  await reload(page);
  const theirs = `${SHARED.settings.code}// Theirs, edited`;
  assert.equal(await saved(page), theirs);
  await trigger(page, "Go to my draft");
  assert.deepEqual([await isLent(page), await saved(page)], [false, DRAFT[1]]);

  await page.goBack();
  await becomesLent(page);
  await trigger(page, "Make this my draft");
  assert.equal(await page.evaluate((key) => localStorage.getItem(key), DRAFT[0]), theirs);
  await trigger(page, "Go back to it");
  await trigger(page, "PID");
  await trigger(page, "Go back to it");
  assert.equal(await page.evaluate((key) => localStorage.getItem(key), DRAFT[0]), DRAFT[1]);

  await chooseRig(page, "Two-wheeler");
  assert.match(await saved(page), /leftTorque/);
  await chooseRig(page, "Cart-pole");
  assert.equal(await saved(page), DRAFT[1]);
  assert.deepEqual(page.problems, []);
});

test("bad code is stopped at its line, reaches nothing, and the page goes on", async () => {
  const page = await open("#lesson=planner&rig=pendubot&v=1");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  for (const [body, cause] of [
    ["while (true) {}", /endless loop/],
    ["for (const all = []; ; ) all.push(new Array(999).fill(0));", /filled its memory/],
    ["return control();", /nested too deeply/],
    ["return 0 / 0;", /returned NaN/],
    ["fetch('lessons.html');", /uses fetch/],
    ["throw '<img src=x>';", /"<img src=x>"/],
  ]) {
    await typeAtEnd(page, `function control() {\n  ${body}\n}`, { replace: true });
    await trigger(page, "Run");
    await tells(page, new RegExp(`^Line 2, .*${cause.source}`));
    assert.equal(await textOf(page, ".editor >>> .faulty"), `  ${body}`);
    const { top, bottom } = await page.$eval(".desk > .error", (fault) =>
      fault.getBoundingClientRect().toJSON(),
    );
    assert.ok(top >= 0 && bottom <= page.viewport().height, body);
  }
  await trigger(page, "LQR");
  await showsText(page, OWN_SCORE, /passed/);
  assert.deepEqual([await textOf(page, ".desk > .error"), requests, page.problems], ["", [], []]);
});

test("a lecturer's challenge and a rig file open, and a saved challenge marks alike", async () => {
  const page = await open("#planner");
  await upload(
    page,
    "Open…",
    fileOf("wrong.json", '{ "version": 1, "rig": "cart-pole", "delay": 9 }'),
  );
  await tells(page, /wrong.json.*delay must be/);

  const code = fileOf("handed-in.js", Buffer.from(`\ufeff${SHARED.settings.code}`, "utf16le"));
  await upload(page, "Open…", code, fileOf("week-5.json", SHARED.settings.file));
  await showsText(page, ".brief", /Week 5/);
  await slide(page, "Noise", "ArrowLeft");
  await showsText(page, ".brief", /changed the conditions/);
  const challenge = await saved(page, "Save challenge");
  assert.deepEqual(JSON.parse(challenge), { ...JSON.parse(SHARED.settings.file), noise: 0 });
  assert.deepEqual(await scoresOf(page), marked(fileOf("saved.json", challenge), code));

  await upload(page, "Open…", path.join(ROOT, "rigs/furuta/furuta.json"));
  await showsText(page, ".desk", /untried/);
  await reload(page);
  await showsText(page, OWN_SCORE, /passed/);
  assert.equal(await page.$eval("furiko-scene", ({ simulation }) => simulation.rig.name), "furuta");
  assert.deepEqual(page.problems, []);
});

test("replaced code comes back, whatever was chosen since", async () => {
  const page = await open("#planner");
  const leaveRig = () => chooseRig(page, "Two-wheeler");
  for (const [link, code, leave] of [
    [undefined, DRAFT[1], leaveRig],
    [SHARED.link, SHARED.settings.code, leaveRig],
    [SHARED.link, SHARED.settings.code, () => trigger(page, "Go to my draft")],
  ]) {
    if (link) {
      await page.evaluate((to) => history.replaceState(null, "", to), link);
      await reload(page);
    } else await typeAtEnd(page, code, { replace: true });
    await trigger(page, "PID");
    await leave();
    await trigger(page, "Go back to it");
    await showsEditor(page, code.split("\n")[0]);
    assert.deepEqual([await saved(page), await isLent(page)], [code, Boolean(link)]);
    assert.equal(await page.evaluate((key) => localStorage.getItem(key), DRAFT[0]), DRAFT[1]);
  }
  assert.deepEqual(page.problems, []);
});

test("a challenge is handed out without its answer, and a student's work on it is kept", async () => {
  const lecturer = await open(SHARED.link);
  await typeAtEnd(lecturer, "// The answer");
  const hash = await copiedHash(lecturer, "Link without code");

  const student = await open(hash);
  await showsText(student, ".brief", /Week 5/);
  assert.doesNotMatch(await saved(student), /The answer/);
  await typeAtEnd(student, "// My try");
  await student.evaluate((to) => history.replaceState(null, "", to), hash);
  await reload(student);
  assert.match(await saved(student), /My try$/);
});

test("on a phone each gain stays on one line, and in the page", async () => {
  const page = await open("#lesson=planner&rig=two-wheeler&v=1", { width: 360, height: 640 });
  await showsText(page, GAIN, /\d/);
  const broken = await page.$$eval(".tuner .figure", (cells) =>
    cells.flatMap((cell) => {
      const range = new Range();
      range.selectNodeContents(cell);
      const [first, second] = range.getClientRects();
      return second || first?.right > innerWidth ? cell.textContent : [];
    }),
  );
  assert.deepEqual(broken, []);
});

test("a rig's dry friction is mentioned beside the starters", async () => {
  const page = await open("#planner");
  assert.doesNotMatch(await textOf(page, ".desk"), /dry friction/);
  const challenge = { version: 1, rig: "cart-pole", parameters: { "cart.friction": 0.1 } };
  await upload(page, "Open…", fileOf("sticky.json", JSON.stringify(challenge)));
  await showsText(page, ".desk", /dry friction/);
});

test("a link's conditions are the challenge, also after a change, a reload and the defaults", async () => {
  const lecturer = await open("#planner");
  await slide(lecturer, "Delay", "ArrowRight");
  await showsText(lecturer, ".brief", /not the graded score/);
  const hash = await copiedHash(lecturer, "Link without code");
  await lecturer.goto("about:blank");

  const page = await open(hash);
  assert.doesNotMatch(await briefOf(page), /not the graded score/);
  assert.equal(await shows(page, "button", "Restore the defaults"), false);
  await slide(page, "Delay", "Home");
  await showsText(page, ".brief", /not the graded score/);
  await reload(page);
  assert.deepEqual(
    [await delayOf(page), /not the graded/.test(await briefOf(page))],
    ["0 s", true],
  );
  await press(page, "Restore the defaults");
  await showsText(page, ".brief", /may not fall\.$/);
  assert.equal(await delayOf(page), "0.002 s");
});

test("a look at another rig loses neither the handed-out challenge nor edits to a link's code", async () => {
  const page = await open(SHARED.link);
  const rigFile = fileOf("other.json", JSON.stringify(RIG_FILE));
  const [brief, delay] = [await briefOf(page), await delayOf(page)];
  let code = SHARED.settings.code;
  for (const [leave, comeBack] of [
    [() => chooseRig(page, "Acrobot"), () => chooseRig(page, "Cart-pole")],
    [
      () => upload(page, "Open…", rigFile).then(() => showsText(page, ".desk", /untried/)),
      () => reload(page).then(() => press(page, "Back to the given challenge")),
    ],
  ]) {
    await typeAtEnd(page, "// More");
    code += "// More";
    await leave();
    assert.equal(await isLent(page), false);
    await comeBack();
    await becomesLent(page);
    assert.deepEqual(
      [await saved(page), await briefOf(page), await delayOf(page)],
      [code, brief, delay],
    );
  }
  assert.deepEqual(page.problems, []);
});

test("rig files of one name have a draft each, and can start from each other's", async () => {
  const page = await open("#planner");
  const openRig = async (rig) => {
    const old = await page.$("furiko-scene");
    await upload(page, "Open…", fileOf("rig.json", JSON.stringify(rig)));
    await page.waitForFunction((scene) => !scene.isConnected, {}, old);
  };
  await openRig(RIG_FILE);
  await typeAtEnd(page, "// First");
  await openRig({ ...RIG_FILE, gravity: [0, 0, -9.7] });
  assert.doesNotMatch(await saved(page), /First/);
  const menu = await find(page, "combobox", "Drafts for other rig files named “furuta”");
  await menu.select("0");
  await typeAtEnd(page, " and second");
  assert.match(await saved(page), /First and second$/);
  await openRig(Object.fromEntries(Object.entries(RIG_FILE).reverse()));
  assert.match(await saved(page), /First$/);
});

test("a robot's model is sent to the importer, and no file is skipped in silence", async () => {
  const page = await open("#planner");
  const [before, code] = [await saved(page), fileOf("mine.js", DRAFT[1])];
  for (const [name, text] of [
    ["arm.urdf", '<?xml version="1.0"?><robot name="arm"/>'],
    ["bare.txt", '<!-- An arm -->\n<robot name="arm"/>'],
    ["scene.xml", Buffer.from("\ufeff<mujoco></mujoco>", "utf16le")],
    ["arm.xacro", ""],
  ]) {
    await upload(page, "Open…", code, fileOf(name, text));
    await tells(page, new RegExp(`${name}.*furiko import`));
  }
  await upload(page, "Open…", code, fileOf("theirs.js", DRAFT[1]));
  await tells(page, /at most one file of code/);
  assert.equal(await saved(page), before);
});

test("on a phone, the tiny figures of a small rig show whole and apart", async () => {
  const page = await open("#lesson=planner&rig=furuta&v=1", { width: 360, height: 640 });
  const code = (await saved(page)).replace(
    /const Q = \[[^,]+, [^,]+/,
    "const Q = [0.0000016, 0.000123456",
  );
  await typeAtEnd(page, code, { replace: true });
  await trigger(page, "Run");
  await scoresOf(page);
  const cut = await page.$$eval(".score td, .tuner input", (parts) =>
    parts
      .filter((part) => part.scrollWidth > part.clientWidth)
      .map((part) => part.value ?? part.textContent),
  );
  assert.deepEqual(cut, []);
  assert.equal(await page.$eval(".tuner input", ({ value }) => value), "1.6e-6");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});
