// From a dropped log to a fitted rig, and to a served page that replays the log.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { unzipSync, zipSync } from "fflate";
import { loadEngine } from "furiko/engine";
import { launchBrowser, openPage } from "../../support/browser.js";
import { STRICT_POLICY, sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";
import { simulatedLog } from "../../web/pages/studio/simulated-log.js";
import { phonePhoto } from "./photos.js";
import { PHONE, StudioPage } from "./studio-page.js";

const POLICY = `${STRICT_POLICY["content-security-policy"]}; img-src 'self' blob:`;
const engine = await loadEngine();
const LOG = await simulatedLog(engine);
const fixture = (name) =>
  fs.readFileSync(new URL(`../../web/pages/studio/fixtures/${name}`, import.meta.url));

let browser, server;
before(async () => {
  [browser, server] = await Promise.all([
    launchBrowser({ args: ["--disable-3d-apis"] }),
    startServer({ headers: { "content-security-policy": POLICY } }),
  ]);
});
after(() => Promise.all([browser?.close(), server?.close()]));

async function open(t, options) {
  const studio = await StudioPage.open(browser, server, options);
  t.after(async () => {
    const { problems } = studio.page;
    await studio.close();
    assert.deepEqual(problems, []);
  });
  return studio;
}

const sees = (studio, text) => studio.page.waitForSelector(`::-p-text(${JSON.stringify(text)})`);
const canFit = (studio) => studio.page.waitForSelector(".panel > button:enabled");

async function fit(studio) {
  await canFit(studio);
  await studio.press("Fit");
  return studio.text(".fit-result .notice");
}

/** The rows of the table of numbers, as they read. */
const numbers = (studio) =>
  studio.page.$$eval('[aria-label="The rig\'s numbers"] tbody tr', (rows) =>
    rows.map((row) => row.innerText.replace(/\s+/g, " ")),
  );

test("a dropped log is fitted and published, and the served page replays it and takes a poke", async (t) => {
  const studio = await open(t);
  const photo = ["lab.jpg", await phonePhoto(studio.page)];
  await studio.drop(photo);
  await studio.next();
  await studio.chooseRig("cart-pole");
  await studio.drop(["run <1>.csv", LOG]);
  assert.equal(await studio.step(), "Log");
  assert.match(await fit(studio), /Good fit/);
  assert.equal((await studio.page.$$(".plots figure > svg")).length, 2);
  const table = await numbers(studio);
  assert.ok(
    table.some((row) => /^angle1: viscous friction .* ± /.test(row)),
    `${table}`,
  );

  await studio.press("Use the fitted rig");
  await studio.answer("Undo");
  assert.equal(await studio.valueOf("Rig", "combobox"), "cart-pole");
  await studio.press("Use the fitted rig");
  assert.match(await studio.verdict(), /^It stands\./);
  await studio.set("Length", "3");
  await studio.set("Start", "20");
  await studio.press("This log is simulated, and the page should say so", "checkbox");
  await studio.press("Play this stretch on the page");
  await studio.reload();
  await sees(studio, "plays run <1>.csv from 2 s to 7 s");
  assert.deepEqual(await numbers(studio), table);

  const [tag, zip] = [await studio.code(), await studio.downloadZip()];
  assert.match(tag, /recording="furiko-site\/recording-\w+\.json"/);
  const files = unzipSync(zip);
  const isLog = (name) => Buffer.from(files[name]).equals(Buffer.from(LOG));
  assert.deepEqual(Object.keys(files).filter(isLog).map(path.dirname), ["furiko-logs"]);

  const site = await startServer({ root: studio.downloads, routes: files, headers: STRICT_POLICY });
  const page = await openPage(browser, `${site.url}furiko-site/index.html`, {
    width: 480,
    height: 400,
  });
  t.after(() => Promise.all([page.close(), site.close()]));
  await page.evaluate(sceneReady);
  await page.waitForFunction(() => document.querySelector("furiko-scene").playback?.time > 0.2);
  const played = await page.$eval("furiko-scene", (scene) => {
    const { playing, simulated, duration, error, at } = scene.playback;
    scene.addEventListener("poke", () => (window.isPoked = true));
    const said = scene.shadowRoot.textContent;
    return { playing, simulated, duration, error, said, state: [...at(1).state] };
  });
  assert.deepEqual([played.playing, played.simulated, played.duration], [true, true, 5]);
  assert.match(played.said, /simulated/i);
  assert.ok(
    played.error.hinges < 0.01 && played.error.slides < 0.002,
    JSON.stringify(played.error),
  );
  const row = LOG.split("\r\n").find((line) => line.startsWith("3000,00;"));
  const [, cart, angle] = row.split(";").map((cell) => Number(cell.replace(",", ".")));
  assert.ok(Math.abs(1000 * played.state[0] - cart) < 1, `${played.state} for ${row}`);
  assert.ok(
    Math.abs((180 / Math.PI) * played.state[1] - angle) < 0.2,
    `${played.state} for ${row}`,
  );

  const { x, y } = await page.$eval("furiko-scene", (scene) => {
    const { left, top } = scene.getBoundingClientRect();
    const { x, y } = scene.project(scene.toWorld(scene.simulation.pointOn(1, 1)));
    return { x: left + x, y: top + y };
  });
  await page.mouse.click(x, y);
  await page.waitForFunction(() => window.isPoked);
  const live = await page.$eval("furiko-scene", (scene) => {
    const { playing } = scene.playback;
    while (scene.simulation.mode !== "balancing" && scene.simulation.time < 7) scene.step(100);
    return [playing, scene.simulation.mode];
  });
  assert.deepEqual(live, [false, "balancing"]);
  assert.deepEqual(page.problems, []);

  await studio.page.bringToFront();
  await studio.startOver();
  await studio.drop(["furiko-site.zip", zip]);
  assert.equal(await studio.code(), tag);
  await studio.press("Log");
  await sees(studio, "from 2 s to 7 s");
  assert.deepEqual(await numbers(studio), table);

  await studio.startOver();
  await studio.paste(tag);
  const named = Object.entries(files)
    .filter(([name]) => /\/(rig|recording)-\w+\.json$/.test(name))
    .map(([name, bytes]) => [path.basename(name), bytes]);
  await studio.drop(photo);
  assert.ok(await studio.shows("Choose the recording"));
  await studio.drop(...named);
  assert.equal(await studio.code(), tag);
  await studio.press("Rig");
  await studio.chooseRig("furuta");
  await sees(studio, "The recording is of a rig with other joints");
});

test("the rig file and the report are saved, and a new fit can be recorded again", async (t) => {
  const studio = await open(t);
  const [name, header] = ["<b>run &amp; 1.csv", "Cart <b>&lt; (mm)"];
  await studio.drop([name, LOG.replace("Cart (mm)", `"${header}"`)]);
  await sees(studio, "Is this the right rig?");
  await studio.chooseRig("cart-pole");
  await fit(studio);

  await studio.press("Save the rig file");
  const { file } = await engine.loadRig(JSON.parse(await studio.downloaded(".json")));
  const { damping } = file.bodies.find(({ joint }) => joint?.name === "angle1").joint;
  assert.ok(Math.abs(damping - 0.004) < 2e-4, `${damping}`);

  await studio.press("Save the report");
  const page = await openPage(browser);
  t.after(() => page.close());
  await page.setContent(`${await studio.downloaded(".html")}`);
  const text = await page.$eval("main", (main) => main.innerText);
  for (const words of ["The fit of cart-pole", "The fit is good", `cart, in ${name}`, header])
    assert.ok(text.includes(words), words);
  assert.deepEqual([await page.$("b"), page.problems], [null, []]);
  assert.ok(await page.$("svg[role=img] .after"));

  await studio.page.bringToFront();
  await studio.press("Use the fitted rig");
  await studio.verdict();
  await studio.press("This log is simulated, and the page should say so", "checkbox");
  await studio.press("Play this stretch on the page");
  await fit(studio);
  await sees(studio, "The page plays a recording of");
  assert.ok(await studio.page.$(".fit-result [type=checkbox]:checked"));
});

test("unclear columns are asked for, a wrong choice is called poor, and a fit can be cancelled", async (t) => {
  const studio = await open(t);
  const headers = ["Time (ms)", "A", "B", "C"];
  await studio.drop(["a.csv", await simulatedLog(engine, { headers })]);
  await studio.chooseRig("cart-pole");
  await sees(studio, "do not tell which column");
  await studio.choose("Position of cart", "A");
  await studio.choose("Position of angle1", "B");
  await canFit(studio);
  assert.equal(await studio.valueOf("Motor on cart", "combobox"), "off");
  assert.match(await fit(studio), /Poor fit[^]*No column was given for the motor/);
  assert.equal(await studio.shows("Use the fitted rig"), false);

  await studio.choose("Motor on cart", "C");
  assert.equal(await studio.page.$(".fit-result"), null);
  await canFit(studio);
  const work = await studio.draft();
  // A worker that never answers leaves time to press the button.
  server.routes["pages/studio-worker.js"] = "";
  await (await studio.page.$(".panel > button")).click();
  await studio.press("Cancel");
  delete server.routes["pages/studio-worker.js"];
  assert.match(await studio.message(), /Cancelled/);

  for (const [name, content, expected] of [
    ["notes.csv", "who,what\nme,this\n", /notes\.csv holds no table of numbers/],
    ["run.xlsx", "PK\x03\x04", /Save this one as CSV/],
    ["r.json", '{"format": "furiko-recording", "version": 99}', /recording cannot be used/],
  ]) {
    await studio.drop([name, content]);
    assert.match(await studio.message(), expected);
  }
  assert.deepEqual(await studio.draft(), work);

  await studio.drop(["b.csv", LOG], ["b.csv", LOG]);
  await studio.press("Remove b.csv (2)");
  await studio.press("Remove b.csv");
  await studio.chooseRig("triple-cart-pole");
  await sees(studio, "the log has too few");
  await studio.press("Remove a.csv");
  assert.equal(await studio.step(), "Photo");
});

test("the frozen zip with a fit resumes, fits a phone in Japanese, and passes axe-core", async (t) => {
  const studio = await open(t, { viewport: PHONE });
  await studio.drop(["furiko-site.zip", fixture("site-v3-log.zip")]);
  assert.equal(await studio.code(), fixture("tag-v3-log.txt").toString().trim());
  await studio.press("Log");
  await sees(studio, "The fitted rig is in use");
  await sees(studio, "from 2 s to 7 s");
  await canFit(studio);
  await studio.page.evaluate(axe.source);
  for (const language of ["日本語", "English"]) {
    await studio.press(language);
    const found = await studio.page.evaluate(async () => [
      ...(await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].target}`),
      document.documentElement.scrollWidth,
    ]);
    assert.deepEqual(found, [PHONE.width], language);
  }

  // The site's folder alone, as it comes back from the server.
  const files = Object.entries(unzipSync(fixture("site-v3-log.zip")));
  const site = Object.fromEntries(files.filter(([name]) => name.startsWith("furiko-site/")));
  await studio.startOver();
  await studio.drop(["site.zip", zipSync(site)]);
  assert.equal(await studio.code(), fixture("tag-v3-log.txt").toString().trim());
  await studio.press("Log");
  await sees(studio, "is not here. Drop it again");
});
