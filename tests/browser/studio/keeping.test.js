// Nothing that a user has done goes without a word and a way back.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { unzipSync } from "fflate";
import { launchBrowser } from "../../support/browser.js";
import { startServer } from "../../support/server.js";
import {
  blackPng,
  fspyParameters,
  fspyProject,
  pixelDistance,
} from "../../web/tools/camera/fixtures.js";
import { CORNERS, TRUTH, phonePhoto, quartered } from "./photos.js";
import { StudioPage } from "./studio-page.js";

const fixture = (name) =>
  fs.readFileSync(new URL(`../../web/pages/studio/fixtures/${name}`, import.meta.url));
const OTHER_PHOTO = ["other.png", blackPng(400, 300)];
let browser, server, studio, jpeg;

before(async () => {
  [browser, server] = await Promise.all([
    launchBrowser({ args: ["--disable-3d-apis"] }),
    startServer(),
  ]);
});
after(() => Promise.all([browser?.close(), server?.close()]));
beforeEach(async () => {
  studio = await StudioPage.open(browser, server);
  jpeg ??= await phonePhoto(studio.page);
});
afterEach(() => studio.close());

const message = (tab = studio) => tab.text("#message-text");
const step = () => studio.page.$eval("#studio", ({ dataset }) => dataset.step);
const isShown = (selector) => studio.page.$eval(selector, (element) => element.checkVisibility());

async function mark() {
  await studio.drop(["lab.jpg", jpeg]);
  for (const [i, corner] of CORNERS.entries()) await studio.dragHandle(`corners-${i}`, corner);
  return studio.draft();
}

test("each thing that replaces the marks says so, and one Undo brings them back", async () => {
  const work = await mark();
  const cameraParameters = fspyParameters(TRUTH);
  const ways = [
    () => studio.drop(OTHER_PHOTO),
    () => studio.drop(["room.fspy", fspyProject({ cameraParameters }, OTHER_PHOTO[1])]),
    () => studio.drop(OTHER_PHOTO, ["room.json", JSON.stringify(cameraParameters)]),
    () => studio.drop(["old.zip", fixture("site-v1.zip")]),
    () => studio.paste('<furiko-scene photo="elsewhere.jpg"></furiko-scene>'),
  ];
  for (const way of ways) {
    await way();
    assert.match(await message(), /replaced the earlier .*marks/, `${way}`);
    await studio.answer("Undo");
    assert.deepEqual(await studio.draft(), work);
  }

  await studio.drop(OTHER_PHOTO);
  await studio.reload();
  await studio.click("#undo");
  assert.deepEqual(await studio.draft(), work);
  assert.ok(pixelDistance(await studio.handleAt("corners-2"), CORNERS[2]) < 1);

  await studio.click("#step-photo");
  await studio.click("#start-over");
  assert.equal(await studio.page.evaluate(() => localStorage["furiko.studio.past"]), "[]");
});

test("a bad file in a drop, a bad tag and a turn of the photo leave the marks alone", async () => {
  const work = await mark();
  const failures = [
    [() => studio.drop(OTHER_PHOTO, ["notes.txt", "Notes."]), /^notes.txt: This is not/],
    [() => studio.drop(OTHER_PHOTO, ["logo.png", jpeg.subarray(0, 900)]), /^logo.png.*cut off/],
    [() => studio.drop(OTHER_PHOTO, ["lab.jpg", jpeg]), /too many/],
    [() => studio.paste("The <furiko-scene> element is new."), /no Furiko tag/],
    [() => studio.paste('<furiko-scene photo="a.jpg" fov="4'), /no Furiko tag/],
    [() => studio.paste('<furiko-scene photo="a.jpg" light="0 5">'), /light is "0 5"/],
  ];
  for (const [way, expected] of failures) {
    await way();
    assert.match(await message(), expected);
    assert.deepEqual(await studio.draft(), work);
  }
  await studio.drop(["again.jpg", jpeg]);
  assert.match(await message(), /marks are kept/);
  await studio.click("#step-photo");
  await studio.click("#turn-photo");
  await studio.click("#step-floor");
  const { x, y } = CORNERS[2];
  assert.ok(pixelDistance(await studio.handleAt("corners-2"), { x: 1536 - y, y: x }) < 1);
});

test("a second tab follows the first, and cannot overwrite its marks unseen", async () => {
  const second = await studio.openTab();
  await studio.page.bringToFront();
  const work = await mark();
  await second.page.bringToFront();
  await second.page.waitForFunction(() => /found/.test(document.querySelector("#fit").textContent));
  await second.click("#step-photo");
  assert.deepEqual((await second.draft()).corners, work.corners);
  await second.drop(OTHER_PHOTO);
  await studio.page.bringToFront();
  await studio.page.waitForSelector("#message:not([hidden])");
  assert.match(await message(), /Another tab/);
  await studio.answer("Undo");
  await studio.reload();
  assert.ok(pixelDistance(await studio.handleAt("corners-2"), CORNERS[2]) < 1);
});

test("a picture meant as a logo is one, and a wrong guess takes one click", async () => {
  const { photo, corners } = await mark();
  await studio.click("#next");
  const crest = await quartered(studio.page, "image/png", 200, 80);
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  for (const [target, file] of [
    ["#grip", ["IMG_2.jpg", await quartered(studio.page, "image/jpeg", 1200, 900)]],
    ["body", ["crest.png", crest]],
    ["body", ["crest.svg", svg, "image/svg+xml"]],
  ]) {
    await studio.dropOn(target, file);
    const draft = await studio.draft();
    assert.deepEqual([draft.photo, draft.corners, Boolean(draft.logo)], [photo, corners, true]);
    await studio.answer("Undo");
  }
  await studio.click("#step-floor");
  await studio.drop(["geologo.png", crest]);
  await studio.answer("the logo");
  const draft = await studio.draft();
  assert.deepEqual([draft.photo, draft.corners, Boolean(draft.logo)], [photo, corners, true]);
});

test("a zip brings back the marks, the folder and the size; a tag, all but the marks", async (t) => {
  await mark();
  await studio.set("#size", "60");
  await studio.click("#step-publish");
  await studio.type("#folder", "/uploads/rig/");
  const [work, iframe, tag] = [
    await studio.draft(),
    await studio.code("iframe"),
    await studio.code(),
  ];
  const zip = await studio.downloadZip();
  assert.deepEqual(
    Object.keys(unzipSync(zip)).filter((name) => !name.startsWith("furiko-site/")),
    [],
  );

  const other = await StudioPage.open(browser, server);
  t.after(() => other.close());
  const unpacked = Object.entries(unzipSync(zip))
    .map(([name, bytes]) => [name.replace("furiko-site/", ""), bytes])
    .filter(([name]) => /^[^/]+$/.test(name));
  for (const files of [[["furiko-site.zip", zip]], unpacked]) {
    await other.drop(...files);
    assert.deepEqual([(await other.draft()).corners, await other.code()], [work.corners, tag]);
    await other.click("#undo");
  }
  for (const code of [tag, iframe]) {
    await other.paste(code);
    await other.drop(["lab.jpg", OTHER_PHOTO[1]]);
    assert.match(await message(other), /does not look like lab\.jpg/);
    assert.equal((await other.draft()).photo.id, null);
    await other.drop(["IMG_1.jpg", jpeg]);
    const { size, folder } = await other.draft();
    assert.deepEqual([size, folder, await other.code()], [0.6, "/uploads/rig/", tag]);
    await other.click("#undo");
  }
  await other.drop(OTHER_PHOTO);
  await other.answer("anyway");
  assert.equal((await other.draft()).photo.width, 400);
});

test("the zip, the tag and the iframe of version 1 still resume", async () => {
  const expected = fixture("tag-v1.txt")
    .toString()
    .match(/version=[^]*label=".*"/)[0];
  await studio.drop(["furiko-site.zip", fixture("site-v1.zip")]);
  await studio.click("#step-publish");
  await studio.type("#folder", "/~lab/");
  const fromZip = await studio.code();
  assert.ok(fromZip.includes(expected), fromZip);
  assert.match(fromZip, /data-style="--furiko-rod1: #008060; aspect-ratio/);
  const { "furiko-site/lab.jpg": photo, "furiko-site/logo.png": logo } = unzipSync(
    await studio.downloadZip(),
  );
  assert.ok(logo);
  for (const name of ["tag-v1.txt", "iframe-v1.txt"]) {
    await studio.click("#step-photo");
    await studio.click("#start-over");
    await studio.paste(fixture(name).toString());
    await studio.drop(["renamed.jpg", photo]);
    assert.match(await message(), /made for lab\.jpg.*another name/);
    await studio.click("#dismiss");
    assert.equal(await studio.code(), fromZip);
  }
});

test("Publish warns of absent and of bad marks, and leads back to them", async () => {
  await studio.drop(["lab.jpg", jpeg]);
  await studio.click("#step-publish");
  assert.ok(await isShown("#doubt"));
  await studio.click("#check-floor");
  for (const [i, corner] of CORNERS.entries()) await studio.dragHandle(`corners-${i}`, corner);
  const tag = await studio.code();
  assert.equal(await isShown("#doubt"), false);
  await studio.click("#step-floor");
  await studio.dragHandle("corners-0", { ...CORNERS[1], x: 1900 });
  assert.equal((await studio.code()).match(/camera-roll.*/)[0], tag.match(/camera-roll.*/)[0]);
  assert.match(await studio.text("#doubt"), /crosses itself/);
});

test("Back and Forward go through the steps, and Next stops at a refused number", async () => {
  await studio.drop(["lab.jpg", jpeg]);
  await studio.type("#camera-height", "tall");
  await studio.click("#next");
  const isNoteOnTop = await studio.page.$eval("#camera-height-problem", (note) => {
    const { left, bottom } = note.getBoundingClientRect();
    return document.elementFromPoint(left + 5, bottom - 5) === note;
  });
  assert.deepEqual([await step(), isNoteOnTop], ["floor", true]);
  await studio.type("#camera-height", "1,4");
  await studio.click("#next");
  await studio.click("#next");
  await studio.reload();
  for (const [delta, expected] of [
    [-1, "rig"],
    [-1, "floor"],
    [-1, "photo"],
    [2, "rig"],
  ]) {
    await studio.page.evaluate((delta) => history.go(delta), delta);
    await studio.page.waitForSelector(`#studio[data-step=${expected}]`);
  }
});

test("Reset colours leaves the shadow", async () => {
  await studio.click("#sample");
  await studio.click("#next");
  await studio.set("#shadow", "20");
  await studio.set("#colour-rod1", "#00ff00");
  await studio.click("#reset-colours");
  assert.deepEqual((await studio.draft()).styles, { "--furiko-shadow": "0.2" });
});

test("the demo hands over its rig with the photo", async () => {
  const { page } = studio;
  await page.goto(`${server.url}index.html`);
  await page.waitForFunction(() => document.querySelector("furiko-scene")?.simulation);
  await studio.reveal("#rigs");
  await page.click("#rigs [value=acrobot]");
  const file = `${studio.downloads}/lab.jpg`;
  fs.writeFileSync(file, jpeg);
  await (await page.$(".stage-controls [type=file]")).uploadFile(file);
  await page.waitForSelector("#photo-report a", { visible: true });
  await page.$eval("#photo-report a", (link) => link.click());
  await page.waitForSelector("#studio[data-step=floor]");
  assert.deepEqual([(await studio.attributes()).rig, await step()], ["acrobot", "floor"]);
});
