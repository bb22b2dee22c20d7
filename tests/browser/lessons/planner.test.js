// Beat the planner, under the strict content policy.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { ROOT } from "../../../scripts/build/paths.js";
import { enter, exported, isOpen, openLesson, showsText, stepBy, textOf } from "./lessons-page.js";

const FROZEN = path.join(ROOT, "tests/web/pages/lessons/planner-link-v1.json");
const SHARED = JSON.parse(fs.readFileSync(FROZEN, "utf8"));
/** As version 1 stores it. */
const DRAFT = ["furiko.controller.v1.cart-pole", "// Mine\nconst control = () => 0;\n"];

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
const press = (page, selector) => page.$eval(selector, (button) => button.click());
const isLent = (page) => page.$eval(".lent", ({ hidden }) => !hidden);

async function saved(page, selector) {
  await press(page, selector);
  return page.evaluate(() => window.saved.pop().blob.text());
}

async function typeAtEnd(page, text, { replace } = {}) {
  await page.focus(".editor >>> .cm-content");
  await page.keyboard.down("Control");
  await page.keyboard.press(replace ? "a" : "End");
  await page.keyboard.up("Control");
  await page.keyboard.sendCharacter(text);
  await page.waitForSelector("#run + .note:not([hidden])");
}

/** Time, effort and cost in every digit, the student's and then the planner's. */
async function scoresOf(page) {
  await page.waitForFunction(() => {
    const isStale = !document.querySelector("#run + .note").hidden;
    const results = [...document.querySelectorAll("[data-figure=result]")];
    return !isStale && results.every(({ textContent }) => /[^…]$/.test(textContent));
  });
  return page.$$eval(".score td:not([data-figure=result])", (cells) =>
    cells.map(({ title }) => title),
  );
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
  const [gain, poles] = [await textOf(page, ".gain"), await textOf(page, "#pole-values")];
  await enter(page, "[name=Q0]", "40,5");
  assert.notEqual(await textOf(page, ".gain"), gain);
  assert.notEqual(await textOf(page, "#pole-values"), poles);
  await typeAtEnd(page, "K[0][1] *= 1.1;");
  await press(page, "#share");
  const link = await (await page.waitForFunction(() => window.copied)).jsonValue();
  const scores = await scoresOf(page);
  const code = await saved(page, "#save-code");
  assert.match(code, /const Q = \[40\.5, [^]*\*= 1\.1;$/);
  assert.notDeepEqual(scores.slice(0, 3), unedited.slice(0, 3));
  assert.deepEqual(page.problems, []);

  const reader = await open(new URL(link).hash, { lang: "ja" });
  assert.ok(await isLent(reader));
  assert.deepEqual(await scoresOf(reader), scores);
  assert.deepEqual(marked("pokes", fileOf("shared.js", await saved(reader, "#save-code"))), scores);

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
  assert.match(await saved(page, "#save-code"), /lqr\(Q, R\)[^]*A first thought$/);

  await page.evaluate(
    (draft, link) => (localStorage.setItem(...draft), (location.hash = link)),
    DRAFT,
    SHARED.link,
  );
  await page.waitForSelector('[aria-busy="false"] .lent:not([hidden])');
  await typeAtEnd(page, "// Theirs, edited");
  await page.waitForFunction((link) => location.hash !== link, {}, SHARED.link);
  await reload(page);
  const theirs = `${SHARED.settings.code}// Theirs, edited`;
  assert.equal(await saved(page, "#save-code"), theirs);
  await press(page, "#my-draft");
  assert.deepEqual([await isLent(page), await saved(page, "#save-code")], [false, DRAFT[1]]);

  await page.goBack();
  await page.waitForSelector('[aria-busy="false"] .lent:not([hidden])');
  await press(page, "#keep");
  assert.equal(await page.evaluate((key) => localStorage.getItem(key), DRAFT[0]), theirs);
  await press(page, "#go-back");
  await press(page, "#starter-pid");
  await press(page, "#go-back");
  assert.equal(await page.evaluate((key) => localStorage.getItem(key), DRAFT[0]), DRAFT[1]);

  await page.select("[name=rig]", "two-wheeler");
  await page.waitForSelector("[name=Q6]");
  assert.match(await saved(page, "#save-code"), /leftTorque/);
  await page.select("[name=rig]", "cart-pole");
  await page.waitForSelector("[name=Q6]", { hidden: true });
  assert.equal(await saved(page, "#save-code"), DRAFT[1]);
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
    ["fetch('lessons.html');", /'fetch' is not defined/],
    ["throw '<img src=x>';", /"<img src=x>"/],
  ]) {
    await typeAtEnd(page, `function control() {\n  ${body}\n}`, { replace: true });
    await press(page, "#run");
    await showsText(page, "#fault", new RegExp(`^Line 2, .*${cause.source}`));
    assert.equal(await textOf(page, ".editor >>> .faulty"), `  ${body}`);
    const { top, bottom } = await page.$eval("#fault", (fault) =>
      fault.getBoundingClientRect().toJSON(),
    );
    assert.ok(top >= 0 && bottom <= page.viewport().height, body);
  }
  await press(page, "#starter-lqr");
  await showsText(page, "#score-own", /passed/);
  assert.deepEqual([await textOf(page, "#fault"), requests, page.problems], ["", [], []]);
});

test("a lecturer's challenge and a rig file open, and a saved challenge marks alike", async () => {
  const page = await open("#planner");
  const choose = async (...files) => (await page.$("#chooser")).uploadFile(...files);
  await choose(fileOf("wrong.json", '{ "version": 1, "rig": "cart-pole", "delay": 9 }'));
  await showsText(page, "#message", /wrong.json.*delay must be/);

  const code = fileOf("handed-in.js", Buffer.from(`\ufeff${SHARED.settings.code}`, "utf16le"));
  await choose(code, fileOf("week-5.json", SHARED.settings.file));
  await showsText(page, "#brief", /Week 5/);
  await page.focus("[name=noise]");
  await page.keyboard.press("ArrowLeft");
  await showsText(page, "#brief", /changed the conditions/);
  const challenge = await saved(page, "#save-challenge");
  assert.deepEqual(JSON.parse(challenge), { ...JSON.parse(SHARED.settings.file), noise: 0 });
  assert.deepEqual(await scoresOf(page), marked(fileOf("saved.json", challenge), code));

  await choose(path.join(ROOT, "rigs/furuta/furuta.json"));
  await showsText(page, ".desk", /untried/);
  await reload(page);
  await showsText(page, "#score-own", /passed/);
  assert.equal(await page.$eval("furiko-scene", ({ simulation }) => simulation.rig.name), "furuta");
  assert.deepEqual(page.problems, []);
});

test("replaced code comes back, whatever was chosen since", async () => {
  const page = await open("#planner");
  const leaveRig = async () => {
    await page.select("[name=rig]", "two-wheeler");
    await page.waitForSelector("[name=Q6]");
  };
  for (const [link, code, leave] of [
    [undefined, DRAFT[1], leaveRig],
    [SHARED.link, SHARED.settings.code, leaveRig],
    [SHARED.link, SHARED.settings.code, () => press(page, "#my-draft")],
  ]) {
    if (link) {
      await page.evaluate((to) => history.replaceState(null, "", to), link);
      await reload(page);
    } else await typeAtEnd(page, code, { replace: true });
    await press(page, "#starter-pid");
    await leave();
    const left = await page.$("#run");
    await press(page, "#go-back");
    await page.waitForFunction((button) => !button.isConnected, {}, left);
    await isOpen(page, "planner");
    assert.deepEqual([await saved(page, "#save-code"), await isLent(page)], [code, Boolean(link)]);
    assert.equal(await page.evaluate((key) => localStorage.getItem(key), DRAFT[0]), DRAFT[1]);
  }
  assert.deepEqual(page.problems, []);
});

test("a challenge is handed out without its answer, and a student's work on it is kept", async () => {
  const lecturer = await open(SHARED.link);
  await typeAtEnd(lecturer, "// The answer");
  await press(lecturer, "#hand-out");
  const { hash } = new URL(await (await lecturer.waitForFunction(() => window.copied)).jsonValue());

  const student = await open(hash);
  await showsText(student, "#brief", /Week 5/);
  assert.doesNotMatch(await saved(student, "#save-code"), /The answer/);
  await typeAtEnd(student, "// My try");
  await student.evaluate((to) => history.replaceState(null, "", to), hash);
  await reload(student);
  assert.match(await saved(student, "#save-code"), /My try$/);
});

test("on a phone each gain stays on one line, and in the page", async () => {
  const page = await open("#lesson=planner&rig=two-wheeler&v=1", { width: 360, height: 640 });
  await showsText(page, ".gain", /\d/);
  const broken = await page.$$eval(".gain", (cells) =>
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
  await (await page.$("#chooser")).uploadFile(fileOf("sticky.json", JSON.stringify(challenge)));
  await showsText(page, ".desk", /dry friction/);
});
