// Nothing that a user has done goes without a word and a way back.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { unzipSync } from "fflate";
import { launchBrowser } from "../../support/browser.js";
import { press, upload } from "../../support/controls.js";
import { startServer } from "../../support/server.js";
import {
  blackPng,
  fspyParameters,
  fspyProject,
  pixelDistance,
} from "../../web/tools/camera/fixtures.js";
import { CORNERS, TRUTH, phonePhoto, quartered } from "./photos.js";
import { SCENE, StudioPage } from "./studio-page.js";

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

const message = (tab = studio) => tab.message();

async function mark() {
  await studio.drop(["lab.jpg", jpeg]);
  await studio.markCorners(CORNERS);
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
  await studio.press("Undo");
  assert.deepEqual(await studio.draft(), work);
  assert.ok(pixelDistance(await studio.handleAt("Corner 3"), CORNERS[2]) < 1);

  await studio.startOver();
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
  await studio.press("Photo");
  await studio.press("Turn 90°");
  await studio.press("Floor");
  const { x, y } = CORNERS[2];
  assert.ok(pixelDistance(await studio.handleAt("Corner 3"), { x: 1536 - y, y: x }) < 1);
});

test("a second tab follows the first, and cannot overwrite its marks unseen", async () => {
  const second = await studio.openTab();
  await studio.page.bringToFront();
  const work = await mark();
  await second.page.bringToFront();
  await second.page.waitForSelector("::-p-text(Floor found)");
  await second.press("Photo");
  assert.deepEqual((await second.draft()).corners, work.corners);
  await second.drop(OTHER_PHOTO);
  await studio.page.bringToFront();
  await studio.page.waitForSelector("::-p-text(Another tab)");
  assert.match(await message(), /Another tab.*photo and the marks/);
  await studio.answer("Undo");
  await studio.reload();
  assert.ok(pixelDistance(await studio.handleAt("Corner 3"), CORNERS[2]) < 1);
});

test("a picture meant as a logo is one, and a wrong guess takes one click", async () => {
  const { photo, corners } = await mark();
  await studio.next();
  const crest = await quartered(studio.page, "image/png", 200, 80);
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  for (const [target, file] of [
    [".grip", ["IMG_2.jpg", await quartered(studio.page, "image/jpeg", 1200, 900)]],
    ["body", ["crest.png", crest]],
    ["body", ["crest.svg", svg, "image/svg+xml"]],
  ]) {
    await studio.dropOn(target, file);
    const draft = await studio.draft();
    assert.deepEqual([draft.photo, draft.corners, Boolean(draft.logo)], [photo, corners, true]);
    await studio.answer("Undo");
  }
  await studio.press("Floor");
  await studio.drop(["geologo.png", crest]);
  await studio.answer("Make it the logo");
  const draft = await studio.draft();
  assert.deepEqual([draft.photo, draft.corners, Boolean(draft.logo)], [photo, corners, true]);
});

test("a zip brings back the marks, the folder and the size; a tag, all but the marks", async (t) => {
  await mark();
  await studio.press("Rig");
  await studio.set("Size", "60");
  await studio.press("Publish");
  await studio.type("The folder's address, if you put it elsewhere", "/uploads/rig/");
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
    await other.press("Undo");
  }
  for (const code of [tag, iframe]) {
    await other.paste(code);
    await other.drop(["lab.jpg", OTHER_PHOTO[1]]);
    assert.match(await message(other), /does not look like lab-\w+\.jpg/);
    assert.equal((await other.draft()).photo.id, null);
    await other.drop(["IMG_1.jpg", jpeg]);
    const { size, folder } = await other.draft();
    assert.deepEqual([size, folder, await other.code()], [0.6, "/uploads/rig/", tag]);
    await other.press("Undo");
  }
  await other.drop(OTHER_PHOTO);
  await other.answer("Use it anyway");
  assert.equal((await other.draft()).photo.width, 400);
});

test("the zip, the tag and the iframe of version 1 still resume", async () => {
  const expected = fixture("tag-v1.txt")
    .toString()
    .match(/version=[^]*label=".*"/)[0];
  await studio.drop(["furiko-site.zip", fixture("site-v1.zip")]);
  await studio.press("Publish");
  await studio.type("The folder's address, if you put it elsewhere", "/~lab/");
  const fromZip = await studio.code();
  assert.ok(fromZip.includes(expected), fromZip);
  assert.match(fromZip, /data-style="--furiko-rod1: #008060; aspect-ratio/);
  const { "furiko-site/lab.jpg": photo, "furiko-site/logo.png": logo } = unzipSync(
    await studio.downloadZip(),
  );
  assert.ok(logo);
  for (const name of ["tag-v1.txt", "iframe-v1.txt"]) {
    await studio.startOver();
    await studio.paste(fixture(name).toString());
    await studio.drop(["renamed.jpg", photo]);
    assert.match(await message(), /made for lab\.jpg.*another name/);
    await studio.press("Close");
    assert.equal(await studio.code(), fromZip);
  }
});

test("Publish warns of absent and of bad marks, and leads back to them", async () => {
  await studio.drop(["lab.jpg", jpeg]);
  await studio.press("Publish");
  assert.match(await studio.words(), /floor is not marked/);
  await studio.press("Go to the floor");
  await studio.markCorners(CORNERS);
  const tag = await studio.code();
  assert.equal(await studio.shows("Go to the floor"), false);
  await studio.press("Floor");
  await studio.dragHandle("Corner 1", { ...CORNERS[1], x: 1900 });
  assert.equal((await studio.code()).match(/camera-roll.*/)[0], tag.match(/camera-roll.*/)[0]);
  assert.match(await studio.words(), /crosses itself/);
});

test("Back and Forward go through the steps, and Next stops at a refused number", async () => {
  await studio.drop(["lab.jpg", jpeg]);
  await studio.type("Height (m)", "tall");
  await studio.next();
  const isNoteOnTop = await studio.page.$eval(".problem:not(:empty)", (note) => {
    const { left, bottom } = note.getBoundingClientRect();
    return document.elementFromPoint(left + 5, bottom - 5) === note;
  });
  assert.deepEqual([await studio.step(), isNoteOnTop], ["Floor", true]);
  await studio.type("Height (m)", "1,4");
  await studio.next();
  await studio.next();
  await studio.reload();
  for (const [delta, expected] of [
    [-1, "Rig"],
    [-1, "Floor"],
    [-1, "Photo"],
    [2, "Rig"],
  ]) {
    await studio.page.evaluate((delta) => history.go(delta), delta);
    await studio.page.waitForSelector(`[aria-current=step][aria-label=${expected}]`);
  }
});

test("Reset colours leaves the shadow", async () => {
  await studio.press("Try a rendered room");
  await studio.next();
  await studio.unfold("Light");
  await studio.set("Shadow", "20");
  await studio.unfold("Look");
  await studio.set("Rod 1", "#00ff00", "ColorWell");
  await studio.press("Reset colours");
  assert.deepEqual((await studio.draft()).styles, { "--furiko-shadow": "0.2" });
});

test("the demo hands over its rig with the photo", async () => {
  const { page } = studio;
  await page.goto(`${server.url}index.html`);
  await page.waitForFunction(() => document.querySelector("furiko-scene")?.simulation);
  await press(page, "Acrobot", "radio");
  const file = `${studio.downloads}/lab.jpg`;
  fs.writeFileSync(file, jpeg);
  await upload(page, "Drop or choose a photo", file);
  await Promise.all([page.waitForNavigation(), press(page, "Fit it in the studio", "link")]);
  await page.waitForSelector(SCENE);
  assert.deepEqual([(await studio.attributes()).rig, await studio.step()], ["acrobot", "Floor"]);
});
