// What is typed and not taken is never passed over in silence, and nothing stale speaks for it.
import assert from "node:assert/strict";
import { after, afterEach, beforeEach, test } from "node:test";
import { launchBrowser } from "../../support/browser.js";
import { descriptionOf } from "../../support/controls.js";
import { startServer } from "../../support/server.js";
import { blackPng } from "../../web/tools/camera/fixtures.js";
import { StudioPage } from "./studio-page.js";

const FOLDER = "The folder's address, if you put it elsewhere";
const [browser, server] = await Promise.all([
  launchBrowser({ args: ["--disable-3d-apis"] }),
  startServer(),
]);
after(() => Promise.all([browser.close(), server.close()]));

let studio;
beforeEach(async () => {
  studio = await StudioPage.open(browser, server);
  await studio.drop(["lab.png", blackPng(800, 600)]);
  await studio.next();
});
afterEach(() => studio.close());

test("no way to another step passes a refused number, until it is mended or given up", async () => {
  const label = "Rod 1, length (m)";
  await studio.chooseRig("cart-pole");
  await studio.unfold("Lengths");
  await studio.type(label, "0.4");
  assert.match(await studio.verdict(), /It stands/);
  await studio.type(label, "35");
  assert.doesNotMatch(await studio.words(), /It stands/);
  await studio.page.click("summary::-p-text(Lengths)");
  for (const leave of [
    () => studio.next(),
    () => studio.press("Publish"),
    () => studio.press("Floor"),
    () => studio.page.evaluate(() => history.back()),
  ]) {
    await leave();
    await studio.page.waitForSelector("::-p-text(has not been taken)");
    assert.deepEqual([await studio.step(), await studio.valueOf(label)], ["Rig", "35"], `${leave}`);
    await studio.press("Close");
  }
  await studio.next();
  await studio.answer("Go on without it");
  assert.equal(await studio.step(), "Publish");
  await studio.press("Rig");
  assert.equal(await studio.valueOf(label), "0.4");
});

test("a half-filled DC motor gets no verdict, also after a reload, and is not published unremarked", async () => {
  for (const rig of ["furuta", "pendubot"]) {
    await studio.chooseRig(rig);
    await studio.unfold("Motor");
    await studio.type("Largest torque at the joint (N·m)", rig === "furuta" ? "0.08" : "6");
    if (rig === "furuta") assert.match(await studio.verdict(), /It stands/);
    await studio.pick("DC motor");
    await studio.type("Supply (V)", "12");
    await studio.reload();
    const words = await studio.words();
    assert.match(words, /lacks some of its numbers/);
    assert.doesNotMatch(words, /It stands|Motor: /);
    await studio.next();
    assert.equal(await studio.step(), "Rig");
  }
  await studio.unfold("Motor");
  await studio.type("Resistance (Ω)", "2");
  await studio.type("Torque constant (N·m/A)", "0.5");
  assert.match(await studio.words(), /Motor: 12\sV/);
});

test("a folder's address that no page could use gives its reason, and no code", async () => {
  const tag = await studio.code();
  for (const [address, reason] of [
    ["www.lab.edu/rig", /https:\/\//],
    ["C:\\site", /on your computer/],
  ]) {
    await studio.type(FOLDER, address);
    assert.match(await descriptionOf(studio.page, FOLDER), reason);
    assert.equal(await studio.shows("Copy"), false);
  }
  await studio.type(FOLDER, "https://www.lab.edu/rig");
  assert.equal(await studio.code(), tag.replaceAll("furiko-site/", "https://www.lab.edu/rig/"));

  const draft = { ...(await studio.draft()), folder: "www.lab.edu/rig" };
  await studio.page.evaluate(
    (json) => (localStorage["furiko.studio"] = json),
    JSON.stringify(draft),
  );
  await studio.reload();
  assert.match(await studio.words(), /Mend the folder's address.*https/);
});

test("a tag brings back the table, and choosing the table again changes nothing", async () => {
  await studio.pick("On a table");
  await studio.type("Height (m)", "0.9");
  const [iframe, tag] = [await studio.code("iframe"), await studio.code()];
  for (const code of [tag, iframe]) {
    await studio.startOver();
    await studio.paste(code);
    assert.equal(await studio.valueOf("Height (m)"), "0.9");
    await studio.pick("On the floor");
    await studio.pick("On a table");
    await studio.type("Height (m)", "0.9");
    assert.equal(await studio.code(), tag);
  }
});
